//! `@synchronized`: a recursive lock for any address.
//!
//! The table has an entry only while a lock is held, so locking leaves nothing behind.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use sys::{Mutex, futex};

use crate::striped::{AddressMap, STRIPES, Table, stripe_of};

pub(crate) struct Held {
    owner: usize,
    depth: u32,
    has_waiters: bool,
}

pub(crate) static TABLE: Table<Held> = Table::new();

/// Counts the releases that had waiters. Each is changed under the stripe of the same index.
static RELEASES: [AtomicU32; STRIPES] = [const { AtomicU32::new(0) }; STRIPES];

fn releases(address: usize) -> &'static AtomicU32 {
    &RELEASES[stripe_of(address)]
}

/// Takes the lock, or else runs `when_busy` on it under its stripe.
#[inline(always)]
fn take<T>(address: usize, when_busy: impl FnOnce(&mut Held) -> T) -> Result<(), T> {
    let me = sys::thread_id();
    let mut stripe = TABLE.lock(address);
    let held =
        stripe.get_or_insert_with(address, || Held { owner: me, depth: 0, has_waiters: false });
    if held.owner != me {
        return Err(when_busy(held));
    }
    held.depth += 1;
    Ok(())
}

#[inline(always)]
pub fn try_enter(address: usize) -> bool {
    take(address, |_| ()).is_ok()
}

#[inline]
pub fn enter(address: usize) {
    if !try_enter(address) {
        wait_and_enter(address);
    }
}

#[cold]
fn wait_and_enter(address: usize) {
    /// Most locks are held for less time than it takes to sleep and be woken.
    const TRIES: u32 = 8;
    for _ in 0..TRIES {
        sys::give_way();
        if try_enter(address) {
            return;
        }
    }
    let ask_to_be_woken = |held: &mut Held| {
        held.has_waiters = true;
        releases(address).load(Relaxed)
    };
    while let Err(seen) = take(address, ask_to_be_woken) {
        futex::wait(releases(address), seen);
    }
}

/// Says whether this thread held the lock.
#[inline]
pub fn exit(address: usize) -> bool {
    let mut stripe = TABLE.lock(address);
    let Some(held) = stripe.get(address).filter(|held| held.owner == sys::thread_id()) else {
        return false;
    };
    held.depth -= 1;
    if held.depth == 0 && stripe.remove(address).is_some_and(|held| held.has_waiters) {
        releases(address).fetch_add(1, Relaxed);
        drop(stripe);
        futex::wake_all(releases(address));
    }
    true
}

/// Forgets every lock. The stripes may be half changed, so they are overwritten and not dropped.
///
/// # Safety
/// The process has no other thread.
pub(crate) unsafe fn discard_all() {
    let is_used = |stripe: &&Mutex<AddressMap<Held>>| {
        // SAFETY: a stripe that is not locked is whole, and no other thread can lock it.
        stripe.is_locked() || !unsafe { &*stripe.data_ptr() }.is_empty()
    };
    for stripe in TABLE.stripes().filter(is_used) {
        // SAFETY: whoever held the stripe is gone.
        unsafe {
            stripe.data_ptr().write(AddressMap::new());
            stripe.force_unlock(sys::Held::new());
        }
    }
}
