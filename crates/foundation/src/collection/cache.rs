//! NSCache. It evicts what was used longest ago, and only to keep within its limits.
//!
//! Keys are hashed and compared under the lock, which is reentrant. The delegate is told, and
//! objects are released, outside it.

use std::cell::{Cell, RefCell};

use bridge::Weak;
use sys::ReentrantMutex;

use super::element;
use super::storage::Storage;
use super::table::{Entry, ObjectTable};
use crate::prelude::*;

struct Slot {
    object: Owned<Object>,
    cost: usize,
    /// The positions of its neighbours in a ring that is ordered by use.
    older: usize,
    newer: usize,
}

type Evicted = Entry<Owned<Object>, Slot>;

#[derive(Default)]
struct Contents {
    slots: Storage<ObjectTable<Slot>>,
    /// The position of the slot that was used longest ago, if there is any.
    oldest: Cell<usize>,
    cost: Cell<u128>,
    cost_limit: Cell<usize>,
    count_limit: Cell<usize>,
    name: RefCell<Option<Owned<NSString>>>,
}

impl Contents {
    fn unlink(&self, slots: &mut ObjectTable<Slot>, position: usize) {
        let Slot { older, newer, .. } = *slots.value_mut(position);
        slots.value_mut(older).newer = newer;
        slots.value_mut(newer).older = older;
        if self.oldest.get() == position {
            self.oldest.set(newer);
        }
    }

    /// Puts a slot into the ring as the newest.
    fn link(&self, slots: &mut ObjectTable<Slot>, position: usize) {
        if slots.len() == 1 {
            self.oldest.set(position);
        }
        let newer = self.oldest.get();
        let older = std::mem::replace(&mut slots.value_mut(newer).older, position);
        slots.value_mut(older).newer = position;
        let slot = slots.value_mut(position);
        (slot.older, slot.newer) = (older, newer);
    }

    fn take(&self, position: usize) -> Evicted {
        let entry = self.slots.edit(|slots| {
            self.unlink(slots, position);
            // The last slot is about to move into the gap.
            let last = slots.len() - 1;
            if last != position {
                let Slot { older, newer, .. } = *slots.value_mut(last);
                slots.value_mut(older).newer = position;
                slots.value_mut(newer).older = position;
                if self.oldest.get() == last {
                    self.oldest.set(position);
                }
            }
            slots.remove(position)
        });
        self.cost.set(self.cost.get() - entry.value.cost as u128);
        entry
    }

    fn take_key(&self, hash: usize, key: &Object) -> Option<Evicted> {
        self.slots.position(hash, key).map(|position| self.take(position))
    }

    fn take_oldest(&self) -> Option<Evicted> {
        (self.slots.len() > 0).then(|| self.take(self.oldest.get()))
    }

    fn is_over_limit(&self) -> bool {
        let exceeds =
            |amount: u128, limit: &Cell<usize>| limit.get() != 0 && amount > limit.get() as u128;
        exceeds(self.cost.get(), &self.cost_limit)
            || exceeds(self.slots.len() as u128, &self.count_limit)
    }
}

#[derive(Default)]
struct State {
    contents: ReentrantMutex<Contents>,
    delegate: Weak<Object>,
}

#[class(extends = Object, state = State)]
struct NSCache;

#[protocol]
trait NSCacheDelegate {
    #[sel("cache:willEvictObject:", optional)]
    fn will_evict(&self, cache: &Object, object: &Object);
}

impl NSCache {
    /// Runs `change`, which lists what it takes out, and then evicts down to the limits.
    fn change(&self, change: impl FnOnce(&Contents, &mut Vec<Evicted>)) {
        let mut evicted = Vec::new();
        let contents = self.state().contents.lock();
        change(&contents, &mut evicted);
        evicted.extend(std::iter::from_fn(|| {
            contents.is_over_limit().then(|| contents.take_oldest())?
        }));
        drop(contents);
        if !evicted.is_empty()
            && let Some(delegate) = self.delegate()
            && delegate.responds_to(Some(sel!(c"cache:willEvictObject:")))
        {
            evicted.iter().for_each(|entry| delegate.will_evict(self, &entry.value.object));
        }
    }
}

#[methods]
impl NSCache {
    #[sel("objectForKey:")]
    fn object_for(&self, key: Option<&Object>) -> Option<Owned<Object>> {
        let (hash, contents) = (element::hash(key?), self.state().contents.lock());
        let position = contents.slots.position(hash, key?)?;
        contents.slots.edit(|slots| {
            contents.unlink(slots, position);
            contents.link(slots, position);
        });
        Some(contents.slots.read().entries()[position].value.object.clone())
    }

    #[sel("setObject:forKey:")]
    fn set(&self, object: Option<&Object>, key: Option<&Object>) {
        self.set_with_cost(object, key, 0);
    }

    #[sel("setObject:forKey:cost:")]
    fn set_with_cost(&self, object: Option<&Object>, key: Option<&Object>, cost: usize) {
        let Some(object) = object else {
            let key = crate::base::description::describe(key);
            raise!(
                NSInvalidArgumentException,
                "-[NSCache setObject:forKey:cost:]: attempt to insert nil value (key: {})",
                *key
            )
        };
        let Some(key) = key.map(Object::retain) else { return };
        let (hash, slot) =
            (element::hash(&key), Slot { object: object.retain(), cost, older: 0, newer: 0 });
        self.change(|contents, evicted| {
            evicted
                .extend(contents.take_key(hash, &key).filter(|old| !old.value.object.is(object)));
            contents.slots.edit(|slots| {
                slots.push(hash, key, slot);
                contents.link(slots, slots.len() - 1);
            });
            contents.cost.set(contents.cost.get() + cost as u128);
        });
    }

    #[sel("removeObjectForKey:")]
    fn remove(&self, key: Option<&Object>) {
        self.change(|contents, evicted| {
            evicted.extend(key.and_then(|key| contents.take_key(element::hash(key), key)))
        });
    }

    #[sel("removeAllObjects")]
    fn remove_all(&self) {
        self.change(|contents, evicted| {
            evicted.extend(std::iter::from_fn(|| contents.take_oldest()))
        });
    }

    #[sel("totalCostLimit")]
    fn cost_limit(&self) -> usize {
        self.state().contents.lock().cost_limit.get()
    }

    #[sel("setTotalCostLimit:")]
    fn set_cost_limit(&self, limit: usize) {
        self.change(|contents, _| contents.cost_limit.set(limit));
    }

    #[sel("countLimit")]
    fn count_limit(&self) -> usize {
        self.state().contents.lock().count_limit.get()
    }

    #[sel("setCountLimit:")]
    fn set_count_limit(&self, limit: usize) {
        self.change(|contents, _| contents.count_limit.set(limit));
    }

    #[sel("name")]
    fn name(&self) -> Owned<NSString> {
        self.state().contents.lock().name.borrow().as_deref().unwrap_or(ns!("")).retain()
    }

    #[sel("setName:")]
    fn set_name(&self, name: Option<&NSString>) {
        self.state().contents.lock().name.replace(name.map(NSString::copied));
    }

    #[sel("delegate")]
    fn delegate(&self) -> Option<Owned<Object>> {
        self.state().delegate.get()
    }

    #[sel("setDelegate:")]
    fn set_delegate(&self, delegate: Option<&Object>) {
        self.state().delegate.set(delegate);
    }
}
