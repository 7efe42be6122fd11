//! Blocks, and implementations made of them.

use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};

use abi::block::{Block, flag};

use crate::{Id, Imp, Text, block, trampoline};

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_copy(block: Option<Id>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { Some(block::copy(block?)) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_retainBlock(block: Option<Id>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { Some(block::copy(block?)) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_release(block: Option<Id>) {
    if let Some(block) = block {
        // SAFETY: the caller's duty.
        unsafe { block::release(block) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_assign(
    target: *mut *mut c_void,
    value: Option<NonNull<c_void>>,
    kind: c_int,
) {
    // SAFETY: the caller's duty.
    unsafe { target.write(value.map_or(ptr::null_mut(), |value| block::copy_field(value, kind))) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_dispose(value: Option<NonNull<c_void>>, kind: c_int) {
    if let Some(value) = value {
        // SAFETY: the caller's duty.
        unsafe { block::dispose_field(value, kind) }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_has_signature(block: &Block) -> bool {
    block.signature().is_some()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_signature(block: &Block) -> Option<Text> {
    block.signature()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_use_stret(block: &Block) -> bool {
    block.uses_stret()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_tryRetain(block: &Block) -> bool {
    block::try_retain(block)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_isDeallocating(block: &Block) -> bool {
    block.has(flag::DEALLOCATING)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn Block_size(block: &Block) -> usize {
    block.size()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn imp_implementationWithBlock(block: Option<Id>) -> Option<Imp> {
    // SAFETY: the caller's duty.
    unsafe { Some(trampoline::make(block?)) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn imp_getBlock(imp: Option<Imp>) -> Option<Id> {
    trampoline::block_of(imp?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn imp_removeBlock(imp: Option<Imp>) -> bool {
    imp.is_some_and(trampoline::remove)
}
