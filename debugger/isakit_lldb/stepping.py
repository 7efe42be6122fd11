"""`step`, which follows a send through the runtime to the user's method."""

import re

import lldb

# The runtime's functions that lead to a method. They are crossed one instruction at a time.
PASSAGES = re.compile(
    r"_?objc_msg|objc_alloc|objc_opt_new|\+\[NSObject new\]|.*::frame::intercept|.*::alloc_init"
)


def line_of(frame: lldb.SBFrame) -> tuple[str, int] | None:
    """Only the program's own lines count: the C library may have some, but not their files."""
    entry = frame.GetLineEntry()
    if not entry.IsValid() or not entry.GetFileSpec().Exists():
        return None
    return str(entry.GetFileSpec()), entry.GetLine()


class StepIn:
    """LLDB's protocol for a thread plan."""

    def __init__(self, plan: lldb.SBThreadPlan, _arguments: object, _: object) -> None:
        self.plan = plan
        frame = plan.GetThread().GetFrameAtIndex(0)
        self.start, self.line = frame.GetCFA(), line_of(frame)

    def explains_stop(self, _: lldb.SBEvent) -> bool:
        return bool(self.plan.GetThread().GetStopReason() == lldb.eStopReasonTrace)

    def should_step(self) -> bool:
        return True

    def is_stale(self) -> bool:
        return True

    def should_stop(self, _: lldb.SBEvent) -> bool:
        frame = self.plan.GetThread().GetFrameAtIndex(0)
        if self.has_arrived(frame):
            self.plan.SetPlanComplete(True)
            return True
        symbol = frame.GetSymbol()
        is_stub = symbol.GetType() == lldb.eSymbolTypeTrampoline
        if not (line_of(frame) or is_stub or PASSAGES.match(symbol.GetName() or "")):
            self.plan.QueueThreadPlanForStepOut(0, True)
        return False

    def has_arrived(self, frame: lldb.SBFrame) -> bool:
        line = line_of(frame)
        if frame.GetCFA() > self.start:
            # It has returned. The library's frames are left too, if the program's lie above them.
            return line is not None or not any(map(line_of, frame.GetThread()))
        if line is None or line[1] == 0:
            return False
        function = frame.GetFunction()
        start = function.GetStartAddress().GetLoadAddress(
            frame.GetThread().GetProcess().GetTarget()
        )
        is_in_prologue = 0 <= frame.GetPC() - start < function.GetPrologueByteSize()
        return not is_in_prologue and (frame.GetCFA() < self.start or line != self.line)

    def stop_description(self, stream: lldb.SBStream) -> None:
        stream.Print("step in")
