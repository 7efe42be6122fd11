//! Keeps the child of a `fork` from waiting for threads that it does not have.
//!
//! The child starts a new generation. State from an older one is repaired when it is next locked:
//! work that the parent had queued or begun is the parent's alone.

use std::sync::Once;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use sys::{Mutex, MutexGuard};

static GENERATION: AtomicU32 = AtomicU32::new(0);
static REPAIRING: Mutex<()> = Mutex::new(());

pub(crate) fn generation() -> u32 {
    GENERATION.load(Relaxed)
}

/// Called before anything is done that a child would have to undo.
pub(crate) fn watch() {
    static INSTALLED: Once = Once::new();
    // SAFETY: the handler lives as long as the process.
    INSTALLED.call_once(|| unsafe {
        libc::pthread_atfork(Some(before), None, Some(in_child));
    });
}

extern "C" fn before() {
    sys::fork::note_threads();
}

extern "C" fn in_child() {
    crate::thread::become_main();
    if sys::fork::parent_is_threaded() {
        GENERATION.fetch_add(1, Relaxed);
        // SAFETY: the child has only this thread, which is not repairing anything.
        unsafe { REPAIRING.force_unlock(sys::Held::new()) };
        crate::pool::abandon();
    }
}

pub trait AfterFork {
    /// Forgets what the parent's other threads were to do. One of them may have been in the middle
    /// of a change, so collections are leaked and not dropped.
    fn after_fork(&mut self);
}

/// A mutex that a child can take whoever held it in the parent.
pub struct ForkSafe<T> {
    generation: AtomicU32,
    value: Mutex<T>,
}

impl<T> From<T> for ForkSafe<T> {
    #[inline]
    fn from(value: T) -> Self {
        watch();
        Self { generation: AtomicU32::new(generation()), value: Mutex::new(value) }
    }
}

impl<T: Default> Default for ForkSafe<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: AfterFork> ForkSafe<T> {
    /// For a static, or for a value that `after_fork` would leave as it is.
    pub const fn new(value: T) -> Self {
        Self { generation: AtomicU32::new(0), value: Mutex::new(value) }
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, T> {
        if self.generation.load(Acquire) != generation() {
            self.repair();
        }
        self.value.lock()
    }

    #[cold]
    fn repair(&self) {
        let _repairing = REPAIRING.lock();
        if self.generation.load(Relaxed) != generation() {
            // SAFETY: only a thread that is gone can hold it, since live ones come through here first.
            unsafe { self.value.force_unlock(sys::Held::new()) };
            self.value.lock().after_fork();
            self.generation.store(generation(), Release);
        }
    }
}
