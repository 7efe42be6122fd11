//! Who observes what. Nothing here runs user code, so all of it may be used under a lock, provided
//! that the observations that it gives back are dropped afterwards.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use bridge::Weak;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::NSNotification;
use crate::operation::NSOperationQueue;
use crate::prelude::*;
use crate::string::Chars;

pub(super) type NotificationBlock = Block<(&'static NSNotification,)>;
pub(super) type Observations = SmallVec<[Owned<Observation>; 8]>;

#[derive(Default)]
pub(super) enum Recipient {
    #[default]
    Nobody,
    Method(Weak<Object>, Sel),
    Block(Owned<NotificationBlock>, Option<Owned<NSOperationQueue>>),
}

/// A name's hash and a sender's address. Either is `ANY` for an observer that does not mind.
type Key = (usize, usize);
const ANY: usize = 0;

#[derive(Default)]
pub struct Details {
    serial: u64,
    key: Key,
    /// The observer's address. A block's observer is the observation itself.
    observer: Option<usize>,
    name: Option<Owned<NSString>>,
    sender: Option<Weak<Object>>,
    pub(super) recipient: Recipient,
    is_removed: AtomicBool,
}

#[class(extends = Object, name = "__NSObserver", state = Details)]
pub struct Observation;

fn address(object: Option<&Object>) -> usize {
    object.map_or(ANY, |object| object.id().address())
}

impl Observation {
    pub(super) fn new(
        serial: u64,
        observer: Option<&Object>,
        recipient: Recipient,
        name: Option<&NSString>,
        sender: Option<&Object>,
    ) -> Owned<Self> {
        let name = name.map(|name| NSString::from_chars(name.contents().chars()));
        Self::create(Details {
            serial,
            key: (
                name.as_ref().map_or(ANY, |name| name.contents().chars().hash() | 1),
                address(sender),
            ),
            observer: observer.map(|observer| observer.id().address()),
            name,
            sender: sender.map(|sender| Weak::new(Some(sender))),
            recipient,
            is_removed: AtomicBool::new(false),
        })
    }

    fn observer_key(&self) -> (usize, u64) {
        (self.state().observer.unwrap_or(self.id().address()), self.state().serial)
    }

    /// Its observer or its sender is gone, and another object may have that address.
    #[inline]
    fn is_dead(&self) -> bool {
        let Details { sender, recipient, .. } = self.state();
        sender.as_ref().is_some_and(Weak::is_cleared)
            || matches!(recipient, Recipient::Method(observer, _) if observer.is_cleared())
    }

    pub(super) fn is_removed(&self) -> bool {
        self.state().is_removed.load(Acquire)
    }

    #[inline]
    fn has_name(&self, name: Chars) -> bool {
        self.state().name.as_ref().is_some_and(|own| own.contents().chars() == name)
    }
}

#[derive(Default)]
pub(super) struct Registry {
    by_subject: FxHashMap<Key, BTreeMap<u64, Owned<Observation>>>,
    by_observer: BTreeMap<(usize, u64), Owned<Observation>>,
    nameless_count: usize,
    /// Dead observations are swept out whenever the number of all has doubled.
    count_after_sweep: usize,
}

impl Registry {
    /// Gives back dead observations.
    pub fn add(&mut self, observation: &Observation) -> Observations {
        let Details { serial, key, .. } = *observation.state();
        self.by_subject.entry(key).or_default().insert(serial, observation.retain());
        self.by_observer.insert(observation.observer_key(), observation.retain());
        self.nameless_count += usize::from(key.0 == ANY);
        if self.by_observer.len() <= 2 * self.count_after_sweep {
            return Observations::new();
        }
        let dead = self.by_observer.values().filter(|other| other.is_dead()).cloned().collect();
        self.remove_all(&dead);
        self.count_after_sweep = self.by_observer.len();
        dead
    }

    /// Removes an observer's observations, of this name and sender if they are given.
    pub fn remove(
        &mut self,
        observer: &Object,
        name: Option<Chars>,
        sender: Option<&Object>,
    ) -> Observations {
        let observer = observer.id().address();
        let is_meant = |observation: &&Owned<Observation>| {
            name.is_none_or(|name| observation.has_name(name))
                && (sender.is_none() || observation.state().key.1 == address(sender))
        };
        let own = self.by_observer.range((observer, 0)..=(observer, u64::MAX)).map(|(_, own)| own);
        let removed = own.filter(is_meant).cloned().collect();
        self.remove_all(&removed);
        removed
    }

    fn remove_all(&mut self, observations: &Observations) {
        for observation in observations {
            let Details { serial, key, ref is_removed, .. } = *observation.state();
            is_removed.store(true, Release);
            self.by_observer.remove(&observation.observer_key());
            self.nameless_count -= usize::from(key.0 == ANY);
            if self
                .by_subject
                .get_mut(&key)
                .is_some_and(|list| list.remove(&serial).is_some() && list.is_empty())
            {
                self.by_subject.remove(&key);
            }
        }
    }

    /// Adds to `found` those who are to hear of this, in the order in which they were added.
    #[inline]
    pub fn find(&mut self, name: Chars, sender: Option<&Object>, found: &mut Observations) {
        let (hash, sender) = (name.hash() | 1, address(sender));
        let (mut list_count, mut has_dead) = (0, false);
        let mut look_up = |key: Key| {
            let Some(list) = self.by_subject.get(&key) else { return };
            list_count += 1;
            for observation in
                list.values().filter(|observation| key.0 == ANY || observation.has_name(name))
            {
                has_dead |= observation.is_dead();
                found.push(observation.clone());
            }
        };
        for &hash in &[hash, ANY][..1 + usize::from(self.nameless_count > 0)] {
            look_up((hash, ANY));
            if sender != ANY {
                look_up((hash, sender));
            }
        }
        if list_count > 1 {
            found.sort_by_key(|observation| observation.state().serial);
        }
        if has_dead {
            self.remove_all(
                &found.iter().filter(|observation| observation.is_dead()).cloned().collect(),
            );
        }
    }
}
