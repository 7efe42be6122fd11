//! Work that is put off until a moment. One thread keeps the time, for as long as there is any.

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use crate::{AfterFork, Deadline, ForkSafe, Permits, Work, thread};

/// The thread ends after this long with nothing to wait for.
const IDLE_TIME: Duration = Duration::from_secs(2);

/// Timers for one moment go off in the order in which they were set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(Deadline, u64);

#[derive(Default)]
struct Timers {
    pending: BTreeMap<Ticket, Work>,
    serial: u64,
    has_thread: bool,
}

impl AfterFork for Timers {
    fn after_fork(&mut self) {
        mem::forget(mem::take(&mut self.pending));
        self.has_thread = false;
    }
}

static TIMERS: ForkSafe<Timers> =
    ForkSafe::new(Timers { pending: BTreeMap::new(), serial: 0, has_thread: false });
static BELL: Permits = Permits::new();

/// `action` runs on the timers' thread, so it should only submit the real work.
pub(crate) fn set(deadline: Deadline, action: Work) -> Ticket {
    let mut timers = TIMERS.lock();
    timers.serial += 1;
    let ticket = Ticket(deadline, timers.serial);
    timers.pending.insert(ticket, action);
    if !mem::replace(&mut timers.has_thread, true) {
        thread::spawn(None, keep_time)
            .unwrap_or_else(|error| runtime::fatal!("cannot start the timers' thread: {error}"));
    } else if timers.pending.keys().next() == Some(&ticket) {
        BELL.ring();
    }
    ticket
}

pub(crate) fn cancel(ticket: Ticket) {
    let _action = TIMERS.lock().pending.remove(&ticket);
    BELL.ring();
}

fn keep_time() {
    thread::set_name(b"dispatch timers");
    // The kernel would otherwise wake this thread up to 50 µs late.
    // SAFETY: the call takes a number of nanoseconds.
    unsafe { libc::prctl(libc::PR_SET_TIMERSLACK, 1000_u64) };
    let mut has_idled = false;
    loop {
        let mut timers = TIMERS.lock();
        match timers.pending.first_entry() {
            Some(first) if first.key().0.has_passed() => {
                let action = first.remove();
                drop(timers);
                action.run();
                has_idled = false;
            }
            None if has_idled => return timers.has_thread = false,
            first => {
                let deadline = first.map(|first| first.key().0);
                drop(timers);
                let has_rung =
                    BELL.take_until(deadline.unwrap_or_else(|| Deadline::after(IDLE_TIME)));
                has_idled = deadline.is_none() && !has_rung;
            }
        }
    }
}
