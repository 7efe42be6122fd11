"""Paths such as `dog->_age`, which LLDB would follow by the compiler's offsets, not the runtime's."""

import re

import lldb

from . import formatters

PATH = re.compile(r"(\w+)((?:(?:->|\.)\w+|\[\d+\])*)")
STEP = re.compile(r"(->|\.|\[)(\w+)")


def follow(frame: lldb.SBFrame, path: str) -> lldb.SBValue | None:
    """The value, if the path goes through an ivar."""
    if not (parts := PATH.fullmatch(path)):
        return None
    value, steps = frame.FindVariable(parts[1]), STEP.findall(parts[2])
    if not value.IsValid():
        value, steps = frame.FindVariable("self"), [("->", parts[1]), *steps]
        if not any(ivar.name == parts[1] for ivar in formatters.outline(value).ivars):
            value, steps = frame.GetValueForVariablePath(parts[1]), steps[1:]
    has_ivar = False
    for operator, name in steps:
        if operator == "[" and not formatters.is_object_type(value.GetType()):
            value = value.GetChildAtIndex(int(name), lldb.eNoDynamicValues, True)
        elif formatters.is_object_type(value.GetType()):
            ivars = [ivar for ivar in formatters.outline(value).ivars if ivar.name == name]
            if not ivars:
                return None
            value, has_ivar = formatters.read_ivar(value, ivars[-1]), True
        else:
            value = value.GetChildMemberWithName(name)
    return value if has_ivar and value.IsValid() else None


def as_expression(value: lldb.SBValue) -> str:
    """The same value, for the expression parser."""
    value = value.GetNonSyntheticValue()
    spelling, address = value.GetType().GetName(), value.GetLoadAddress()
    if address == lldb.LLDB_INVALID_ADDRESS:
        return f"({spelling}){value.GetValueAsSigned()}"
    if re.search(r"[\[(]", spelling):
        spelling = f"__typeof__({spelling})"
    return f"*({spelling} *){address:#x}"
