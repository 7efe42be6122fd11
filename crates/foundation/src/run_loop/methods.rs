//! NSRunLoop's methods.

use dispatch::Deadline;

use super::port::NSPort;
use super::running::{Outcome, Until};
use super::timer::NSTimer;
use super::{Modes, NSDefaultRunLoopMode, NSRunLoop, TaskKind, deadline_of};
use crate::collection::NSArray;
use crate::date::NSDate;
use crate::prelude::*;
use crate::thread::NSThread;

/// `[NSDate distantFuture]`.
const DISTANT_FUTURE: f64 = 63_113_904_000.0;

#[repr(transparent)]
#[derive(Clone, Copy)]
struct CFRunLoopRef(Id);

bridge::plain_values!(CFRunLoopRef => "^{__CFRunLoop=}");

impl NSRunLoop {
    /// Says whether the mode had anything to wait for. As on a Mac, it is always the calling
    /// thread's loop that runs.
    fn run_once(mode: &NSString, deadline: Deadline) -> bool {
        let run_loop = Self::of_this_thread();
        let is_empty = run_loop.is_empty(&run_loop.filter(mode));
        run_loop.run_in(mode, deadline, Until::HandledOrEmpty) != Outcome::Finished || !is_empty
    }

    pub(super) fn add_block(&self, modes: Modes, block: &Block<()>) {
        let block = block.retain();
        self.add_task(TaskKind::Block, modes, move || block.call());
    }

    pub(super) fn next_fire_date(&self, mode: &NSString) -> Option<f64> {
        let filter = self.filter(mode);
        let next = self.lock().next_timer(&filter)?;
        Some((NSDate::now_seconds() + next.seconds_since(Deadline::now())).min(DISTANT_FUTURE))
    }
}

#[methods]
impl NSRunLoop {
    #[sel("+currentRunLoop")]
    fn current() -> &'static Self {
        Self::of_this_thread()
    }

    #[sel("+mainRunLoop")]
    fn main() -> &'static Self {
        NSThread::of_main().run_loop()
    }

    #[sel("getCFRunLoop")]
    fn as_core_foundation(&self) -> CFRunLoopRef {
        CFRunLoopRef(self.id())
    }

    #[sel("currentMode")]
    pub(crate) fn current_mode(&self) -> Option<Owned<NSString>> {
        self.lock().runs.last().map(|run| run.mode.name().retain())
    }

    #[sel("addTimer:forMode:")]
    fn add_timer(&self, timer: &NSTimer, mode: &NSString) {
        timer.join(self, &Modes::one(mode));
    }

    #[sel("addPort:forMode:")]
    fn add_port(&self, port: &NSPort, mode: &NSString) {
        port.schedule(self, mode);
    }

    #[sel("removePort:forMode:")]
    fn remove_port(&self, port: &NSPort, mode: &NSString) {
        port.remove(self, mode);
    }

    #[sel("limitDateForMode:")]
    fn limit_date(&self, mode: &NSString) -> Option<Owned<NSDate>> {
        Self::run_once(mode, Deadline::PAST);
        let limit = self.next_fire_date(mode).unwrap_or(DISTANT_FUTURE);
        (!self.is_empty(&self.filter(mode))).then(|| NSDate::from_reference_seconds(limit))
    }

    #[sel("acceptInputForMode:beforeDate:")]
    fn accept_input(&self, mode: &NSString, date: Option<&NSDate>) {
        Self::run_once(mode, deadline_of(date));
    }

    #[sel("runMode:beforeDate:")]
    fn run_mode(&self, mode: &NSString, date: Option<&NSDate>) -> bool {
        Self::run_once(mode, deadline_of(date))
    }

    #[sel("run")]
    fn run(&self) {
        while Self::run_once(NSDefaultRunLoopMode, Deadline::NEVER) {}
    }

    #[sel("runUntilDate:")]
    fn run_until(&self, date: Option<&NSDate>) {
        let deadline = deadline_of(date);
        while Self::run_once(NSDefaultRunLoopMode, deadline) && !deadline.has_passed() {}
    }

    #[sel("performBlock:")]
    fn perform_block(&self, block: &Block<()>) {
        self.add_block(Modes::one(NSDefaultRunLoopMode), block);
        self.bell().ring();
    }

    #[sel("performInModes:block:")]
    fn perform_block_in(&self, modes: &NSArray, block: &Block<()>) {
        self.add_block(Modes::of(modes), block);
        self.bell().ring();
    }
}
