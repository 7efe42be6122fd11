//! Finding an ivar, and reading and writing it as its class owns it.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use abi::metadata::{ClassRo, Ivar};
use abi::{Text, layout};
use rustc_hash::FxHashMap;

use super::{Class, state};
use crate::Id;
use crate::memory::{count, weak};
use crate::recent::Recent;

const WORD: usize = size_of::<usize>();

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Strong,
    Weak,
    Unretained,
    /// The class was compiled without ARC.
    Unknown,
}

/// What is looked up about the ivars that a class declares.
#[derive(Default)]
pub(super) struct Index {
    by_name: FxHashMap<&'static [u8], &'static Ivar>,
    /// In the order of the class's list.
    ownerships: Vec<Ownership>,
}

impl Class {
    /// The ivars that this class declares.
    pub fn ivars(self) -> impl Iterator<Item = &'static Ivar> {
        self.realized().ro().ivars.get().iter().filter(|ivar| ivar.offset.is_some())
    }

    /// The same, as runs of the class's list.
    #[inline]
    pub(crate) fn ivar_runs(self) -> impl Iterator<Item = &'static [Ivar]> {
        let all = self.realized().ro().ivars.get();
        let is_anonymous = |ivar: &Ivar| ivar.offset.is_none();
        if !self.has(state::ALL_IVARS_NAMED) && !all.iter().any(is_anonymous) {
            self.set(state::ALL_IVARS_NAMED);
        }
        all.splitn(if self.has(state::ALL_IVARS_NAMED) { 1 } else { usize::MAX }, is_anonymous)
    }

    /// The ivar with this name, here or in a superclass.
    #[inline]
    pub fn find_ivar(self, name: &[u8]) -> Option<&'static Ivar> {
        for class in self.realized().lineage() {
            let found = match class.ivar_index() {
                Some(index) => index.by_name.get(name).copied(),
                None => class.ivars().find(|ivar| ivar.name.is_some_and(|found| found.is(name))),
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// As `find_ivar`, and quicker for one of this class's own that was last asked for by the same text.
    #[inline]
    pub(crate) fn ivar_named(self, name: Text) -> Option<&'static Ivar> {
        /// Positions in a class's list, counted from one.
        static RECENT: Recent<NonZeroUsize> = Recent::new();
        let own = self.realized().ro().ivars.get();
        let guess = RECENT.guess(name).and_then(|position| own.get(position.get() - 1));
        guess.filter(|ivar| ivar.offset.is_some() && ivar.name == Some(name)).or_else(|| {
            let ivar = self.find_ivar(name.bytes())?;
            if let Some(index) = own.element_offset(ivar) {
                RECENT.remember(name, NonZeroUsize::MIN.saturating_add(index));
            }
            Some(ivar)
        })
    }

    /// Made at first use, once the ivars can no longer change.
    #[inline(always)]
    fn ivar_index(self) -> Option<&'static Index> {
        let make = || {
            let mut index = Box::<Index>::default();
            for ivar in self.ro().ivars.get() {
                if let (Some(name), Some(_)) = (ivar.name, ivar.offset) {
                    index.by_name.entry(name.bytes()).or_insert(ivar);
                }
            }
            let offsets = self.ro().ivars.get().iter().map(Ivar::offset);
            index.ownerships = self.ownerships_at(offsets).collect();
            index
        };
        (!self.has(state::UNDER_CONSTRUCTION)).then(|| &**self.data().ivar_index.get_or_init(make))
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
    #[inline(always)]
    pub fn ownership(self, ivar: &Ivar) -> Ownership {
        if self.realized().has(state::TRACKS_IVARS) {
            self.tracked_ownership(ivar)
        } else {
            Ownership::Unknown
        }
    }

    #[inline(never)]
    fn tracked_ownership(self, ivar: &Ivar) -> Ownership {
        let of_declarer = |class: Self| {
            let position = class.ro().ivars.get().element_offset(ivar)?;
            match class.ivar_index() {
                Some(index) => index.ownerships.get(position).copied(),
                None => class.ownership_under_construction(ivar),
            }
        };
        self.lineage().find_map(of_declarer).unwrap_or(Ownership::Unknown)
    }

    #[cold]
    fn ownership_under_construction(self, ivar: &Ivar) -> Option<Ownership> {
        self.ownerships_at([ivar.offset()]).next()
    }

    /// For ivars that this class declares.
    fn ownerships_at(
        self,
        offsets: impl IntoIterator<Item = Option<usize>>,
    ) -> impl Iterator<Item = Ownership> {
        let weak = self.weak_offsets().map(|offset| (offset, Ownership::Weak));
        let strong = self.strong_offsets().map(|offset| (offset, Ownership::Strong));
        let marked: FxHashMap<_, _> = weak.chain(strong).collect();
        let has_arc = self.ro().has(ClassRo::ARC);
        offsets.into_iter().map(move |offset| match offset.map(|offset| marked.get(&offset)) {
            Some(Some(&ownership)) => ownership,
            Some(None) if has_arc => Ownership::Unretained,
            _ => Ownership::Unknown,
        })
    }
}

/// # Safety
/// `ivar` is one of the object's, and is as large as a pointer.
#[inline]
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
#[inline]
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
