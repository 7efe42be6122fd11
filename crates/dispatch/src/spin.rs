//! Watching for a few microseconds before going to sleep, for as long as that pays.
//!
//! It saves two system calls when another processor is about to answer, and only delays a thread that
//! needs this processor to do so. So each failure doubles the number of waits that go without it.

use std::cell::Cell;

use crossbeam_utils::Backoff;

/// About ten microseconds, which is longer than a sleeping thread takes to wake and answer.
const ROUNDS: u32 = 14;
const MOST_SKIPS: u8 = 63;

thread_local! {
    /// How many waits are to go without, and how many the last failure cost.
    static SKIPS: Cell<(u8, u8)> = const { Cell::new((0, 0)) };
}

/// Says whether `is_ready` has come true.
pub(crate) fn until(mut is_ready: impl FnMut() -> bool) -> bool {
    let (left, penalty) = SKIPS.get();
    if left > 0 {
        SKIPS.set((left - 1, penalty));
        return false;
    }
    let backoff = Backoff::new();
    let has_paid = (0..ROUNDS).any(|_| {
        backoff.spin();
        is_ready()
    });
    let doubled = MOST_SKIPS.min(2 * penalty + 1);
    SKIPS.set(if has_paid { (0, penalty.saturating_sub(1)) } else { (doubled, doubled) });
    has_paid
}
