//! Semaphores: the one that all our waits are made of, and the object.

use std::sync::atomic::Ordering::{AcqRel, Relaxed, SeqCst};
use std::sync::atomic::{AtomicIsize, AtomicU32};

use bridge::{Owned, class};

use crate::object::{self, DispatchObject, ObjectProtocol, marker_protocol};
use crate::{Deadline, pool, spin};

/// A count of permits to go on. It holds no lock, so a fork cannot leave it stuck.
#[derive(Default)]
pub struct Permits {
    count: AtomicU32,
    sleepers: AtomicU32,
}

impl Permits {
    pub const fn new() -> Self {
        Self { count: AtomicU32::new(0), sleepers: AtomicU32::new(0) }
    }

    pub fn give(&self) {
        self.count.fetch_add(1, SeqCst);
        self.wake();
    }

    /// Gives a permit unless there is one, for use as a bell.
    pub fn ring(&self) {
        if self.count.swap(1, SeqCst) == 0 {
            self.wake();
        }
    }

    fn wake(&self) {
        if self.sleepers.load(SeqCst) > 0 {
            sys::futex::wake_one(&self.count);
        }
    }

    pub fn try_take(&self) -> bool {
        self.count.fetch_update(SeqCst, SeqCst, |count| count.checked_sub(1)).is_ok()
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
            self.sleepers.fetch_add(1, SeqCst);
            pool::while_blocked(|| deadline.sleep_on(&self.count, 0));
            self.sleepers.fetch_sub(1, SeqCst);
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
            self.wake_waiter();
        }
        is_awaited
    }

    #[inline(never)]
    fn wake_waiter(&self) {
        // The waiter may let go of the semaphore as soon as it has its permit.
        bridge::ObjectType::retain(self).state().permits.give();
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
            value.fetch_update(AcqRel, Relaxed, |owed| (owed < 0).then(|| owed + 1)).is_err();
        if is_paid {
            permits.take();
        }
        is_paid
    }
}
