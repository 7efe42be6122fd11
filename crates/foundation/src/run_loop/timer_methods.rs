//! NSTimer's methods.

use super::timer::{Action, NSTimer};
use super::{Modes, NSDefaultRunLoopMode, NSRunLoop};
use crate::date::NSDate;
use crate::forwarding::NSInvocation;
use crate::prelude::*;

pub(super) type TimerBlock = Block<(&'static NSTimer,)>;

/// What an interval that is not positive becomes.
const SHORTEST_INTERVAL: f64 = 0.0001;

fn period(interval: f64, repeats: bool) -> f64 {
    match repeats {
        false => 0.0,
        true if interval > 0.0 => interval,
        true => SHORTEST_INTERVAL,
    }
}

impl Action {
    pub(super) fn block(block: &TimerBlock) -> Self {
        let block = block.retain();
        Self::Call(Box::new(move |timer| block.cast::<Block<(&NSTimer,)>>().call(timer)))
    }

    fn message(target: Option<&Object>, selector: Sel) -> Self {
        let target = target.map(Object::retain);
        Self::Call(Box::new(move |timer| {
            if let Some(target) = &target {
                root::perform(target, Some(selector), Some(timer), None);
            }
        }))
    }
}

impl NSTimer {
    fn repeating(interval: f64, repeats: bool, action: Action) -> Owned<Self> {
        Self::after(interval, period(interval, repeats), action)
    }

    fn from_date(
        date: Option<&NSDate>,
        interval: f64,
        repeats: bool,
        action: Action,
    ) -> Owned<Self> {
        Self::at(date.map_or(0.0, NSDate::reference_seconds), period(interval, repeats), action)
    }

    fn carrying(timer: Owned<Self>, user_info: Option<&Object>) -> Owned<Self> {
        timer.state().lock().user_info = user_info.map(Object::retain);
        timer
    }

    fn scheduled(timer: Owned<Self>) -> Owned<Self> {
        timer.join(NSRunLoop::of_this_thread(), &Modes::one(NSDefaultRunLoopMode));
        timer
    }
}

#[methods]
impl NSTimer {
    #[sel("+timerWithTimeInterval:invocation:repeats:")]
    fn with_invocation(interval: f64, invocation: &NSInvocation, repeats: bool) -> Owned<Self> {
        invocation.retain_arguments();
        Self::repeating(interval, repeats, Action::message(Some(invocation), sel!(c"invoke")))
    }

    #[sel("+timerWithTimeInterval:target:selector:userInfo:repeats:")]
    fn with_target(
        interval: f64,
        target: Option<&Object>,
        selector: Sel,
        user_info: Option<&Object>,
        repeats: bool,
    ) -> Owned<Self> {
        Self::carrying(
            Self::repeating(interval, repeats, Action::message(target, selector)),
            user_info,
        )
    }

    #[sel("+timerWithTimeInterval:repeats:block:")]
    fn with_block(interval: f64, repeats: bool, block: &TimerBlock) -> Owned<Self> {
        Self::repeating(interval, repeats, Action::block(block))
    }

    #[sel("+scheduledTimerWithTimeInterval:invocation:repeats:")]
    fn scheduled_with_invocation(
        interval: f64,
        invocation: &NSInvocation,
        repeats: bool,
    ) -> Owned<Self> {
        Self::scheduled(Self::with_invocation(interval, invocation, repeats))
    }

    #[sel("+scheduledTimerWithTimeInterval:target:selector:userInfo:repeats:")]
    fn scheduled_with_target(
        interval: f64,
        target: Option<&Object>,
        selector: Sel,
        user_info: Option<&Object>,
        repeats: bool,
    ) -> Owned<Self> {
        Self::scheduled(Self::with_target(interval, target, selector, user_info, repeats))
    }

    #[sel("+scheduledTimerWithTimeInterval:repeats:block:")]
    fn scheduled_with_block(interval: f64, repeats: bool, block: &TimerBlock) -> Owned<Self> {
        Self::scheduled(Self::with_block(interval, repeats, block))
    }

    #[sel("initWithFireDate:interval:repeats:block:")]
    fn init_with_block(
        this: Owned<Self>,
        date: Option<&NSDate>,
        interval: f64,
        repeats: bool,
        block: &TimerBlock,
    ) -> Owned<Self> {
        drop(this);
        Self::from_date(date, interval, repeats, Action::block(block))
    }

    #[sel("initWithFireDate:interval:target:selector:userInfo:repeats:")]
    fn init_with_target(
        this: Owned<Self>,
        date: Option<&NSDate>,
        interval: f64,
        target: Option<&Object>,
        selector: Sel,
        user_info: Option<&Object>,
        repeats: bool,
    ) -> Owned<Self> {
        drop(this);
        Self::carrying(
            Self::from_date(date, interval, repeats, Action::message(target, selector)),
            user_info,
        )
    }

    #[sel("fire")]
    fn fire(&self) {
        self.fire_now();
    }

    #[sel("invalidate")]
    fn invalidate(&self) {
        self.stop();
    }

    #[sel("isValid")]
    pub(super) fn is_valid(&self) -> bool {
        self.action().is_some()
    }

    #[sel("fireDate")]
    fn fire_date(&self) -> Owned<NSDate> {
        let seconds = self.state().lock().fire_date;
        NSDate::from_reference_seconds(seconds)
    }

    #[sel("setFireDate:")]
    fn set_fire_date(&self, date: Option<&NSDate>) {
        self.move_to(date.map_or(0.0, NSDate::reference_seconds));
    }

    #[sel("timeInterval")]
    pub(super) fn interval(&self) -> f64 {
        self.state().lock().interval
    }

    #[sel("tolerance")]
    pub(super) fn tolerance(&self) -> f64 {
        self.state().lock().tolerance
    }

    /// It is kept, but a timer fires as soon as it can.
    #[sel("setTolerance:")]
    pub(super) fn set_tolerance(&self, tolerance: f64) {
        let mut state = self.state().lock();
        let most = if state.interval > 0.0 { state.interval / 2.0 } else { f64::INFINITY };
        state.tolerance = tolerance.clamp(0.0, most);
    }

    #[sel("userInfo")]
    fn user_info(&self) -> Option<Owned<Object>> {
        self.state().lock().user_info.clone()
    }
}
