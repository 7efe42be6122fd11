//! What synthesized property accessors call. An atomic one locks the stripe of the ivar's address.

use std::ffi::c_void;

use crate::striped::Striped;
use crate::{Id, Sel, send};

pub(crate) static LOCKS: Striped<()> = Striped::locks();
/// C++ copies have their own, because they run the user's code, which may use other properties.
pub(crate) static CPP_LOCKS: Striped<()> = Striped::locks();

/// A reference for the caller.
///
/// # Safety
/// `slot` is a strong reference.
#[inline(always)]
pub unsafe fn get_atomic(slot: *mut Option<Id>) -> Option<Id> {
    let _lock = LOCKS.lock(slot as usize);
    // SAFETY: the caller's duty.
    unsafe { slot.read() }.map(Id::retain)
}

/// Stores the value, retained, or else the result of sending it `copier`.
///
/// # Safety
/// As for `get_atomic`.
#[inline(always)]
pub unsafe fn set(slot: *mut Option<Id>, value: Option<Id>, copier: Option<Sel>, is_atomic: bool) {
    // SAFETY: the caller's duty; both copiers take a zone and return an object.
    unsafe {
        let owned = match copier {
            Some(copier) => value.and_then(|value| send::message_with(value, copier, 0_usize)),
            None if slot.read() == value => return,
            None => value.map(Id::retain),
        };
        let lock = is_atomic.then(|| LOCKS.lock(slot as usize));
        let old = slot.replace(owned);
        drop(lock);
        old.inspect(|old| old.release());
    }
}

/// # Safety
/// Both places have `size` bytes.
pub unsafe fn copy_struct(target: *mut u8, source: *const u8, size: usize, is_atomic: bool) {
    let _locks = is_atomic.then(|| LOCKS.lock_both(target as usize, source as usize));
    // SAFETY: the caller's duty.
    unsafe { target.copy_from(source, size) }
}

pub type CopyHelper = unsafe extern "C-unwind" fn(*mut c_void, *const c_void);

/// # Safety
/// `helper` may be called with both places.
pub unsafe fn copy_cpp_object(target: *mut c_void, source: *const c_void, helper: CopyHelper) {
    let _locks = CPP_LOCKS.lock_both(target as usize, source as usize);
    // SAFETY: the caller's duty.
    unsafe { helper(target, source) }
}
