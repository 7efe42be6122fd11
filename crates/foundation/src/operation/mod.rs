//! Operations and their queues.
//!
//! A subclass may keep its own idea of being ready or finished, so both are always asked by message,
//! with no lock held. One that does is observed, since it says by key-value observing when to ask.
//! An operation's lock and a queue's are never held together.

mod methods;
mod queue;
mod queue_methods;
mod schedule;
mod subclasses;

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::{self, ManuallyDrop};
use std::sync::Arc;

use bridge::Weak;
use dispatch::{Permits, Qos, Queue, Work};
pub use queue::NSOperationQueue;
use rustc_hash::FxHashMap;
use sys::{Mutex, MutexGuard};

use crate::key_value::KeyValueObserving as _;
use crate::prelude::*;
use crate::thread::QualityOfService;

/// What NSOperation's own `-start` has come to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Waiting,
    Executing,
    Finished,
}

#[derive(Default)]
pub struct State {
    phase: Phase,
    is_cancelled: bool,
    /// Everything that waited for it to finish has been told.
    is_settled: bool,
    is_watched: bool,
    /// By address, each with its place in the order of adding.
    dependencies: FxHashMap<usize, (usize, Owned<NSOperation>)>,
    added_count: usize,
    /// The dependencies that have not settled.
    awaited_count: usize,
    dependents: Vec<Weak<NSOperation>>,
    waiters: Vec<Arc<Permits>>,
    has_been_enqueued: bool,
    /// Its queue, until it settles, and its number there.
    queue: Option<(Owned<NSOperationQueue>, u64)>,
    completion: Option<Owned<Block<()>>>,
    priority: isize,
    quality: QualityOfService,
    name: Option<Owned<NSString>>,
}

/// The outermost operation to be freed lets go of the dependencies of all, since recursion would
/// overflow the stack on a long chain.
impl Drop for State {
    fn drop(&mut self) {
        thread_local! {
            /// It is empty between uses, and so needs no destructor.
            static ORPHANS: ManuallyDrop<RefCell<Option<Vec<Owned<NSOperation>>>>> =
                const { ManuallyDrop::new(RefCell::new(None)) };
        }
        if self.dependencies.is_empty() {
            return;
        }
        ORPHANS.with(|orphans| {
            let is_outermost = orphans.borrow().is_none();
            let own = self.dependencies.drain().map(|(_, (_, operation))| operation);
            orphans.borrow_mut().get_or_insert_default().extend(own);
            if is_outermost {
                std::iter::from_fn(|| orphans.borrow_mut().as_mut()?.pop()).for_each(drop);
                orphans.take();
            }
        });
    }
}

#[class(extends = Object, state = Mutex<State>)]
pub struct NSOperation;

/// Runs `change` between the messages that tell observers of these keys.
fn announcing<R>(object: &Object, keys: &[&NSString], change: impl FnOnce() -> R) -> R {
    let keys = if object.observation_info().is_null() { &[] } else { keys };
    keys.iter().for_each(|key| object.will_change_value(key));
    let result = change();
    keys.iter().rev().for_each(|key| object.did_change_value(key));
    result
}

impl NSOperation {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state().lock()
    }

    fn queue(&self) -> Option<(Owned<NSOperationQueue>, u64)> {
        self.lock().queue.clone()
    }

    /// Called before anything comes to rely on hearing of this operation's changes.
    fn watch(&self) {
        let is_overridden = |selector| {
            let method = |class| {
                runtime::send::lookup::for_send(class, selector).imp().map(|imp| imp as usize)
            };
            method(self.isa()) != method(Self::CLASS)
        };
        if ![sel!(c"isFinished"), sel!(c"isReady")].into_iter().any(is_overridden)
            || mem::replace(&mut self.lock().is_watched, true)
        {
            return;
        }
        for key in [ns!("isFinished"), ns!("finished"), ns!("isReady"), ns!("ready")] {
            self.add_observer(Object::from_class(Watcher::CLASS), key, 0, std::ptr::null_mut());
        }
        self.look_again();
    }

    fn look_again(&self) {
        if self.is_finished() {
            self.settle();
        } else {
            self.offer_if_ready();
        }
    }

    fn offer_if_ready(&self) {
        if let Some((queue, serial)) = self.queue().filter(|_| self.is_ready()) {
            queue.offer(serial, self.priority());
        }
    }

    /// Makes a change that may affect readiness.
    fn change_readiness<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let result = announcing(self, &[ns!("isReady"), ns!("ready")], || change(&mut self.lock()));
        self.offer_if_ready();
        result
    }

    /// Tells everything that waits for the operation to finish, once.
    fn settle(&self) {
        let _alive = self.retain();
        let mut state = self.lock();
        if mem::replace(&mut state.is_settled, true) {
            return;
        }
        let (dependents, waiters) =
            (mem::take(&mut state.dependents), mem::take(&mut state.waiters));
        let (queue, completion) = (state.queue.take(), state.completion.clone());
        drop(state);
        for dependent in dependents.iter().filter_map(Weak::get) {
            dependent.change_readiness(|state| state.awaited_count -= 1);
        }
        if let Some((queue, serial)) = queue {
            queue.remove(serial);
        }
        waiters.iter().for_each(|waiter| waiter.give());
        if let Some(completion) = completion {
            let operation = self.retain();
            Queue::global(Qos::DEFAULT).submit(Work::new(move || {
                completion.call();
                let _completion = operation.lock().completion.take();
            }));
        }
    }
}

/// The class observes the operations that keep their own state.
#[class(extends = Object, name = "__NSOperationWatcher")]
pub struct Watcher;

#[methods("__NSOperationWatcher")]
impl Watcher {
    #[sel("+observeValueForKeyPath:ofObject:change:context:")]
    fn observe(_: Option<&NSString>, operation: &NSOperation, _: Option<&Object>, _: *mut c_void) {
        // Its queue may let go of it here, while its own method is still running.
        operation.retain().autorelease().look_again();
    }
}
