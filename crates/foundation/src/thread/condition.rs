//! NSCondition and NSConditionLock.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU32};

use dispatch::Deadline;

use super::locks::{NSLocking, Named, Plain, named};
use crate::date::NSDate;
use crate::prelude::*;
use crate::run_loop::deadline_of;

/// A mutex and a condition variable. The standard one needs a guard, which messages cannot carry.
#[derive(Default)]
pub struct Monitor {
    mutex: Plain,
    signal_count: AtomicU32,
    waiters: AtomicU32,
}

impl Monitor {
    /// The caller holds the mutex. Says whether a signal came in time.
    fn wait_until(&self, deadline: Deadline) -> bool {
        self.waiters.fetch_add(1, SeqCst);
        let seen = self.signal_count.load(SeqCst);
        let is_signalled = || self.signal_count.load(SeqCst) != seen;
        self.mutex.unlock();
        while !is_signalled() && !deadline.has_passed() {
            dispatch::pool::while_blocked(|| deadline.sleep_on(&self.signal_count, seen));
        }
        self.waiters.fetch_sub(1, SeqCst);
        self.mutex.lock();
        is_signalled()
    }

    /// Says whether anyone is waiting, and so needs to be woken.
    fn count_signal(&self) -> bool {
        let is_awaited = self.waiters.load(SeqCst) > 0;
        if is_awaited {
            self.signal_count.fetch_add(1, SeqCst);
        }
        is_awaited
    }

    fn signal(&self, wake: fn(&AtomicU32)) {
        if self.count_signal() {
            wake(&self.signal_count);
        }
    }
}

#[class(extends = Object, state = Named<Monitor>)]
pub struct NSCondition;

#[methods(adopts(NSLocking))]
impl NSCondition {
    #[sel("lock")]
    fn lock(&self) {
        self.state().lock.mutex.lock();
    }

    #[sel("unlock")]
    fn unlock(&self) {
        self.state().lock.mutex.unlock();
    }

    #[sel("wait")]
    fn wait(&self) {
        self.state().lock.wait_until(Deadline::NEVER);
    }

    #[sel("waitUntilDate:")]
    fn wait_until(&self, date: Option<&NSDate>) -> bool {
        self.state().lock.wait_until(deadline_of(date))
    }

    #[sel("signal")]
    fn signal(&self) {
        self.state().lock.signal(sys::futex::wake_one);
    }

    #[sel("broadcast")]
    fn broadcast(&self) {
        self.state().lock.signal(sys::futex::wake_all);
    }
}

/// The two values change only under the monitor's mutex.
#[derive(Default)]
pub struct Gate {
    monitor: Monitor,
    is_held: AtomicBool,
    condition: AtomicIsize,
}

impl Gate {
    fn enter(&self, wanted: Option<isize>, deadline: Deadline) -> bool {
        let is_open = || {
            !self.is_held.load(Relaxed)
                && wanted.is_none_or(|wanted| wanted == self.condition.load(Relaxed))
        };
        self.monitor.mutex.lock();
        while !is_open() && !deadline.has_passed() {
            self.monitor.wait_until(deadline);
        }
        let has_entered = is_open();
        if has_entered {
            self.is_held.store(true, Relaxed);
        }
        self.monitor.mutex.unlock();
        has_entered
    }

    fn leave(&self, condition: Option<isize>) {
        self.monitor.mutex.lock();
        self.is_held.store(false, Relaxed);
        condition.inspect(|&condition| self.condition.store(condition, Relaxed));
        let is_awaited = self.monitor.count_signal();
        self.monitor.mutex.unlock();
        // A thread that woke sooner would find the mutex held, and sleep again.
        if is_awaited {
            sys::futex::wake_all(&self.monitor.signal_count);
        }
    }
}

#[class(extends = Object, state = Named<Gate>)]
pub struct NSConditionLock;

#[methods(adopts(NSLocking))]
impl NSConditionLock {
    #[sel("initWithCondition:")]
    fn init_with_condition(this: Owned<Self>, condition: isize) -> Owned<Self> {
        this.state().lock.condition.store(condition, Relaxed);
        this
    }

    #[sel("condition")]
    fn condition(&self) -> isize {
        self.state().lock.condition.load(Relaxed)
    }

    #[sel("lock")]
    fn lock(&self) {
        self.state().lock.enter(None, Deadline::NEVER);
    }

    #[sel("lockWhenCondition:")]
    fn lock_when(&self, condition: isize) {
        self.state().lock.enter(Some(condition), Deadline::NEVER);
    }

    #[sel("tryLock")]
    fn try_lock(&self) -> bool {
        self.state().lock.enter(None, Deadline::PAST)
    }

    #[sel("tryLockWhenCondition:")]
    fn try_lock_when(&self, condition: isize) -> bool {
        self.state().lock.enter(Some(condition), Deadline::PAST)
    }

    #[sel("lockBeforeDate:")]
    fn lock_before(&self, date: Option<&NSDate>) -> bool {
        self.state().lock.enter(None, deadline_of(date))
    }

    #[sel("lockWhenCondition:beforeDate:")]
    fn lock_when_before(&self, condition: isize, date: Option<&NSDate>) -> bool {
        self.state().lock.enter(Some(condition), deadline_of(date))
    }

    #[sel("unlock")]
    fn unlock(&self) {
        self.state().lock.leave(None);
    }

    #[sel("unlockWithCondition:")]
    fn unlock_with(&self, condition: isize) {
        self.state().lock.leave(Some(condition));
    }
}

named!(NSCondition, NSConditionLock);
