//! The allocator that serves the process when the heap steps aside.
//!
//! Whether to step aside is found by experiment: the C library is asked to allocate, and the block is
//! ours or it is not. That one test covers sanitizers, `dlopen` and preloaded allocators. If `malloc`
//! is ours but unwanted, our functions pass each request on to the next one.

use std::ffi::{CStr, c_int, c_void};
use std::hint::black_box;
use std::mem::{self, MaybeUninit};
use std::ptr::{self, NonNull};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::bucket::{self, QUANTUM};
use crate::{large, own_size, region};

pub struct Host {
    malloc: extern "C" fn(usize) -> *mut u8,
    calloc: extern "C" fn(usize, usize) -> *mut u8,
    memalign: extern "C" fn(usize, usize) -> *mut u8,
    realloc: unsafe extern "C" fn(*mut u8, usize) -> *mut u8,
    free: unsafe extern "C" fn(*mut u8),
    usable_size: unsafe extern "C" fn(*mut u8) -> usize,
    /// A sanitizer's own test of whether an address is a live block.
    get_ownership: Option<extern "C" fn(*mut u8) -> c_int>,
    /// Whether we round every request in the process up to a multiple of 16. A tool that looks for
    /// overruns is better served by the exact size.
    is_rounding: bool,
}

static HOST: OnceLock<Host> = OnceLock::new();

/// The host allocator, if the heap has stepped aside.
#[inline]
pub fn get() -> Option<&'static Host> {
    static IS_TESTED: AtomicBool = AtomicBool::new(false);
    if !IS_TESTED.load(Relaxed) {
        // Set first, since the test comes back here if `malloc` is ours.
        IS_TESTED.store(true, Relaxed);
        step_aside_if_displaced();
    }
    HOST.get()
}

/// The host allocator, if there is one and the address is none of ours. Blocks that were allocated
/// before `forward_if_wanted` stay ours.
#[inline]
pub fn owning(pointer: *mut u8) -> Option<&'static Host> {
    get().filter(|_| region::bucket_of(pointer).is_none() && !large::owns(pointer))
}

#[cold]
fn step_aside_if_displaced() {
    // SAFETY: the copy is freed once, by its owner, and a null name opens the program itself.
    unsafe {
        let copy = libc::strdup(black_box(c"probe").as_ptr()).cast::<u8>();
        if copy.is_null() || own_size(copy).is_some() {
            crate::free(copy);
        } else {
            let program = libc::dlopen(ptr::null(), libc::RTLD_LAZY);
            HOST.get_or_init(|| Host::find(program)).free(copy);
        }
    }
}

/// Steps aside for the `malloc` that ours displaced, if the user has turned the buckets off in the way
/// that a Mac allows, or runs Valgrind. That may miss our `malloc`, since GNU ld gives an alias no size.
pub fn forward_if_wanted() -> bool {
    // SAFETY: each value is read at once, at start-up.
    let variable = |name: &CStr| unsafe {
        NonNull::new(libc::getenv(name.as_ptr()))
            .and_then(|value| CStr::from_ptr(value.as_ptr()).to_str().ok())
    };
    let is_valgrind =
        variable(c"LD_PRELOAD").is_some_and(|libraries| libraries.contains("/vgpreload_"));
    let is_wanted = is_valgrind || variable(c"MallocNanoZone") == Some("0");
    get().is_none()
        && is_wanted
        && HOST.set(Host { is_rounding: !is_valgrind, ..Host::find(libc::RTLD_NEXT) }).is_ok()
}

impl Host {
    fn find(scope: *mut c_void) -> Self {
        /// # Safety
        /// `F` is the type of a pointer to the function `name`.
        unsafe fn function<F>(scope: *mut c_void, name: &CStr) -> Option<F> {
            // SAFETY: the caller's duty.
            unsafe {
                let address = libc::dlsym(scope, name.as_ptr());
                if address.is_null() {
                    // Clears the error, which is not the program's.
                    libc::dlerror();
                    return None;
                }
                Some(mem::transmute_copy(&address))
            }
        }

        const MISSING: &str = "the C library must be linked dynamically";
        // SAFETY: each field has the type of the C function.
        unsafe {
            Self {
                malloc: function(scope, c"malloc").expect(MISSING),
                calloc: function(scope, c"calloc").expect(MISSING),
                memalign: function(scope, c"memalign").expect(MISSING),
                realloc: function(scope, c"realloc").expect(MISSING),
                free: function(scope, c"free").expect(MISSING),
                usable_size: function(scope, c"malloc_usable_size").expect(MISSING),
                get_ownership: function(scope, c"__sanitizer_get_ownership"),
                is_rounding: false,
            }
        }
    }

    fn request(&self, size: usize) -> usize {
        if self.is_rounding { bucket::round_up(size) } else { size }
    }

    pub fn allocate(&self, size: usize, alignment: usize) -> *mut u8 {
        let size = self.request(size);
        if alignment <= QUANTUM { (self.malloc)(size) } else { (self.memalign)(alignment, size) }
    }

    pub fn allocate_zeroed(&self, size: usize) -> *mut u8 {
        (self.calloc)(1, self.request(size))
    }

    /// # Safety
    /// As for `realloc`.
    pub unsafe fn reallocate(&self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller's duty.
        unsafe { (self.realloc)(block, self.request(size).max(1)) }
    }

    /// # Safety
    /// As for `free`.
    pub unsafe fn free(&self, block: *mut u8) {
        // SAFETY: the caller's duty.
        unsafe { (self.free)(block) }
    }

    /// The usable size of a block. glibc adds 8 bytes to a multiple of 16; they can be left out only
    /// if nobody can have asked for them.
    ///
    /// # Safety
    /// `block` is live and the host's.
    pub unsafe fn size(&self, block: *mut u8) -> usize {
        // SAFETY: the caller's duty.
        let size = unsafe { (self.usable_size)(block) };
        if self.is_rounding { size / QUANTUM * QUANTUM } else { size }
    }

    /// Whether `pointer` may be one of the host's blocks. glibc cannot say, so this rules out what
    /// programs do ask about: tagged pointers, constants, statics and the caller's stack.
    pub fn may_own(&self, pointer: *mut u8) -> bool {
        match self.get_ownership {
            Some(owns) => owns(pointer) != 0,
            None => {
                pointer.addr().is_multiple_of(QUANTUM)
                    && !is_in_image(pointer)
                    && !is_on_stack(pointer)
            }
        }
    }
}

fn is_in_image(pointer: *mut u8) -> bool {
    // SAFETY: the address is only looked up, and the result has room.
    unsafe { libc::dladdr(pointer.cast(), MaybeUninit::uninit().as_mut_ptr()) != 0 }
}

fn is_on_stack(pointer: *mut u8) -> bool {
    let mut attributes = MaybeUninit::uninit();
    let (mut bottom, mut size) = (ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once they are filled in.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstack(attributes.as_ptr(), &mut bottom, &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    pointer.addr().wrapping_sub(bottom.addr()) < size
}
