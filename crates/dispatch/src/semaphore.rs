//! Semaphores: the one that all our waits are made of, and the object.

use std::sync::atomic::Ordering::{AcqRel, Relaxed, SeqCst};
use std::sync::atomic::{AtomicIsize, AtomicU32, AtomicU64};

use bridge::{Owned, class};

use crate::object::{self, DispatchObject, ObjectProtocol, marker_protocol};
use crate::{Deadline, pool, spin};

/// A count of permits to go on. It holds no lock, so a fork or a signal cannot leave it stuck.
///
/// The word's low half counts permits, and its high half sleepers. So a giver is done with the memory
/// once its permit is there, and the taker may free it at once.
#[derive(Default)]
pub struct Permits(AtomicU64);

const SLEEPER: u64 = 1 << 32;

impl Permits {
    pub const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    /// For the kernel alone to read.
    fn count(&self) -> &AtomicU32 {
        // SAFETY: the low half comes first.
        unsafe { AtomicU32::from_ptr(self.0.as_ptr().cast()) }
    }

    pub fn give(&self) {
        if self.0.fetch_add(1, SeqCst) >= SLEEPER {
            sys::futex::wake_one(self.count());
        }
    }

    /// Gives a permit unless there is one. It is for a bell, which is never given any.
    pub fn ring(&self) {
        let old = self.0.fetch_or(1, SeqCst);
        if old >= SLEEPER && old.is_multiple_of(SLEEPER) {
            sys::futex::wake_one(self.count());
        }
    }

    pub fn try_take(&self) -> bool {
        let take = |word: u64| (!word.is_multiple_of(SLEEPER)).then(|| word - 1);
        self.0.try_update(SeqCst, SeqCst, take).is_ok()
    }

    pub fn take(&self) {
        self.take_until(Deadline::NEVER);
    }

    /// Says whether it got a permit in time.
    pub fn take_until(&self, deadline: Deadline) -> bool {
        if self.try_take() || !deadline.has_passed() && spin::until(|| self.try_take()) {
            return true;
        }
        while !self.try_take() {
            if deadline.has_passed() {
                return false;
            }
            self.0.fetch_add(SLEEPER, SeqCst);
            pool::while_blocked(|| deadline.sleep_on(self.count(), 0));
            self.0.fetch_sub(SLEEPER, SeqCst);
        }
        true
    }
}

#[derive(Default)]
pub struct State {
    /// When negative, the number of threads that are owed a permit.
    value: AtomicIsize,
    initial: AtomicIsize,
    permits: Permits,
}

impl Drop for State {
    fn drop(&mut self) {
        if self.value.get_mut() < self.initial.get_mut() {
            crate::client_bug("Semaphore object deallocated while in use");
        }
    }
}

#[class(extends = DispatchObject, name = "OS_dispatch_semaphore", state = State)]
pub struct Semaphore;

marker_protocol!(SemaphoreProtocol: ObjectProtocol, "OS_dispatch_semaphore", Semaphore);

impl Semaphore {
    pub fn new(value: isize) -> Owned<Self> {
        let semaphore = object::create::<Self>();
        semaphore.state().value.store(value, Relaxed);
        semaphore.state().initial.store(value, Relaxed);
        semaphore
    }

    /// Says whether a thread was waiting.
    #[inline]
    pub fn signal(&self) -> bool {
        let is_awaited = self.state().value.fetch_add(1, AcqRel) < 0;
        if is_awaited {
            self.state().permits.give();
        }
        is_awaited
    }

    #[inline]
    pub fn wait(&self, deadline: impl FnOnce() -> Deadline) -> bool {
        self.state().value.fetch_sub(1, AcqRel) > 0 || self.wait_for_signal(deadline)
    }

    #[inline(never)]
    fn wait_for_signal(&self, deadline: impl FnOnce() -> Deadline) -> bool {
        let State { value, permits, .. } = self.state();
        if permits.take_until(deadline()) {
            return true;
        }
        // If the debt has been paid meanwhile, the permit is on its way.
        let is_paid =
            value.try_update(AcqRel, Relaxed, |owed| (owed < 0).then(|| owed + 1)).is_err();
        if is_paid {
            permits.take();
        }
        is_paid
    }
}
