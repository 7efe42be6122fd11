//! What synthesized property accessors call.

use std::ffi::c_void;

use crate::arch::with_return_address;
use crate::memory::accessors::{self, CopyHelper};
use crate::memory::pool;
use crate::{Id, Sel, sel};

with_return_address!(fn objc_getProperty(Id, Sel, usize, i8) -> Option<Id> = get_property);

unsafe extern "C-unwind" fn get_property(
    object: Id,
    _: Sel,
    offset: usize,
    is_atomic: i8,
    return_address: usize,
) -> Option<Id> {
    let slot = object.field::<Option<Id>>(offset);
    // SAFETY: the caller's duty.
    unsafe {
        match (offset, is_atomic) {
            (0, _) => Some(object.class().as_object()),
            (_, 0) => slot.read(),
            _ => pool::hand_off(accessors::get_atomic(slot), return_address),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_setProperty(
    object: Id,
    _: Sel,
    offset: usize,
    value: Option<Id>,
    is_atomic: i8,
    copies: i8,
) {
    const MUTABLE_COPY: i8 = 2;
    let copier = match copies {
        0 => None,
        MUTABLE_COPY => Some(sel!(c"mutableCopyWithZone:")),
        _ => Some(sel!(c"copyWithZone:")),
    };
    // SAFETY: the caller's duty.
    unsafe { accessors::set(object.field(offset), value, copier, is_atomic != 0) }
}

macro_rules! setter {
    ($name:ident, $copier:expr, is_atomic: $is_atomic:literal) => {
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(object: Id, _: Sel, value: Option<Id>, offset: usize) {
            // SAFETY: the caller's duty.
            unsafe { accessors::set(object.field(offset), value, $copier, $is_atomic) }
        }
    };
}

setter!(objc_setProperty_atomic, None, is_atomic: true);
setter!(objc_setProperty_nonatomic, None, is_atomic: false);
setter!(objc_setProperty_atomic_copy, Some(sel!(c"copyWithZone:")), is_atomic: true);
setter!(objc_setProperty_nonatomic_copy, Some(sel!(c"copyWithZone:")), is_atomic: false);

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyStruct(
    target: *mut u8,
    source: *const u8,
    size: usize,
    is_atomic: i8,
    _has_strong: i8,
) {
    // SAFETY: the caller's duty.
    unsafe { accessors::copy_struct(target, source, size, is_atomic != 0) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyCppObjectAtomic(
    target: *mut c_void,
    source: *const c_void,
    helper: CopyHelper,
) {
    // SAFETY: the caller's duty.
    unsafe { accessors::copy_cpp_object(target, source, helper) }
}
