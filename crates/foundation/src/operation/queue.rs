//! How an operation queue takes operations and starts them on a dispatch queue.

use std::cell::Cell;
use std::sync::OnceLock;

use dispatch::{AfterFork, ForkSafe, Qos, Queue, Work};
use sys::MutexGuard;

use super::schedule::Schedule;
use super::subclasses::NSBlockOperation;
use super::{NSOperation, announcing};
use crate::prelude::*;
use crate::thread::QualityOfService;

#[derive(Default)]
pub struct State {
    pub(super) schedule: Schedule,
    /// How many operations may run at once, if there is a limit.
    pub(super) width: Option<usize>,
    pub(super) is_suspended: bool,
    pub(super) is_main: bool,
    pub(super) name: Option<Owned<NSString>>,
    pub(super) quality: QualityOfService,
    pub(super) underlying: Option<Owned<Queue>>,
}

impl AfterFork for State {
    fn after_fork(&mut self) {
        self.schedule.abandon();
    }
}

#[class(extends = Object, state = ForkSafe<State>)]
pub struct NSOperationQueue;

thread_local! {
    /// The queue whose operation the thread is starting, which keeps it alive.
    static CURRENT: Cell<Option<Id>> = const { Cell::new(None) };
}

impl NSOperationQueue {
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        self.state().lock()
    }

    pub(super) fn of_main_thread() -> &'static Self {
        static MAIN: OnceLock<Owned<NSOperationQueue>> = OnceLock::new();
        MAIN.get_or_init(|| {
            Self::create(ForkSafe::new(State {
                width: Some(1),
                is_main: true,
                name: Some(ns!("NSOperationQueue Main Queue").retain()),
                quality: QualityOfService::USER_INTERACTIVE,
                underlying: Some(Queue::main().retain()),
                ..State::default()
            }))
        })
    }

    pub(super) fn of_this_thread() -> Option<Id> {
        CURRENT.get().or_else(|| dispatch::thread::is_main().then(|| Self::of_main_thread().id()))
    }

    /// Makes a change, and starts whatever may start after it.
    pub(super) fn change<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.lock();
        let result = change(&mut state);
        let width = if state.is_suspended { 0 } else { state.width.unwrap_or(usize::MAX) };
        while let Some((serial, operation)) = state.schedule.start_next(width) {
            let qos = state.quality.class().unwrap_or(Qos::DEFAULT);
            let queue = self.retain();
            let work = Work::new(move || queue.run(serial, &operation));
            state.underlying.as_deref().unwrap_or(Queue::global(qos)).submit(work);
        }
        result
    }

    fn run(&self, serial: u64, operation: &NSOperation) {
        // It may have been given another dependency since it was offered.
        if !operation.is_ready() {
            self.change(|state| state.schedule.mark_waiting(serial));
            return operation.offer_if_ready();
        }
        let outer = CURRENT.replace(Some(self.id()));
        operation.start();
        CURRENT.set(outer);
        if operation.is_finished() {
            operation.settle();
        }
    }

    pub(super) fn offer(&self, serial: u64, priority: isize) {
        self.change(|state| state.schedule.mark_ready(serial, priority));
    }

    fn announcing_count<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        announcing(self, &[ns!("operations"), ns!("operationCount")], || self.change(change))
    }

    pub(super) fn remove(&self, serial: u64) {
        self.announcing_count(|state| state.schedule.remove(serial));
    }

    pub(super) fn enqueue(&self, operation: &NSOperation, is_barrier: bool) {
        let refuse = |reason| -> ! {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSOperationQueue addOperation:]: operation is {reason}"
            )
        };
        if operation.is_finished() {
            refuse("finished and cannot be enqueued");
        } else if operation.is_executing() {
            refuse("already executing and cannot be enqueued");
        } else if std::mem::replace(&mut operation.lock().has_been_enqueued, true) {
            refuse("already enqueued on a queue");
        }
        operation.watch();
        let (kept, queue) = (operation.retain(), self.retain());
        let serial = self.announcing_count(|state| state.schedule.add(kept, is_barrier));
        let mut state = operation.lock();
        if state.is_settled {
            drop(state);
            return self.remove(serial);
        }
        state.queue = Some((queue, serial));
        drop(state);
        operation.offer_if_ready();
    }

    /// Runs `body` as one of this queue's operations, or at once if the caller is one.
    pub(crate) fn run_and_wait(&self, body: impl Fn() + 'static) {
        let is_here = dispatch::thread::is_main() && self.lock().is_main;
        if is_here || CURRENT.get() == Some(self.id()) {
            return body();
        }
        let operation =
            NSBlockOperation::with_block(NSBlockOperation::CLASS, &Block::<()>::new(body));
        self.add(Some(&operation));
        operation.wait_until_finished();
    }
}
