"""Questions to the library inside the stopped program, which does all of the decoding."""

import lldb

PAGE = 4096
SECONDS = 1_000_000


class Complaint(Exception):
    """Why a command cannot be carried out."""


def selected_frame(target: lldb.SBTarget) -> lldb.SBFrame:
    return target.GetProcess().GetSelectedThread().GetSelectedFrame()


def stopped_frame(target: lldb.SBTarget) -> lldb.SBFrame:
    if target.GetProcess().GetState() != lldb.eStateStopped:
        raise Complaint("this needs a stopped program: try `b main`, and then `run`")
    return selected_frame(target)


def quiet_options() -> lldb.SBExpressionOptions:
    """An expression with these leaves no `$0`, and the program as it was if it fails."""
    options = lldb.SBExpressionOptions()
    options.SetLanguage(lldb.eLanguageTypeObjC_plus_plus)
    options.SetSuppressPersistentResult(True)
    options.SetIgnoreBreakpoints(True)
    options.SetUnwindOnError(True)
    return options


def ask(target: lldb.SBTarget, verb: str, *arguments: object) -> str:
    frame = stopped_frame(target)
    functions = [found.GetSymbol() for found in target.FindSymbols("isakit_debugger")]
    if not functions:
        raise Complaint("the program has not loaded isakit's library")
    address = functions[0].GetStartAddress().GetLoadAddress(target)
    ink = "colour" if target.GetDebugger().GetUseColor() else "plain"
    request = "\n".join(map(str, [verb, ink, *arguments])).encode(errors="replace")
    literal = "".join(f"\\{byte:03o}" for byte in request)

    options = quiet_options()
    options.SetTrapExceptions(False)
    options.SetTimeoutInMicroSeconds((30 if verb == "describe" else 5) * SECONDS)
    call = f'((unsigned long (*)(const char *)){address})("{literal}")'
    result = frame.EvaluateExpression(call, options)
    if result.GetError().Fail():
        raise Complaint(reason(result))
    answer = read_text(target.GetProcess(), result.GetValueAsUnsigned())
    if not answer.startswith("+"):
        raise Complaint(answer[1:])
    return answer[1:]


def reason(failed: lldb.SBValue) -> str:
    lines = str(failed.GetError().GetCString()).strip().splitlines()
    kept = (line for line in lines if "Ran expression as" not in line)
    return "\n".join(kept).removeprefix("error: ")


def read_text(process: lldb.SBProcess, address: int) -> str:
    pieces = []
    while page := process.ReadMemory(address, PAGE - address % PAGE, lldb.SBError()):
        piece, end, _ = page.partition(b"\0")
        pieces.append(piece)
        if end:
            break
        address += len(page)
    return b"".join(pieces).decode(errors="replace")
