//! Run loops. A `CFRunLoopRef` is the NSRunLoop itself, and a `CFRunLoopTimerRef` an NSTimer.
//!
//! A loop lists each timer, source and observer once, with the modes that it is in. Their own locks
//! come before the loop's, and no user code runs under either. They and the loop keep each other
//! alive until they are removed or invalidated, or the loop's thread ends.

mod core_foundation;
mod member;
mod methods;
mod modes;
mod perform;
mod port;
mod running;
mod timer;
mod timer_methods;

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use dispatch::{Deadline, Permits};
use member::Member;
pub(crate) use modes::Modes;
pub use modes::{NSDefaultRunLoopMode, NSRunLoopCommonModes};
pub(crate) use perform::Message;
use running::{Run, Until};
use sys::{Mutex, MutexGuard};
use timer::NSTimer;

use crate::date::NSDate;
use crate::prelude::*;
use crate::thread::NSThread;

/// Something to do once, when the loop next runs in one of the modes.
struct Task {
    serial: u64,
    modes: Modes,
    work: Box<dyn FnOnce() + Send>,
}

#[derive(Clone, Copy)]
pub(crate) enum TaskKind {
    /// As from `CFRunLoopPerformBlock`, which does not wake the loop.
    Block,
    /// One that wakes the loop, and counts as a source.
    Input,
    /// One that runs when the loop would otherwise sleep.
    Idle,
}

#[derive(Default)]
struct Contents {
    /// The modes besides the default one that NSRunLoopCommonModes stands for.
    common: Modes,
    /// Timers for one moment fire in the order in which they were scheduled.
    timers: BTreeMap<(Deadline, u64), (Owned<NSTimer>, Modes)>,
    /// The timers of delayed messages, by the addresses of the target and of the timer.
    requests: BTreeMap<(usize, usize), Owned<NSTimer>>,
    /// Sources and observers, lowest order first.
    members: Vec<(Owned<Member>, Modes)>,
    tasks: [VecDeque<Task>; 3],
    /// The calls that are running the loop, innermost last.
    runs: Vec<Run>,
    serial: u64,
    is_waiting: bool,
    is_closed: bool,
}

impl Contents {
    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

#[derive(Default)]
pub struct State {
    is_main: bool,
    contents: Mutex<Contents>,
    bell: Permits,
    /// Set by [`wake`].
    is_woken: AtomicBool,
}

#[class(extends = Object, state = State)]
pub struct NSRunLoop;

impl NSRunLoop {
    pub(crate) fn new(is_main: bool) -> Owned<Self> {
        Self::create(State { is_main, ..State::default() })
    }

    pub(crate) fn of_this_thread<'a>() -> &'a Self {
        NSThread::this().run_loop()
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.state().contents.lock()
    }

    fn bell(&self) -> &Permits {
        if self.state().is_main { &dispatch::queue::main::BELL } else { &self.state().bell }
    }

    /// A loop whose thread has ended drops the work.
    pub(crate) fn add_task(
        &self,
        kind: TaskKind,
        modes: Modes,
        work: impl FnOnce() + Send + 'static,
    ) {
        let mut contents = self.lock();
        if contents.is_closed {
            return drop(contents);
        }
        let serial = contents.next_serial();
        contents.tasks[kind as usize].push_back(Task { serial, modes, work: Box::new(work) });
        drop(contents);
        if matches!(kind, TaskKind::Input) {
            self.bell().ring();
        }
    }

    /// Lets go of everything, when the thread ends.
    pub(crate) fn close(&self) {
        let closed = Contents { is_closed: true, ..Contents::default() };
        let Contents { timers, members, .. } = mem::replace(&mut *self.lock(), closed);
        timers.values().for_each(|(timer, _)| timer.stop());
        members.iter().for_each(|(member, _)| member.leave_all(Some(self)));
    }
}

/// The moment that a date stands for, as the clocks are now. Nil has passed.
pub(crate) fn deadline_of(date: Option<&NSDate>) -> Deadline {
    date.map_or(Deadline::PAST, |date| deadline_at(date.reference_seconds()))
}

fn deadline_at(reference_seconds: f64) -> Deadline {
    let delay = reference_seconds - NSDate::now_seconds();
    Deadline::now().plus_seconds(delay)
}

/// Lets any thread end a [`run_current_for`].
#[derive(Clone)]
pub struct Handle(Owned<NSRunLoop>);

pub fn current_handle() -> Handle {
    Handle(NSRunLoop::of_this_thread().retain())
}

/// Ends the thread's current call of [`run_current_for`], or else its next one.
pub fn wake(handle: &Handle) {
    handle.0.state().is_woken.store(true, SeqCst);
    handle.0.bell().ring();
}

/// Runs this thread's loop in the default mode, even if it is empty, until the time is up, a source
/// or the main queue has been handled, or [`wake`] is called.
pub fn run_current_for(time: Duration) {
    let run_loop = NSRunLoop::of_this_thread();
    run_loop.run_in(NSDefaultRunLoopMode, Deadline::after(time), Until::HandledOrWoken);
    run_loop.state().is_woken.swap(false, SeqCst);
}
