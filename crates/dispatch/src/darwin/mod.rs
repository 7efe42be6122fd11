//! The parts of a Mac's C library that glibc lacks.

mod images;
mod locks;
mod stdlib;

use std::ffi::{CStr, c_char};

use crate::time::read_clock;
use crate::{Deadline, thread};

#[unsafe(no_mangle)]
extern "C" fn mach_absolute_time() -> u64 {
    Deadline::now().0
}

#[unsafe(no_mangle)]
extern "C" fn mach_approximate_time() -> u64 {
    read_clock(libc::CLOCK_MONOTONIC_COARSE)
}

#[unsafe(no_mangle)]
extern "C" fn mach_continuous_time() -> u64 {
    read_clock(libc::CLOCK_BOOTTIME)
}

/// A tick is a nanosecond, as on an Intel Mac.
#[unsafe(no_mangle)]
extern "C" fn mach_timebase_info(ratio: &mut [u32; 2]) -> i32 {
    *ratio = [1, 1];
    0
}

#[unsafe(no_mangle)]
extern "C" fn mach_wait_until(time: u64) -> i32 {
    crate::Permits::new().take_until(Deadline(time));
    0
}

#[unsafe(no_mangle)]
extern "C" fn clock_gettime_nsec_np(clock: libc::clockid_t) -> u64 {
    read_clock(clock)
}

#[unsafe(no_mangle)]
extern "C" fn pthread_main_np() -> i32 {
    thread::is_main().into()
}

/// The number is the kernel's, which NSLog and debuggers also show.
#[unsafe(no_mangle)]
extern "C" fn pthread_threadid_np(thread: libc::pthread_t, id: Option<&mut u64>) -> i32 {
    let Some(id) = id else { return libc::EINVAL };
    let mut clock = 0;
    // SAFETY: the caller names a live thread, or none for itself.
    let error = unsafe {
        libc::pthread_getcpuclockid(
            if thread == 0 { libc::pthread_self() } else { thread },
            &mut clock,
        )
    };
    if error == 0 {
        // The kernel names a thread's clock by the complement of its number, above three bits of kind.
        *id = (!clock >> 3) as u64;
    }
    error
}

/// The stack's highest address, from which it grows down.
#[unsafe(no_mangle)]
extern "C" fn pthread_get_stackaddr_np(thread: libc::pthread_t) -> usize {
    let (bottom, size) = thread::stack_of(thread);
    bottom + size
}

#[unsafe(no_mangle)]
extern "C" fn pthread_get_stacksize_np(thread: libc::pthread_t) -> usize {
    thread::stack_of(thread).1
}

/// A Mac's `pthread_setname_np`, which <pthread.h> picks when there is one argument.
#[unsafe(no_mangle)]
unsafe extern "C" fn isakit_set_thread_name(name: *const c_char) -> i32 {
    // SAFETY: the name is a C string.
    thread::set_name(unsafe { CStr::from_ptr(name) }.to_bytes());
    0
}

#[unsafe(no_mangle)]
pub extern "C" fn getprogname() -> *const c_char {
    unsafe extern "C" {
        static program_invocation_short_name: *const c_char;
    }
    // SAFETY: glibc sets it before any constructor runs.
    unsafe { program_invocation_short_name }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strlcpy(target: *mut c_char, source: *const c_char, size: usize) -> usize {
    // SAFETY: the source is a C string, and the target has `size` bytes.
    unsafe {
        let length = libc::strlen(source);
        if let Some(room) = size.checked_sub(1) {
            target.copy_from(source, length.min(room));
            target.add(length.min(room)).write(0);
        }
        length
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strlcat(target: *mut c_char, source: *const c_char, size: usize) -> usize {
    // SAFETY: as above.
    unsafe {
        let used = libc::strnlen(target, size);
        used + strlcpy(target.add(used), source, size - used)
    }
}
