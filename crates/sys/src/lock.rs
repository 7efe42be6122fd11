//! A mutex that costs two plain stores while only one thread has used it.
//!
//! The standard mutex always uses atomic instructions, and cannot be held across `fork` without a
//! guard. This one is marked as held either way, so a thread may start while it is held.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::{Duration, Instant};

use crate::{futex, give_way, if_exclusive, thread_id};

pub type Mutex<T> = lock_api::Mutex<RawMutex, T>;
pub type MutexGuard<'a, T> = lock_api::MutexGuard<'a, RawMutex, T>;
pub type ReentrantMutex<T> = lock_api::ReentrantMutex<RawMutex, CurrentThread, T>;

const FREE: u32 = 0;
const HELD: u32 = 1;
const CONTENDED: u32 = 2;
const SPINS: u32 = 4;

/// Four bytes; zero is unlocked.
#[repr(transparent)]
pub struct RawMutex(AtomicU32);

impl RawMutex {
    #[cold]
    fn wait_and_lock(&self) {
        for _ in 0..SPINS {
            give_way();
            if self.0.load(Relaxed) == FREE && lock_api::RawMutex::try_lock(self) {
                return;
            }
        }
        while self.0.swap(CONTENDED, Acquire) != FREE {
            futex::wait(&self.0, CONTENDED);
        }
    }
}

// SAFETY: the word leaves FREE only by an atomic exchange, or while no other thread exists.
unsafe impl lock_api::RawMutex for RawMutex {
    const INIT: Self = Self(AtomicU32::new(FREE));
    type GuardMarker = lock_api::GuardNoSend;

    #[inline(always)]
    fn lock(&self) {
        if !self.try_lock() {
            self.wait_and_lock();
        }
    }

    #[inline(always)]
    fn try_lock(&self) -> bool {
        // Storing a word that is held already would lose its waiters.
        let take = || (self.0.load(Acquire) == FREE).then(|| self.0.store(HELD, Relaxed)).is_some();
        if_exclusive(self, take)
            .unwrap_or_else(|| self.0.compare_exchange(FREE, HELD, Acquire, Relaxed).is_ok())
    }

    #[inline(always)]
    unsafe fn unlock(&self) {
        let give = || {
            let state = self.0.load(Relaxed);
            self.0.store(FREE, Release);
            state
        };
        if if_exclusive(self, give).unwrap_or_else(|| self.0.swap(FREE, Release)) == CONTENDED {
            futex::wake_one(&self.0);
        }
    }
}

// SAFETY: as above.
unsafe impl lock_api::RawMutexTimed for RawMutex {
    type Duration = Duration;
    type Instant = Instant;

    fn try_lock_for(&self, limit: Duration) -> bool {
        self.try_lock_until(Instant::now() + limit)
    }

    fn try_lock_until(&self, deadline: Instant) -> bool {
        if lock_api::RawMutex::try_lock(self) {
            return true;
        }
        while self.0.swap(CONTENDED, Acquire) != FREE {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
            futex::wait_at_most(&self.0, CONTENDED, left);
        }
        true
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
