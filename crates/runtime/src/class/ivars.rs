//! Finding an ivar, and reading and writing it as its class owns it.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use abi::metadata::{ClassRo, Ivar};
use abi::{Text, layout};

use super::Class;
use crate::Id;
use crate::memory::{count, weak};

const WORD: usize = size_of::<usize>();

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Strong,
    Weak,
    Unretained,
    /// The class was compiled without ARC.
    Unknown,
}

impl Class {
    /// The ivars that this class declares.
    pub fn ivars(self) -> impl Iterator<Item = &'static Ivar> {
        self.realized().ro().ivars.get().iter().filter(|ivar| ivar.offset.is_some())
    }

    /// The ivar with this name, here or in a superclass.
    pub fn find_ivar(self, name: &[u8]) -> Option<&'static Ivar> {
        let is_named = |ivar: &&Ivar| ivar.name.is_some_and(|found| found.is(name));
        self.lineage().flat_map(Self::ivars).find(is_named)
    }

    /// The offsets of the strong references that this class declares, if the compiler tracks them.
    pub fn strong_offsets(self) -> impl Iterator<Item = usize> {
        self.marked_offsets(&self.realized().ro().ivar_layout)
    }

    pub fn weak_offsets(self) -> impl Iterator<Item = usize> {
        self.marked_offsets(&self.realized().ro().weak_ivar_layout)
    }

    fn marked_offsets(self, layout: &AtomicPtr<u8>) -> impl Iterator<Item = usize> + use<> {
        let ro = self.ro();
        // SAFETY: a layout is a C string that lives as long as its class.
        let layout = unsafe { Text::from_ptr(layout.load(Relaxed).cast()) };
        let layout = layout.filter(|_| ro.has(ClassRo::ARC | ClassRo::WEAK_WITHOUT_ARC));
        let start = (ro.instance_start.load(Relaxed) as usize).next_multiple_of(WORD);
        layout::marked_words(layout.map_or(&[], Text::bytes)).map(move |word| start + word * WORD)
    }

    /// How instances of this class hold what is in `ivar`.
    pub fn ownership(self, ivar: &Ivar) -> Ownership {
        let declares =
            |class: &Self| class.ro().ivars.get().as_ptr_range().contains(&ptr::from_ref(ivar));
        let (Some(class), Some(offset)) = (self.lineage().find(declares), ivar.offset()) else {
            return Ownership::Unknown;
        };
        if class.strong_offsets().any(|strong| strong == offset) {
            Ownership::Strong
        } else if class.weak_offsets().any(|weak| weak == offset) {
            Ownership::Weak
        } else if class.ro().has(ClassRo::ARC) {
            Ownership::Unretained
        } else {
            Ownership::Unknown
        }
    }
}

/// # Safety
/// `ivar` is one of the object's, and is as large as a pointer.
pub unsafe fn load(object: Id, ivar: &Ivar) -> Option<Id> {
    let slot = object.field::<Option<Id>>(ivar.offset()?);
    // SAFETY: the caller's duty.
    unsafe {
        match object.class().ownership(ivar) {
            Ownership::Weak => weak::load_retained(&*slot.cast()).map(|value| value.autorelease()),
            _ => slot.read_unaligned(),
        }
    }
}

/// Stores `value`, with `default` standing in for an unknown ownership.
///
/// # Safety
/// As for `load`.
pub unsafe fn store(object: Id, ivar: &Ivar, value: Option<Id>, default: Ownership) {
    let Some(offset) = ivar.offset() else { return };
    let slot = object.field::<Option<Id>>(offset);
    let known = Some(object.class().ownership(ivar)).filter(|&found| found != Ownership::Unknown);
    // SAFETY: the caller's duty.
    unsafe {
        match known.unwrap_or(default) {
            Ownership::Strong => count::store_strong(slot, value),
            Ownership::Weak => _ = weak::store(&*slot.cast(), value, weak::IfDying::Halt),
            _ => slot.write_unaligned(value),
        }
    }
}
