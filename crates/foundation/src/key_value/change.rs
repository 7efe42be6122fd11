//! A change to a watched key, from its announcement to the messages that observers get.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::c_void;
use std::sync::Arc;

use super::KeyValueCoding;
use super::coding::or_null;
use super::key::Key;
use super::observation::{Observation, Watch, Watchers, option};
use super::observing::*;
use crate::collection::{NSArray, NSDictionary, NSIndexSet, NSSet, objects_of};
use crate::prelude::*;
use crate::value::NSNumber;

/// The values of `NSKeyValueChange`, and of `NSKeyValueSetMutationKind`.
pub mod kind {
    pub const SETTING: usize = 1;
    pub const INSERTION: usize = 2;
    pub const REMOVAL: usize = 3;
    pub const REPLACEMENT: usize = 4;

    pub const UNION: usize = 1;
    pub const MINUS: usize = 2;
    pub const INTERSECT: usize = 3;
}

#[derive(Clone)]
pub enum Change {
    Setting,
    Indexed(usize, Owned<NSIndexSet>),
    Members(usize, Owned<NSSet>),
}

impl Observation {
    /// For `NSKeyValueObservingOptionInitial`.
    pub(super) fn tell_current_value(&self, object: &Object) {
        let new = self.wants(option::NEW).then(|| or_null(object.value_for_key_path(&self.path)));
        let notice = Notice { kind: kind::SETTING, indexes: None, old: None, new };
        self.tell(object, &notice.dictionary(false));
    }

    #[inline]
    fn tell(&self, object: &Object, change: &NSDictionary) {
        let Some(observer) = self.observer.get().filter(|_| !self.is_removed()) else { return };
        observer.observe_value(
            Some(&self.path),
            Some(object),
            Some(change),
            self.context as *mut c_void,
        );
    }
}

/// What one observer is told.
struct Notice {
    kind: usize,
    indexes: Option<Owned<NSIndexSet>>,
    old: Option<Owned<Object>>,
    new: Option<Owned<Object>>,
}

impl Notice {
    fn dictionary(&self, is_prior: bool) -> Owned<NSDictionary> {
        let entries = [
            (NSKeyValueChangeKindKey, Some(NSNumber::from_i64(self.kind as i64).into_type())),
            (NSKeyValueChangeIndexesKey, self.indexes.clone().map(Owned::into_type)),
            (NSKeyValueChangeNewKey, self.new.clone().filter(|_| !is_prior)),
            (NSKeyValueChangeOldKey, self.old.clone()),
            (
                NSKeyValueChangeNotificationIsPriorKey,
                is_prior.then(|| NSNumber::from_bool(true).into_type()),
            ),
        ];
        NSDictionary::from_pairs(
            entries.into_iter().filter_map(|(key, value)| Some((key.retain().into_type(), value?))),
        )
    }

    /// Two notices that agree in this can share a dictionary.
    fn identity(&self) -> (usize, [Option<Id>; 3]) {
        let Self { kind, indexes, old, new } = self;
        (
            *kind,
            [
                indexes.as_deref().map(ObjectType::id),
                old.as_deref().map(Object::id),
                new.as_deref().map(Object::id),
            ],
        )
    }

    /// All that is known before the change. `value` reads the observed value.
    #[inline(always)]
    fn before(change: &Change, options: usize, value: impl Fn() -> Option<Owned<Object>>) -> Self {
        let (wants_old, wants_new) = (options & option::OLD != 0, options & option::NEW != 0);
        match change {
            Change::Setting => Self {
                kind: kind::SETTING,
                indexes: None,
                old: wants_old.then(|| or_null(value())),
                new: None,
            },
            Change::Indexed(kind, indexes) => {
                let old =
                    (wants_old && *kind != kind::INSERTION).then(|| items_at(value(), indexes));
                Self { kind: *kind, indexes: Some(indexes.clone()), old, new: None }
            }
            Change::Members(mutation, given) => {
                let current = value().unwrap_or_else(|| NSSet::from_vec(Vec::new()).into_type());
                let select = |from: &Object, other: &Object, is_in: bool| {
                    NSSet::from_vec(
                        objects_of(from)
                            .into_iter()
                            .filter(|item| other.has_member(item) == is_in)
                            .collect(),
                    )
                    .into_type()
                };
                let (kind, old, new) = match *mutation {
                    kind::UNION => (kind::INSERTION, None, Some(select(given, &current, false))),
                    kind::MINUS => (kind::REMOVAL, Some(select(given, &current, true)), None),
                    kind::INTERSECT => (kind::REMOVAL, Some(select(&current, given, false)), None),
                    _ => (
                        kind::REPLACEMENT,
                        Some(select(&current, given, false)),
                        Some(select(given, &current, false)),
                    ),
                };
                Self {
                    kind,
                    indexes: None,
                    old: old.filter(|_| wants_old),
                    new: new.filter(|_| wants_new),
                }
            }
        }
    }
}

fn items_at(array: Option<Owned<Object>>, indexes: &NSIndexSet) -> Owned<Object> {
    array
        .and_then(|array| array.items_at(indexes))
        .unwrap_or_else(|| NSArray::from_vec(Vec::new()).into_type())
}

#[methods]
impl Contents for Object {
    #[sel("objectsAtIndexes:")]
    fn items_at(&self, indexes: &NSIndexSet) -> Option<Owned<Object>>;
    #[sel("containsObject:")]
    fn has_member(&self, item: &Object) -> bool;
}

/// An observation that has been told that a change is coming.
struct Party {
    /// Which of its announcement's watches it is.
    index: usize,
    leads_on: bool,
    /// `None` for the changing object itself, which may be in its `-dealloc`.
    object: Option<Owned<Object>>,
    notice: Notice,
}

struct Announcement {
    watches: Arc<VecDeque<Watch>>,
    parties: Vec<Party>,
}

fn will_change(object: &Object, key: &'static Key, change: &Change) -> Option<Announcement> {
    let watches = Watchers::of(object)?.watches();
    // The newest observer hears first, and each hears once however many ways it depends on the key.
    let mut rest =
        watches.iter().enumerate().rev().filter(|(_, watch)| watch.key == key).peekable();
    let mut parties = Vec::with_capacity(rest.peek()?.0 + 1);
    while let Some((index, watch)) = rest.next() {
        let (observation, mut leads_on) = (&watch.observation, watch.leads_on);
        while let Some((_, same)) = rest.next_if(|it| Arc::ptr_eq(&it.1.observation, observation)) {
            leads_on |= same.leads_on;
        }
        let other = if observation.object_address == object.id().address() {
            None
        } else {
            let Some(other) = observation.object.get() else { continue };
            Some(other)
        };
        let observed = other.as_deref().unwrap_or(object);
        let change = if watch.is_final { change } else { &Change::Setting };
        let notice = Notice::before(change, observation.options, || {
            observed.value_for_key_path(&observation.path)
        });
        if observation.wants(option::PRIOR) {
            observation.tell(observed, &notice.dictionary(true));
        }
        parties.push(Party { index, leads_on, object: other, notice });
    }
    (!parties.is_empty()).then_some(Announcement { watches, parties })
}

fn did_change(object: &Object, Announcement { watches, parties }: Announcement) {
    let mut last = None;
    for Party { index, leads_on, object: other, mut notice } in parties {
        let observation = &watches[index].observation;
        let observed = other.as_deref().unwrap_or(object);
        if leads_on {
            observation.watch_afresh(observed);
        }
        if observation.wants(option::NEW) && !observation.is_removed() {
            let value = || observed.value_for_key_path(&observation.path);
            match (notice.kind, &notice.indexes) {
                (kind::SETTING, _) => notice.new = Some(or_null(value())),
                (kind::INSERTION | kind::REPLACEMENT, Some(indexes)) => {
                    notice.new = Some(items_at(value(), indexes))
                }
                _ => {}
            }
        }
        let identity = notice.identity();
        last.take_if(|(told, _)| *told != identity);
        let (_, change) = last.get_or_insert_with(|| (identity, notice.dictionary(false)));
        observation.tell(observed, change);
    }
}

thread_local! {
    /// The changes that this thread has announced and not finished, oldest first.
    static ANNOUNCED: RefCell<Vec<(Id, &'static Key, Announcement)>> = const { RefCell::new(Vec::new()) };
}

pub fn announce(object: &Object, key: &'static Key, change: &Change) {
    if let Some(announcement) = will_change(object, key, change) {
        let _ = ANNOUNCED
            .try_with(|announced| announced.borrow_mut().push((object.id(), key, announcement)));
    }
}

/// Takes back the newest announcement for this key.
fn withdraw(object: &Object, key: &'static Key) -> Option<Announcement> {
    let take = |announced: &RefCell<Vec<(Id, &'static Key, _)>>| {
        let mut announced = announced.borrow_mut();
        let index = announced.iter().rposition(|entry| entry.0 == object.id() && entry.1 == key)?;
        Some(announced.remove(index).2)
    };
    ANNOUNCED.try_with(take).ok().flatten()
}

pub fn finish(object: &Object, key: &'static Key) {
    if let Some(announcement) = withdraw(object, key) {
        did_change(object, announcement);
    }
}

/// Runs `body` between `-willChange…` and `-didChange…`.
pub fn between_messages<R>(
    object: &Object,
    key: &'static Key,
    change: &Change,
    body: impl FnOnce() -> R,
) -> R {
    /// If the body throws, the announcement must not be taken for a later change's.
    struct Abandon<'a>(&'a Object, &'static Key);

    impl Drop for Abandon<'_> {
        fn drop(&mut self) {
            withdraw(self.0, self.1);
        }
    }

    match change {
        Change::Setting => object.will_change_value(&key.string),
        Change::Indexed(kind, indexes) => object.will_change_at(*kind, indexes, &key.string),
        Change::Members(mutation, set) => object.will_change_members(&key.string, *mutation, set),
    }
    let abandon = Abandon(object, key);
    let result = body();
    std::mem::forget(abandon);
    match change {
        Change::Setting => object.did_change_value(&key.string),
        Change::Indexed(kind, indexes) => object.did_change_at(*kind, indexes, &key.string),
        Change::Members(mutation, set) => object.did_change_members(&key.string, *mutation, set),
    }
    result
}

/// Runs `body`, which changes a key without calling a method that would notify its observers.
pub fn around<R>(
    object: &Object,
    key: &'static Key,
    change: Change,
    body: impl FnOnce() -> R,
) -> R {
    let is_watched = Watchers::of(object).is_some_and(|watchers| !watchers.is_empty());
    if is_watched && Object::notifies_automatically(object.class(), &key.string) {
        between_messages(object, key, &change, body)
    } else {
        body()
    }
}

pub fn items_of(array: &NSArray, indexes: &NSIndexSet) -> Vec<Owned<Object>> {
    objects_of(&items_at(Some(array.retain().into_type()), indexes))
}

pub fn is_announced(object: &Object, key: &Key) -> bool {
    ANNOUNCED
        .try_with(|announced| {
            announced.borrow().last().is_some_and(|last| last.0 == object.id() && last.1 == key)
        })
        .unwrap_or(false)
}
