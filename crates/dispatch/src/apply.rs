//! `dispatch_apply`: a loop whose iterations the caller shares with some workers.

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
    fn take_part(&self) {
        let end =
            |start: usize| start + ((self.count - start) / self.threads / CLAIM_DIVISOR).max(1);
        let claim = |start| (start < self.count).then(|| end(start));
        let mut finished = 0;
        while let Ok(start) = self.next.fetch_update(Relaxed, Relaxed, claim) {
            // SAFETY: the claimed iterations are unfinished.
            let (body, queue) = unsafe { (&*self.body, &*self.queue) };
            let run = |index| autorelease_pool(|| body(index));
            queue::enter(queue, Order::Shared, || call_out(|| (start..end(start)).for_each(run)));
            finished += end(start) - start;
        }
        if finished > 0 && self.unfinished.fetch_sub(finished, AcqRel) == finished {
            self.done.give();
        }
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
                pool::submit(self.effective_qos(), Work::new(move || shared.take_part()));
            }
            shared.take_part();
            shared.done.take();
        });
    }
}
