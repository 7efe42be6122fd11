//! A mutex that costs two plain stores while only one thread has used it, and one atomic instruction
//! until a thread has had to sleep for it.
//!
//! The standard mutex always uses atomic instructions, and cannot be held across `fork` without a
//! guard. This one is marked as held either way, so a thread may start while it is held.
//!
//! Unlocking by a plain store could overwrite a sleeper's mark. So the first sleeper flags the mutex
//! in a table, for good, and has a barrier put on every thread. An unlocker looks at the flag before
//! its store and after: either it sees the flag, or the sleeper sees the store.

use std::hint::cold_path;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU32, compiler_fence};
use std::time::{Duration, Instant};

use crate::{barrier, futex, give_way, if_exclusive, is_single_threaded, thread_id};

pub type Mutex<T> = lock_api::Mutex<RawMutex, T>;
pub type MutexGuard<'a, T> = lock_api::MutexGuard<'a, RawMutex, T>;
/// What locking gives and unlocking takes back. It holds nothing.
pub type Held = lock_api::GuardNoSend;
pub type ReentrantMutex<T> = lock_api::ReentrantMutex<RawMutex, CurrentThread, T>;

const FREE: u32 = 0;
const HELD: u32 = 1;
const CONTENDED: u32 = 2;
const SPINS: u32 = 4;

/// A flag is set halfway, and then fully once the barrier is over.
const UNFLAGGED: u8 = 0;
const FLAGGING: u8 = 1;
const FLAGGED: u8 = 2;

static FLAGS: [AtomicU8; 4096] = [const { AtomicU8::new(UNFLAGGED) }; _];

/// Four bytes; zero is unlocked.
#[repr(transparent)]
pub struct RawMutex(AtomicU32);

impl RawMutex {
    #[inline(always)]
    fn flag(&self) -> &'static AtomicU8 {
        let address = std::ptr::from_ref(self).addr();
        &FLAGS[(address >> 2 ^ address >> 14) % FLAGS.len()]
    }

    #[inline(always)]
    fn try_take(&self) -> bool {
        // Storing a word that is held already would lose its waiters.
        let take = || (self.0.load(Acquire) == FREE).then(|| self.0.store(HELD, Relaxed)).is_some();
        if_exclusive(self, take)
            .unwrap_or_else(|| self.0.compare_exchange(FREE, HELD, Acquire, Relaxed).is_ok())
    }

    fn prepare_to_sleep(&self) {
        if barrier::is_available() && self.flag().fetch_max(FLAGGING, SeqCst) != FLAGGED {
            barrier::on_every_thread();
            self.flag().store(FLAGGED, Release);
        }
    }

    #[inline(never)]
    fn unlock_among_threads(&self) {
        let flag = self.flag();
        let may_have_sleeper = if barrier::is_available() && flag.load(Relaxed) == UNFLAGGED {
            self.0.store(FREE, Release);
            compiler_fence(SeqCst);
            flag.load(Relaxed) != UNFLAGGED
        } else {
            self.0.swap(FREE, Release) == CONTENDED
        };
        if may_have_sleeper {
            futex::wake_one(&self.0);
        }
    }

    #[cold]
    fn wait_and_lock(&self) {
        for _ in 0..SPINS {
            give_way();
            if self.0.load(Relaxed) == FREE && self.try_take() {
                return;
            }
        }
        self.prepare_to_sleep();
        while self.0.swap(CONTENDED, Acquire) != FREE {
            futex::wait(&self.0, CONTENDED);
        }
    }
}

// SAFETY: the word leaves FREE only by an atomic exchange, or while no other thread exists.
unsafe impl lock_api::RawMutex for RawMutex {
    const INIT: Self = Self(AtomicU32::new(FREE));
    type Guard = Held;

    #[inline(always)]
    fn lock(&self) -> Held {
        if !self.try_take() {
            self.wait_and_lock();
        }
        Held::new()
    }

    #[inline(always)]
    fn try_lock(&self) -> Option<Held> {
        self.try_take().then(Held::new)
    }

    fn is_locked(&self) -> bool {
        self.0.load(Relaxed) != FREE
    }

    #[inline(always)]
    unsafe fn unlock(&self, _: Held) {
        if is_single_threaded() {
            return self.0.store(FREE, Release);
        }
        cold_path();
        self.unlock_among_threads();
    }
}

// SAFETY: as above.
unsafe impl lock_api::RawMutexTimed for RawMutex {
    type Duration = Duration;
    type Instant = Instant;

    fn try_lock_for(&self, limit: Duration) -> Option<Held> {
        self.try_lock_until(Instant::now() + limit)
    }

    fn try_lock_until(&self, deadline: Instant) -> Option<Held> {
        if self.try_take() {
            return Some(Held::new());
        }
        self.prepare_to_sleep();
        while self.0.swap(CONTENDED, Acquire) != FREE {
            let left = deadline.checked_duration_since(Instant::now())?;
            futex::wait_at_most(&self.0, CONTENDED, left);
        }
        Some(Held::new())
    }
}

pub struct CurrentThread;

// SAFETY: no two live threads share a thread pointer.
unsafe impl lock_api::GetThreadId for CurrentThread {
    const INIT: Self = Self;

    #[inline(always)]
    fn nonzero_thread_id(&self) -> NonZeroUsize {
        NonZeroUsize::new(thread_id()).expect("the thread pointer is never null")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each mutex gets its first sleeper while the other threads are unlocking it. A lost wake hangs.
    #[test]
    fn no_sleeper_is_forgotten_and_no_count_is_lost() {
        const THREADS: usize = 4;
        const TIMES: usize = 200;

        assert!(barrier::register());
        let counters: Vec<_> = (0..300).map(|_| Mutex::new(0)).collect();
        let start = std::sync::Barrier::new(THREADS);
        let count = || {
            for counter in &counters {
                start.wait();
                for time in 0..TIMES {
                    let mut counter = counter.lock();
                    *counter += 1;
                    if time == TIMES / 2 {
                        std::thread::sleep(Duration::from_micros(20));
                    }
                }
            }
        };
        std::thread::scope(|scope| (0..THREADS).for_each(|_| drop(scope.spawn(count))));
        assert!(counters.iter().all(|counter| *counter.lock() == THREADS * TIMES));
    }
}
