//! The mark in the second word of every free block, which catches a second `free`.
//!
//! It mixes a random key with the block's address, so a program's own data does not match it, even
//! when copied from freed memory. Every allocation clears it.

use std::io::Write;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::os;

/// Has its cache line to itself; `used` keeps the compiler from dropping the padding.
#[repr(align(64))]
struct Key(AtomicUsize);

#[used]
static KEY: Key = Key(AtomicUsize::new(0));

/// Chooses the key, unless that is done. It must be before the first block is marked.
pub fn choose_key() {
    if KEY.0.load(Relaxed) == 0 {
        _ = KEY.0.compare_exchange(0, os::random() | 1 << 63, Relaxed, Relaxed);
    }
}

#[inline(always)]
fn mark_for(block: *mut u8) -> usize {
    KEY.0.load(Relaxed) ^ block.addr()
}

#[inline(always)]
fn word(block: *mut u8) -> *mut usize {
    block.cast::<usize>().wrapping_add(1)
}

/// # Safety
/// `block` is aligned, and 16 bytes there are readable.
#[inline(always)]
pub unsafe fn is_set(block: *mut u8) -> bool {
    // SAFETY: the caller's duty.
    unsafe { word(block).read() == mark_for(block) }
}

/// # Safety
/// `block` is a block that nothing else uses.
#[inline(always)]
pub unsafe fn set(block: *mut u8) {
    // SAFETY: every block has two words.
    unsafe { word(block).write(mark_for(block)) }
}

/// Marks a block that the program is freeing, or aborts if it has done so before.
///
/// # Safety
/// As for `set`.
#[inline(always)]
pub unsafe fn set_once(block: *mut u8) {
    let mark = mark_for(block);
    // SAFETY: every block has two words.
    if unsafe { word(block).replace(mark) } == mark {
        not_allocated(block, "freed");
    }
}

/// # Safety
/// As for `set`.
#[inline(always)]
pub unsafe fn clear(block: *mut u8) {
    // SAFETY: every block has two words.
    unsafe { word(block).write(0) }
}

/// Aborts with a Mac's words for a block that is not live. Allocates nothing.
#[cold]
pub fn not_allocated(pointer: *mut u8, action: &str) -> ! {
    _ = writeln!(
        std::io::stderr(),
        "malloc: *** error for object {pointer:p}: pointer being {action} was not allocated"
    );
    std::process::abort()
}
