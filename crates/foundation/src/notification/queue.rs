//! NSNotificationQueue: posts that wait for the run loop, and may be merged meanwhile.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use sys::Mutex;

use super::{NSNotification, NSNotificationCenter};
use crate::collection::{NSArray, equal};
use crate::prelude::*;
use crate::run_loop::{Modes, NSDefaultRunLoopMode, NSRunLoop, TaskKind};
use crate::thread::NSThread;

const WHEN_IDLE: usize = 1;
const NOW: usize = 3;

const ON_NAME: usize = 1;
const ON_SENDER: usize = 2;

#[derive(Default)]
struct Waiting {
    notifications: BTreeMap<u64, Owned<NSNotification>>,
    serial: u64,
}

#[derive(Default)]
pub struct State {
    center: OnceLock<Owned<NSNotificationCenter>>,
    waiting: Mutex<Waiting>,
}

#[class(extends = Object, state = State)]
pub struct NSNotificationQueue;

impl NSNotificationQueue {
    fn center(&self) -> &NSNotificationCenter {
        self.state().center.get_or_init(|| NSNotificationCenter::shared().retain())
    }

    /// The serial numbers of those waiting that are like `model`.
    fn matches(&self, model: &NSNotification, mask: usize) -> Vec<u64> {
        if mask & (ON_NAME | ON_SENDER) == 0 {
            return Vec::new();
        }
        let is_alike = |other: &NSNotification| {
            (mask & ON_NAME == 0
                || model.name().zip(other.name()).is_some_and(|(a, b)| equal(a, b)))
                && (mask & ON_SENDER == 0
                    || model.object().map(Object::id) == other.object().map(Object::id))
        };
        let waiting = self.state().waiting.lock().notifications.clone();
        waiting.into_iter().filter(|(_, other)| is_alike(other)).map(|(serial, _)| serial).collect()
    }

    fn take(&self, serial: u64) -> Option<Owned<NSNotification>> {
        self.state().waiting.lock().notifications.remove(&serial)
    }
}

#[methods]
impl NSNotificationQueue {
    #[sel("+defaultQueue")]
    fn default_queue() -> Owned<Object> {
        NSThread::this()
            .keep(ns!("NSDefaultNotificationQueue"), || Self::create(State::default()).into_type())
    }

    #[sel("initWithNotificationCenter:")]
    fn init_with_center(this: Owned<Self>, center: &NSNotificationCenter) -> Owned<Self> {
        this.state().center.get_or_init(|| center.retain());
        this
    }

    #[sel("enqueueNotification:postingStyle:")]
    fn enqueue(&self, notification: &NSNotification, style: usize) {
        self.enqueue_merging(notification, style, ON_NAME | ON_SENDER, None);
    }

    #[sel("enqueueNotification:postingStyle:coalesceMask:forModes:")]
    fn enqueue_merging(
        &self,
        notification: &NSNotification,
        style: usize,
        mask: usize,
        modes: Option<&NSArray>,
    ) {
        if style == NOW {
            self.dequeue(notification, mask);
            return self.center().post(Some(notification));
        } else if !self.matches(notification, mask).is_empty() {
            return;
        }
        let modes =
            modes.map_or_else(|| Modes::one(NSDefaultRunLoopMode), |modes| Modes::of(modes));
        let (notification, queue) = (notification.retain(), self.retain());
        let mut waiting = self.state().waiting.lock();
        waiting.serial += 1;
        let serial = waiting.serial;
        waiting.notifications.insert(serial, notification);
        drop(waiting);
        let kind = if style == WHEN_IDLE { TaskKind::Idle } else { TaskKind::Block };
        NSRunLoop::of_this_thread().add_task(kind, modes, move || {
            if let Some(notification) = queue.take(serial) {
                queue.center().post(Some(&notification));
            }
        });
    }

    #[sel("dequeueNotificationsMatching:coalesceMask:")]
    fn dequeue(&self, model: &NSNotification, mask: usize) {
        self.matches(model, mask).into_iter().for_each(|serial| drop(self.take(serial)));
    }
}
