//! Retain counts.
//!
//! A packed isa holds up to 255. The retain that would make 256 moves half to the side table, and
//! a release that finds the isa empty borrows back. An object with a plain isa is counted in the
//! table alone. Once a count reaches zero it stays there, so `-dealloc` runs once.
//!
//! The table's share and the isa's side-count bit change only under the object's stripe.

use std::hint::cold_path;

use abi::isa::{self, Isa};

use crate::class::shortcuts::Shortcut;
use crate::class::state;
use crate::striped::Table;
use crate::{Class, Id, sel, send};

const HALF: usize = isa::COUNT_MAX.div_ceil(2);

/// The table's share of a packed isa's count, or the whole count of a plain one. A plain isa that
/// is not in the table has a count of one.
pub(crate) static TABLE: Table<usize> = Table::new();

/// What the ARC entry points do: NSObject's own methods if the class allows, and else a message.
impl Id {
    #[inline(always)]
    pub(super) fn counts_directly(self) -> bool {
        Class::of_isa(self.isa()).allows(Shortcut::Counting)
    }

    #[inline(always)]
    pub(super) fn is_immortal(self) -> bool {
        Class::of_isa(self.isa()).allows(Shortcut::Immortal)
    }

    #[inline(always)]
    pub fn retain(self) -> Self {
        if self.is_tagged() {
            cold_path();
            return self;
        }
        let isa = self.isa();
        if Class::of_isa(isa).allows(Shortcut::Counting) {
            return retain_from(self, isa);
        }
        cold_path();
        if self.is_immortal() {
            return self;
        }
        // SAFETY: `-retain` returns an object.
        unsafe { send::message(self, sel!(c"retain")) }
    }

    /// # Safety
    /// The caller gives up a reference.
    #[inline(always)]
    pub unsafe fn release(self) {
        // SAFETY: the caller's duty.
        unsafe { self.release_giving() }
    }

    /// As `release`. It gives zero unless it ends in a message, whose result it passes on.
    #[inline(always)]
    pub(crate) unsafe fn release_giving<R: Default>(self) -> R {
        if self.is_tagged() {
            cold_path();
            return R::default();
        }
        let isa = self.isa();
        // SAFETY: the caller's duty.
        unsafe {
            if Class::of_isa(isa).allows(Shortcut::Counting) {
                return release_from(self, isa);
            }
            cold_path();
            if self.is_immortal() { R::default() } else { send::message(self, sel!(c"release")) }
        }
    }

    /// # Safety
    /// The caller gives a reference to the pool.
    #[inline(always)]
    pub unsafe fn autorelease(self) -> Self {
        if self.is_tagged() {
            return self;
        }
        // SAFETY: the caller's duty.
        unsafe {
            if self.counts_directly() {
                super::pool::add(self)
            } else if self.is_immortal() {
                self
            } else {
                send::message(self, sel!(c"autorelease"))
            }
        }
    }
}

/// # Safety
/// `slot` is a strong reference.
#[inline(always)]
pub unsafe fn store_strong(slot: *mut Option<Id>, value: Option<Id>) {
    // SAFETY: the caller's duty.
    unsafe {
        let old = slot.read();
        if old != value {
            slot.write(value.map(Id::retain));
            old.inspect(|old| old.release());
        }
    }
}

/// The isa after a retain, if that changes nothing else.
#[inline(always)]
fn plus_one(isa: Isa) -> Option<Isa> {
    (isa.is_packed() && (1..isa::COUNT_MAX).contains(&isa.inline_count()))
        .then(|| Isa(isa.0 + isa::COUNT_ONE))
}

/// The isa after a release, if that changes nothing else.
#[inline(always)]
fn minus_one(isa: Isa) -> Option<Isa> {
    (isa.is_packed() && isa.inline_count() > 0).then(|| Isa(isa.0 - isa::COUNT_ONE))
}

/// `isa` has just been read.
#[inline(always)]
fn try_retain_from(object: Id, isa: Isa) -> bool {
    plus_one(isa).is_some_and(|new| object.try_store_isa(new))
}

#[inline(always)]
pub(super) fn try_retain_inline(object: Id) -> bool {
    try_retain_from(object, object.isa())
}

#[inline(always)]
fn retain_from(object: Id, isa: Isa) -> Id {
    /// Needs no stack, since an atomic instruction first waits for earlier stores.
    #[inline(never)]
    fn atomically(object: Id, isa: Isa) -> Id {
        match plus_one(isa) {
            Some(new) if object.try_replace_shared_isa(isa, new) => object,
            _ => slowly(object),
        }
    }
    #[inline(never)]
    fn slowly(object: Id) -> Id {
        try_retain_slowly(object);
        // Hiding that this is the argument keeps the call a jump.
        std::hint::black_box(object)
    }
    if try_retain_from(object, isa) {
        return object;
    }
    cold_path();
    atomically(object, isa)
}

/// NSObject's `-retain`.
#[inline(always)]
pub fn retain(object: Id) -> Id {
    if object.is_tagged() {
        cold_path();
        return object;
    }
    retain_from(object, object.isa())
}

/// Retains the object unless its last release has happened.
#[inline(always)]
pub fn try_retain(object: Id) -> bool {
    object.is_tagged() || try_retain_inline(object) || try_retain_slowly(object)
}

#[inline]
fn try_retain_slowly(object: Id) -> bool {
    loop {
        let isa = object.isa();
        if !isa.is_packed() {
            return change_plain_count(object, |count| count + 1).is_some();
        }
        if isa.is_deallocating() {
            return false;
        }
        if isa.inline_count() < isa::COUNT_MAX {
            if object.try_replace_isa(isa, Isa(isa.0 + isa::COUNT_ONE)) {
                return true;
            }
            continue;
        }
        let mut table = TABLE.lock(object.address());
        if object.try_replace_isa(isa, Isa(isa.0 | isa::HAS_SIDE_COUNT).with_inline_count(HALF)) {
            *table.get_or_insert_with(object.address(), || 0) += HALF;
            return true;
        }
    }
}

/// NSObject's `-release`.
///
/// # Safety
/// The caller gives up a reference.
#[inline(always)]
pub unsafe fn release(object: Id) {
    if object.is_tagged() {
        return cold_path();
    }
    // SAFETY: the caller's duty.
    unsafe { release_from(object, object.isa()) }
}

/// `isa` has just been read.
#[inline(always)]
unsafe fn release_from<R: Default>(object: Id, isa: Isa) -> R {
    // SAFETY: the caller's duty.
    unsafe {
        if let Some(new) = minus_one(isa)
            && object.try_store_isa(new)
        {
            return dealloc_if(new.is_deallocating(), object);
        }
        cold_path();
        release_atomically(object, isa)
    }
}

#[inline(never)]
unsafe fn release_atomically<R: Default>(object: Id, isa: Isa) -> R {
    // SAFETY: the caller gives up a reference.
    unsafe {
        match minus_one(isa).filter(|&new| object.try_replace_shared_isa(isa, new)) {
            Some(new) => dealloc_if(new.is_deallocating(), object),
            None => release_slowly(object),
        }
    }
}

#[inline(never)]
unsafe fn release_slowly<R: Default>(object: Id) -> R {
    // SAFETY: the caller gives up a reference.
    unsafe { dealloc_if(decrement(object), object) }
}

#[inline(always)]
unsafe fn dealloc_if<R: Default>(was_last: bool, object: Id) -> R {
    if !was_last {
        return R::default();
    }
    cold_path();
    // SAFETY: nothing else refers to the object.
    unsafe { send::message(object, sel!(c"dealloc")) }
}

/// Says whether that was the last reference, in which case the caller sends `dealloc`.
///
/// # Safety
/// The caller gives up a reference.
pub unsafe fn decrement(object: Id) -> bool {
    loop {
        let isa = object.isa();
        if !isa.is_packed() {
            return change_plain_count(object, |count| count - 1) == Some(0);
        }
        if isa.is_deallocating() {
            return false;
        }
        if let Some(new) = minus_one(isa) {
            if object.try_replace_isa(isa, new) {
                return new.is_deallocating();
            }
            continue;
        }
        let mut table = TABLE.lock(object.address());
        let Some(share) = table.get(object.address()) else { continue };
        let emptied = if *share == HALF { isa::HAS_SIDE_COUNT } else { 0 };
        if object.try_replace_isa(isa, Isa(isa.0 & !emptied).with_inline_count(HALF - 1)) {
            *share -= HALF;
            if *share == 0 {
                table.remove(object.address());
            }
            return false;
        }
    }
}

/// Gives the new count, or `None` if it was zero already.
fn change_plain_count(object: Id, change: impl FnOnce(usize) -> usize) -> Option<usize> {
    object.mark(0);
    let mut table = TABLE.lock(object.address());
    let count = table.get_or_insert_with(object.address(), || 1);
    if *count == 0 {
        return None;
    }
    *count = change(*count);
    let count = *count;
    if count == 1 {
        // An object on the stack is never torn down, so it must leave no entry behind.
        table.remove(object.address());
    }
    Some(count)
}

/// NSObject's `-retainCount`.
pub fn get(object: Id) -> usize {
    if object.is_tagged() {
        return object.address();
    }
    let isa = object.isa();
    if isa.is_packed() && !isa.has(isa::HAS_SIDE_COUNT) {
        return isa.inline_count();
    }
    let mut table = TABLE.lock(object.address());
    let (isa, entry) = (object.isa(), table.get(object.address()).copied());
    if isa.is_packed() { isa.inline_count() + entry.unwrap_or(0) } else { entry.unwrap_or(1) }
}

#[inline(always)]
pub fn is_deallocating(object: Id) -> bool {
    #[inline(never)]
    fn by_table(object: Id) -> bool {
        object.class().has(state::PLAIN_INSTANCES_IN_TABLES) && get(object) == 0
    }
    if object.is_tagged() {
        return false;
    }
    let isa = object.isa();
    if isa.is_packed() { isa.is_deallocating() } else { by_table(object) }
}

/// Replaces `old` with a plain isa, moving the count to the table. Says whether the isa was `old`.
pub(crate) fn try_make_plain(object: Id, old: Isa, class: Class) -> bool {
    let mut table = TABLE.lock(object.address());
    let replaced = object.try_replace_isa(old, Isa(class.address()));
    if replaced && old.is_packed() {
        *table.get_or_insert_with(object.address(), || 0) += old.inline_count();
    }
    replaced
}

pub(super) fn forget(object: Id) {
    TABLE.lock(object.address()).remove(object.address());
}
