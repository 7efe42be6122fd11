"""Rewrites what LLDB cannot compile without Apple's runtime into what it can."""

import re

import lldb

from . import formatters, paths, runtime

TOKEN = re.compile(
    r"""@?"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|@-?\d[\d.]*|@YES|@NO|@\[|->|[\w$]+|\s+|.""", re.DOTALL
)
OPENERS = ("(", "[")
CLOSERS = (")", "]")
# The code of the "error" that an expression of type void gives.
NO_RESULT = 0x1001

FUNCTIONS = """
extern "C" {
Class objc_getClass(const char *), objc_getMetaClass(const char *);
Class object_getClass(id), class_getSuperclass(Class);
const char *class_getName(Class), *object_getClassName(id), *sel_getName(SEL);
unsigned long class_getInstanceSize(Class), malloc_size(const void *);
bool class_isMetaClass(Class);
}
"""


def is_word(token: str) -> bool:
    return bool(re.fullmatch(r"[\w$]+", token))


def class_named(name: str) -> str:
    return f'(Class)objc_getClass("{name}")'


def is_class(target: lldb.SBTarget, token: str) -> bool:
    return is_word(token) and target.FindSymbols(f"OBJC_CLASS_$_{token}").GetSize() > 0


def operand_start(tokens: list[str]) -> int:
    """Where the postfix expression that ends the list begins."""
    index = len(tokens)
    while index > 0:
        end = index
        depth = 0
        while index > 0 and (index == end or depth > 0):
            index -= 1
            depth += (tokens[index] in CLOSERS) - (tokens[index] in OPENERS)
        before = tokens[index - 1] if index > 0 else ""
        if before in ("->", "."):
            index -= 1
        elif not (tokens[index] in OPENERS and (is_word(before) or before == "]")):
            break
    return index


def with_object_as(spelling: str, tokens: list[str]) -> list[str]:
    """Casts the operand that ends the list, if it is an object."""
    while tokens and tokens[-1].isspace():
        tokens = tokens[:-1]
    start = operand_start(tokens)
    base = "".join(tokens[start:])
    is_object = f"__is_convertible_to(__typeof__({base}), id)"
    choice = f"__builtin_choose_expr({is_object}, ({spelling})({base}), {base})"
    return [*tokens[:start], "(", choice, ")"]


def starts_from_object(target: lldb.SBTarget, tokens: list[str]) -> bool:
    """Whether the operand that ends the list begins with a variable or ivar that is an object."""
    frame, name = runtime.selected_frame(target), tokens[operand_start(tokens)]
    return formatters.is_object_type(frame.GetValueForVariablePath(name).GetType())


def rewrite(target: lldb.SBTarget, text: str) -> str:
    tokens: list[str] = TOKEN.findall(text)
    done: list[str] = []
    is_literal: list[bool] = []
    while tokens:
        token = tokens.pop(0)
        before = next((seen for seen in reversed(done) if not seen.isspace()), "")
        after = next((coming for coming in tokens if not coming.isspace()), "")
        if token == "[" and done and is_word(done[-1]) and starts_from_object(target, done):
            # Debug information lacks the methods of a subscript, but any `id` may have them.
            done = with_object_as("id", done)
        if token == "->" and after == "isa":
            # Compiling an access to NSObject's `isa` crashes LLDB.
            done = with_object_as("struct objc_object *", done)
        elif token == "isa" and before not in ("->", ".") and means_ivar(target, token):
            token = "((struct objc_object *)self)->isa"
        elif token.startswith('@"'):
            token = f"((id)[{class_named('NSString')} stringWithUTF8String:{token[1:]}])"
        elif re.fullmatch(r"@(-?\d.*|YES|NO)", token):
            kind = "Bool" if token[1] in "YN" else "Double" if "." in token else "Long"
            token = f"((id)[{class_named('NSNumber')} numberWith{kind}:{token[1:]}])"
        elif token in ("[", "@["):
            is_literal.append(token == "@[")
            if token == "@[":
                done += ["[", f"{class_named('NSArray')} arrayWithObjects:"]
                continue
        elif token == "]" and is_literal and is_literal.pop():
            done.append("(id)0" if before.endswith((":", ",")) else ", (id)0")
        elif before == "[" and is_word(after) and is_class(target, token):
            token = class_named(token)
        elif after == "." and before not in ("->", ".") and is_class(target, token):
            tokens.remove(".")
            done += ["[", f"{class_named(token)} {tokens.pop(0) if tokens else ''}", "]"]
            continue
        done.append(token)
    return "".join(done)


def means_ivar(target: lldb.SBTarget, name: str) -> bool:
    frame = runtime.selected_frame(target)
    return bool(frame.FindVariable("self").IsValid() and not frame.FindVariable(name).IsValid())


def prepare(target: lldb.SBTarget, text: str) -> tuple[str, str]:
    """The expression to compile, and the declarations that it needs."""
    frame = runtime.selected_frame(target)
    if not frame.IsValid():
        return rewrite(target, text), ""
    if ivar := paths.follow(frame, text.strip()):
        return paths.as_expression(ivar), ""
    rewritten = rewrite(target, text)
    if "[" not in rewritten:
        return rewritten, FUNCTIONS
    words = [word for word in re.findall(r"\w+", rewritten) if not word.isdigit()]
    variables = (frame.FindVariable(word) for word in words)
    objects = (value for value in variables if formatters.is_object_type(value.GetType()))
    hints = [formatters.address_of(value) for value in objects]
    subscripts = ["objectAtIndexedSubscript", "objectForKeyedSubscript"]
    try:
        return rewritten, FUNCTIONS + runtime.ask(target, "methods", *hints, *words, *subscripts)
    except runtime.Complaint:
        return rewritten, FUNCTIONS


def evaluate(target: lldb.SBTarget, text: str) -> lldb.SBValue:
    """A call whose type is unknown is taken to give an object."""
    runtime.stopped_frame(target)
    rewritten, declarations = prepare(target, text)
    options = runtime.quiet_options()
    options.SetCoerceResultToId(True)
    options.SetPrefix(declarations)
    value = runtime.stopped_frame(target).EvaluateExpression(rewritten, options)
    formatters.forget()
    if value.GetError().Fail() and value.GetError().GetError() != NO_RESULT:
        raise runtime.Complaint(runtime.reason(value))
    return value
