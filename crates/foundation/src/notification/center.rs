//! NSNotificationCenter.
//!
//! A post goes to the observers that there were when it began, less any that are removed before
//! their turn. No lock is held while they hear of it.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bridge::Weak;
use sys::Mutex;

use super::NSNotification;
use super::registry::{NotificationBlock, Observation, Observations, Recipient, Registry};
use crate::collection::NSDictionary;
use crate::operation::NSOperationQueue;
use crate::prelude::*;

#[derive(Default)]
pub struct State {
    registry: Mutex<Registry>,
    serial: AtomicU64,
}

#[class(extends = Object, state = State)]
pub struct NSNotificationCenter;

impl Observation {
    #[inline]
    fn deliver(&self, notification: &NSNotification) {
        match &self.state().recipient {
            Recipient::Method(observer, selector) => {
                if let Some(observer) = observer.get() {
                    root::perform(&observer, Some(*selector), Some(notification), None);
                }
            }
            Recipient::Block(block, None) => call(block, notification),
            Recipient::Block(block, Some(queue)) => {
                let (block, notification) = (block.clone(), notification.retain());
                queue.run_and_wait(move || call(&block, &notification));
            }
            Recipient::Nobody => {}
        }
    }
}

fn call(block: &NotificationBlock, notification: &NSNotification) {
    block.cast::<Block<(&NSNotification,)>>().call(notification);
}

impl NSNotificationCenter {
    pub fn shared() -> &'static Self {
        static DEFAULT: OnceLock<Owned<NSNotificationCenter>> = OnceLock::new();
        DEFAULT.get_or_init(|| Self::create(State::default()))
    }

    fn observe(
        &self,
        observer: Option<&Object>,
        recipient: Recipient,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) -> Owned<Observation> {
        let serial = self.state().serial.fetch_add(1, Relaxed);
        let observation = Observation::new(serial, observer, recipient, name, sender);
        let _dead = self.state().registry.lock().add(&observation);
        observation
    }

    /// The notification is made only if somebody is to hear of it.
    #[inline]
    fn announce(
        &self,
        name: &NSString,
        sender: Option<&Object>,
        notification: impl FnOnce() -> Owned<NSNotification>,
    ) {
        let (mut found, name) = (Observations::new(), name.contents());
        self.state().registry.lock().find(name.chars(), sender, &mut found);
        if !found.is_empty() {
            let notification = notification();
            let remaining = found.iter().filter(|observation| !observation.is_removed());
            remaining.for_each(|observation| observation.deliver(&notification));
        }
    }
}

#[methods]
impl NSNotificationCenter {
    #[sel("+defaultCenter")]
    pub fn default_center() -> &'static Self {
        Self::shared()
    }

    #[sel("addObserver:selector:name:object:")]
    pub fn add_observer(
        &self,
        observer: Option<&Object>,
        selector: Option<Sel>,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) {
        if let (Some(_), Some(selector)) = (observer, selector) {
            self.observe(observer, Recipient::Method(Weak::new(observer), selector), name, sender);
        }
    }

    #[sel("addObserverForName:object:queue:usingBlock:")]
    pub fn add_block(
        &self,
        name: Option<&NSString>,
        sender: Option<&Object>,
        queue: Option<&NSOperationQueue>,
        block: &NotificationBlock,
    ) -> Owned<Object> {
        let recipient = Recipient::Block(block.retain(), queue.map(NSOperationQueue::retain));
        self.observe(None, recipient, name, sender).into_type()
    }

    #[sel("removeObserver:")]
    pub fn remove_observer(&self, observer: Option<&Object>) {
        self.remove_observer_of(observer, None, None);
    }

    #[sel("removeObserver:name:object:")]
    pub fn remove_observer_of(
        &self,
        observer: Option<&Object>,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) {
        let Some(observer) = observer else { return };
        let name = name.map(NSString::contents);
        let _removed = self.state().registry.lock().remove(
            observer,
            name.as_ref().map(|name| name.chars()),
            sender,
        );
    }

    #[sel("postNotification:")]
    pub fn post(&self, notification: Option<&NSNotification>) {
        let Some(notification) = notification else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSNotificationCenter postNotification:]: notification is nil"
            )
        };
        if let Some(name) = notification.name() {
            self.announce(name, notification.object(), || notification.retain());
        }
    }

    #[sel("postNotificationName:object:")]
    fn post_plain(&self, name: Option<&NSString>, sender: Option<&Object>) {
        self.post_with_user_info(name, sender, None);
    }

    #[sel("postNotificationName:object:userInfo:")]
    fn post_with_user_info(
        &self,
        name: Option<&NSString>,
        sender: Option<&Object>,
        user_info: Option<&NSDictionary>,
    ) {
        if let Some(name) = name {
            self.post_name(name, sender, user_info);
        }
    }
}

impl NSNotificationCenter {
    #[inline]
    pub fn post_name(
        &self,
        name: &NSString,
        sender: Option<&Object>,
        user_info: Option<&NSDictionary>,
    ) {
        self.announce(name, sender, || NSNotification::new(name, sender, user_info));
    }
}
