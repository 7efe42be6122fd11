//! The strong references that one object holds. None of the user's code runs to find them.

use std::ffi::CStr;
use std::sync::atomic::Ordering::Relaxed;

use foundation::collection::{NSDictionary, objects_of};
use foundation::prelude::{Object, ObjectType};
use runtime::abi::block::{Block, Byref, Helpers, flag};
use runtime::abi::metadata::{ClassRo, Ivar};
use runtime::abi::property;
use runtime::memory::association;
use runtime::{Class, Id, Text, registry};
use rustc_hash::FxHashMap;

use crate::memory::WORD;
use crate::{descends_from, is_block, is_users};

/// How a reference is held.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Via {
    /// The ivar at this offset.
    Ivar(u32),
    Capture,
    BlockVariable,
    Association,
    Element,
    Key,
    Value,
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Block,
    Dictionary,
    Collection,
    Other,
}

/// Remembers what it learns of each class.
#[derive(Default)]
pub struct Finder {
    classes: FxHashMap<Class, (Family, Vec<(Via, usize)>)>,
    held: Vec<(Via, usize)>,
}

impl Finder {
    /// Each with the word that it holds, which need not be a live object.
    pub fn held_by(&mut self, object: Id) -> &[(Via, usize)] {
        let (class, held) = (object.class(), &mut self.held);
        let (family, ivars) = self
            .classes
            .entry(class)
            .or_insert_with(|| (family(class), class.lineage().flat_map(strong_ivars).collect()));
        // SAFETY: the offsets are those of the object's class.
        let read =
            |&(via, offset)| (via, unsafe { object.field::<usize>(offset).read_unaligned() });
        held.clear();
        held.extend(ivars.iter().map(read));
        let associated = association::owned_by(object).into_iter();
        held.extend(associated.map(|(_, value)| (Via::Association, value.address())));

        // SAFETY: the object is alive.
        let object = unsafe { Object::from_id(object) };
        let mut hold = |via, target: &Object| held.push((via, target.id().address()));
        // A collection that another thread was changing raises an exception.
        let _ = bridge::catch(|| match family {
            Family::Collection => {
                objects_of(object).iter().for_each(|element| hold(Via::Element, element))
            }
            Family::Dictionary => {
                for (key, value) in object.cast::<NSDictionary>().to_pairs() {
                    hold(Via::Key, &key);
                    hold(Via::Value, &value);
                }
            }
            _ => {}
        });
        if *family == Family::Block {
            // SAFETY: it is a live block.
            unsafe { add_captures(runtime::block::layout(object.id()), held) };
        }
        held
    }
}

/// The name that `Via::Ivar(offset)` stands for.
pub fn ivar_name(class: Class, offset: u32) -> String {
    let is_there = |ivar: &&Ivar| ivar.size > 0 && ivar.offset() == Some(offset as usize);
    let ivar = class.lineage().flat_map(Class::ivars).find(is_there);
    ivar.and_then(|ivar| ivar.name).map(|name| name.to_string()).unwrap_or_default()
}

fn family(class: Class) -> Family {
    match class {
        _ if is_block(class) => Family::Block,
        // The user's own kind of collection keeps its elements in ivars.
        _ if is_users(class) || class.name().to_str().contains("Placeholder") => Family::Other,
        _ if descends_from(class, &["NSDictionary"]) => Family::Dictionary,
        _ if descends_from(class, &["NSArray", "NSSet", "NSOrderedSet"]) => Family::Collection,
        _ => Family::Other,
    }
}

/// Those that the class itself declares. Without ARC, only properties say what is retained.
fn strong_ivars(class: Class) -> Vec<(Via, usize)> {
    let ivars: Vec<_> = class
        .ivars()
        .filter_map(|ivar| Some((ivar.name.map(Text::as_c_str)?, ivar.offset()?)))
        .collect();
    if class.ro().has(ClassRo::ARC) {
        let named = |offset| {
            let (_, start) =
                ivars[..ivars.partition_point(|(_, start)| *start <= offset)].last()?;
            Some((Via::Ivar(*start as u32), offset))
        };
        return class.strong_offsets().filter_map(named).collect();
    }
    let properties: Vec<_> = registry::lock().properties(class).collect();
    let retained = properties.into_iter().filter_map(|found| {
        let attributes = || property::attributes(found.attributes().bytes());
        let (_, backing) = attributes().find(|(name, _)| *name == b"V")?;
        let &(_, offset) = ivars.iter().find(|(name, _)| name.to_bytes() == backing)?;
        attributes()
            .any(|(name, _)| matches!(name, b"&" | b"C"))
            .then_some((Via::Ivar(offset as u32), offset))
    });
    retained.collect()
}

/// What a word of a block or of a `__block` variable is, in the order of clang's layout codes.
const STRONG: u8 = 3;
const BYREF: u8 = 4;

/// The kind and the offset of each pointer that an extended layout describes.
///
/// A small layout is three hexadecimal digits, which count strong, `__block` and weak words. Any
/// other points to bytes, each a kind and one less than a count: of bytes for kind 1, else of words.
unsafe fn pointers(layout: usize) -> Vec<(u8, usize)> {
    let runs = match layout {
        ..0x1000 => vec![(STRONG, layout >> 8), (BYREF, layout >> 4 & 0xf)],
        _ => {
            // SAFETY: the caller's layout is a C string.
            let bytes = unsafe { CStr::from_ptr(layout as *const _) }.to_bytes();
            bytes.iter().map(|byte| (byte >> 4, usize::from(byte & 0xf) + 1)).collect()
        }
    };
    let (mut found, mut offset) = (Vec::new(), 0);
    for (kind, count) in runs {
        if kind == STRONG || kind == BYREF {
            found.extend((0..count).map(|index| (kind, offset + index * WORD)));
        }
        offset += if kind == 1 { count } else { count * WORD };
    }
    found
}

unsafe fn add_captures(block: &Block, held: &mut Vec<(Via, usize)>) {
    if !block.has(flag::HAS_HELPERS | flag::HAS_SIGNATURE | flag::HAS_EXTENDED_LAYOUT) {
        return;
    }
    // SAFETY: the flags say that the layout follows the helpers and the signature.
    unsafe {
        let layout = block.descriptor.add(1).byte_add(size_of::<Helpers<Block>>() + WORD);
        let captures = (&raw const *block).add(1).cast::<usize>();
        for (kind, offset) in pointers(layout.cast::<usize>().read()) {
            match (kind, captures.byte_add(offset).read()) {
                (STRONG, word) => held.push((Via::Capture, word)),
                (_, byref) => add_variable(byref as *const Byref, held),
            }
        }
    }
}

unsafe fn add_variable(byref: *const Byref, held: &mut Vec<(Via, usize)>) {
    const EXTENDED_LAYOUT: u32 = 1;
    // SAFETY: the box is alive, and its flags' top four bits say what follows its helpers.
    unsafe {
        let byref = (*byref).forwarding.load(Relaxed);
        let flags = (*byref).flags.load(Relaxed);
        let rest = byref.add(1).byte_add(size_of::<Helpers<Byref>>()).cast::<usize>();
        match flags >> 28 {
            _ if flags & flag::HAS_HELPERS == 0 => {}
            kind if kind == STRONG.into() => held.push((Via::BlockVariable, rest.read())),
            EXTENDED_LAYOUT => {
                let strong = pointers(rest.read()).into_iter().filter(|&(kind, _)| kind == STRONG);
                held.extend(
                    strong.map(|(_, at)| (Via::BlockVariable, rest.add(1).byte_add(at).read())),
                );
            }
            _ => {}
        }
    }
}
