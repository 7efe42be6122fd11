//! Messages that are sent later, or on another thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use dispatch::{Deadline, Permits};

use super::timer::{Action, NSTimer};
use super::{Modes, NSDefaultRunLoopMode, NSRunLoop, NSRunLoopCommonModes, TaskKind};
use crate::collection::{NSArray, equal};
use crate::date::NSDate;
use crate::prelude::*;
use crate::thread::NSThread;

/// It keeps its target and its argument alive.
pub(crate) struct Message {
    pub target: Owned<Object>,
    selector: Sel,
    argument: Option<Owned<Object>>,
}

impl Message {
    pub fn new(target: &Object, selector: Sel, argument: Option<&Object>) -> Self {
        Self { target: target.retain(), selector, argument: argument.map(Object::retain) }
    }

    pub fn send(&self) {
        root::perform(&self.target, Some(self.selector), self.argument.as_deref(), None);
    }

    fn matches(&self, selector: Sel, argument: Option<&Object>) -> bool {
        self.selector == selector
            && match (self.argument.as_deref(), argument) {
                (Some(own), Some(other)) => equal(own, other),
                (own, other) => own.is_none() && other.is_none(),
            }
    }

    fn send_after(self, delay: f64, modes: &Modes) {
        NSTimer::after(delay, 0.0, Action::Request(self)).join(NSRunLoop::of_this_thread(), modes);
    }

    fn send_on(self, thread: &NSThread, waits: bool, modes: Modes) {
        if waits && thread.is(NSThread::this()) {
            return self.send();
        } else if modes.is_empty() {
            return;
        } else if !waits {
            return thread.run_loop().add_task(TaskKind::Input, modes, move || self.send());
        }
        let class = self.target.class();
        let outcome = Arc::new((AtomicBool::new(false), Permits::new()));
        // The wait also ends if the task is dropped, or throws.
        let report = scopeguard::guard(outcome.clone(), |outcome| outcome.1.give());
        thread.run_loop().add_task(TaskKind::Input, modes, move || {
            report.0.store(true, Relaxed);
            self.send();
        });
        outcome.1.take();
        if !outcome.0.load(Relaxed) {
            raise!(
                NSDestinationInvalidException,
                "*** -[{class} performSelector:onThread:withObject:waitUntilDone:modes:]: target thread exited while waiting for the perform"
            );
        }
    }
}

impl NSRunLoop {
    fn cancel_requests(&self, target: Option<&Object>, is_cancelled: impl Fn(&Message) -> bool) {
        let target = target.map_or(0, |target| target.id().address());
        let timers: Vec<_> = self
            .lock()
            .requests
            .range((target, 0)..=(target, usize::MAX))
            .map(|(_, timer)| timer.clone())
            .collect();
        for timer in timers {
            if matches!(timer.action().as_deref(), Some(Action::Request(message)) if is_cancelled(message))
            {
                timer.stop();
            }
        }
    }
}

fn modes_of(names: Option<&NSArray>) -> Modes {
    names.map_or_else(Modes::default, |names| Modes::of(names))
}

#[methods]
impl Performing for Object {
    #[sel("performSelector:withObject:afterDelay:")]
    fn perform_later(&self, selector: Sel, argument: Option<&Object>, delay: f64) {
        Message::new(self, selector, argument).send_after(delay, &Modes::one(NSDefaultRunLoopMode));
    }

    #[sel("performSelector:withObject:afterDelay:inModes:")]
    fn perform_later_in(
        &self,
        selector: Sel,
        argument: Option<&Object>,
        delay: f64,
        modes: Option<&NSArray>,
    ) {
        Message::new(self, selector, argument).send_after(delay, &modes_of(modes));
    }

    #[sel("+cancelPreviousPerformRequestsWithTarget:")]
    fn cancel_all_requests(target: Option<&Object>) {
        NSRunLoop::of_this_thread().cancel_requests(target, |_| true);
    }

    #[sel("+cancelPreviousPerformRequestsWithTarget:selector:object:")]
    fn cancel_matching_requests(target: Option<&Object>, selector: Sel, argument: Option<&Object>) {
        NSRunLoop::of_this_thread()
            .cancel_requests(target, |message| message.matches(selector, argument));
    }

    #[sel("performSelector:onThread:withObject:waitUntilDone:")]
    fn perform_on(&self, selector: Sel, thread: &NSThread, argument: Option<&Object>, waits: bool) {
        Message::new(self, selector, argument).send_on(
            thread,
            waits,
            Modes::one(NSRunLoopCommonModes),
        );
    }

    #[sel("performSelector:onThread:withObject:waitUntilDone:modes:")]
    fn perform_on_in(
        &self,
        selector: Sel,
        thread: &NSThread,
        argument: Option<&Object>,
        waits: bool,
        modes: Option<&NSArray>,
    ) {
        Message::new(self, selector, argument).send_on(thread, waits, modes_of(modes));
    }

    #[sel("performSelectorOnMainThread:withObject:waitUntilDone:")]
    fn perform_on_main(&self, selector: Sel, argument: Option<&Object>, waits: bool) {
        self.perform_on(selector, NSThread::of_main(), argument, waits);
    }

    #[sel("performSelectorOnMainThread:withObject:waitUntilDone:modes:")]
    fn perform_on_main_in(
        &self,
        selector: Sel,
        argument: Option<&Object>,
        waits: bool,
        modes: Option<&NSArray>,
    ) {
        self.perform_on_in(selector, NSThread::of_main(), argument, waits, modes);
    }

    #[sel("performSelectorInBackground:withObject:")]
    fn perform_in_background(&self, selector: Sel, argument: Option<&Object>) {
        NSThread::detach_message(NSThread::CLASS, selector, self, argument);
    }
}

#[methods]
impl NSRunLoop {
    /// These are timers that are due since the clock began, a nanosecond apart for each step of order.
    #[sel("performSelector:target:argument:order:modes:")]
    fn perform_in_order(
        &self,
        selector: Sel,
        target: &Object,
        argument: Option<&Object>,
        order: usize,
        modes: Option<&NSArray>,
    ) {
        let deadline = Deadline::PAST.plus_seconds((order as f64 / 1e9).min(1.0));
        let action = Action::Request(Message::new(target, selector, argument));
        NSTimer::new(NSDate::now_seconds(), deadline, 0.0, action).join(self, &modes_of(modes));
    }

    #[sel("cancelPerformSelector:target:argument:")]
    fn cancel_perform(&self, selector: Sel, target: Option<&Object>, argument: Option<&Object>) {
        self.cancel_requests(target, |message| message.matches(selector, argument));
    }

    #[sel("cancelPerformSelectorsWithTarget:")]
    fn cancel_performs(&self, target: Option<&Object>) {
        self.cancel_requests(target, |_| true);
    }
}
