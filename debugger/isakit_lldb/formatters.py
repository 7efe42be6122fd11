"""Shows an object with its real class, its contents, and its ivars where the runtime has put them."""

from dataclasses import dataclass, field

import lldb

from . import runtime


@dataclass
class Ivar:
    owner: str
    name: str
    offset: int
    spelling: str
    size: int


@dataclass
class Outline:
    class_name: str = ""
    summary: str = ""
    ivars: list[Ivar] = field(default_factory=list)


# By process, stop and address.
_known: dict[tuple[int, int, int], Outline] = {}
# By process, stop and class.
_members: dict[tuple[int, int, str], dict[str, lldb.SBTypeMember]] = {}


def forget() -> None:
    """A command may have changed the program's memory."""
    _known.clear()
    _members.clear()


def is_object_type(found: lldb.SBType, _: object = None) -> bool:
    name = found.GetCanonicalType().GetUnqualifiedType().GetName()
    is_objc = bool(found.GetTypeFlags() & lldb.eTypeIsObjC) and not name.startswith("SEL")
    return is_objc or name == "objc_class *"


def address_of(value: lldb.SBValue) -> int:
    value = value.GetNonSyntheticValue()
    is_pointer = value.GetType().GetCanonicalType().IsPointerType()
    return int(value.GetValueAsUnsigned() if is_pointer else value.GetLoadAddress())


def outline(value: lldb.SBValue) -> Outline:
    address, process = address_of(value), value.GetProcess()
    if address in (0, lldb.LLDB_INVALID_ADDRESS):
        return Outline(summary="nil" if address == 0 and value.GetError().Success() else "")
    key = (process.GetUniqueID(), process.GetStopID(), address)
    if key not in _known:
        # The question is an expression, and LLDB may format values while it runs one.
        _known[key] = Outline()
        try:
            name, text, *lines = runtime.ask(value.GetTarget(), "value", address).split("\n")
        except runtime.Complaint:
            return Outline()
        rows = (line.split("\t") for line in lines)
        ivars = [Ivar(row[0], row[1], int(row[2]), row[3], int(row[4])) for row in rows]
        _known[key] = Outline(name, text, ivars)
    return _known[key]


def summary(value: lldb.SBValue, _: object) -> str:
    found = outline(value)
    if found.summary or value.GetType().GetCanonicalType().IsPointerType():
        return found.summary
    ivars = Ivars(value, None)
    children = (ivars.get_child_at_index(index) for index in range(ivars.num_children()))
    lines = "".join(f"  {line}\n" for child in children for line in str(child).splitlines())
    return f"{{\n{lines}}}"


def declared_member(target: lldb.SBTarget, ivar: Ivar) -> lldb.SBTypeMember | None:
    process = target.GetProcess()
    key = (process.GetUniqueID(), process.GetStopID(), ivar.owner)
    if key not in _members:
        members = [member for owner in target.FindTypes(ivar.owner) for member in owner.fields]
        _members[key] = {member.GetName(): member for member in reversed(members)}
    return _members[key].get(ivar.name)


def read_ivar(value: lldb.SBValue, ivar: Ivar) -> lldb.SBValue:
    target, address = value.GetTarget(), address_of(value) + ivar.offset
    member = declared_member(target, ivar)
    if member is None:
        simple = target.FindFirstType(ivar.spelling)
        raw = target.GetBasicType(lldb.eBasicTypeUnsignedChar).GetArrayType(ivar.size)
        return value.CreateValueFromAddress(ivar.name, address, simple or raw)
    if not member.IsBitfield():
        return value.CreateValueFromAddress(ivar.name, address, member.GetType())

    shift, width = member.GetOffsetInBits() % 8, member.GetBitfieldSizeInBits()
    memory = value.GetProcess().ReadMemory(address, (shift + width + 7) // 8, lldb.SBError())
    bits = int.from_bytes(memory or b"", "little") >> shift & ((1 << width) - 1)
    if member.GetType().GetTypeFlags() & lldb.eTypeIsSigned and bits >> (width - 1):
        bits -= 1 << width
    data = lldb.SBData.CreateDataFromUInt64Array(lldb.eByteOrderLittle, 8, [bits % 2**64])
    return value.CreateValueFromData(ivar.name, data, member.GetType())


class Ivars:
    """LLDB's protocol for synthetic children."""

    def __init__(self, value: lldb.SBValue, _: object) -> None:
        self.value = value

    def num_children(self) -> int:
        found = outline(self.value)
        return 0 if found.summary else len(found.ivars)

    def get_child_index(self, name: str) -> int:
        names = [ivar.name for ivar in outline(self.value).ivars]
        return names.index(name) if name in names else -1

    def get_child_at_index(self, index: int) -> lldb.SBValue:
        return read_ivar(self.value, outline(self.value).ivars[index])

    def get_type_name(self) -> str:
        name = outline(self.value).class_name
        if name in ("", "Class"):
            return str(self.value.GetType().GetDisplayTypeName())
        return name + (" *" if self.value.GetType().GetCanonicalType().IsPointerType() else "")
