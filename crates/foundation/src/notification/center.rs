//! NSNotificationCenter.
//!
//! A post goes to the observers that there were when it began, less any that are removed before
//! their turn. No lock is held while they hear of it.

use std::sync::OnceLock;

use bridge::Weak;
use sys::Mutex;

use super::observation::{Details, NotificationBlock, Observation, Recipient, Subject};
use super::registry::{List, Registry};
use super::{NSNotification, is_literal};
use crate::collection::NSDictionary;
use crate::operation::NSOperationQueue;
use crate::prelude::*;
use crate::string::concrete::ConstantString;

#[class(extends = Object, state = Mutex<Registry>)]
pub struct NSNotificationCenter;

fn address(object: Option<&Object>) -> usize {
    object.map_or(0, |object| object.id().address())
}

impl NSNotificationCenter {
    pub fn shared() -> &'static Self {
        static DEFAULT: OnceLock<Owned<NSNotificationCenter>> = OnceLock::new();
        DEFAULT.get_or_init(|| Self::create(Mutex::default()))
    }

    #[inline]
    pub fn post_name(
        &self,
        name: &NSString,
        sender: Option<&Object>,
        user_info: Option<&NSDictionary>,
    ) {
        self.announce(name, sender, || NSNotification::new(name, sender, user_info));
    }

    fn observe(
        &self,
        observer: Option<&Object>,
        recipient: Recipient,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) -> Owned<Observation> {
        let name = name.map(|name| {
            if is_literal(name) {
                name.retain()
            } else {
                NSString::from_chars(name.contents().chars())
            }
        });
        let name_hash = name.as_ref().map_or(0, |name| name.text_hash());
        let details = Details {
            subject: Subject { name, name_hash, sender: address(sender) },
            observer: observer.map(|observer| observer.id().address()),
            sender: sender.map(|sender| Weak::new(Some(sender))),
            recipient,
            ..Details::default()
        };
        // A `+initialize` that a category has given NSObject must not run under the lock.
        Observation::CLASS.initialize();
        List::CLASS.initialize();
        let mut registry = self.state().lock();
        registry.serial += 1;
        let observation = Observation::create(Details { serial: registry.serial, ..details });
        let _dead = registry.add(&observation);
        drop(registry);
        observation
    }

    /// The notification is made only if somebody is to hear of it.
    #[inline(always)]
    fn announce(
        &self,
        name: &NSString,
        sender: Option<&Object>,
        notification: impl FnOnce() -> Owned<NSNotification>,
    ) {
        let contents;
        let chars = match name.direct::<ConstantString>() {
            Some(literal) => literal.chars(),
            None => {
                contents = name.contents();
                contents.chars()
            }
        };
        let hash = NSString::direct_hash_of(name).unwrap_or_else(|| chars.hash());
        let Some(list) = self.state().lock().find(name, chars, hash, address(sender)) else {
            return;
        };
        let notification = notification();
        for observation in list.observations().iter() {
            if !observation.deliver(&notification) {
                self.forget_dead(observation);
            }
        }
    }

    #[cold]
    fn forget_dead(&self, observation: &Observation) {
        let _dead = self.state().lock().remove_dead(observation.observer_address());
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
        let _removed = self.state().lock().remove(
            observer.id().address(),
            name.as_ref().map(|name| name.chars()),
            address(sender),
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
