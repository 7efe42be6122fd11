//! Lets a thread change, with plain stores, the counts and locks that no other thread has touched.
//!
//! Memory is divided into granules, which map onto a fixed table. The first thread to change a word
//! in a granule becomes its *owner*. When a second one comes, it *revokes* the granule, which is
//! shared for good from then on. So an entry goes from free to owned to shared, and never back.
//!
//! An owner raises its flag, checks that it still owns the granule, stores, and lowers the flag. A
//! revoker changes the entry, has the kernel put a memory barrier on every running thread, and waits
//! for the flag to be down. Either the owner sees the change or the revoker sees the flag, and only
//! the revoker pays for that.
//!
//! A barrier takes microseconds. A thread that has cost `MOST_REVOCATIONS` loses all its granules at
//! once and gets no more, which bounds the price of a program that shares everything.

use std::cell::Cell;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, compiler_fence};

use crate::is_single_threaded;

const GRANULE: usize = 512;
const MOST_REVOCATIONS: u8 = 64;

/// An entry is one of these, or a thread's number. A thread with no number owns nothing.
const FREE: u8 = 0;
const REVOKING: u8 = 254;
const SHARED: u8 = 255;

#[repr(align(64))]
struct Thread {
    is_storing: AtomicBool,
    revocations: AtomicU8,
}

static OWNERS: [AtomicU8; 1 << 16] = [const { AtomicU8::new(FREE) }; _];
static THREADS: [Thread; 256] =
    [const { Thread { is_storing: AtomicBool::new(false), revocations: AtomicU8::new(0) } }; _];
static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(REVOKING as usize);
static IS_REVOKING: AtomicBool = AtomicBool::new(false);

crate::thread_static! {
    unsafe fn own_number() -> &Cell<u8>;
}

/// Lets threads own memory. Until this is called, and where the kernel has no such barrier, none does.
pub fn allow_ownership() {
    extern "C" fn after_fork() {
        THREADS
            .iter()
            .filter(|thread| thread.is_storing.load(Relaxed))
            .for_each(|thread| thread.is_storing.store(false, Relaxed));
        IS_REVOKING.store(false, Relaxed);
    }
    // Registering takes milliseconds once there is a second thread. A child inherits it.
    if is_single_threaded() && membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) {
        // SAFETY: the handler lives as long as the process.
        unsafe { libc::pthread_atfork(None, None, Some(after_fork)) };
        NEXT_NUMBER.store(1, Relaxed);
    }
}

fn membarrier(command: libc::c_int) -> bool {
    // SAFETY: the call touches no memory.
    unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 }
}

/// Runs `change`, a few plain loads and stores, if no other thread can be writing to `word`.
///
/// After `None`, the caller may use atomic instructions on it. Every writer of the word must come
/// through here first, and a value that it read earlier is still current if `change` runs.
#[inline(always)]
pub fn if_exclusive<T, R>(word: &T, change: impl FnOnce() -> R) -> Option<R> {
    if is_single_threaded() {
        return Some(change());
    }
    let entry = &OWNERS[std::ptr::from_ref(word).addr() / GRANULE % OWNERS.len()];
    let (owner, me) = (entry.load(Acquire), own_number().get());
    if owner == me && me != FREE {
        let is_storing = &THREADS[usize::from(me)].is_storing;
        is_storing.store(true, Relaxed);
        compiler_fence(SeqCst);
        let result = (entry.load(Relaxed) == me).then(change);
        is_storing.store(false, Release);
        return result;
    }
    if owner != SHARED {
        claim_or_revoke(entry);
    }
    None
}

#[cold]
#[inline(never)]
fn claim_or_revoke(entry: &AtomicU8) {
    if own_number().get() == FREE && NEXT_NUMBER.load(Relaxed) < usize::from(REVOKING) {
        own_number().set(
            NEXT_NUMBER
                .fetch_add(1, Relaxed)
                .try_into()
                .ok()
                .filter(|&number| number < REVOKING)
                .unwrap_or(FREE),
        );
    }
    let me = own_number().get();
    let may_own =
        me != FREE && THREADS[usize::from(me)].revocations.load(Relaxed) < MOST_REVOCATIONS;
    if let Ok(_) | Err(SHARED) =
        entry.compare_exchange(FREE, if may_own { me } else { SHARED }, AcqRel, Acquire)
    {
        return;
    }
    while IS_REVOKING.swap(true, Acquire) {
        std::thread::yield_now();
    }
    match entry.load(Acquire) {
        // Only a thread that a fork left behind can have stopped halfway.
        REVOKING | SHARED => entry.store(SHARED, Release),
        owner => revoke(entry, owner),
    }
    IS_REVOKING.store(false, Release);
}

fn revoke(entry: &AtomicU8, owner: u8) {
    let thread = &THREADS[usize::from(owner)];
    let revocations = thread.revocations.load(Relaxed).saturating_add(1);
    thread.revocations.store(revocations, Relaxed);
    let entries =
        if revocations < MOST_REVOCATIONS { std::slice::from_ref(entry) } else { &OWNERS };
    let replace = |old, new| {
        entries
            .iter()
            .filter(|entry| entry.load(Relaxed) == old)
            .for_each(|entry| entry.store(new, Release))
    };

    replace(owner, REVOKING);
    if !membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED) {
        // A sandbox has forbidden the call since. No store stays in a processor's buffer this long.
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    while thread.is_storing.load(Acquire) {
        std::thread::yield_now();
    }
    replace(REVOKING, SHARED);
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Each counter has a granule to itself, and both threads count through all of them, so each is
    /// claimed by one thread and revoked while that one is counting.
    #[test]
    fn no_count_is_lost_when_a_granule_is_revoked() {
        #[repr(align(512))]
        struct Counter(AtomicUsize);
        const TIMES: usize = 20_000;

        // The test harness has started threads, so `allow_ownership` would decline.
        assert!(membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED));
        NEXT_NUMBER.store(1, Relaxed);
        let counters: Vec<_> = (0..200).map(|_| Counter(AtomicUsize::new(0))).collect();
        let (barrier, exclusive) = (Barrier::new(2), AtomicUsize::new(0));
        let count = || {
            for Counter(counter) in &counters {
                barrier.wait();
                let add = || {
                    if_exclusive(counter, || counter.store(counter.load(Relaxed) + 1, Relaxed))
                        .ok_or_else(|| counter.fetch_add(1, Relaxed))
                };
                exclusive.fetch_add((0..TIMES).filter(|_| add().is_ok()).count(), Relaxed);
            }
        };
        std::thread::scope(|scope| [scope.spawn(count), scope.spawn(count)].map(drop));
        assert!(counters.iter().all(|counter| counter.0.load(Relaxed) == 2 * TIMES));
        assert!(exclusive.load(Relaxed) > 0);
    }
}
