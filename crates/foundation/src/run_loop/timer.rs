//! When a timer fires, and its place in a loop.

use std::sync::Arc;

use dispatch::Deadline;
use sys::Mutex;

use super::modes::Mode;
use super::{Message, Modes, NSRunLoop, deadline_at};
use crate::date::NSDate;
use crate::prelude::*;

pub(super) enum Action {
    Call(Box<dyn Fn(&NSTimer) + Send + Sync>),
    /// A delayed message, which can be found again and cancelled.
    Request(Message),
}

struct Place {
    run_loop: Owned<NSRunLoop>,
    key: (Deadline, u64),
}

#[derive(Default)]
pub struct State {
    /// It is dropped when the timer is invalidated.
    action: Option<Arc<Action>>,
    pub(super) user_info: Option<Owned<Object>>,
    /// One moment, by the wall clock and by the one that decides.
    pub(super) fire_date: f64,
    deadline: Deadline,
    /// Zero if it does not repeat.
    pub(super) interval: f64,
    pub(super) tolerance: f64,
    /// A loop that the timer itself runs does not fire it again.
    is_firing: bool,
    place: Option<Place>,
}

#[class(extends = Object, state = Mutex<State>)]
pub struct NSTimer;

#[class(extends = NSTimer, name = "__NSCFTimer")]
pub struct ConcreteTimer;

impl State {
    /// Moves the timer's entry in its loop to its present deadline.
    fn reschedule(&mut self) {
        let Some(Place { run_loop, key }) = &mut self.place else { return };
        let mut contents = run_loop.lock();
        if let Some(entry) = contents.timers.remove(key) {
            *key = (
                if self.is_firing { Deadline::NEVER } else { self.deadline },
                contents.next_serial(),
            );
            contents.timers.insert(*key, entry);
            run_loop.wake_if_waiting(&contents);
        }
    }

    /// Skips the times that have been missed.
    fn move_to_next_time(&mut self) {
        let late = Deadline::now().seconds_since(self.deadline).max(0.0);
        let step = self.interval - late % self.interval;
        (self.deadline, self.fire_date) =
            (self.deadline.plus_seconds(late + step), NSDate::now_seconds() + step);
    }

    fn request_key(&self, timer: &NSTimer) -> Option<(usize, usize)> {
        match self.action.as_deref()? {
            Action::Request(message) => Some((message.target.id().address(), timer.id().address())),
            Action::Call(_) => None,
        }
    }

    /// The caller has a reference to the timer, so the loop's is not the last.
    fn leave_loop(&mut self, timer: &NSTimer) {
        let Some(Place { run_loop, key }) = self.place.take() else { return };
        let mut contents = run_loop.lock();
        contents.timers.remove(&key);
        if let Some(key) = self.request_key(timer) {
            contents.requests.remove(&key);
        }
        run_loop.wake_if_waiting(&contents);
    }
}

impl NSTimer {
    pub(super) fn at(fire_date: f64, interval: f64, action: Action) -> Owned<Self> {
        Self::new(fire_date, deadline_at(fire_date), interval, action)
    }

    pub(super) fn after(delay: f64, interval: f64, action: Action) -> Owned<Self> {
        let delay = delay.max(0.0);
        Self::new(
            NSDate::now_seconds() + delay,
            Deadline::now().plus_seconds(delay),
            interval,
            action,
        )
    }

    pub(super) fn new(
        fire_date: f64,
        deadline: Deadline,
        interval: f64,
        action: Action,
    ) -> Owned<Self> {
        let timer: Owned<Self> = alloc::<ConcreteTimer>(ConcreteTimer::CLASS).into_type();
        let action = Some(Arc::new(action));
        *timer.state().lock() = State { action, fire_date, deadline, interval, ..State::default() };
        timer
    }

    pub(super) fn action(&self) -> Option<Arc<Action>> {
        self.state().lock().action.clone()
    }

    pub(super) fn move_to(&self, fire_date: f64) {
        let mut state = self.state().lock();
        (state.fire_date, state.deadline) = (fire_date, deadline_at(fire_date));
        state.reschedule();
    }

    /// A timer belongs to the first loop that it joins.
    pub(super) fn join(&self, run_loop: &NSRunLoop, modes: &Modes) {
        let mut state = self.state().lock();
        let mut contents = run_loop.lock();
        let is_elsewhere = state.place.as_ref().is_some_and(|place| !place.run_loop.is(run_loop));
        if state.action.is_none() || is_elsewhere || contents.is_closed || modes.is_empty() {
            return;
        }
        contents.requests.extend(state.request_key(self).map(|key| (key, self.retain())));
        let key = (state.deadline, contents.next_serial());
        let place = state.place.get_or_insert_with(|| Place { run_loop: run_loop.retain(), key });
        let entry =
            contents.timers.entry(place.key).or_insert_with(|| (self.retain(), Modes::default()));
        for mode in modes.iter() {
            entry.1.insert(mode);
        }
        run_loop.wake_if_waiting(&contents);
    }

    pub(super) fn leave(&self, run_loop: &NSRunLoop, mode: &NSString) {
        let (_alive, mode) = (self.retain(), Mode::new(mode));
        let mut state = self.state().lock();
        let Some(place) = state.place.as_ref().filter(|place| place.run_loop.is(run_loop)) else {
            return;
        };
        let is_in_none = run_loop
            .lock()
            .timers
            .get_mut(&place.key)
            .is_some_and(|(_, modes)| modes.remove(&mode) && modes.is_empty());
        if is_in_none {
            state.leave_loop(self);
        }
    }

    pub(super) fn is_in(&self, run_loop: &NSRunLoop, mode: &NSString) -> bool {
        let filter = run_loop.filter(mode);
        let state = self.state().lock();
        let place = state.place.as_ref().filter(|place| place.run_loop.is(run_loop));
        place.is_some_and(|place| {
            run_loop.lock().timers.get(&place.key).is_some_and(|(_, modes)| filter.admits(modes))
        })
    }

    /// `-invalidate`.
    pub(super) fn stop(&self) {
        let _alive = self.retain();
        let mut state = self.state().lock();
        state.leave_loop(self);
        let _finished_with = (state.action.take(), state.user_info.take());
        drop(state);
    }

    /// `-fire`.
    pub(super) fn fire_now(&self) {
        let Some(action) = self.action() else { return };
        let _end = scopeguard::guard(self.retain(), |timer| {
            if timer.state().lock().interval == 0.0 {
                timer.stop();
            }
        });
        autorelease_pool(|| match &*action {
            Action::Call(call) => call(self),
            Action::Request(message) => message.send(),
        });
    }

    /// Fires, unless the timer has been moved from `key` since the loop looked.
    pub(super) fn fire_as_scheduled(&self, key: (Deadline, u64)) {
        let mut state = self.state().lock();
        if state.place.as_ref().is_none_or(|place| place.key != key) {
            return;
        }
        state.is_firing = true;
        state.reschedule();
        drop(state);
        let _end = scopeguard::guard((), |()| {
            let mut state = self.state().lock();
            state.is_firing = false;
            // A later date that was set meanwhile stands.
            if state.interval > 0.0 && state.deadline <= key.0 {
                state.move_to_next_time();
            }
            state.reschedule();
        });
        self.fire_now();
    }
}
