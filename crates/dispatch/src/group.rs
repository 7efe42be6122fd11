//! Groups: a count of unfinished work, and what is to happen when it reaches zero.

use std::mem;
use std::sync::Arc;

use bridge::{ObjectType, Owned, class};
use sys::MutexGuard;

use crate::object::{self, DispatchObject, ObjectProtocol, marker_protocol};
use crate::queue::Order;
use crate::{AfterFork, Deadline, ForkSafe, Permits, Queue, Work};

#[derive(Default)]
pub struct State {
    /// While there is any, the group has a reference to itself.
    unfinished: usize,
    /// The entries that were unfinished at a fork. Nobody waits for them, but they may still leave.
    forgiven: usize,
    waiters: Vec<Arc<Permits>>,
    notifications: Vec<(Owned<Queue>, Work)>,
}

impl AfterFork for State {
    fn after_fork(&mut self) {
        let forgiven = self.forgiven + self.unfinished;
        mem::forget(mem::replace(self, Self { forgiven, ..Self::default() }));
    }
}

#[class(extends = DispatchObject, name = "OS_dispatch_group", state = ForkSafe<State>)]
pub struct Group;

marker_protocol!(GroupProtocol: ObjectProtocol, "OS_dispatch_group", Group);

#[inline(never)]
fn announce(mut state: MutexGuard<State>) {
    let (waiters, notifications) =
        (mem::take(&mut state.waiters), mem::take(&mut state.notifications));
    drop(state);
    notifications.into_iter().for_each(|(queue, work)| queue.submit(work));
    waiters.iter().for_each(|waiter| waiter.give());
}

impl Group {
    pub fn new() -> Owned<Self> {
        object::create()
    }

    pub fn enter(&self) {
        let mut state = self.state().lock();
        state.unfinished += 1;
        if state.unfinished == 1 {
            self.hold();
        }
    }

    pub fn leave(&self) {
        let mut state = self.state().lock();
        match state.unfinished {
            0 if state.forgiven > 0 => state.forgiven -= 1,
            0 => crate::client_bug("Unbalanced call to dispatch_group_leave()"),
            1 => {
                state.unfinished = 0;
                if state.waiters.is_empty() && state.notifications.is_empty() {
                    drop(state);
                } else {
                    announce(state);
                }
                // SAFETY: the first entry took that reference.
                unsafe { self.let_go() }
            }
            _ => state.unfinished -= 1,
        }
    }

    pub fn submit(&self, queue: &Queue, work: Work) {
        self.submit_in(queue, Order::Shared, work);
    }

    pub(crate) fn submit_in(&self, queue: &Queue, order: Order, work: Work) {
        self.enter();
        // SAFETY: the group keeps itself alive until this entry has left.
        let group = unsafe { &*std::ptr::from_ref(self) };
        let work = Work::new(move || {
            work.run();
            group.leave();
        });
        queue.submit_in(order, work);
    }

    pub fn notify(&self, queue: &Queue, work: Work) {
        let mut state = self.state().lock();
        if state.unfinished == 0 {
            queue.submit(work);
        } else {
            state.notifications.push((queue.retain(), work));
        }
    }

    /// Says whether the group was empty in time.
    pub fn wait(&self, deadline: Deadline) -> bool {
        let mut state = self.state().lock();
        if state.unfinished == 0 {
            return true;
        }
        let emptied = Arc::new(Permits::default());
        state.waiters.push(emptied.clone());
        drop(state);
        emptied.take_until(deadline) || {
            let waiters = &mut self.state().lock().waiters;
            waiters.extract_if(.., |waiter| Arc::ptr_eq(waiter, &emptied)).count() == 0
        }
    }
}
