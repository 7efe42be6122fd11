//! What a Mac's <stdlib.h> has and glibc's lacks.

use std::ffi::{c_int, c_void};
use std::ptr;

use bridge::Block;

type Compare = Block<(*const c_void, *const c_void), c_int>;

#[unsafe(no_mangle)]
unsafe extern "C" fn reallocf(pointer: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller gives up the block, which `realloc` keeps only when it fails.
    unsafe {
        let moved = libc::realloc(pointer, size);
        if moved.is_null() && size != 0 {
            libc::free(pointer);
        }
        moved
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn qsort_b(
    items: *mut c_void,
    count: usize,
    size: usize,
    compare: &Compare,
) {
    type Callback = extern "C-unwind" fn(*const c_void, *const c_void, &Compare) -> c_int;
    unsafe extern "C-unwind" {
        fn qsort_r(
            items: *mut c_void,
            count: usize,
            size: usize,
            callback: Callback,
            context: *const c_void,
        );
    }
    extern "C-unwind" fn call(
        first: *const c_void,
        second: *const c_void,
        compare: &Compare,
    ) -> c_int {
        compare.call(first, second)
    }
    // SAFETY: the caller has that many items of that size, and `call` gets the block back.
    unsafe { qsort_r(items, count, size, call, std::ptr::from_ref(compare).cast()) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn bsearch_b(
    key: *const c_void,
    items: *const c_void,
    count: usize,
    size: usize,
    compare: &Compare,
) -> *const c_void {
    let mut candidates = 0..count;
    while !candidates.is_empty() {
        let middle = candidates.start.midpoint(candidates.end);
        let item = items.wrapping_byte_add(middle * size);
        match compare.call(key, item) {
            0 => return item,
            ..0 => candidates.end = middle,
            _ => candidates.start = middle + 1,
        }
    }
    ptr::null()
}
