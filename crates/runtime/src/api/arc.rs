//! Strong references, weak references and pools.

use crate::Id;
use crate::arch::with_return_address;
use crate::memory::weak::{self, IfDying, Slot};
use crate::memory::{count, pool};

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retain(object: Option<Id>) -> Option<Id> {
    object.map(Id::retain)
}

/// It is declared to return nothing, but on a Mac it leaves a zero that some programs rely on.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_release(object: Option<Id>) -> usize {
    // SAFETY: the caller's duty.
    object.map_or(0, |object| unsafe { object.release_giving() })
}

with_return_address!(fn objc_autorelease(Option<Id>) -> Option<Id> = pool::autorelease_for);

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainAutorelease(object: Option<Id>) -> Option<Id> {
    // SAFETY: the pool gets the reference just taken.
    unsafe { Some(object?.retain().autorelease()) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_storeStrong(slot: *mut Option<Id>, value: Option<Id>) {
    // SAFETY: the caller's duty.
    unsafe { count::store_strong(slot, value) }
}

with_return_address!(fn objc_autoreleaseReturnValue(Option<Id>) -> Option<Id> = pool::hand_off);
with_return_address!(fn objc_retainAutoreleaseReturnValue(Option<Id>) -> Option<Id> = pool::retain_and_hand_off);
with_return_address!(fn objc_retainAutoreleasedReturnValue(Option<Id>) -> Option<Id> = claim_or_retain);
with_return_address!(fn objc_claimAutoreleasedReturnValue(Option<Id>) -> Option<Id> = claim_or_retain);
with_return_address!(fn objc_unsafeClaimAutoreleasedReturnValue(Option<Id>) -> Option<Id> = claim_and_release);

/// Whether the function at `address` is one of those that claim a returned object.
#[inline]
pub(crate) fn is_claimer(address: usize) -> bool {
    let claimers = [
        objc_retainAutoreleasedReturnValue,
        objc_claimAutoreleasedReturnValue,
        objc_unsafeClaimAutoreleasedReturnValue,
    ];
    claimers.into_iter().any(|claimer| claimer as usize == address)
}

extern "C-unwind" fn claim_or_retain(object: Option<Id>, return_address: usize) -> Option<Id> {
    object.map(|object| if pool::claim(object, return_address) { object } else { object.retain() })
}

extern "C-unwind" fn claim_and_release(object: Option<Id>, return_address: usize) -> Option<Id> {
    if let Some(claimed) = object.filter(|&object| pool::claim(object, return_address)) {
        // SAFETY: a claim gives a reference.
        unsafe { claimed.release() }
    }
    object
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_autoreleasePoolPush() -> usize {
    pool::push()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_autoreleasePoolPop(token: usize) {
    // SAFETY: the caller's duty.
    unsafe { pool::pop(token) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_initWeak(slot: &Slot, value: Option<Id>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { weak::initialize(slot, value, IfDying::Halt) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_initWeakOrNil(slot: &Slot, value: Option<Id>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { weak::initialize(slot, value, IfDying::StoreNil) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_storeWeak(slot: &Slot, value: Option<Id>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { weak::store(slot, value, IfDying::Halt) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_storeWeakOrNil(slot: &Slot, value: Option<Id>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { weak::store(slot, value, IfDying::StoreNil) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_loadWeakRetained(slot: &Slot) -> Option<Id> {
    weak::load_retained(slot)
}

with_return_address!(fn objc_loadWeak(&Slot) -> Option<Id> = load_weak);

extern "C-unwind" fn load_weak(slot: &Slot, return_address: usize) -> Option<Id> {
    // SAFETY: it gives up the reference just taken.
    unsafe { pool::autorelease_for(weak::load_retained(slot), return_address) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_destroyWeak(slot: &Slot) {
    weak::clear(slot);
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyWeak(slot: &Slot, original: &Slot) {
    // SAFETY: the caller's duty.
    unsafe { weak::copy(slot, original) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_moveWeak(slot: &Slot, original: &Slot) {
    // SAFETY: the caller's duty.
    unsafe { weak::transfer(slot, original) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetain(object: Id) -> Id {
    count::retain(object)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootRelease(object: Id) {
    // SAFETY: the caller's duty.
    unsafe { count::release(object) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootAutorelease(object: Id) -> Id {
    // SAFETY: the caller's duty.
    unsafe { pool::add(object) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootRetainCount(object: Id) -> usize {
    count::get(object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootTryRetain(object: Id) -> bool {
    count::try_retain(object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootIsDeallocating(object: Id) -> bool {
    count::is_deallocating(object)
}
