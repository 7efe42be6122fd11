//! The concrete ordered sets: a ring buffer for the order, and a table for membership.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{NSMutableOrderedSet, NSOrderedSet};
use crate::collection::cluster::lend;
use crate::collection::element::{self, ObjectBuffer};
use crate::collection::enumeration::EnumerationState;
use crate::collection::failure::Method;
use crate::collection::storage::Storage;
use crate::collection::table::ObjectTable;
use crate::prelude::*;

#[derive(Default)]
struct Members {
    order: Storage<VecDeque<Owned<Object>>>,
    /// Each member's index when it came, plus `origin` then. Changes at the ends keep these exact;
    /// after others, a search starts from there.
    hints: Storage<ObjectTable<usize>>,
    origin: std::cell::Cell<usize>,
}

impl Members {
    fn len(&self) -> usize {
        self.order.peek(VecDeque::len)
    }

    fn get(&self, method: Method, index: usize) -> &Object {
        self.order
            .peek(|order| order.get(index).map(lend))
            .unwrap_or_else(|| method.bad_index(index, self.len()))
    }

    fn find(&self, object: &Object) -> Option<(Id, usize)> {
        self.hints.find(element::hash(object), object, |_, entry| (entry.key.id(), entry.value))
    }

    fn index_of(&self, object: &Object) -> Option<usize> {
        let (member, hint) = self.find(object)?;
        self.order.peek(|order| {
            let start = (hint.wrapping_sub(self.origin.get()) as isize)
                .clamp(0, order.len() as isize) as usize;
            let is_it = |found: &Owned<Object>| found.id() == member;
            let mut seen = start..start;
            loop {
                let step = seen.len().max(1);
                let wider = seen.start.saturating_sub(step)..order.len().min(seen.end + step);
                let found = [seen.end..wider.end, wider.start..seen.start]
                    .into_iter()
                    .find_map(|part| Some(part.start + order.range(part).position(is_it)?));
                if found.is_some() || wider == seen {
                    return found;
                }
                seen = wider;
            }
        })
    }

    fn insert(&self, object: &Object, index: usize) {
        let hash = element::hash(object);
        if self.hints.position(hash, object).is_some() {
            return;
        }
        let (key, object, index) = (object.retain(), object.retain(), index.min(self.len()));
        self.order.edit(|order| order.insert(index, object));
        self.origin.set(self.origin.get().wrapping_sub(usize::from(index == 0)));
        self.hints.edit(|hints| hints.push(hash, key, self.origin.get().wrapping_add(index)));
    }

    fn remove(&self, method: Method, index: usize) {
        let object = self.get(method, index).retain();
        // An object whose hash has changed is found by its address.
        let position = (self.hints.position(element::hash(&object), &object)).or_else(|| {
            self.hints.peek(|hints| hints.entries().iter().position(|entry| entry.key.is(&object)))
        });
        let _entry = position.map(|position| self.hints.edit(|hints| hints.remove(position)));
        self.origin.set(self.origin.get().wrapping_add(usize::from(index == 0)));
        self.order.edit(|order| order.remove(index));
    }

    /// In one pass, which also makes every hint exact.
    fn remove_ascending(&self, indices: &[usize]) {
        let (mut doomed, mut places) = (indices.iter().peekable(), FxHashMap::default());
        // The table has a reference to each, so none is freed here.
        let old = self.order.edit(std::mem::take);
        let is_kept = |(index, _): &(usize, _)| doomed.next_if_eq(&index).is_none();
        let kept: VecDeque<_> =
            old.into_iter().enumerate().filter(is_kept).map(|it| it.1).collect();
        places.extend(kept.iter().zip(0..).map(|(object, index)| (object.id().address(), index)));
        self.order.set(kept);
        self.origin.set(0);
        self.hints.edit(|hints| {
            let mut removed = Vec::with_capacity(indices.len());
            for position in (0..hints.len()).rev() {
                match places.get(&hints.entries()[position].key.id().address()) {
                    Some(&index) => *hints.value_mut(position) = index,
                    None => removed.push(hints.remove(position)),
                }
            }
            removed
        });
    }
}

/// Removes the objects at many indices at once, if this is our mutable ordered set.
pub fn remove_many(set: &Object, ascending: &[usize]) -> bool {
    const MANY: usize = 256;
    let set = set.direct::<Editable>().filter(|_| ascending.len() >= MANY);
    set.inspect(|set| set.state().remove_ascending(ascending)).is_some()
}

macro_rules! ordered_sets {
    ($($name:literal: $type:ident extends $parent:ident),*) => {$(
        #[class(extends = $parent, name = $name, state = Members)]
        struct $type;

        #[methods($name)]
        impl $type {
            #[sel("count")]
            fn count(&self) -> usize {
                self.state().len()
            }

            #[sel("objectAtIndex:")]
            fn object_at(&self, index: usize) -> &Object {
                self.state().get(Method(self, "objectAtIndex:"), index)
            }

            #[sel("indexOfObject:")]
            fn index_of(&self, object: Option<&Object>) -> usize {
                object.and_then(|object| self.state().index_of(object)).unwrap_or(NOT_FOUND)
            }

            #[sel("containsObject:")]
            fn contains(&self, object: Option<&Object>) -> bool {
                object.is_some_and(|object| self.state().find(object).is_some())
            }

            #[sel("countByEnumeratingWithState:objects:count:")]
            fn enumerate(&self, state: &mut EnumerationState, _: ObjectBuffer, _: usize) -> usize {
                let order = &self.state().order;
                order.peek(|objects| state.give_deque(objects, order.mutations()))
            }
        }
    )*};
}

ordered_sets!("__NSOrderedSetI": Fixed extends NSOrderedSet, "__NSOrderedSetM": Editable extends NSMutableOrderedSet);

#[methods("__NSOrderedSetI")]
impl Fixed {
    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}

pub fn make(is_mutable: bool, objects: &[Owned<Object>]) -> Owned<NSOrderedSet> {
    let members = Members {
        order: Storage::new(VecDeque::with_capacity(objects.len())),
        hints: Storage::new(ObjectTable::with_capacity(objects.len())),
        origin: 0.into(),
    };
    objects.iter().for_each(|object| members.insert(object, members.len()));
    if is_mutable {
        Editable::create(members).into_type()
    } else {
        Fixed::create(members).into_type()
    }
}

#[methods("__NSOrderedSetM")]
impl Editable {
    #[sel("insertObject:atIndex:")]
    fn insert(&self, object: Option<&Object>, index: usize) {
        let method = Method(self, "insertObject:atIndex:");
        if index > self.state().len() {
            method.bad_index(index, self.state().len());
        }
        self.state().insert(method.required(object, "object"), index);
    }

    #[sel("removeObjectAtIndex:")]
    fn remove_at(&self, index: usize) {
        self.state().remove(Method(self, "removeObjectAtIndex:"), index);
    }

    #[sel("exchangeObjectAtIndex:withObjectAtIndex:")]
    fn exchange(&self, first: usize, second: usize) {
        let (members, method) = (self.state(), Method(self, "objectAtIndex:"));
        let objects = [first, second].map(|index| members.get(method, index).retain());
        members.order.edit(|order| order.swap(first, second));
        for (object, index) in objects.iter().zip([second, first]) {
            if let Some(position) = members.hints.position(element::hash(object), object) {
                let hint = members.origin.get().wrapping_add(index);
                members.hints.edit(|hints| *hints.value_mut(position) = hint);
            }
        }
    }

    /// An object that is already elsewhere in the set replaces nothing.
    #[sel("replaceObjectAtIndex:withObject:")]
    fn replace_at(&self, index: usize, object: Option<&Object>) {
        let (members, method) = (self.state(), Method(self, "replaceObjectAtIndex:withObject:"));
        let object = method.required(object, "object").retain();
        members.get(method, index);
        if members.index_of(&object).is_none_or(|found| found == index) {
            members.remove(method, index);
            members.insert(&object, index);
        }
    }
}
