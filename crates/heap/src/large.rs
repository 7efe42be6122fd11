//! Blocks that the buckets do not serve, from mimalloc.
//!
//! Every size given here is a nonzero multiple of 16, and so are mimalloc's blocks for such sizes.

use std::ffi::{c_int, c_long};
use std::ptr::NonNull;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use libmimalloc_sys as mi;
use sys::fork;

use crate::bucket::QUANTUM;
use crate::{cache, mark, os, spare};

/// mimalloc reserves 1 GiB at a time unless told otherwise, which under `ulimit -v` may leave none
/// for the buckets or for threads' stacks. It takes larger steps by itself as the heap grows.
const ARENA_KIB: c_long = 32 << 10;

/// Starts mimalloc, which registers its own fork handlers.
///
/// It is not to ask for huge pages, which give a block that is barely used megabytes of memory. That
/// option is changed only once it has started, or it would forbid them to the process and its children.
pub fn init() {
    // SAFETY: these may be called at any time, and more than once.
    unsafe {
        mi::mi_process_init();
        mi::mi_option_set_default(mi::mi_option_arena_reserve, ARENA_KIB);
        mi::mi_option_set_default(mi::mi_option_allow_thp, 0);
    }
}

type ForkHandler = extern "C" fn();

/// mimalloc's `pthread_atfork`, in the library's build. Its handlers write to half a dozen pages on
/// each side of a fork, for the sake of other threads, so they run only if there have been any.
#[unsafe(no_mangle)]
extern "C" fn isakit_heap_atfork(
    before: ForkHandler,
    parent: ForkHandler,
    child: ForkHandler,
) -> c_int {
    static HANDLERS: OnceLock<[ForkHandler; 3]> = OnceLock::new();

    extern "C" fn run<const INDEX: usize>() {
        let is_needed = if INDEX == 0 { fork::note_threads() } else { fork::parent_is_threaded() };
        if is_needed {
            HANDLERS.get().inspect(|handlers| handlers[INDEX]());
        }
    }

    // SAFETY: the handlers live as long as the process.
    unsafe {
        match HANDLERS.set([before, parent, child]) {
            Ok(()) => libc::pthread_atfork(Some(run::<0>), Some(run::<1>), Some(run::<2>)),
            Err(_) => libc::pthread_atfork(Some(before), Some(parent), Some(child)),
        }
    }
}

#[inline]
fn prepare() {
    static IS_PREPARED: AtomicBool = AtomicBool::new(false);
    if !IS_PREPARED.load(Relaxed) {
        mark::choose_key();
        if !IS_PREPARED.swap(true, Relaxed) {
            os::keeping_errno(init);
        }
    }
}

/// Readies a block from mimalloc for the program.
fn hand_out(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        os::set_errno(libc::ENOMEM);
    } else {
        // SAFETY: the block is new.
        unsafe { mark::clear(block) };
    }
    block
}

#[inline]
pub fn allocate(size: usize, alignment: usize) -> *mut u8 {
    prepare();
    // SAFETY: any size, and any power of two, is valid.
    let block = unsafe {
        if alignment <= QUANTUM {
            mi::mi_malloc(spare::round_up(size))
        } else {
            mi::mi_malloc_aligned(size, alignment)
        }
    };
    hand_out(block.cast())
}

#[inline]
pub fn allocate_zeroed(size: usize) -> *mut u8 {
    prepare();
    // SAFETY: any size is valid.
    hand_out(unsafe { mi::mi_zalloc(spare::round_up(size)) }.cast())
}

/// # Safety
/// `block` is live and mimalloc's, and is not used again unless the result is null.
pub unsafe fn reallocate(block: *mut u8, size: usize) -> *mut u8 {
    // SAFETY: the caller's duty.
    let moved = unsafe { mi::mi_realloc(block.cast(), spare::round_up(size)) };
    if moved.is_null() {
        os::set_errno(libc::ENOMEM);
    }
    moved.cast()
}

/// Aborts unless `block` lies in mimalloc's memory and is not marked free.
///
/// # Safety
/// `block` is not used again.
#[inline]
pub unsafe fn free(block: *mut u8) {
    if !owns(block) {
        mark::not_allocated(block, "freed");
    }
    // SAFETY: the caller gives up the block, which is mimalloc's and so not null.
    unsafe {
        mark::set_once(block);
        if !cache::spares().push(NonNull::new_unchecked(block), mi::mi_usable_size(block.cast())) {
            give_back(block);
        }
    }
}

/// # Safety
/// `block` is mimalloc's, and is not used again.
#[inline(never)]
pub unsafe fn give_back(block: *mut u8) {
    // SAFETY: the caller's duty.
    os::keeping_errno(|| unsafe { mi::mi_free(block.cast()) });
}

/// Whether a block of mimalloc's could start at `pointer`, which may be any address.
#[inline]
pub fn owns(pointer: *mut u8) -> bool {
    // SAFETY: the address is only looked up.
    pointer.addr().is_multiple_of(QUANTUM) && unsafe { mi::mi_any_heap_contains(pointer.cast()) }
}

/// The size of the live block at `pointer`, which may be any address.
pub fn size(pointer: *mut u8) -> Option<usize> {
    // SAFETY: the pointer lies in one of mimalloc's pages.
    unsafe { (owns(pointer) && !mark::is_set(pointer)).then(|| mi::mi_usable_size(pointer.cast())) }
}

/// The size of the block that `allocate` gives for `size`.
pub fn good_size(size: usize) -> usize {
    // SAFETY: any size is valid.
    unsafe { mi::mi_good_size(spare::round_up(size)) }
}

/// Gives unused memory back to the system now.
pub fn trim() {
    // SAFETY: no precondition.
    unsafe { mi::mi_collect(true) };
}
