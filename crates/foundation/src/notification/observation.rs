//! One observer's interest in a name and a sender.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use bridge::Weak;

use super::NSNotification;
use crate::operation::NSOperationQueue;
use crate::prelude::*;

pub(super) type NotificationBlock = Block<(&'static NSNotification,)>;

#[derive(Default)]
pub(super) enum Recipient {
    #[default]
    Nobody,
    Method(Weak<Object>, Sel),
    Block(Owned<NotificationBlock>, Option<Owned<NSOperationQueue>>),
}

/// What is observed. A part that is missing, or zero, matches anything.
#[derive(Clone, Default)]
pub(super) struct Subject {
    /// One of our own immutable strings, so that reading it runs no user code.
    pub name: Option<Owned<NSString>>,
    pub name_hash: usize,
    pub sender: usize,
}

#[derive(Default)]
pub struct Details {
    pub(super) serial: u64,
    pub(super) subject: Subject,
    /// The observer's address. A block's observer is the observation itself.
    pub(super) observer: Option<usize>,
    pub(super) sender: Option<Weak<Object>>,
    pub(super) recipient: Recipient,
    pub(super) is_removed: AtomicBool,
}

#[class(extends = Object, name = "__NSObserver", state = Details)]
pub struct Observation;

fn call(block: &NotificationBlock, notification: &NSNotification) {
    block.cast::<Block<(&NSNotification,)>>().call(notification);
}

impl Observation {
    pub(super) fn observer_address(&self) -> usize {
        self.state().observer.unwrap_or(self.id().address())
    }

    /// Its observer or its sender is gone, and another object may have that address.
    pub(super) fn is_dead(&self) -> bool {
        let Details { sender, recipient, .. } = self.state();
        sender.as_ref().is_some_and(Weak::is_cleared)
            || matches!(recipient, Recipient::Method(observer, _) if observer.is_cleared())
    }

    pub(super) fn mark_removed(&self) {
        self.state().is_removed.store(true, Release);
    }

    /// Says whether the observation is still of any use.
    #[inline(always)]
    pub(super) fn deliver(&self, notification: &NSNotification) -> bool {
        let Details { sender, recipient, is_removed, .. } = self.state();
        if is_removed.load(Acquire) {
            return true;
        } else if sender.as_ref().is_some_and(Weak::is_cleared) {
            return false;
        }
        match recipient {
            Recipient::Method(observer, selector) => {
                let Some(observer) = observer.get() else { return false };
                root::perform(&observer, Some(*selector), Some(notification), None);
            }
            Recipient::Block(block, None) => call(block, notification),
            Recipient::Block(block, Some(queue)) => call_on(queue, block, notification),
            Recipient::Nobody => {}
        }
        true
    }
}

#[inline(never)]
fn call_on(queue: &NSOperationQueue, block: &NotificationBlock, notification: &NSNotification) {
    let (block, notification) = (block.retain(), notification.retain());
    queue.run_and_wait(move || call(&block, &notification));
}
