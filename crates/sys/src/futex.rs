//! Sleeping on a word of memory.

use std::ptr;
use std::sync::atomic::AtomicU32;

/// Sleeps while `word` holds `expected`. May return early.
pub fn wait(word: &AtomicU32, expected: u32) {
    call(word, libc::FUTEX_WAIT, expected);
}

pub fn wake_one(word: &AtomicU32) {
    call(word, libc::FUTEX_WAKE, 1);
}

pub fn wake_all(word: &AtomicU32) {
    call(word, libc::FUTEX_WAKE, i32::MAX as u32);
}

/// Keeps `errno`, which `free` and a message send must not change.
fn call(word: &AtomicU32, operation: i32, value: u32) {
    let operation = operation | libc::FUTEX_PRIVATE_FLAG;
    // SAFETY: the word is alive for the call, and errno is this thread's own.
    unsafe {
        let errno = *libc::__errno_location();
        libc::syscall(libc::SYS_futex, word.as_ptr(), operation, value, ptr::null::<()>());
        *libc::__errno_location() = errno;
    }
}
