//! NSLock and NSRecursiveLock, and what all the locks share.

use std::time::Duration;

use dispatch::Deadline;
use lock_api::{RawMutex as _, RawMutexTimed as _, RawReentrantMutex};
use sys::{CurrentThread, RawMutex};

use crate::date::NSDate;
use crate::prelude::*;
use crate::run_loop::deadline_of;

#[protocol]
pub trait NSLocking {
    #[sel("lock")]
    fn send_lock(&self);
    #[sel("unlock")]
    fn send_unlock(&self);
}

pub(super) fn time_left(deadline: Deadline) -> Duration {
    Duration::from_secs_f64(deadline.seconds_since(Deadline::now()).max(0.0))
}

/// A lock of any kind, with the name that it is described by.
#[derive(Default)]
pub struct Named<T> {
    pub lock: T,
    pub name: sys::Mutex<Option<Owned<NSString>>>,
}

/// Gives a class whose state is `Named` its methods for that.
macro_rules! named {
    ($($class:ident),*) => {$(
        #[methods]
        impl $class {
            #[sel("name")]
            fn name(&self) -> Option<Owned<NSString>> {
                self.state().name.lock().clone()
            }

            #[sel("setName:")]
            fn set_name(&self, name: Option<&NSString>) {
                let name = name.map(NSString::copied);
                let _old = std::mem::replace(&mut *self.state().name.lock(), name);
            }

            #[sel("description")]
            fn description(&self) -> Owned<NSString> {
                let name = self.name();
                let name = name.as_deref().unwrap_or(ns!("nil"));
                ns_format!("<{}: {:p}>{{name = {name}}}", self.class(), self.id())
            }
        }
    )*};
}
pub(super) use named;

/// A mutex with no owner, which any thread may unlock.
pub struct Plain(RawMutex);

impl Default for Plain {
    fn default() -> Self {
        Self(RawMutex::INIT)
    }
}

impl Plain {
    #[inline]
    pub fn lock(&self) {
        self.0.lock();
    }

    pub fn lock_until(&self, deadline: Deadline) -> bool {
        self.0.try_lock_for(time_left(deadline)).is_some()
    }

    #[inline]
    pub fn unlock(&self) {
        // SAFETY: it guards nothing of ours, and this mutex may be unlocked in any state.
        unsafe { self.0.unlock(sys::Held::new()) }
    }
}

#[class(extends = Object, state = Named<Plain>)]
pub struct NSLock;

#[methods(adopts(NSLocking))]
impl NSLock {
    #[sel("lock")]
    fn lock(&self) {
        self.state().lock.lock();
    }

    #[sel("unlock")]
    fn unlock(&self) {
        self.state().lock.unlock();
    }

    #[sel("tryLock")]
    fn try_lock(&self) -> bool {
        self.state().lock.0.try_lock().is_some()
    }

    #[sel("lockBeforeDate:")]
    fn lock_before(&self, date: Option<&NSDate>) -> bool {
        self.state().lock.lock_until(deadline_of(date))
    }
}

pub struct Recursive(RawReentrantMutex<RawMutex, CurrentThread>);

impl Default for Recursive {
    fn default() -> Self {
        Self(RawReentrantMutex::INIT)
    }
}

#[class(extends = Object, state = Named<Recursive>)]
pub struct NSRecursiveLock;

#[methods(adopts(NSLocking))]
impl NSRecursiveLock {
    #[sel("lock")]
    fn lock(&self) {
        self.state().lock.0.lock();
    }

    /// As on a Mac, it does nothing on a thread that does not hold the lock.
    #[sel("unlock")]
    fn unlock(&self) {
        let lock = &self.state().lock.0;
        if lock.is_owned_by_current_thread() {
            // SAFETY: checked above.
            unsafe { lock.unlock() }
        }
    }

    #[sel("tryLock")]
    fn try_lock(&self) -> bool {
        self.state().lock.0.try_lock()
    }

    #[sel("lockBeforeDate:")]
    fn lock_before(&self, date: Option<&NSDate>) -> bool {
        self.state().lock.0.try_lock_for(time_left(deadline_of(date)))
    }
}

named!(NSLock, NSRecursiveLock);
