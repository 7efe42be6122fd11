//! The functions that C sees, grouped as the headers are.

mod objects;
mod queues;
mod sources;
mod waiting;

/// What a wait returns.
fn timeout_status(is_in_time: bool) -> isize {
    /// `KERN_OPERATION_TIMED_OUT`.
    const TIMED_OUT: isize = 49;
    if is_in_time { 0 } else { TIMED_OUT }
}
