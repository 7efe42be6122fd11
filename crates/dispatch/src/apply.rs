//! `dispatch_apply`: a loop whose iterations the caller shares with some workers.

use std::iter;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use bridge::autorelease_pool;

use crate::queue::{self, Order};
use crate::work::call_out;
use crate::{Permits, Queue, Work, pool};

/// A claim takes one in this many of a thread's share of what is left, so a long loop seldom
/// touches the counter, and a short one goes an iteration at a time.
const CLAIM_DIVISOR: usize = 64;

struct Loop {
    /// These two are valid only while an iteration is unfinished.
    body: *const (dyn Fn(usize) + Sync),
    queue: *const Queue,
    count: usize,
    threads: usize,
    next: AtomicUsize,
    unfinished: AtomicUsize,
    done: Permits,
}

// SAFETY: the pointers stand for references to values that are `Sync`.
unsafe impl Send for Loop {}
// SAFETY: as above.
unsafe impl Sync for Loop {}

impl Loop {
    /// Some iterations that no other thread will run.
    fn claim(&self) -> Option<Range<usize>> {
        let start = self.next.load(Relaxed);
        let length = (self.count.checked_sub(start)? / (self.threads * CLAIM_DIVISOR)).max(1);
        let start = self.next.fetch_add(length, Relaxed);
        Some(start..self.count.min(start.saturating_add(length))).filter(|range| !range.is_empty())
    }

    /// Says whether this thread finished the loop.
    fn take_part(&self) -> bool {
        let Some(first) = self.claim() else { return false };
        // SAFETY: the claimed iterations are unfinished until the end of this function.
        let (body, queue) = unsafe { (&*self.body, &*self.queue) };
        let mut finished = 0;
        let run = || {
            for range in iter::once(first).chain(iter::from_fn(|| self.claim())) {
                finished += range.len();
                range.for_each(|index| autorelease_pool(|| body(index)));
            }
        };
        queue::enter(queue, Order::Shared, || call_out(run));
        self.unfinished.fetch_sub(finished, AcqRel) == finished
    }
}

impl Queue {
    /// Calls `body` with each index below `count`, and waits for all.
    pub fn apply(&self, count: usize, body: &(dyn Fn(usize) + Sync)) {
        if count == 0 {
            return;
        }
        self.run_now(Order::Shared, || {
            let threads = if self.is_parallel() { pool::processors().min(count) } else { 1 };
            let shared = Arc::new(Loop {
                // SAFETY: only the lifetime changes, and this function waits for the last iteration.
                body: unsafe {
                    std::mem::transmute::<&(dyn Fn(usize) + Sync), &'static (dyn Fn(usize) + Sync)>(
                        body,
                    )
                },
                queue: self,
                count,
                threads,
                next: AtomicUsize::new(0),
                unfinished: AtomicUsize::new(count),
                done: Permits::new(),
            });
            for _ in 1..threads {
                let shared = shared.clone();
                let help = move || {
                    if shared.take_part() {
                        shared.done.give();
                    }
                };
                pool::submit(self.effective_qos(), Work::new(help));
            }
            if !shared.take_part() {
                shared.done.take();
            }
        });
    }
}
