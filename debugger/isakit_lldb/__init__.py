"""Makes LLDB understand isakit's objects. Load it with `command script import FOLDER`."""

import lldb

from . import commands, formatters, overrides, stepping

__all__ = ["commands", "formatters", "stepping"]

FOR_OBJECTS = f"-w isakit -p -r --recognizer-function {__name__}.formatters.is_object_type"
# `self` and `_cmd` count as support values, and `step` cannot cross a lazy binding.
SETUP = f"""
settings set target.display-runtime-support-values true
settings append target.env-vars LD_BIND_NOW=1
type summary add -h -F {__name__}.formatters.summary {FOR_OBJECTS}
type synthetic add -l {__name__}.formatters.Ivars {FOR_OBJECTS}
type category enable isakit
command container add -h "Look inside Objective-C objects, classes and frames." objc
command script add -f {__name__}.commands.show_object objc object
command script add -f {__name__}.commands.show_class objc class
command script add -f {__name__}.commands.show_frame objc frame
"""


def __lldb_init_module(debugger: lldb.SBDebugger, _: object) -> None:
    for line in SETUP.strip().splitlines():
        debugger.HandleCommand(line)
    overrides.install(debugger)
