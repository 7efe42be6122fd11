//! The heap: a `malloc` with a bucket for every multiple of 16 up to 256, as on a Mac, and eight
//! more up to 1,024.
//!
//! # Small blocks
//! A block has no header, so a plain object costs 16 bytes. Blocks pass through three levels, each
//! of which turns to the next only for a batch:
//!
//! - `cache`: each thread's free lists, with no lock and no atomic instruction. A block joins the
//!   lists of whichever thread frees it, and a thread that ends hands its lists back.
//! - `central`: each bucket's partly used 16 KiB pages, under a lock for that bucket.
//! - `pool`: the empty pages, which any bucket may take and which go back to the system.
//!
//! All pages lie in one `region`, so `free` tells a small block by one comparison. The region grows
//! in place and reserves nothing ahead, which keeps it working under `ulimit -v`.
//!
//! # Large blocks
//! Anything over 1,024 bytes comes from mimalloc (`large`). So do small blocks, if the region cannot
//! grow. Sizes are still multiples of 16. Each thread keeps a few that it has freed (`spare`).
//!
//! # Mistakes
//! A freed block carries a `mark`, so that freeing it again aborts with Apple's message and its
//! `malloc_size` is 0.
//!
//! # Stepping aside
//! `override.ld` makes the functions in `exports` the process's `malloc` family. Where that has not
//! taken effect (sanitizers, `dlopen`) or is unwanted (Valgrind, `MallocNanoZone=0`), every block
//! comes from the `host` allocator. The fast paths need no test for that: the free lists stay empty,
//! and a block's address says whose it is.
//!
//! # Locks and `fork`
//! A bucket's lock is taken before the pool's. No other code runs under either, and all are held
//! across `fork`. They are reentrant, since a fork handler that was registered before ours runs while
//! they are held, and may allocate. The child loses the free lists of the other threads.

mod bucket;
mod cache;
mod central;
mod exports;
mod free_list;
mod host;
mod large;
mod mark;
mod os;
mod page;
mod pool;
mod region;
mod spare;

use std::alloc::{GlobalAlloc, Layout};
use std::hint::cold_path;
use std::ops::Range;
use std::ptr::{self, NonNull};

use bucket::{Bucket, QUANTUM};

/// Settles whose `malloc` the process uses, and registers the heap's fork handlers.
///
/// Call it once, before any object exists and before registering handlers whose locks may be held
/// while allocating.
pub fn init() {
    if host::forward_if_wanted() {
        cache::close();
    }
    large::init();
    // SAFETY: the handlers are functions of this library, and run in matching pairs.
    unsafe {
        libc::pthread_atfork(
            Some(central::lock_all),
            Some(central::unlock_all),
            Some(central::unlock_all),
        )
    };
}

/// Gives `size` zero bytes, which `free` in C accepts too, or null if there is no memory.
#[inline(always)]
pub fn allocate_zeroed(size: usize) -> *mut u8 {
    if let Some(bucket) = Bucket::for_exact_size(size)
        && let Some(block) = cache::pop(bucket)
    {
        // SAFETY: the block is ours, and of that bucket.
        unsafe { bucket.zero(block.as_ptr()) };
        return block.as_ptr();
    }
    cold_path();
    allocate_zeroed_slowly(size)
}

#[inline(never)]
fn allocate_zeroed_slowly(size: usize) -> *mut u8 {
    if let Some(host) = host::get() {
        return host.allocate_zeroed(size);
    }
    let size = bucket::round_up(size);
    match Bucket::for_size(size)
        .and_then(cache::pop_or_refill)
        .or_else(|| cache::spares().pop(size))
    {
        Some(block) => {
            // SAFETY: the block is ours, and that long.
            unsafe { block.write_bytes(0, bucket::step_for(size).1) };
            block.as_ptr()
        }
        None => large::allocate_zeroed(size),
    }
}

/// As `allocate_zeroed`, but the bytes may hold anything.
#[inline(always)]
pub fn allocate(size: usize) -> *mut u8 {
    if let Some(block) = Bucket::for_exact_size(size).and_then(cache::pop) {
        return block.as_ptr();
    }
    cold_path();
    allocate_larger(size)
}

#[inline(never)]
fn allocate_larger(size: usize) -> *mut u8 {
    let kept = Bucket::for_size(size).map_or_else(|| cache::spares().pop(size), cache::pop);
    kept.map_or_else(|| allocate_slowly(size, QUANTUM), NonNull::as_ptr)
}

/// `alignment` is a power of two.
#[inline(always)]
fn allocate_aligned(size: usize, alignment: usize) -> *mut u8 {
    if alignment <= QUANTUM { allocate(size) } else { allocate_slowly(size, alignment) }
}

#[inline(never)]
fn allocate_slowly(size: usize, alignment: usize) -> *mut u8 {
    if let Some(host) = host::get() {
        return host.allocate(size, alignment);
    }
    let size = bucket::round_up(size);
    // Pages are aligned, so a block whose size is a multiple of the alignment is aligned too.
    let aligned_size = ((size - 1) | (alignment - 1)).wrapping_add(1);
    match Bucket::for_size(aligned_size).and_then(cache::pop_or_refill) {
        Some(block) => block.as_ptr(),
        None => large::allocate(size, alignment),
    }
}

/// Frees a block. Null is ignored.
///
/// # Safety
/// `pointer` came from this crate or from the process's `malloc` family, and is not used again.
#[inline(always)]
pub unsafe fn free(pointer: *mut u8) {
    // SAFETY: the caller gives up the block, and the region knows the bucket of each small one.
    unsafe {
        match region::bucket_of(pointer) {
            Some(bucket) => cache::push(bucket, pointer),
            None => {
                cold_path();
                free_slowly(pointer);
            }
        }
    }
}

#[inline(never)]
unsafe fn free_slowly(pointer: *mut u8) {
    if pointer.is_null() {
        return;
    }
    // SAFETY: the caller gives up the block, and it goes to the allocator that owns it.
    unsafe {
        match host::owning(pointer) {
            Some(host) => host.free(pointer),
            None => large::free(pointer),
        }
    }
}

/// The size of the live block of ours that starts at `pointer`, which may be any address.
#[inline]
pub fn own_size(pointer: *mut u8) -> Option<usize> {
    match region::bucket_of(pointer) {
        Some(bucket) => page::is_live_block(pointer, bucket).then(|| bucket.size()),
        None => large::size(pointer),
    }
}

/// The addresses of the live small block that `address` lies in.
pub fn small_block_around(address: usize) -> Option<Range<usize>> {
    let size = region::bucket_of(address as *mut u8)?.size();
    let start = address - address % region::PAGE_SIZE % size;
    own_size(start as *mut u8).map(|size| start..start + size)
}

/// As on a Mac, a block stays put unless it must grow or can shrink by half, and a size of zero
/// gives the smallest block.
///
/// # Safety
/// As for `free`, unless the result is null.
unsafe fn reallocate(pointer: *mut u8, size: usize) -> *mut u8 {
    if pointer.is_null() {
        return allocate(size);
    }
    let old_size = own_size(pointer);
    let fits = |old_size| (old_size / 2 + 1..=old_size).contains(&bucket::round_up(size));
    if old_size.is_some_and(fits) {
        return pointer;
    }
    // SAFETY: the caller's duty.
    unsafe { move_block(pointer, old_size, size) }
}

/// # Safety
/// As for `reallocate`, and `old_size` is the block's `own_size`.
#[inline(never)]
unsafe fn move_block(pointer: *mut u8, old_size: Option<usize>, size: usize) -> *mut u8 {
    if let Some(host) = host::owning(pointer) {
        // SAFETY: the block is the host's.
        return unsafe { host.reallocate(pointer, size) };
    }
    let size = bucket::round_up(size);
    let Some(old_size) = old_size else { mark::not_allocated(pointer, "realloc'd") };
    if size.min(old_size) > spare::LARGEST && host::get().is_none() {
        // SAFETY: no bucket is that large, so the block is mimalloc's.
        return unsafe { large::reallocate(pointer, size) };
    }
    let moved = allocate(size);
    if !moved.is_null() {
        // SAFETY: both blocks are live, and the caller gives up the old one.
        unsafe {
            ptr::copy_nonoverlapping(pointer, moved, size.min(old_size));
            free(pointer);
        }
    }
    moved
}

/// The heap for Rust code. Its blocks and those of the process's `malloc` are interchangeable, and
/// it works before [`init`].
pub struct Allocator;

// SAFETY: every block has at least the layout's size and alignment, and belongs to its caller alone.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        allocate_aligned(layout.size(), layout.align())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= QUANTUM {
            return allocate_zeroed(layout.size());
        }
        let block = allocate_aligned(layout.size(), layout.align());
        if !block.is_null() {
            // SAFETY: the block is new, and has the layout's size.
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    #[inline]
    unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
        // SAFETY: the caller gives up the block.
        unsafe { free(pointer) }
    }

    #[inline]
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller gives up the block, which has the layout's size.
        unsafe {
            if layout.align() <= QUANTUM {
                return reallocate(pointer, size);
            }
            let moved = allocate_aligned(size, layout.align());
            if !moved.is_null() {
                ptr::copy_nonoverlapping(pointer, moved, size.min(layout.size()));
                free(pointer);
            }
            moved
        }
    }
}
