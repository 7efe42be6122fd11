//! `dispatch_sync`: the caller is admitted to the queue and to each below it, and runs the work itself.
//! Only work that ends at the main queue changes threads.

use std::sync::Arc;

use super::current::{self, Frames};
use super::{Kind, Order, Queue};
use crate::work::call_out;
use crate::{Permits, Work};

struct Turn<'a>(&'a Queue);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.finish();
    }
}

impl Queue {
    #[inline]
    pub(crate) fn run_now(&self, order: Order, body: impl Fn()) {
        self.admit(
            order,
            #[inline(always)]
            || current::enter(self, order, || call_out(&body)),
        );
    }

    #[inline(never)]
    fn admit_as_target(&self, body: &dyn Fn()) {
        self.admit(Order::Shared, body);
    }

    #[inline(always)]
    fn admit(&self, order: Order, body: impl Fn()) {
        match self.kind() {
            Kind::Global => body(),
            Kind::Main => self.run_on_main_thread(&body),
            Kind::Serial | Kind::Concurrent => {
                let target = self.wait_for_turn(order);
                let turn = Turn(self);
                match target {
                    Some(target) => target.admit_as_target(&body),
                    None => body(),
                }
                // In line, where the guard's own call would not be.
                std::mem::forget(turn);
                self.finish();
            }
        }
    }

    fn run_on_main_thread(&self, body: &dyn Fn()) {
        struct Lent(*const dyn Fn(), Frames);
        // SAFETY: the lender does nothing until the loan is over.
        unsafe impl Send for Lent {}

        self.refuse_deadlock(Order::Barrier);
        // SAFETY: only the lifetime changes, and this function waits for the last use.
        let body = unsafe { std::mem::transmute::<&dyn Fn(), &'static dyn Fn()>(body) };
        let (lent, done) = (Lent(body, Frames::of_this_thread()), Arc::new(Permits::default()));
        let signal = done.clone();
        self.submit(Work::new(move || {
            let lent = lent;
            // SAFETY: as above.
            lent.1.stand_in(unsafe { &*lent.0 });
            signal.give();
        }));
        done.take();
    }

    /// Stops the process if the calling thread would wait for itself.
    #[cold]
    pub(super) fn refuse_deadlock(&self, order: Order) {
        let mut order = order;
        self.find_down(&mut |queue| {
            let wanted = std::mem::replace(&mut order, Order::Shared);
            let held = queue.held_order().filter(|_| queue.kind() != Kind::Global)?;
            if queue.is_exclusive(wanted) || held == Order::Barrier {
                crate::client_bug(format_args!(
                    "dispatch_sync called on queue already owned by current thread: {:?}",
                    queue.label()
                ));
            }
            None::<()>
        });
    }
}
