//! What the heap and the runtime need from the system: thread-local storage and locks.
//!
//! Nothing here allocates, so all of it can be used inside `malloc`.

mod arch;
mod barrier;
pub mod fork;
pub mod futex;
mod lock;
mod ownership;

use std::sync::atomic::{AtomicU8, Ordering};

pub use lock::{CurrentThread, Held, Mutex, MutexGuard, RawMutex, ReentrantMutex};
pub use ownership::{allow_ownership, if_already_exclusive, if_exclusive, is_shared};

/// Whether the process has never had a second thread.
///
/// glibc clears its flag in `pthread_create`, before the new thread starts. A `true` therefore
/// holds until the caller itself runs code that may start a thread.
#[inline(always)]
pub fn is_single_threaded() -> bool {
    unsafe extern "C" {
        safe static __libc_single_threaded: AtomicU8;
    }
    __libc_single_threaded.load(Ordering::Relaxed) != 0
}

/// A number that no other live thread has, and that a thread keeps across `fork`. Never zero.
#[inline(always)]
pub fn thread_id() -> usize {
    arch::thread_pointer()
}

/// Waits about half a microsecond, in which the thread that won a race for a cache line can use it
/// a few dozen times. Trying again at once has the line change hands for each use.
#[cold]
#[inline(never)]
pub fn give_way() {
    const PAUSES: u32 = 32;
    (0..PAUSES).for_each(|_| std::hint::spin_loop());
}
