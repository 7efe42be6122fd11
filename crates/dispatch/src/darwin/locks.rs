//! `os_unfair_lock` and `OSSpinLock`. Each is four bytes, and zero when free.

use std::cell::Cell;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crossbeam_utils::Backoff;
use lock_api::RawMutex as _;
use sys::{RawMutex, futex};

/// The owner's number, whose lowest bit is left for `CONTENDED`.
#[repr(transparent)]
struct UnfairLock(AtomicU32);

const CONTENDED: u32 = 1;

/// The kernel's number would change in the child of a fork, under a lock that is held across it.
#[inline]
fn own_number() -> u32 {
    static LAST: AtomicU32 = AtomicU32::new(0);
    thread_local! {
        static OWN: Cell<u32> = const { Cell::new(0) };
    }
    while OWN.get() == 0 {
        OWN.set(LAST.fetch_add(2, Relaxed));
    }
    OWN.get()
}

#[cold]
fn misuse(message: &str) -> ! {
    runtime::diagnostics::write_to_stderr(
        format!("BUG IN CLIENT OF LIBPLATFORM: {message}\n").as_bytes(),
    );
    std::process::abort()
}

impl UnfairLock {
    #[inline]
    fn is_mine(&self) -> bool {
        self.0.load(Relaxed) & !CONTENDED == own_number()
    }

    #[inline]
    fn try_take(&self, word: u32) -> bool {
        let take = || (self.0.load(Acquire) == 0).then(|| self.0.store(word, Relaxed)).is_some();
        sys::if_exclusive(self, take)
            .unwrap_or_else(|| self.0.compare_exchange(0, word, Acquire, Relaxed).is_ok())
    }

    #[cold]
    fn wait_and_take(&self) {
        if self.is_mine() {
            misuse("Trying to recursively lock an os_unfair_lock");
        }
        let backoff = Backoff::new();
        // A thread that has slept cannot know that no other still does.
        let mut word = own_number();
        loop {
            match self.0.load(Relaxed) {
                0 if self.try_take(word) => return,
                0 => {}
                _ if !backoff.is_completed() => backoff.snooze(),
                held => {
                    if self.0.compare_exchange(held, held | CONTENDED, Relaxed, Relaxed).is_ok() {
                        futex::wait(&self.0, held | CONTENDED);
                        word |= CONTENDED;
                    }
                }
            }
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_lock(lock: &UnfairLock) {
    if !lock.try_take(own_number()) {
        lock.wait_and_take();
    }
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_trylock(lock: &UnfairLock) -> bool {
    lock.try_take(own_number())
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_unlock(lock: &UnfairLock) {
    if !lock.is_mine() {
        misuse("Unlock of an os_unfair_lock not owned by current thread");
    }
    let give = || {
        let word = lock.0.load(Relaxed);
        lock.0.store(0, Release);
        word
    };
    if sys::if_exclusive(lock, give).unwrap_or_else(|| lock.0.swap(0, Release)) & CONTENDED != 0 {
        futex::wake_one(&lock.0);
    }
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_assert_owner(lock: &UnfairLock) {
    if !lock.is_mine() {
        misuse("Assertion failed: Lock unexpectedly not owned by current thread");
    }
}

#[unsafe(no_mangle)]
extern "C" fn os_unfair_lock_assert_not_owner(lock: &UnfairLock) {
    if lock.is_mine() {
        misuse("Assertion failed: Lock unexpectedly owned by current thread");
    }
}

#[unsafe(export_name = "OSSpinLockLock")]
extern "C" fn lock_spin_lock(lock: &RawMutex) {
    lock.lock();
}

#[unsafe(export_name = "OSSpinLockTry")]
extern "C" fn try_spin_lock(lock: &RawMutex) -> bool {
    lock.try_lock().is_some()
}

#[unsafe(export_name = "OSSpinLockUnlock")]
extern "C" fn unlock_spin_lock(lock: &RawMutex) {
    // SAFETY: it guards nothing of ours, and this mutex may be unlocked in any state.
    unsafe { lock.unlock(sys::Held::new()) }
}
