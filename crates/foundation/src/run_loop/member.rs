//! Sources and observers, and their membership of loops.

use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

use sys::Mutex;

use super::modes::Mode;
use super::{Modes, NSRunLoop};
use crate::prelude::*;

/// The bits of a `CFRunLoopActivity`.
pub(crate) mod activity {
    pub const ENTRY: usize = 1;
    pub const BEFORE_TIMERS: usize = 1 << 1;
    pub const BEFORE_SOURCES: usize = 1 << 2;
    pub const BEFORE_WAITING: usize = 1 << 5;
    pub const AFTER_WAITING: usize = 1 << 6;
    pub const EXIT: usize = 1 << 7;
}

pub(super) enum Event<'a> {
    Scheduled(&'a NSRunLoop, &'a NSString),
    Cancelled(&'a NSRunLoop, &'a NSString),
    Signalled,
    Activity(&'a Observer, usize),
}

type Callback = Arc<dyn Fn(Event) + Send + Sync>;

#[derive(Default)]
struct Membership {
    /// It is dropped when the member is invalidated.
    callback: Option<Callback>,
    places: Vec<(Owned<NSRunLoop>, Mode)>,
}

#[derive(Default)]
pub struct State {
    order: AtomicIsize,
    membership: Mutex<Membership>,
}

#[class(extends = Object, name = "__NSCFRunLoopMember", state = State)]
pub struct Member;

impl Member {
    fn set_up(&self, order: isize, callback: Callback) {
        self.state().order.store(order, Relaxed);
        self.state().membership.lock().callback = Some(callback);
    }

    pub(super) fn order(&self) -> isize {
        self.state().order.load(Relaxed)
    }

    fn callback(&self) -> Option<Callback> {
        self.state().membership.lock().callback.clone()
    }

    pub(super) fn is_valid(&self) -> bool {
        self.state().membership.lock().callback.is_some()
    }

    fn report(&self, event: Event) {
        if let Some(callback) = self.callback() {
            autorelease_pool(|| callback(event));
        }
    }

    fn index_in(&self, members: &[(Owned<Self>, Modes)]) -> Option<usize> {
        members.iter().position(|(member, _)| member.is(self))
    }

    pub(super) fn is_in(&self, run_loop: &NSRunLoop, mode: &NSString) -> bool {
        let filter = run_loop.filter(mode);
        let members = &run_loop.lock().members;
        self.index_in(members).is_some_and(|index| filter.admits(&members[index].1))
    }

    pub(crate) fn join(&self, run_loop: &NSRunLoop, mode: &NSString) {
        let mode = Mode::new(mode);
        let mut membership = self.state().membership.lock();
        let mut contents = run_loop.lock();
        if membership.callback.is_none() || contents.is_closed {
            return;
        }
        let members = &mut contents.members;
        let index = self.index_in(members).unwrap_or_else(|| {
            let index = members.partition_point(|(other, _)| other.order() <= self.order());
            members.insert(index, (self.retain(), Modes::default()));
            index
        });
        if members[index].1.insert(&mode) {
            membership.places.push((run_loop.retain(), mode.clone()));
            drop((contents, membership));
            self.report(Event::Scheduled(run_loop, mode.name()));
        }
    }

    pub(super) fn leave(&self, run_loop: &NSRunLoop, mode: &NSString) {
        let mode = Mode::new(mode);
        self.leave_where(|place| place.0.is(run_loop) && place.1.is(mode.name()));
    }

    /// Leaves every mode of one loop, or of all.
    pub(super) fn leave_all(&self, run_loop: Option<&NSRunLoop>) {
        self.leave_where(|place| run_loop.is_none_or(|run_loop| place.0.is(run_loop)));
    }

    fn leave_where(&self, is_left: impl Fn(&(Owned<NSRunLoop>, Mode)) -> bool) {
        let _alive = self.retain();
        let mut membership = self.state().membership.lock();
        let left: Vec<_> = membership.places.extract_if(.., |place| is_left(place)).collect();
        for (run_loop, mode) in &left {
            let mut contents = run_loop.lock();
            let members = &mut contents.members;
            if let Some(index) = self.index_in(members)
                && members[index].1.remove(mode)
                && members[index].1.is_empty()
            {
                members.remove(index);
            }
            run_loop.wake_if_waiting(&contents);
        }
        drop(membership);
        left.iter()
            .for_each(|(run_loop, mode)| self.report(Event::Cancelled(run_loop, mode.name())));
    }

    pub(crate) fn invalidate(&self) {
        let _alive = self.retain();
        self.leave_all(None);
        let _callback = self.state().membership.lock().callback.take();
    }
}

/// A version 0 source. The state says whether it has been signalled.
#[class(extends = Member, name = "__NSCFRunLoopSource", state = AtomicBool)]
pub struct Source;

impl Source {
    pub(super) fn new(
        order: isize,
        callback: impl Fn(Event) + Send + Sync + 'static,
    ) -> Owned<Self> {
        let source = alloc::<Self>(Self::CLASS);
        source.set_up(order, Arc::new(callback));
        source
    }

    pub(super) fn signal(&self) {
        self.state().store(true, Release);
    }

    pub(super) fn perform_if_signalled(&self) -> bool {
        let is_due =
            self.state().load(Acquire) && self.state().swap(false, AcqRel) && self.is_valid();
        if is_due {
            self.report(Event::Signalled);
        }
        is_due
    }
}

#[derive(Default)]
pub struct Interest {
    activities: AtomicUsize,
    repeats: AtomicBool,
    /// A loop that the observer itself runs does not call it again.
    is_being_told: AtomicBool,
}

#[class(extends = Member, name = "__NSCFRunLoopObserver", state = Interest)]
pub struct Observer;

impl Observer {
    pub(crate) fn new(
        activities: usize,
        repeats: bool,
        order: isize,
        callback: impl Fn(&Self, usize) + Send + Sync + 'static,
    ) -> Owned<Self> {
        let observer = alloc::<Self>(Self::CLASS);
        observer.state().activities.store(activities, Relaxed);
        observer.state().repeats.store(repeats, Relaxed);
        let callback = move |event: Event| {
            if let Event::Activity(observer, activity) = event {
                callback(observer, activity);
            }
        };
        observer.set_up(order, Arc::new(callback));
        observer
    }

    pub(super) fn activities(&self) -> usize {
        self.state().activities.load(Relaxed)
    }

    pub(super) fn repeats(&self) -> bool {
        self.state().repeats.load(Relaxed)
    }

    pub(super) fn tell(&self, activity: usize) {
        if self.activities() & activity == 0 || self.state().is_being_told.swap(true, AcqRel) {
            return;
        }
        let _told = scopeguard::guard((), |()| self.state().is_being_told.store(false, Release));
        self.report(Event::Activity(self, activity));
        if !self.repeats() {
            self.invalidate();
        }
    }
}
