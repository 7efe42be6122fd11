//! Keeps the runtime usable in the child of a `fork`, by holding every lock across it.

use std::mem::forget;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use sys::fork::{note_threads, parent_is_threaded};
use sys::{Mutex, ReentrantMutex};

use crate::memory::{accessors, association, count, weak};
use crate::striped::Striped;
use crate::switches::Switch;
use crate::{load, registry, selector, sync, trampoline};

/// The lock order: a thread that holds one of these may take only those after it. The
/// stripes of `@synchronized` come last, and are not held, since the child discards what they guard.
static LOCKS: [&(dyn Lock + Sync); 9] = [
    &load::CALLING,
    &accessors::CPP_LOCKS,
    &accessors::LOCKS,
    &association::TABLE,
    &weak::TABLE,
    &count::TABLE,
    &trampoline::POOL,
    &registry::REGISTRY,
    &selector::NAMES,
];

static CHILD_OF_THREADED_PARENT: AtomicBool = AtomicBool::new(false);

/// Whether threads that are gone may have left a `+initialize`, or what it needs, half done.
pub(crate) fn initialize_is_unsafe() -> bool {
    CHILD_OF_THREADED_PARENT.load(Relaxed) && !Switch::DisableInitializeForkSafety.is_on()
}

pub(crate) fn install_handlers() {
    // SAFETY: the handlers live as long as the process.
    unsafe { libc::pthread_atfork(Some(before), Some(after), Some(in_child)) };
}

extern "C" fn before() {
    if note_threads() {
        LOCKS.iter().for_each(|lock| lock.hold());
    }
}

extern "C" fn after() {
    if parent_is_threaded() {
        // SAFETY: `before` took them on this thread.
        LOCKS.iter().for_each(|lock| unsafe { lock.let_go() });
    }
}

extern "C" fn in_child() {
    if parent_is_threaded() {
        CHILD_OF_THREADED_PARENT.store(true, Relaxed);
    }
    after();
    // SAFETY: the child has only this thread.
    unsafe { sync::discard_all() };
}

trait Lock {
    fn hold(&self);

    /// # Safety
    /// This thread has called `hold`.
    unsafe fn let_go(&self);
}

macro_rules! mutex_is_a_lock {
    ($($mutex:ident($($held:expr)?)),*) => {$(
        impl<T> Lock for $mutex<T> {
            fn hold(&self) {
                forget(self.lock());
            }

            unsafe fn let_go(&self) {
                // SAFETY: the caller's duty.
                unsafe { self.force_unlock($($held)?) }
            }
        }
    )*};
}

mutex_is_a_lock!(Mutex(sys::Held::new()), ReentrantMutex());

impl<T> Lock for Striped<T> {
    fn hold(&self) {
        self.stripes().for_each(Lock::hold);
    }

    unsafe fn let_go(&self) {
        // SAFETY: the caller's duty.
        self.stripes().for_each(|stripe| unsafe { stripe.let_go() });
    }
}
