"""`objc object`, `objc class` and `objc frame`. LLDB shows the docstrings as help."""

from collections.abc import Iterator
from contextlib import contextmanager

import lldb

from . import expressions, formatters, runtime

WORD = 8
RED_ZONE = 128


@contextmanager
def reporting(result: lldb.SBCommandReturnObject) -> Iterator[None]:
    formatters.forget()
    try:
        yield
    except runtime.Complaint as complaint:
        result.SetError(str(complaint))


def show_object(
    debugger: lldb.SBDebugger, text: str, result: lldb.SBCommandReturnObject, _: object
) -> None:
    """objc object EXPR: an object's bytes, labelled with its isa's fields, ivars and padding."""
    with reporting(result):
        if not text.strip():
            raise runtime.Complaint("give an object or an address, as in `objc object self`")
        target = debugger.GetSelectedTarget()
        value = expressions.evaluate(target, text).GetNonSyntheticValue()
        if not value.GetType().GetTypeFlags() & (lldb.eTypeIsPointer | lldb.eTypeIsInteger):
            raise runtime.Complaint(f"`{text}` is not a pointer or an address")
        stacks = [thread.GetFrameAtIndex(0).GetSP() for thread in target.GetProcess()]
        result.AppendMessage(
            runtime.ask(target, "object", value.GetValueAsUnsigned(), *stacks).rstrip()
        )


def show_class(
    debugger: lldb.SBDebugger, text: str, result: lldb.SBCommandReturnObject, _: object
) -> None:
    """objc class NAME: a class's isa, superclass, cache, methods, ivars and protocols."""
    with reporting(result):
        if not text.strip():
            raise runtime.Complaint("give a class's name, as in `objc class NSObject`")
        result.AppendMessage(
            runtime.ask(debugger.GetSelectedTarget(), "class", text.strip()).rstrip()
        )


def show_frame(
    debugger: lldb.SBDebugger, _text: str, result: lldb.SBCommandReturnObject, _: object
) -> None:
    """objc frame: the selected frame's stack slots, from the highest address down."""
    with reporting(result):
        target = debugger.GetSelectedTarget()
        frame = runtime.stopped_frame(target)
        start, end, title = frame.GetSP(), frame.GetCFA(), frame.GetFunctionName()
        variables = []
        for shown in frame.GetVariables(True, True, False, True):
            value = shown.GetNonSyntheticValue()
            address, found = value.GetLoadAddress(), value.GetType()
            if not frame.GetSP() - RED_ZONE <= address < end:
                continue
            start = min(start, address - address % WORD)
            is_object = formatters.is_object_type(found)
            spelling = found.GetDisplayTypeName()
            declaration = spelling + ("" if spelling.endswith("*") else " ") + value.GetName()
            holds = "" if is_object else value.GetSummary() or value.GetValue() or ""
            kind = "object" if is_object else "plain"
            fields = [address, value.GetByteSize(), kind, declaration, holds.replace("\n", " ")]
            variables.append("\t".join(map(str, fields)))
        result.AppendMessage(
            f"{title}\n{runtime.ask(target, 'frame', start, end, *variables).rstrip()}"
        )
