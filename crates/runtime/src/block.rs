//! Blocks and `__block` variables: moving them to the heap, and counting them there.
//!
//! The count lies in the flags. One that reaches its limit stays there, and the block is never freed.

use std::alloc::{Layout, handle_alloc_error};
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use abi::block::{Block, Byref, Helpers, field, flag};

use crate::memory::instance;
use crate::{Id, load, observer};

/// # Safety
/// `block` is a block, and outlives the result.
#[inline(always)]
pub unsafe fn layout<'a>(block: Id) -> &'a Block {
    // SAFETY: the caller's duty.
    unsafe { block.as_non_null().cast().as_ref() }
}

/// Applies `change` to a flags word, and gives the new value unless it declined.
#[inline(always)]
fn update(flags: &AtomicU32, change: impl Fn(u32) -> Option<u32>) -> Option<u32> {
    sys::if_exclusive(flags, || {
        change(flags.load(Relaxed)).inspect(|&new| flags.store(new, Release))
    })
    .unwrap_or_else(|| flags.try_update(AcqRel, Relaxed, &change).ok().and_then(&change))
}

/// Fails if the last release has happened.
#[inline(always)]
fn increment(flags: &AtomicU32) -> bool {
    let change = |old| match old & flag::COUNT_MASK {
        _ if old & flag::DEALLOCATING != 0 => None,
        flag::COUNT_MASK => Some(old),
        _ => Some(old + flag::COUNT_ONE),
    };
    update(flags, change).is_some()
}

/// Says whether that was the last reference.
#[inline(always)]
fn decrement(flags: &AtomicU32) -> bool {
    let change = |old| match old & flag::COUNT_MASK {
        0 | flag::COUNT_MASK => None,
        flag::COUNT_ONE => Some(old - flag::COUNT_ONE + flag::DEALLOCATING),
        _ => Some(old - flag::COUNT_ONE),
    };
    update(flags, change).is_some_and(|new| new & flag::DEALLOCATING != 0)
}

/// Frees a copy whose helper threw.
struct Unfinished(NonNull<u8>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        // SAFETY: the memory came from `duplicate`, and nothing else has it.
        unsafe { heap::free(self.0.as_ptr()) }
    }
}

/// Copies `size` bytes to the heap, and lets `finish` complete the copy.
#[inline(always)]
unsafe fn duplicate<T>(original: *const T, size: usize, finish: impl FnOnce(&T)) -> NonNull<T> {
    let Some(copy) = NonNull::new(heap::allocate_zeroed(size.next_multiple_of(16))) else {
        handle_alloc_error(Layout::new::<T>())
    };
    let unfinished = Unfinished(copy);
    // SAFETY: both have `size` bytes, which start with a `T`.
    unsafe {
        copy.as_ptr().copy_from_nonoverlapping(original.cast(), size);
        finish(copy.cast().as_ref());
    }
    std::mem::forget(unfinished);
    copy.cast()
}

/// # Safety
/// `block` is a block.
#[inline]
pub unsafe fn copy(block: Id) -> Id {
    // SAFETY: the caller's duty; the helper is the block's own.
    unsafe {
        let original = layout(block);
        let flags = original.flags.load(Relaxed);
        if flags & flag::ON_HEAP != 0 {
            increment(&original.flags);
            return block;
        }
        if flags & flag::GLOBAL != 0 {
            return block;
        }
        let copy = duplicate(original, original.size(), |copy: &Block| {
            let kept = flags & !(flag::COUNT_MASK | flag::DEALLOCATING);
            copy.flags.store(kept | flag::ON_HEAP | flag::COUNT_ONE, Relaxed);
            if let Some(helpers) = original.helpers() {
                (helpers.copy)(ptr::from_ref(copy).cast_mut(), original);
            }
            copy.isa.set(Some(load::builtins().heap_block.metadata()));
        });
        let copy = Id::new(copy.cast());
        observer::allocated(copy, original.size().next_multiple_of(16));
        copy
    }
}

/// # Safety
/// `block` is a block. If it is on the heap, the caller gives up a reference to it.
#[inline]
pub unsafe fn release(block: Id) {
    // SAFETY: the caller's duty; nothing else has the block after its last release.
    unsafe {
        let layout = layout(block);
        if layout.has(flag::ON_HEAP) && decrement(&layout.flags) {
            if let Some(helpers) = layout.helpers() {
                (helpers.dispose)(layout);
            }
            instance::dispose(block);
        }
    }
}

pub fn try_retain(block: &Block) -> bool {
    !block.has(flag::ON_HEAP) || increment(&block.flags)
}

unsafe fn byref_helpers<'a>(byref: *const Byref) -> Option<&'a Helpers<Byref>> {
    // SAFETY: the flag says that they follow the header.
    unsafe {
        ((*byref).flags.load(Relaxed) & flag::HAS_HELPERS != 0).then(|| &*byref.add(1).cast())
    }
}

/// Gives a reference to the variable's box on the heap, moving it there first if need be.
unsafe fn retain_byref(byref: &Byref) -> *mut Byref {
    let current = byref.forwarding.load(Acquire);
    // SAFETY: a box always forwards to a box, and the helper is its own.
    unsafe {
        let flags = (*current).flags.load(Relaxed);
        if flags & flag::ON_HEAP != 0 {
            increment(&(*current).flags);
            return current;
        }
        let copy = duplicate(current, byref.size as usize, |copy: &Byref| {
            let address = ptr::from_ref(copy).cast_mut();
            // One reference is the block's, and the other the stack frame's.
            copy.flags.store(flags | flag::ON_HEAP | (2 * flag::COUNT_ONE), Relaxed);
            copy.forwarding.store(address, Relaxed);
            byref.forwarding.store(address, Release);
            if let Some(helpers) = byref_helpers(current) {
                (helpers.copy)(address, current);
            }
        });
        copy.as_ptr()
    }
}

unsafe fn release_byref(byref: &Byref) {
    let current = byref.forwarding.load(Acquire);
    // SAFETY: as above; nothing else has the box after its last release.
    unsafe {
        if (*current).flags.load(Relaxed) & flag::ON_HEAP != 0 && decrement(&(*current).flags) {
            if let Some(helpers) = byref_helpers(current) {
                (helpers.dispose)(current);
            }
            heap::free(current.cast());
        }
    }
}

/// What a heap copy holds in place of `value`, a captured variable of the kind given.
///
/// # Safety
/// `value` is of that kind.
pub(crate) unsafe fn copy_field(value: NonNull<c_void>, kind: i32) -> *mut c_void {
    // SAFETY: the caller's duty.
    unsafe {
        match kind {
            field::OBJECT => Id::new(value).retain().as_non_null().as_ptr(),
            field::BLOCK => copy(Id::new(value)).as_non_null().as_ptr(),
            _ if kind & !field::WEAK == field::BYREF => retain_byref(value.cast().as_ref()).cast(),
            _ => value.as_ptr(),
        }
    }
}

/// # Safety
/// `value` came from `copy_field` with this kind, or is a `__block` variable going out of scope.
pub(crate) unsafe fn dispose_field(value: NonNull<c_void>, kind: i32) {
    // SAFETY: the caller's duty.
    unsafe {
        match kind {
            field::OBJECT => Id::new(value).release(),
            field::BLOCK => release(Id::new(value)),
            _ if kind & !field::WEAK == field::BYREF => release_byref(value.cast().as_ref()),
            _ => {}
        }
    }
}
