//! Sending messages. The probe of the cache is assembly, in `arch`; the rest is here.

pub mod cache;
pub mod forward;
pub mod lookup;

use std::mem::transmute;

use abi::Sel;
use abi::metadata::Imp;

use crate::{Id, arch};

/// # Safety
/// The method takes no arguments, and returns an `R` in registers.
#[inline(always)]
pub unsafe fn message<R>(receiver: Id, selector: Sel) -> R {
    type Send<R> = unsafe extern "C-unwind" fn(Id, Sel) -> R;
    // SAFETY: the caller's duty.
    unsafe { transmute::<Imp, Send<R>>(arch::objc_msgSend)(receiver, selector) }
}

/// # Safety
/// The method takes one `A`, and returns an `R` in registers.
#[inline(always)]
pub unsafe fn message_with<A, R>(receiver: Id, selector: Sel, argument: A) -> R {
    type Send<A, R> = unsafe extern "C-unwind" fn(Id, Sel, A) -> R;
    // SAFETY: the caller's duty.
    unsafe { transmute::<Imp, Send<A, R>>(arch::objc_msgSend)(receiver, selector, argument) }
}
