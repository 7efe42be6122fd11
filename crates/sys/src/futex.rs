//! Sleeping on a word of memory.

use std::ptr;
use std::sync::atomic::AtomicU32;
use std::time::Duration;

/// Sleeps while `word` holds `expected`. May return early.
pub fn wait(word: &AtomicU32, expected: u32) {
    call(word, libc::FUTEX_WAIT, expected, ptr::null());
}

/// As `wait`, for no longer than `limit`.
pub fn wait_at_most(word: &AtomicU32, expected: u32, limit: Duration) {
    let limit =
        libc::timespec { tv_sec: limit.as_secs() as i64, tv_nsec: limit.subsec_nanos().into() };
    call(word, libc::FUTEX_WAIT, expected, &limit);
}

pub fn wake_one(word: &AtomicU32) {
    call(word, libc::FUTEX_WAKE, 1, ptr::null());
}

pub fn wake_all(word: &AtomicU32) {
    call(word, libc::FUTEX_WAKE, i32::MAX as u32, ptr::null());
}

/// Keeps `errno`, which `free` and a message send must not change.
fn call(word: &AtomicU32, operation: i32, value: u32, timeout: *const libc::timespec) {
    let operation = operation | libc::FUTEX_PRIVATE_FLAG;
    // SAFETY: the word is alive for the call, and errno is this thread's own.
    unsafe {
        let errno = *libc::__errno_location();
        libc::syscall(libc::SYS_futex, word.as_ptr(), operation, value, timeout);
        *libc::__errno_location() = errno;
    }
}
