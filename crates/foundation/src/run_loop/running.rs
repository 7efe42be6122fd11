//! The loop itself, whose steps come in the order that Apple documents.

use std::sync::atomic::Ordering::SeqCst;

use dispatch::Deadline;
use dispatch::queue::main as main_queue;

use super::member::{Observer, Source, activity};
use super::modes::{Filter, Mode};
use super::{Contents, NSRunLoop, NSRunLoopCommonModes, TaskKind};
use crate::prelude::*;

/// What ends a run, besides its deadline and `CFRunLoopStop`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Empty,
    HandledOrEmpty,
    HandledOrWoken,
}

/// A `CFRunLoopRunResult`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Finished = 1,
    Stopped,
    TimedOut,
    HandledSource,
}

pub(super) struct Run {
    pub mode: Mode,
    pub is_stopped: bool,
}

impl Contents {
    pub(super) fn next_timer(&self, filter: &Filter) -> Option<Deadline> {
        self.timers.iter().find(|(_, (_, modes))| filter.admits(modes)).map(|(key, _)| key.0)
    }

    fn is_stopped(&self) -> bool {
        self.runs.last().is_some_and(|run| run.is_stopped)
    }
}

impl NSRunLoop {
    pub(super) fn filter(&self, mode: &NSString) -> Filter {
        let mode = Mode::new(mode);
        Filter::new(mode, &self.lock().common)
    }

    pub(super) fn stop(&self) {
        if let Some(run) = self.lock().runs.last_mut() {
            run.is_stopped = true;
            self.bell().ring();
        }
    }

    /// Makes a sleeping loop look again at what it has.
    pub(super) fn wake_if_waiting(&self, contents: &Contents) {
        if contents.is_waiting {
            self.bell().ring();
        }
    }

    fn serves_main_queue(&self, filter: &Filter) -> bool {
        self.state().is_main && filter.is_common && main_queue::can_drain()
    }

    /// Observers do not count.
    pub(super) fn is_empty(&self, filter: &Filter) -> bool {
        let contents = self.lock();
        let mut sources =
            contents.members.iter().filter(|(member, _)| member.downcast::<Source>().is_some());
        !self.serves_main_queue(filter)
            && contents.next_timer(filter).is_none()
            && !sources.any(|(_, modes)| filter.admits(modes))
            && !contents.tasks.iter().flatten().any(|task| filter.admits(&task.modes))
    }

    pub(super) fn run_in(&self, mode: &NSString, deadline: Deadline, until: Until) -> Outcome {
        let filter = &self.filter(mode);
        let is_finished = || until != Until::HandledOrWoken && self.is_empty(filter);
        if filter.mode.is(NSRunLoopCommonModes) || is_finished() {
            return Outcome::Finished;
        }
        self.lock().runs.push(Run { mode: filter.mode.clone(), is_stopped: false });
        let _running = scopeguard::guard((), |()| drop(self.lock().runs.pop()));
        let may_wait = !deadline.has_passed();
        self.tell_observers(filter, activity::ENTRY);
        let outcome = loop {
            let has_handled = self.go_round(filter, may_wait.then_some(deadline), until);
            if has_handled && until != Until::Empty {
                break Outcome::HandledSource;
            } else if deadline.has_passed() {
                break Outcome::TimedOut;
            } else if self.lock().is_stopped() || self.is_woken(until) {
                break Outcome::Stopped;
            } else if is_finished() {
                break Outcome::Finished;
            }
        };
        self.tell_observers(filter, activity::EXIT);
        outcome
    }

    fn is_woken(&self, until: Until) -> bool {
        until == Until::HandledOrWoken && self.state().is_woken.load(SeqCst)
    }

    /// Says whether a source, or the main queue, was handled.
    fn go_round(&self, filter: &Filter, deadline: Option<Deadline>, until: Until) -> bool {
        // Whatever the bell has rung for so far is about to be seen.
        self.bell().try_take();
        self.tell_observers(filter, activity::BEFORE_TIMERS);
        self.tell_observers(filter, activity::BEFORE_SOURCES);
        self.run_tasks(TaskKind::Block, filter);
        let mut has_handled = self.run_tasks(TaskKind::Input, filter);
        for source in self.members_in::<Source>(filter) {
            if !has_handled || until == Until::Empty {
                has_handled |= source.perform_if_signalled();
            }
        }
        if has_handled {
            self.run_tasks(TaskKind::Block, filter);
        }
        let serves_main_queue = self.serves_main_queue(filter);
        let is_main_queue_due = || serves_main_queue && main_queue::is_due();
        if let Some(deadline) = deadline.filter(|_| !has_handled && !is_main_queue_due()) {
            self.tell_observers(filter, activity::BEFORE_WAITING);
            let was_busy = self.run_tasks(TaskKind::Idle, filter);
            let is_used_up = until != Until::HandledOrWoken && self.is_empty(filter);
            if !(was_busy || is_used_up || is_main_queue_due() || self.is_woken(until)) {
                self.sleep(filter, deadline);
            }
            self.tell_observers(filter, activity::AFTER_WAITING);
        }
        self.fire_due_timers(filter);
        has_handled |= serves_main_queue && main_queue::drain();
        self.run_tasks(TaskKind::Block, filter);
        has_handled
    }

    fn sleep(&self, filter: &Filter, deadline: Deadline) {
        let mut contents = self.lock();
        let mut blocks = contents.tasks[TaskKind::Block as usize].iter();
        if contents.is_stopped() || blocks.any(|task| filter.admits(&task.modes)) {
            return;
        }
        let deadline = contents.next_timer(filter).map_or(deadline, |next| next.min(deadline));
        contents.is_waiting = true;
        drop(contents);
        self.bell().take_until(deadline);
        self.lock().is_waiting = false;
    }

    fn members_in<T: ClassType>(&self, filter: &Filter) -> Vec<Owned<T>> {
        let contents = self.lock();
        let admitted = contents.members.iter().filter(|(_, modes)| filter.admits(modes));
        admitted.filter_map(|(member, _)| member.downcast().map(T::retain)).collect()
    }

    fn tell_observers(&self, filter: &Filter, activity: usize) {
        self.members_in::<Observer>(filter).iter().for_each(|observer| observer.tell(activity));
    }

    /// Runs those that were there at the start, and says whether there were any. They are taken one
    /// at a time, so that an exception or a nested run loses none.
    fn run_tasks(&self, kind: TaskKind, filter: &Filter) -> bool {
        let last = self.lock().serial;
        let next = || {
            let tasks = &mut self.lock().tasks[kind as usize];
            let mut waiting = tasks.iter().take_while(|task| task.serial <= last);
            waiting
                .position(|task| filter.admits(&task.modes))
                .and_then(|index| tasks.remove(index))
        };
        std::iter::from_fn(next).map(|task| autorelease_pool(task.work)).count() > 0
    }

    pub(super) fn fire_due_timers(&self, filter: &Filter) {
        let (now, last) = (Deadline::now(), self.lock().serial);
        let next = || {
            let contents = self.lock();
            let mut due = contents.timers.range(..=(now, u64::MAX));
            let (key, (timer, _)) =
                due.find(|(key, (_, modes))| key.1 <= last && filter.admits(modes))?;
            Some((*key, timer.clone()))
        };
        std::iter::from_fn(next).for_each(|(key, timer)| timer.fire_as_scheduled(key));
    }
}
