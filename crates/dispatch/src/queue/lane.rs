//! The work that waits in a queue, and the rules for letting it go on to the target.
//!
//! Items are admitted in order. One that is exclusive, as all of a serial queue's are, runs alone.
//! A serial queue is admitted as a whole: it sends its target one item that drains it.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bridge::{ObjectType, Owned};
use sys::MutexGuard;

use super::{Kind, Queue, current, main};
use crate::attribute::Options;
use crate::object::{Change, Suspension};
use crate::{AfterFork, Permits, Work, pool};

/// A serial queue then goes to the back of its target, so that it cannot keep others waiting for ever.
const BATCHES_IN_A_TURN: usize = 16;
/// An emptied buffer with room for more items than this is freed.
const CAPACITY_KEPT: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Shared,
    Barrier,
}

enum Item {
    Work(Work, Order),
    /// A thread in `dispatch_sync`, which runs its own work once it is admitted.
    Waiter(Arc<Permits>, Order),
}

#[derive(Default)]
pub(super) struct Lane {
    items: VecDeque<Item>,
    admitted: usize,
    is_exclusive: bool,
    /// What was last admitted is a thread in `dispatch_sync`.
    is_lent: bool,
    suspension: Suspension,
    /// With none, the global queue of this queue's class.
    target: Option<Owned<Queue>>,
}

impl Lane {
    pub const EMPTY: Self = Self {
        items: VecDeque::new(),
        admitted: 0,
        is_exclusive: false,
        is_lent: false,
        suspension: Suspension::NONE,
        target: None,
    };

    pub fn new(options: Options, target: Option<&Queue>) -> Self {
        let suspension = if options.is_inactive { Suspension::INACTIVE } else { Suspension::NONE };
        Self { suspension, target: target.map(Queue::retain), ..Self::default() }
    }

    #[inline]
    fn try_admit(&mut self, is_exclusive: bool) -> bool {
        let has_room = self.admitted == 0 || !(is_exclusive || self.is_exclusive);
        let is_admitted = has_room && !self.suspension.holds();
        if is_admitted {
            self.admitted += 1;
            self.is_exclusive = is_exclusive;
        }
        is_admitted
    }

    /// Admits the calling thread, if nothing is ahead of it.
    #[inline]
    fn try_lend(&mut self, is_exclusive: bool) -> bool {
        let is_admitted = self.items.is_empty() && self.try_admit(is_exclusive);
        self.is_lent |= is_admitted;
        is_admitted
    }

    /// Puts what is left of a batch back in front, in time that depends only on the newer items.
    fn put_back(&mut self, batch: &mut VecDeque<Item>) {
        batch.append(&mut self.items);
        mem::swap(batch, &mut self.items);
    }
}

impl AfterFork for Lane {
    fn after_fork(&mut self) {
        mem::forget(mem::take(&mut self.items));
        self.admitted = 0;
    }
}

impl Queue {
    #[inline]
    fn lane(&self) -> MutexGuard<'_, Lane> {
        self.state().lane.lock()
    }

    #[inline]
    pub(crate) fn is_exclusive(&self, order: Order) -> bool {
        order == Order::Barrier || self.is_serial()
    }

    pub(super) fn target(&self) -> Option<Owned<Self>> {
        match self.kind() {
            Kind::Main | Kind::Global => None,
            _ => Some(self.target_or_default(self.lane().target.as_deref()).retain()),
        }
    }

    fn target_or_default<'a>(&self, target: Option<&'a Self>) -> &'a Self {
        target.unwrap_or_else(|| Self::global(self.qos().0))
    }

    /// `dispatch_async`.
    #[inline]
    pub fn submit(&self, work: Work) {
        self.submit_in(Order::Shared, work);
    }

    pub(crate) fn submit_in(&self, order: Order, work: Work) {
        if self.kind() == Kind::Global {
            return pool::submit(self.qos().0, work);
        }
        let mut lane = self.lane();
        lane.items.push_back(Item::Work(work, order));
        self.advance(lane);
    }

    /// Admits all that may run now.
    #[inline]
    fn advance(&self, mut lane: MutexGuard<'_, Lane>) {
        while let Some(&(Item::Work(_, order) | Item::Waiter(_, order))) = lane.items.front() {
            if !lane.try_admit(self.is_exclusive(order)) {
                return;
            }
            let is_drained = self.is_serial();
            let first =
                lane.items.pop_front_if(|item| !is_drained || matches!(item, Item::Waiter(..)));
            lane.is_lent = matches!(first, Some(Item::Waiter(..)));
            if lane.items.is_empty() {
                lane.items.shrink_to(CAPACITY_KEPT);
            }
            if lane.is_exclusive {
                // Nothing can overtake it, and the thread that it wakes will want the lock at once.
                let target = lane.target.clone();
                drop(lane);
                return self.start(first, target.as_deref());
            }
            self.start(first, lane.target.as_deref());
        }
    }

    /// Starts an item that has been admitted, or else the draining of a serial queue.
    fn start(&self, item: Option<Item>, target: Option<&Self>) {
        let work = match item {
            Some(Item::Waiter(turn, _)) => return turn.give(),
            Some(Item::Work(work, order)) => {
                let queue = self.retain();
                Work::new(move || {
                    current::enter(&queue, order, || work.run());
                    queue.finish();
                })
            }
            None if self.kind() == Kind::Main => return main::ask_for_drain(),
            None => {
                let queue = self.retain();
                Work::new(move || queue.drain(BATCHES_IN_A_TURN))
            }
        };
        self.target_or_default(target).submit(work);
    }

    /// Ends the turn of something that was admitted.
    #[inline(always)]
    pub(super) fn finish(&self) {
        let mut lane = self.lane();
        // A fork from inside the queue has set the count to zero.
        lane.admitted = lane.admitted.saturating_sub(1);
        if !lane.items.is_empty() {
            self.advance(lane);
        }
    }

    /// Runs an admitted serial queue's work. It is taken in batches, to stay out of the way of
    /// threads that are adding more.
    pub(super) fn drain(&self, batches: usize) {
        let is_interrupted = &self.state().is_interrupted;
        let mut batch = VecDeque::new();
        current::enter(self, Order::Barrier, || {
            for round in 0..batches {
                let mut lane = self.lane();
                if round == 0 {
                    is_interrupted.store(lane.suspension.holds(), Relaxed);
                }
                if lane.items.is_empty() {
                    return;
                }
                mem::swap(&mut batch, &mut lane.items);
                drop(lane);
                while let Some(Item::Work(work, _)) = batch.pop_front_if(|item| {
                    matches!(item, Item::Work(..)) && !is_interrupted.load(Relaxed)
                }) {
                    work.run();
                }
                if !batch.is_empty() {
                    return self.lane().put_back(&mut batch);
                }
                batch.shrink_to(CAPACITY_KEPT);
            }
        });
        self.finish();
    }

    /// Waits until the calling thread is admitted. Gives the target, unless that is the default.
    #[inline(always)]
    pub(super) fn wait_for_turn(&self, order: Order) -> Option<Owned<Self>> {
        let mut lane = self.lane();
        if !lane.try_lend(self.is_exclusive(order)) {
            self.wait_in_line(&mut lane, order);
        }
        lane.target.clone()
    }

    /// Two threads that each take their place at once would hand the queue back and forth for every
    /// call. So a caller first gives the others a moment to finish, as if it had come that much later.
    #[cold]
    fn wait_in_line(&self, lane: &mut MutexGuard<'_, Lane>, order: Order) {
        const PAUSES: usize = 8;
        const YIELDS: usize = 16;
        for attempt in 0..PAUSES + YIELDS {
            if !lane.is_lent || matches!(lane.items.back(), Some(Item::Work(..))) {
                break;
            }
            let wait = if attempt < PAUSES { sys::give_way } else { std::thread::yield_now };
            MutexGuard::unlocked(lane, wait);
            if lane.try_lend(self.is_exclusive(order)) {
                return;
            }
        }
        let turn = Arc::new(Permits::default());
        lane.items.push_back(Item::Waiter(turn.clone(), order));
        MutexGuard::unlocked(lane, || {
            self.refuse_deadlock(order);
            pool::wait_in_line(&turn);
        });
    }

    pub(crate) fn change_suspension(&self, change: Change) {
        if self.kind() != Kind::Global && self.kind() != Kind::Main {
            let mut lane = self.lane();
            lane.suspension.apply(change);
            self.state().is_interrupted.store(true, Relaxed);
            self.advance(lane);
        }
    }

    /// Work that was submitted before still goes to the old target, unless none of it has begun.
    pub(crate) fn set_target(&self, target: Option<Owned<Self>>) {
        if self.kind() == Kind::Global || self.kind() == Kind::Main {
            return;
        }
        let is_self = |queue: &Self| queue.is(self).then_some(());
        if target.as_ref().is_some_and(|target| target.find_down(&mut &is_self).is_some()) {
            crate::client_bug("A queue cannot be its own target");
        }
        let mut lane = self.lane();
        if lane.admitted == 0 {
            let _old = mem::replace(&mut lane.target, target);
            return drop(lane);
        }
        drop(lane);
        let queue = self.retain();
        let retarget = move || {
            let _old = mem::replace(&mut queue.lane().target, target);
            queue.state().is_interrupted.store(true, Relaxed);
        };
        self.submit_in(Order::Barrier, Work::new(retarget));
    }
}
