//! Sources: timers, and the kinds whose data the user merges in.
//!
//! Events pile up in the source, which has at most one delivery on its queue at a time. A timer is
//! set again by its delivery, so one that is suspended or behind costs nothing.

use std::mem;

use bridge::{Block, ObjectType, Owned, Weak, class};

use crate::object::{self, Change, DispatchObject, ObjectProtocol, Suspension, marker_protocol};
use crate::timers::{self, Ticket};
use crate::work::Function;
use crate::{AfterFork, Deadline, ForkSafe, Qos, Queue, Work};

/// What a `dispatch_source_type_t` points to.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u8)]
pub enum Kind {
    #[default]
    Timer,
    Add,
    Or,
    Replace,
}

#[derive(Clone)]
pub enum Handler {
    Block(Owned<Block<()>>),
    Function(Function),
}

#[derive(Clone, Copy)]
pub enum Role {
    Registration,
    Event,
    Cancellation,
}

#[derive(Default)]
pub struct State {
    kind: Kind,
    handle_and_mask: (usize, usize),
    queue: Option<Owned<Queue>>,
    handlers: [Option<Handler>; 3],
    suspension: Suspension,
    is_cancelled: bool,
    is_delivering: bool,
    pending_data: usize,
    delivered_data: usize,
    next_time: Option<Deadline>,
    interval: u64,
    ticket: Option<Ticket>,
}

impl AfterFork for State {
    fn after_fork(&mut self) {
        (self.is_delivering, self.ticket) = (false, None);
    }
}

impl Drop for State {
    fn drop(&mut self) {
        self.clear_ticket();
    }
}

impl State {
    fn clear_ticket(&mut self) {
        if let Some(ticket) = self.ticket.take() {
            timers::cancel(ticket);
        }
    }

    fn has_handler(&self, role: Role) -> bool {
        self.handlers[role as usize].is_some()
    }

    fn has_news(&self) -> bool {
        if self.is_cancelled {
            return self.handlers.iter().any(Option::is_some);
        }
        self.has_handler(Role::Registration)
            || self.pending_data != 0
            || self.next_time.is_some_and(Deadline::has_passed)
    }

    /// Counts the times that the timer has gone off, and moves on to the next.
    fn collect_firings(&mut self) {
        let Some(due) = self.next_time.filter(|due| due.has_passed()) else { return };
        let firings = (Deadline::now().0 - due.0) / self.interval + 1;
        self.pending_data += firings as usize;
        let next = Deadline(due.0.saturating_add(firings.saturating_mul(self.interval)));
        self.next_time = (next != Deadline::NEVER).then_some(next);
        self.clear_ticket();
    }
}

#[class(extends = DispatchObject, name = "OS_dispatch_source", state = ForkSafe<State>)]
pub struct Source;

marker_protocol!(SourceProtocol: ObjectProtocol, "OS_dispatch_source", Source);

impl Source {
    pub fn new(kind: Kind, handle_and_mask: (usize, usize), queue: Option<&Queue>) -> Owned<Self> {
        let source = object::create::<Self>();
        source.change(|state| {
            (state.kind, state.handle_and_mask) = (kind, handle_and_mask);
            (state.queue, state.suspension) = (queue.map(Queue::retain), Suspension::INACTIVE);
        });
        source
    }

    fn change<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.state().lock();
        let result = change(&mut state);
        self.react(&mut state);
        result
    }

    /// Sets the timer or starts a delivery, if that is called for.
    fn react(&self, state: &mut State) {
        if state.suspension.holds() || state.is_delivering {
            return;
        }
        if state.has_news() {
            state.is_delivering = true;
            let source = self.retain();
            let queue = state.queue.as_deref().unwrap_or(Queue::global(Qos::DEFAULT));
            queue.submit(Work::new(move || source.deliver()));
        } else if let (Some(time), None) = (state.next_time, state.ticket) {
            // As on a Mac, a timer stops when its last reference goes.
            let source = Weak::new(Some(self));
            let wake = move || drop(source.get().inspect(|source| source.change(|_| ())));
            state.ticket = Some(timers::set(time, Work::new(wake)));
        }
    }

    fn deliver(&self) {
        let mut state = self.state().lock();
        let mut finished_with = None;
        let handler = if state.suspension.holds() {
            None
        } else if state.is_cancelled {
            finished_with.insert(mem::take(&mut state.handlers))[Role::Cancellation as usize].take()
        } else if state.has_handler(Role::Registration) {
            state.handlers[Role::Registration as usize].take()
        } else {
            state.collect_firings();
            state.delivered_data = mem::take(&mut state.pending_data);
            state.handlers[Role::Event as usize].clone().filter(|_| state.delivered_data != 0)
        };
        drop(state);
        match handler {
            Some(Handler::Block(block)) => block.call(),
            Some(Handler::Function(function)) => {
                let context = self.user_data().context;
                function.call(context);
            }
            None => {}
        }
        self.change(|state| state.is_delivering = false);
    }

    pub fn set_handler(&self, role: Role, handler: Option<Handler>) {
        self.change(|state| mem::replace(&mut state.handlers[role as usize], handler));
    }

    pub fn set_queue(&self, queue: Option<Owned<Queue>>) {
        self.change(|state| mem::replace(&mut state.queue, queue));
    }

    pub(crate) fn change_suspension(&self, change: Change) {
        self.change(|state| state.suspension.apply(change));
    }

    pub fn set_timer(&self, start: Deadline, interval: u64) {
        self.change(|state| {
            if state.kind != Kind::Timer {
                crate::client_bug("Attempt to set timer on a non-timer source");
            }
            state.clear_ticket();
            let start = if start == Deadline::PAST { Deadline::now() } else { start };
            state.next_time = (start != Deadline::NEVER && !state.is_cancelled).then_some(start);
            state.interval = interval.max(1);
        });
    }

    pub fn merge(&self, value: usize) {
        self.change(|state| {
            state.pending_data = match state.kind {
                Kind::Add => state.pending_data.wrapping_add(value),
                Kind::Or => state.pending_data | value,
                Kind::Replace => value,
                Kind::Timer => crate::client_bug("Invalid source type"),
            }
        });
    }

    pub fn cancel(&self) {
        self.change(|state| {
            (state.is_cancelled, state.next_time) = (true, None);
            state.clear_ticket();
        });
    }

    pub fn is_cancelled(&self) -> bool {
        self.state().lock().is_cancelled
    }

    pub fn data(&self) -> usize {
        self.state().lock().delivered_data
    }

    pub fn handle_and_mask(&self) -> (usize, usize) {
        self.state().lock().handle_and_mask
    }
}
