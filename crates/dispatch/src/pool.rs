//! The workers behind the global queues.
//!
//! The pool keeps as many workers active as there are processors, and starts none before there is
//! work for it. A worker that blocks in one of our waits makes room for another at once. While work
//! is left waiting, a monitor thread asks the kernel which workers are blocked in other ways.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicUsize};
use std::time::Duration;
use std::{mem, ptr};

use crossbeam_queue::SegQueue;
use crossbeam_utils::CachePadded;
use sys::Mutex;

use crate::queue::{self, Order};
use crate::{Deadline, Permits, Qos, Queue, Work, spin, thread};

/// The most workers that there can be.
const WORKER_LIMIT: usize = 512;
/// The pool grows past this many only while all are blocked and no work is being started.
const SOFT_LIMIT: usize = 64;
/// A worker, or the monitor, ends after this long with nothing to do.
const IDLE_TIME: Duration = Duration::from_secs(2);
const MONITOR_TICK: Duration = Duration::from_millis(1);
/// Busy workers that start nothing for this many ticks get company, since they may be spinning on
/// the work that waits.
const STALLED_TICKS: usize = 50;

#[derive(Default)]
struct Worker {
    kernel_id: AtomicU32,
    /// Only the worker writes it.
    started_count: CachePadded<AtomicUsize>,
    /// It is idle or in one of our waits, so the kernel need not be asked.
    is_waiting: AtomicBool,
    /// It has only just begun to wait for its turn in a queue, and keeps its place in the pool.
    is_in_line: AtomicBool,
    wake: Permits,
}

#[derive(Default)]
struct Roster {
    all: Vec<Arc<Worker>>,
    /// The last to rest is the first to be woken, so that spare workers time out.
    idle: Vec<Arc<Worker>>,
    has_monitor: bool,
}

#[derive(Default)]
struct Pool {
    waiting: [SegQueue<Work>; Qos::RANKED.len()],
    processors: usize,
    /// The workers that are neither idle nor in one of our waits.
    active: AtomicUsize,
    is_monitored: AtomicBool,
    monitor_bell: Permits,
    roster: Mutex<Roster>,
}

static POOL: AtomicPtr<Pool> = AtomicPtr::new(ptr::null_mut());

thread_local! {
    static THIS_WORKER: Cell<*const Worker> = const { Cell::new(ptr::null()) };
}

#[inline]
fn pool() -> &'static Pool {
    #[cold]
    fn make() -> *mut Pool {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let new = Box::into_raw(Box::new(Pool { processors, ..Pool::default() }));
        let Err(first) = POOL.compare_exchange(ptr::null_mut(), new, AcqRel, Acquire) else {
            return new;
        };
        // SAFETY: a pool that lost the race was never shared.
        drop(unsafe { Box::from_raw(new) });
        first
    }
    let pool = POOL.load(Acquire);
    // SAFETY: a published pool is never freed.
    unsafe { &*if pool.is_null() { make() } else { pool } }
}

/// Gives the child of a fork a new pool.
pub(crate) fn abandon() {
    POOL.store(ptr::null_mut(), Relaxed);
    THIS_WORKER.set(ptr::null());
}

pub fn processors() -> usize {
    pool().processors
}

#[inline]
pub(crate) fn submit(qos: Qos, work: Work) {
    let pool = pool();
    pool.waiting[qos.rank()].push(work);
    pool.attend();
}

/// Runs `wait`, and lets another worker take this one's place meanwhile, unless it is in line.
pub fn while_blocked<R>(wait: impl FnOnce() -> R) -> R {
    // SAFETY: a worker outlives its thread's use of it.
    let worker = unsafe { THIS_WORKER.get().as_ref() };
    let Some(worker) = worker.filter(|it| !it.is_in_line.load(Relaxed)) else { return wait() };
    let pool = pool();
    worker.is_waiting.store(true, Relaxed);
    pool.active.fetch_sub(1, SeqCst);
    if pool.has_work() {
        pool.attend();
    }
    let result = wait();
    pool.active.fetch_add(1, SeqCst);
    worker.is_waiting.store(false, Relaxed);
    result
}

/// Waits for a turn in a queue. A worker makes room for another only if that is slow to come: the
/// next piece of work would most likely join the same line, and a line that never ends costs each
/// turn a sleep.
pub(crate) fn wait_in_line(turn: &Permits) {
    // SAFETY: a worker outlives its thread's use of it.
    if let Some(worker) = unsafe { THIS_WORKER.get().as_ref() } {
        worker.is_in_line.store(true, Relaxed);
        let has_come = turn.take_until(Deadline::after(MONITOR_TICK));
        worker.is_in_line.store(false, Relaxed);
        if has_come {
            return;
        }
    }
    turn.take();
}

impl Pool {
    fn has_work(&self) -> bool {
        self.waiting.iter().any(|queue| !queue.is_empty())
    }

    /// Sees to it that waiting work will be run.
    #[inline]
    fn attend(&'static self) {
        let has_added = self.active.load(SeqCst) < self.processors && self.add_worker(SOFT_LIMIT);
        if !has_added && !self.is_monitored.load(SeqCst) {
            self.call_monitor();
        }
    }

    /// Wakes or starts a worker, unless `limit` are awake.
    fn add_worker(&'static self, limit: usize) -> bool {
        let mut roster = self.roster.lock();
        if roster.all.len() - roster.idle.len() >= limit {
            return false;
        }
        self.active.fetch_add(1, SeqCst);
        if let Some(worker) = roster.idle.pop() {
            worker.is_waiting.store(false, Relaxed);
            drop(roster);
            worker.wake.give();
            return true;
        }
        let worker = Arc::new(Worker::default());
        let own = worker.clone();
        match thread::spawn(None, move || self.work(&own)) {
            Ok(()) => roster.all.push(worker),
            Err(error) if roster.all.is_empty() => {
                runtime::fatal!("cannot start a worker: {error}")
            }
            Err(_) => {
                self.active.fetch_sub(1, SeqCst);
                return false;
            }
        }
        true
    }

    fn work(&'static self, worker: &Arc<Worker>) {
        thread::set_name(b"dispatch worker");
        worker.kernel_id.store(thread::kernel_id(), Relaxed);
        THIS_WORKER.set(Arc::as_ptr(worker));
        // In the child of a fork from this thread, the pointer is null and the work is the parent's.
        while !THIS_WORKER.get().is_null() {
            if let Some((qos, work)) = self.next_work() {
                worker.started_count.store(worker.started_count.load(Relaxed) + 1, Relaxed);
                queue::enter(Queue::global(qos), Order::Shared, || work.run());
            } else if !spin::until(|| self.has_work()) {
                THIS_WORKER.set(ptr::null());
                if self.rest(worker) {
                    THIS_WORKER.set(Arc::as_ptr(worker));
                }
            }
        }
    }

    fn next_work(&self) -> Option<(Qos, Work)> {
        let queues = Qos::RANKED.into_iter().zip(&self.waiting);
        queues
            .filter(|(_, queue)| !queue.is_empty())
            .find_map(|(qos, queue)| Some((qos, queue.pop()?)))
    }

    /// Sleeps until the worker is needed, or says that it has retired.
    fn rest(&'static self, worker: &Arc<Worker>) -> bool {
        let mut roster = self.roster.lock();
        worker.is_waiting.store(true, Relaxed);
        roster.idle.push(worker.clone());
        self.active.fetch_sub(1, SeqCst);
        drop(roster);
        // Whoever submitted work just now may have counted on this worker.
        if self.has_work() {
            self.attend();
        }
        if worker.wake.take_until(Deadline::after(IDLE_TIME)) {
            return true;
        }
        let mut roster = self.roster.lock();
        let Some(index) = roster.idle.iter().position(|idle| Arc::ptr_eq(idle, worker)) else {
            drop(roster);
            worker.wake.take();
            return true;
        };
        roster.idle.remove(index);
        roster.all.retain(|other| !Arc::ptr_eq(other, worker));
        false
    }

    #[cold]
    fn call_monitor(&'static self) {
        let mut roster = self.roster.lock();
        if !roster.has_monitor {
            roster.has_monitor = thread::spawn(None, || self.monitor()).is_ok();
        }
        self.is_monitored.store(roster.has_monitor, SeqCst);
        self.monitor_bell.ring();
    }

    fn monitor(&'static self) {
        thread::set_name(b"dispatch monitor");
        loop {
            if self.monitor_bell.take_until(Deadline::after(IDLE_TIME)) {
                self.watch_backlog();
                continue;
            }
            let mut roster = self.roster.lock();
            if !self.is_monitored.load(SeqCst) {
                roster.has_monitor = false;
                return;
            }
        }
    }

    /// Adds workers in place of blocked ones, until no work is waiting.
    fn watch_backlog(&'static self) {
        let (mut started, mut stalled_ticks) = (0, 0);
        loop {
            std::thread::sleep(MONITOR_TICK);
            if !self.has_work() {
                self.is_monitored.store(false, SeqCst);
                if !self.has_work() {
                    return;
                }
                self.is_monitored.store(true, SeqCst);
            }
            let workers = self.roster.lock().all.clone();
            let total = workers.iter().map(|worker| worker.started_count.load(Relaxed)).sum();
            stalled_ticks =
                if mem::replace(&mut started, total) == total { stalled_ticks + 1 } else { 0 };
            let running =
                workers.iter().filter(|worker| worker.is_running()).take(self.processors).count();
            let limit = if stalled_ticks > 0 { WORKER_LIMIT } else { SOFT_LIMIT };
            for _ in running..self.processors {
                self.add_worker(limit.max(self.processors));
            }
            if stalled_ticks >= STALLED_TICKS && self.add_worker(SOFT_LIMIT) {
                stalled_ticks = 0;
            }
        }
    }
}

impl Worker {
    /// Whether it has a processor, or wants one.
    fn is_running(&self) -> bool {
        let kernel_says = |id| {
            let status = std::fs::read(format!("/proc/self/task/{id}/stat")).unwrap_or_default();
            // The state follows the thread's name, which is in parentheses.
            status.rsplit(|&byte| byte == b')').next().is_some_and(|rest| rest.starts_with(b" R"))
        };
        let id = self.kernel_id.load(Relaxed);
        !self.is_waiting.load(Relaxed)
            && (id == 0 || self.is_in_line.load(Relaxed) || kernel_says(id))
    }
}
