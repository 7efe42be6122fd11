//! The main queue's side of its bargain with the main thread, which drains it from its run loop or
//! from `dispatch_main`.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use super::Queue;
use crate::Permits;

/// What the main thread sleeps on. It rings when the main queue has work.
pub static BELL: Permits = Permits::new();

static IS_DUE: AtomicBool = AtomicBool::new(false);
static IS_DRAINING: AtomicBool = AtomicBool::new(false);

pub(super) fn ask_for_drain() {
    IS_DUE.store(true, Release);
    BELL.ring();
}

/// False inside the main queue's own work, which a nested run loop must not overtake.
pub fn can_drain() -> bool {
    !IS_DRAINING.load(Relaxed)
}

pub fn is_due() -> bool {
    IS_DUE.load(Acquire)
}

/// Runs the work that has been submitted so far, and says whether there was any. For the main thread.
pub fn drain() -> bool {
    let is_due = IS_DUE.swap(false, AcqRel);
    if is_due {
        IS_DRAINING.store(true, Relaxed);
        Queue::main().drain(1);
        IS_DRAINING.store(false, Relaxed);
    }
    is_due
}
