"""Steps in ahead of LLDB's own commands, and so of all their aliases.

Each handler says whether it has dealt with the command. It may run the command again, changed.
"""

import itertools
import re
import tempfile
from collections.abc import Callable, Sequence

import lldb

from . import expressions, formatters, paths, runtime, stepping

# An integer below this is not taken for an object, though it could be a tagged pointer.
LOWEST_ADDRESS = 1 << 32

_callbacks: list[Callable[..., bool]] = []


def quote(word: str) -> str:
    return "'" + word.replace("'", "'\"'\"'") + "'"


class Overrides:
    def __init__(self, debugger: lldb.SBDebugger) -> None:
        self.debugger = debugger
        self.is_inside = False

    @property
    def target(self) -> lldb.SBTarget:
        return self.debugger.GetSelectedTarget()

    def attach(self, command: str, handler: Callable[[Sequence[str]], bool]) -> None:
        def callback(*words: str) -> bool:
            if self.is_inside:
                return False
            self.is_inside = True
            formatters.forget()
            try:
                return handler(words)
            except runtime.Complaint as complaint:
                self.write(f"error: {complaint}\n", is_error=True)
                return True
            finally:
                self.is_inside = False

        _callbacks.append(callback)
        self.debugger.GetCommandInterpreter().SetCommandOverrideCallback(command, callback)

    def write(self, text: str, is_error: bool = False) -> None:
        file = self.debugger.GetErrorFile() if is_error else self.debugger.GetOutputFile()
        file.Write(text.encode(errors="replace"))
        file.Flush()

    def run(self, command: str) -> bool:
        result = lldb.SBCommandReturnObject()
        self.debugger.GetCommandInterpreter().HandleCommand(command, result)
        self.write(result.GetOutput() or "")
        self.write(result.GetError() or "", is_error=True)
        return True

    def expression(self, words: Sequence[str]) -> bool:
        """`p`, `po`, `call` and `expression`, which come as one string."""
        parts = re.fullmatch(r"(\S+)\s*(?:(-.*?|)(?<!\S)--\s)?(.*)", words[0], re.DOTALL)
        if not parts or not parts[3].strip(" -"):
            return False
        command, options, text = parts[1], parts[2] or "", parts[3]
        if re.search(r"(?<!\S)(-O|--object-description)(?!\S)", options):
            self.write(self.description(expressions.evaluate(self.target, text)))
            return True
        rewritten, declarations = expressions.prepare(self.target, text)
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".h") as prefix:
            prefix.write(declarations)
            prefix.flush()
            self.run(f"settings set target.expr-prefix {prefix.name}")
            self.run(f"{command} {options} -- {rewritten}")
            return self.run("settings clear target.expr-prefix")

    def description(self, value: lldb.SBValue) -> str:
        if value.GetError().Fail():
            return ""
        found, word = value.GetType(), value.GetNonSyntheticValue().GetValueAsUnsigned()
        is_object = formatters.is_object_type(found) and found.GetCanonicalType().IsPointerType()
        may_be_address = found.GetTypeFlags() & (lldb.eTypeIsPointer | lldb.eTypeIsInteger)
        is_object |= bool(found.GetTypeFlags() & lldb.eTypeIsBlock)
        if is_object or (may_be_address and word >= LOWEST_ADDRESS and not value.GetSummary()):
            try:
                return runtime.ask(self.target, "describe", word) + "\n"
            except runtime.Complaint:
                if is_object:
                    raise
        return f"{value.GetSummary() or value.GetValue() or str(value).partition(' = ')[2]}\n"

    def variable(self, words: Sequence[str]) -> bool:
        frame = runtime.selected_frame(self.target)
        names = words[2:]
        ivars = [paths.follow(frame, name) if frame.IsValid() else None for name in names]
        if not any(ivars):
            return False
        if names[0].startswith("-"):
            options = " ".join(quote(name) for name, ivar in zip(names, ivars) if not ivar)
            options = options.removesuffix("'--'")
            for ivar in filter(None, ivars):
                self.run(f"dwim-print {options} -- {paths.as_expression(ivar)}")
            return True
        for name, ivar in zip(names, ivars):
            if ivar:
                self.write(str(ivar).replace(f"{ivar.GetName()} =", f"{name} =", 1) + "\n")
            else:
                self.run(f"frame variable {quote(name)}")
        return True

    def watchpoint(self, words: Sequence[str]) -> bool:
        frame = runtime.selected_frame(self.target)
        if not frame.IsValid() or not (ivar := paths.follow(frame, words[-1])):
            return False
        options = " ".join(words[3:-1])
        address = paths.as_expression(ivar).removeprefix("*")
        return self.run(f"watchpoint set expression -s {ivar.GetByteSize()} {options} -- {address}")

    def condition(self, words: Sequence[str]) -> bool:
        """A breakpoint's condition is an expression too."""
        changed = [
            expressions.rewrite(self.target, word) if flag in ("-c", "--condition") else word
            for flag, word in itertools.pairwise(words[1:])
        ]
        if changed == list(words[2:]):
            return False
        return self.run(" ".join([*words[:2], *map(quote, changed)]))

    def step(self, words: Sequence[str]) -> bool:
        frame = runtime.selected_frame(self.target)
        if len(words) > 2 or not stepping.line_of(frame):
            return False
        return self.run(f"thread step-scripted -C {stepping.__name__}.StepIn")


def install(debugger: lldb.SBDebugger) -> None:
    overrides = Overrides(debugger)
    overrides.attach("expression", overrides.expression)
    overrides.attach("dwim-print", overrides.expression)
    overrides.attach("frame variable", overrides.variable)
    overrides.attach("watchpoint set variable", overrides.watchpoint)
    overrides.attach("breakpoint set", overrides.condition)
    overrides.attach("breakpoint modify", overrides.condition)
    overrides.attach("thread step-in", overrides.step)
