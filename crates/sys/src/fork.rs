//! What the handlers around `fork` need to agree on.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

static PARENT_IS_THREADED: AtomicBool = AtomicBool::new(false);

/// For a handler that runs before a fork: whether another thread may hold a lock. If none can, the
/// locks are best left alone, since each page that is written after a fork has to be copied.
pub fn note_threads() -> bool {
    if !crate::is_single_threaded() {
        PARENT_IS_THREADED.store(true, Relaxed);
    }
    parent_is_threaded()
}

/// For a handler that runs after it: what `note_threads` gave.
pub fn parent_is_threaded() -> bool {
    PARENT_IS_THREADED.load(Relaxed)
}
