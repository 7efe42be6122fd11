//! `objc object`: a live object's bytes, labelled.

use bytemap::{ByteMap, Field, Ink, IsaFormat, Role};
use runtime::abi::encoding::{Kind, Type};
use runtime::{Class, Id};

use super::value::Inspector;
use super::{Answer, types};
use crate::is_users;
use crate::memory::{self, WORD};

/// How many members of an array or struct are shown.
const MEMBERS: usize = 8;

impl Inspector {
    pub fn object_text(&self, address: usize, stack_pointers: &[usize]) -> Answer {
        let object = self.object(address)?;
        let class = object.class().realized();
        let summary = self.summary(object).map(|text| format!(" {text}")).unwrap_or_default();
        let title = self.paint(Ink::Bold, format_args!("<{class}: {object:p}>{summary}"));
        if object.is_tagged() {
            return Ok(format!(
                "{title}\nA tagged pointer: the value is in the pointer, and has no memory.\n"
            ));
        }
        let (place, allocated) = locate(object, stack_pointers);
        let instance_size = class.instance_size();
        let allocated_size = allocated.unwrap_or(0).max(instance_size);
        let bytes = self.memory.bytes(address..address + allocated_size);
        let map = ByteMap { fields: self.fields(class, &bytes), instance_size, allocated_size };
        let sizes = match allocated {
            Some(_) => map.summary(),
            None => format!("{} bytes used → instance size {instance_size}", map.used_size()),
        };
        let isa = object.isa().0 as u64;
        Ok(format!(
            "{title} {place}\n{sizes}\n{}\n{}\n{}",
            map.text(Some(&bytes), self.colour),
            self.paint(Ink::Bold, format_args!("isa {isa:#018x}")),
            IsaFormat::X86_64.text(isa, Some(&class.name().to_str()), self.colour),
        ))
    }

    /// The isa and the ivars, with the values that `bytes` gives them.
    pub fn fields(&self, class: Class, bytes: &[u8]) -> Vec<Field> {
        let lineage: Vec<_> = class.lineage().collect();
        let isa = Field::new("Class isa".into(), Role::Isa, 0, WORD);
        let root = lineage.last().map(Class::to_string).unwrap_or_default();
        let mut fields = vec![Field { owner: root, value: class.to_string(), ..isa }];
        for &owner in lineage.iter().rev() {
            let role = if owner == class { Role::Own } else { Role::Inherited };
            for ivar in owner.ivars() {
                let (Some(name), Some(offset @ 1..)) = (ivar.name, ivar.offset()) else { continue };
                let name = name.to_str();
                let mut field = Field::new(name.to_string(), role, offset, ivar.size as usize);
                if let Some(found) = types::of_ivar(ivar).filter(|_| is_users(owner)) {
                    field.declaration = types::declaration(&found, &name);
                    let rest = bytes.get(offset..).unwrap_or_default();
                    field.value = self.value(&found, rest);
                    // The runtime knows only the byte, so a bit-field is taken to follow its neighbour.
                    if let Kind::BitField { width } = found.kind {
                        let start = fields.last().map_or(0, |last| last.bits.end).max(offset * 8);
                        field.bits = start..start + width;
                        let bits =
                            integer(rest, 16).checked_shr((start - offset * 8) as u32).unwrap_or(0);
                        // The encoding does not say whether it is signed.
                        field.value =
                            format!("0b{:0width$b}", bits & !(u128::MAX << width.min(64)));
                    }
                }
                fields.push(Field { name: name.into(), owner: owner.to_string(), ..field });
            }
        }
        fields
    }

    fn value(&self, found: &Type, bytes: &[u8]) -> String {
        let bits = integer(bytes, found.size);
        let at = |offset| bytes.get(offset..).unwrap_or_default();
        let list = |count, members: &dyn Fn(usize) -> String| {
            let shown: Vec<_> = (0..MEMBERS.min(count)).map(members).collect();
            format!("{{{}{}}}", shown.join(", "), if count > MEMBERS { ", …" } else { "" })
        };
        match &found.kind {
            _ if bytes.len() < found.size => String::new(),
            Kind::Signed if found.size == 1 && (bits as u8).is_ascii_graphic() => {
                format!("{bits} '{}'", bits as u8 as char)
            }
            Kind::Signed => {
                ((bits << (128 - 8 * found.size)) as i128 >> (128 - 8 * found.size)).to_string()
            }
            Kind::Unsigned | Kind::Bool => bits.to_string(),
            Kind::Float if found.size == 4 => format!("{:?}", f32::from_bits(bits as u32)),
            Kind::Float => format!("{:?}", f64::from_bits(bits as u64)),
            Kind::Object | Kind::Block | Kind::Class if bits == 0 => "nil".into(),
            Kind::Object | Kind::Block | Kind::Class => self
                .meaning(bits as usize, true)
                .unwrap_or_else(|| format!("{bits:#x}, not an object")),
            Kind::Selector | Kind::CString | Kind::Pointer => format!("{bits:#x}"),
            Kind::Array(count, element) => {
                list(*count, &|index| self.value(element, at(index * element.size)))
            }
            Kind::Struct(fields) => list(fields.len(), &|index| {
                self.value(&fields[index].value, at(fields[index].offset))
            }),
            _ => String::new(),
        }
    }
}

fn integer(bytes: &[u8], size: usize) -> u128 {
    bytes.iter().take(size.min(16)).rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

/// Where the object lies, and the size of its block if that is known.
fn locate(object: Id, stack_pointers: &[usize]) -> (&'static str, Option<usize>) {
    if let Some(size) = heap::own_size(object.field(0)) {
        return ("on the heap", Some(size));
    }
    let mappings = memory::mappings();
    let home = mappings.iter().find(|mapping| mapping.contains(&object.address()));
    // SAFETY: the address is only looked up, and the result has room.
    let is_in_image = unsafe { libc::dladdr(object.field(0), &mut std::mem::zeroed()) } != 0;
    match home {
        Some(home) if stack_pointers.iter().any(|pointer| home.contains(pointer)) => {
            ("on the stack", None)
        }
        _ if is_in_image => ("in static memory", None),
        _ => ("on the heap", None),
    }
}
