//! The C interface: `<malloc/malloc.h>`, and glibc's `malloc` family under the names that
//! `override.ld` aliases.

use std::ffi::c_int;
use std::ptr;

use crate::bucket::{self, Bucket};
use crate::{allocate, allocate_aligned, allocate_zeroed, free, own_size, reallocate};
use crate::{cache, host, large, mark, os, page, pool, region};

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc_size(pointer: *mut u8) -> usize {
    if pointer.is_null() {
        return 0;
    }
    match host::owning(pointer) {
        // SAFETY: as far as can be told, the block is the host's.
        Some(host) if host.may_own(pointer) => unsafe { host.size(pointer) },
        _ => own_size(pointer).unwrap_or(0),
    }
}

#[unsafe(no_mangle)]
extern "C" fn malloc_good_size(size: usize) -> usize {
    let rounded = bucket::round_up(size);
    if host::get().is_some() { size.max(rounded) } else { isakit_block_size(size) }
}

/// The same for our own heap, whether or not it serves this process. `isakit layout` asks this.
#[unsafe(no_mangle)]
extern "C" fn isakit_block_size(size: usize) -> usize {
    let rounded = bucket::round_up(size);
    size.max(Bucket::for_size(rounded).map_or_else(|| large::good_size(rounded), Bucket::size))
}

#[unsafe(no_mangle)]
extern "C" fn isakit_heap_malloc(size: usize) -> *mut u8 {
    allocate(size)
}

#[unsafe(no_mangle)]
extern "C" fn isakit_heap_calloc(count: usize, size: usize) -> *mut u8 {
    allocate_zeroed(count.saturating_mul(size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_heap_realloc(pointer: *mut u8, size: usize) -> *mut u8 {
    // SAFETY: the caller gives up the block.
    unsafe { reallocate(pointer, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_heap_reallocarray(
    pointer: *mut u8,
    count: usize,
    size: usize,
) -> *mut u8 {
    // SAFETY: the caller gives up the block.
    unsafe { reallocate(pointer, count.saturating_mul(size)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_heap_free(pointer: *mut u8) {
    if region::bucket_of(pointer).is_some_and(|bucket| !page::is_block_start(pointer, bucket)) {
        mark::not_allocated(pointer, "freed");
    }
    // SAFETY: the caller gives up the block.
    unsafe { free(pointer) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_heap_free_sized(pointer: *mut u8, _size: usize) {
    // SAFETY: the caller gives up the block.
    unsafe { isakit_heap_free(pointer) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_heap_free_aligned_sized(
    pointer: *mut u8,
    _alignment: usize,
    _size: usize,
) {
    // SAFETY: the caller gives up the block.
    unsafe { isakit_heap_free(pointer) }
}

#[unsafe(no_mangle)]
extern "C" fn isakit_heap_aligned_alloc(alignment: usize, size: usize) -> *mut u8 {
    if !alignment.is_power_of_two() {
        os::set_errno(libc::EINVAL);
        return ptr::null_mut();
    }
    allocate_aligned(size, alignment)
}

/// Like glibc's, rounds the alignment up to a power of two.
#[unsafe(no_mangle)]
extern "C" fn isakit_heap_memalign(alignment: usize, size: usize) -> *mut u8 {
    isakit_heap_aligned_alloc(alignment.checked_next_power_of_two().unwrap_or(alignment), size)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_heap_posix_memalign(
    result: *mut *mut u8,
    alignment: usize,
    size: usize,
) -> c_int {
    if !alignment.is_power_of_two() || alignment < size_of::<usize>() {
        return libc::EINVAL;
    }
    let block = allocate_aligned(size, alignment);
    if block.is_null() {
        return libc::ENOMEM;
    }
    // SAFETY: the caller gives a place for the result.
    unsafe { result.write(block) };
    0
}

#[unsafe(no_mangle)]
extern "C" fn isakit_heap_valloc(size: usize) -> *mut u8 {
    allocate_aligned(size, os::page_size())
}

#[unsafe(no_mangle)]
extern "C" fn isakit_heap_pvalloc(size: usize) -> *mut u8 {
    isakit_heap_valloc(size.checked_next_multiple_of(os::page_size()).unwrap_or(size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_heap_malloc_usable_size(pointer: *mut u8) -> usize {
    match host::owning(pointer) {
        // SAFETY: the caller gives a live block, or null.
        Some(host) => unsafe { host.size(pointer) },
        None => own_size(pointer).unwrap_or(0),
    }
}

#[unsafe(no_mangle)]
extern "C" fn isakit_heap_malloc_trim(_pad: usize) -> c_int {
    cache::empty_all();
    large::trim();
    pool::trim().into()
}
