//! Lets a thread change, with plain stores, the counts and locks that no other thread has touched.
//!
//! Memory is divided into granules, which map onto a fixed table. The first thread to change a word
//! in a granule becomes its *owner*, until that thread ends. If a second one comes meanwhile, it
//! *revokes* the granule, which is shared for good from then on.
//!
//! An owner raises its flag, checks that it still owns the granule, stores, and lowers the flag. A
//! revoker changes the entry, has the kernel put a memory barrier on every running thread, and waits
//! for the flag to be down. Either the owner sees the change or the revoker sees the flag, and only
//! the revoker pays for that.
//!
//! A barrier takes microseconds. A thread that has cost `MOST_REVOCATIONS` loses all its granules at
//! once and gets no more, which bounds the price of a program that shares everything.

use std::cell::Cell;
use std::ffi::c_void;
use std::hint::cold_path;
use std::mem::MaybeUninit;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, compiler_fence};

use crate::{barrier, is_single_threaded};

const GRANULE: usize = 512;
const PARTS: usize = 256;
const MOST_REVOCATIONS: u8 = 64;

/// An entry is one of these three, or a thread's number.
const FREE: u8 = 0;
const REVOKING: u8 = 254;
const SHARED: u8 = 255;
/// The number of a thread that has none. No entry holds it.
const NOBODY: u8 = 253;

#[repr(align(64))]
struct Thread {
    is_storing: AtomicBool,
    is_taken: AtomicBool,
    revocations: AtomicU8,
}

static OWNERS: [AtomicU8; 1 << 16] = [const { AtomicU8::new(FREE) }; _];
static THREADS: [Thread; 256] = [const {
    Thread {
        is_storing: AtomicBool::new(false),
        is_taken: AtomicBool::new(false),
        revocations: AtomicU8::new(0),
    }
}; _];
/// Held while entries are taken from their owner.
static IS_CHANGING_HANDS: AtomicBool = AtomicBool::new(false);
/// Tells us when a thread ends. Without it, no thread gets a number.
static EXIT_KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();

crate::thread_static! {
    /// XORed with `NOBODY`, since it starts as zero.
    unsafe fn stored_number() -> &Cell<u8>;
}

crate::thread_static! {
    /// A bit for each part of the table in which this thread has claimed an entry.
    unsafe fn claimed_parts() -> &Cell<[u64; PARTS / 64]>;
}

#[inline(always)]
fn own_number() -> u8 {
    stored_number().get() ^ NOBODY
}

#[inline(always)]
fn entry_of<T>(word: &T) -> &'static AtomicU8 {
    &OWNERS[std::ptr::from_ref(word).addr() / GRANULE % OWNERS.len()]
}

/// Lets threads own memory. Until this is called, and where the kernel has no such barrier, none does.
pub fn allow_ownership() {
    // Registering takes milliseconds once there is a second thread.
    if is_single_threaded() && barrier::register() {
        enable();
    }
}

fn enable() {
    extern "C" fn after_fork() {
        if !is_single_threaded() {
            THREADS
                .iter()
                .filter(|thread| thread.is_storing.load(Relaxed))
                .for_each(|thread| thread.is_storing.store(false, Relaxed));
            IS_CHANGING_HANDS.store(false, Relaxed);
        }
    }
    let mut key = 0;
    // SAFETY: the handlers live as long as the process.
    if unsafe {
        libc::pthread_atfork(None, None, Some(after_fork)) == 0
            && libc::pthread_key_create(&mut key, Some(give_up_all)) == 0
    } {
        let _ = EXIT_KEY.set(key);
    }
}

/// Runs `change`, a few plain loads and stores, if no other thread can be writing to `word`.
///
/// After `None`, the caller may use atomic instructions on it. Every writer of the word must come
/// through here first.
#[inline(always)]
pub fn if_exclusive<T, R>(word: &T, change: impl FnOnce() -> R) -> Option<R> {
    let result = if_already_exclusive(word, change);
    if result.is_none() && !is_shared(word) {
        claim_or_revoke(entry_of(word));
    }
    result
}

/// Whether atomic instructions may be used on `word`, now and for good.
#[inline(always)]
pub fn is_shared<T>(word: &T) -> bool {
    entry_of(word).load(Acquire) == SHARED
}

/// The half of `if_exclusive` that makes no call, and whose `None` permits nothing. A value that was
/// read just before it is still current if `change` runs.
#[inline(always)]
pub fn if_already_exclusive<T, R>(word: &T, change: impl FnOnce() -> R) -> Option<R> {
    if is_single_threaded() {
        return Some(change());
    }
    cold_path();
    let (entry, me) = (entry_of(word), own_number());
    if entry.load(Relaxed) != me {
        return None;
    }
    let is_storing = &THREADS[usize::from(me)].is_storing;
    is_storing.store(true, Relaxed);
    compiler_fence(SeqCst);
    let result = (entry.load(Relaxed) == me).then(change);
    is_storing.store(false, Release);
    result
}

fn take_number() -> Option<u8> {
    let key = *EXIT_KEY.get()?;
    let is_free =
        |thread: &Thread| !thread.is_taken.load(Relaxed) && !thread.is_taken.swap(true, Acquire);
    let number = (FREE + 1..NOBODY).find(|&number| is_free(&THREADS[usize::from(number)]))?;
    stored_number().set(number ^ NOBODY);
    // SAFETY: the key exists, and its value is never read.
    unsafe { libc::pthread_setspecific(key, std::ptr::dangling()) };
    Some(number)
}

/// Signals wait meanwhile, since a handler that retains may need the lock too.
fn changing_hands(change: impl FnOnce()) {
    let [mut all, mut before] = [MaybeUninit::uninit(); 2];
    // SAFETY: each set is filled before it is read.
    unsafe {
        libc::sigfillset(all.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_BLOCK, all.as_ptr(), before.as_mut_ptr());
    }
    while IS_CHANGING_HANDS.swap(true, Acquire) {
        std::thread::yield_now();
    }
    change();
    IS_CHANGING_HANDS.store(false, Release);
    // SAFETY: as above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), std::ptr::null_mut()) };
}

fn replace(entries: &[AtomicU8], old: u8, new: u8) {
    entries
        .iter()
        .filter(|entry| entry.load(Relaxed) == old)
        .for_each(|entry| entry.store(new, Release));
}

extern "C" fn give_up_all(_: *mut c_void) {
    let me = stored_number().replace(0) ^ NOBODY;
    changing_hands(|| {
        let claimed = claimed_parts().take();
        let parts = OWNERS.chunks(OWNERS.len() / PARTS).enumerate();
        parts
            .filter(|(index, _)| claimed[index / 64] >> (index % 64) & 1 != 0)
            .for_each(|(_, part)| replace(part, me, FREE));
        THREADS[usize::from(me)].revocations.store(0, Relaxed);
        THREADS[usize::from(me)].is_taken.store(false, Release);
    });
}

/// Returns once the entry is this thread's or shared.
#[cold]
#[inline(never)]
fn claim_or_revoke(entry: &AtomicU8) {
    let me = Some(own_number()).filter(|&me| me != NOBODY).or_else(take_number);
    let claim =
        me.filter(|&me| THREADS[usize::from(me)].revocations.load(Relaxed) < MOST_REVOCATIONS);
    let part = (std::ptr::from_ref(entry).addr() - OWNERS.as_ptr().addr()) / (OWNERS.len() / PARTS);
    claimed_parts().as_array_of_cells()[part / 64].update(|bits| bits | 1 << (part % 64));
    while entry
        .compare_exchange(FREE, claim.unwrap_or(SHARED), AcqRel, Acquire)
        .is_err_and(|owner| owner != SHARED && Some(owner) != me)
    {
        changing_hands(|| match entry.load(Acquire) {
            FREE | SHARED => {}
            // Only a thread that a fork left behind can have stopped halfway.
            REVOKING => entry.store(SHARED, Release),
            owner => revoke(entry, owner),
        });
    }
}

fn revoke(entry: &AtomicU8, owner: u8) {
    let thread = &THREADS[usize::from(owner)];
    let revocations = thread.revocations.load(Relaxed).saturating_add(1);
    thread.revocations.store(revocations, Relaxed);
    let entries =
        if revocations < MOST_REVOCATIONS { std::slice::from_ref(entry) } else { &OWNERS };

    replace(entries, owner, REVOKING);
    barrier::on_every_thread();
    while thread.is_storing.load(Acquire) {
        std::thread::yield_now();
    }
    replace(entries, REVOKING, SHARED);
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicUsize;

    use super::*;

    /// Each counter has a granule to itself, and both threads count through all of them, so each is
    /// claimed by one thread and revoked while that one is counting.
    #[test]
    fn no_count_is_lost_when_a_granule_is_revoked() {
        #[repr(align(512))]
        struct Counter(AtomicUsize);
        const TIMES: usize = 20_000;

        // The test harness has started threads, so `allow_ownership` would decline.
        assert!(barrier::register());
        enable();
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
