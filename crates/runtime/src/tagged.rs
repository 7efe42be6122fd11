//! Tagged pointers, as on an Intel Mac.
//!
//! Bit 0 is set, bits 1-3 are the tag, and the other 60 are payload. Tag 7 means that bits 4-11 hold
//! an extended tag, which leaves 52. All but bit 0 is XORed with a value chosen at start-up, and the
//! class tables are indexed by the bits as they lie in the pointer.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use abi::metadata::{self, Link};

use crate::switches::Switch;
use crate::{Class, Id, fatal};

pub const STRING: usize = 2;
pub const NUMBER: usize = 3;
pub const DATE: usize = 6;
const EXTENDED: usize = 7;
const FIRST_EXTENDED: usize = 8;

/// The slot of tag 7 stays null.
pub(crate) static CLASSES: [Link<metadata::Class>; 8] = [const { Link::null() }; 8];
pub(crate) static EXTENDED_CLASSES: [Link<metadata::Class>; 256] = [const { Link::null() }; 256];

#[unsafe(export_name = "objc_debug_taggedpointer_obfuscator")]
static OBFUSCATOR: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn choose_obfuscator() {
    if is_enabled() && !Switch::DisableTagObfuscation.is_on() {
        let mut random = 0_usize;
        // SAFETY: the buffer has the length given. On failure it stays zero, which also works.
        unsafe {
            libc::getrandom((&raw mut random).cast(), size_of::<usize>(), libc::GRND_NONBLOCK)
        };
        OBFUSCATOR.store(random & !1, Relaxed);
    }
}

#[inline(always)]
pub fn is_enabled() -> bool {
    !Switch::DisableTaggedPointers.is_on()
}

#[inline(always)]
fn encode(tag: usize, payload: usize) -> usize {
    let bits = match tag.checked_sub(FIRST_EXTENDED) {
        None => payload << 4 | tag << 1,
        Some(extended) => payload << 12 | extended << 4 | EXTENDED << 1,
    };
    bits ^ OBFUSCATOR.load(Relaxed) | 1
}

/// A pointer with the low bits of `payload`, unless tagged pointers are switched off.
#[inline(always)]
pub fn make(tag: usize, payload: usize) -> Option<Id> {
    // SAFETY: the address has bit 0 set.
    is_enabled().then(|| unsafe { Id::from_address(encode(tag, payload)) })?
}

/// The payload, with its sign extended, if `object` has this tag.
#[inline(always)]
pub fn payload(object: Id, tag: usize) -> Option<isize> {
    let tag_bits = if tag < FIRST_EXTENDED { 4 } else { 12 };
    let bits = object.address() ^ encode(tag, 0);
    (bits & ((1 << tag_bits) - 1) == 0).then_some(bits as isize >> tag_bits)
}

pub fn register(tag: usize, class: Class) {
    if tag == EXTENDED || tag >= FIRST_EXTENDED + EXTENDED_CLASSES.len() {
        fatal!("tag index {tag} is invalid");
    }
    let address = encode(tag, 0);
    let slot = if tag < FIRST_EXTENDED { basic_slot(address) } else { extended_slot(address) };
    slot.set(Some(class.metadata()));
}

#[inline]
pub(crate) fn class_of(object: Id) -> Class {
    try_class_of(object).unwrap_or_else(|| unknown_tag(object.address()))
}

/// The class that has this tagged pointer's tag, if any has.
#[inline]
pub fn try_class_of(object: Id) -> Option<Class> {
    let address = object.address();
    basic_slot(address).get().or_else(|| extended_slot(address).get()).map(Class::new)
}

#[cold]
pub(crate) extern "C-unwind" fn unknown_tag(address: usize) -> ! {
    fatal!("{address:#x} is not an object: it is odd, and no class has its tag.");
}

#[inline]
fn basic_slot(address: usize) -> &'static Link<metadata::Class> {
    &CLASSES[address >> 1 & 7]
}

#[inline]
fn extended_slot(address: usize) -> &'static Link<metadata::Class> {
    &EXTENDED_CLASSES[address >> 4 & 0xff]
}
