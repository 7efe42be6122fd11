//! The concrete sets. They differ in name, and in whether they can change.

use super::{Members, NSMutableSet, NSSet};
use crate::collection::cluster::lend;
use crate::collection::element::{self, ObjectBuffer};
use crate::collection::enumeration::{EnumerationState, NSEnumerator};
use crate::collection::failure::Method;
use crate::collection::lender::Lender;
use crate::collection::storage::Storage;
use crate::collection::table::ObjectTable;
use crate::prelude::*;

/// Gives a class whose state is a table the primitives of a set of its keys.
macro_rules! table_set {
    ($name:literal, $type:ident) => {
        #[methods($name)]
        impl $type {
            #[sel("count")]
            fn count(&self) -> usize {
                self.state().len()
            }

            #[sel("member:")]
            fn member(&self, object: Option<&Object>) -> Option<&Object> {
                member(self.state(), object)
            }

            #[sel("containsObject:")]
            fn contains(&self, object: Option<&Object>) -> bool {
                match self.direct::<Self>() {
                    Some(_) => member(self.state(), object).is_some(),
                    None => self.member(object).is_some(),
                }
            }

            #[sel("objectEnumerator")]
            fn enumerator(&self) -> Owned<NSEnumerator> {
                let is_mutable = self.isa().is_subclass_of(NSMutableSet::CLASS);
                NSEnumerator::watching(
                    self,
                    |set| set.state(),
                    is_mutable,
                    |table, index| Some(&table.entries().get(index)?.key),
                )
            }

            #[sel("countByEnumeratingWithState:objects:count:")]
            fn enumerate(
                &self,
                state: &mut EnumerationState,
                buffer: ObjectBuffer,
                room: usize,
            ) -> usize {
                state.give_keys((buffer, room), self.state())
            }
        }
    };
}

#[class(extends = NSSet, name = "__NSSetI", state = Storage<Members>)]
struct FixedSet;

#[class(extends = NSSet, name = "__NSSingleObjectSetI", state = Storage<Members>)]
struct SingleSet;

#[class(extends = NSMutableSet, name = "__NSSetM", state = Lender<Members>)]
struct TableSet;

/// Each member's value is how many times it has been added.
#[class(extends = NSMutableSet, state = Storage<ObjectTable<usize>>)]
pub struct NSCountedSet;

table_set!("__NSSetI", FixedSet);
table_set!("__NSSingleObjectSetI", SingleSet);
table_set!("__NSSetM", TableSet);
table_set!("NSCountedSet", NSCountedSet);

#[inline]
pub(super) fn direct_lender(set: &Object) -> Option<&Lender<Members>> {
    set.direct().map(TableSet::state)
}

#[inline(always)]
pub(super) fn direct_storage(set: &Object) -> Option<&Storage<Members>> {
    (direct_lender(set).map(|lender| &**lender))
        .or_else(|| set.direct().map(FixedSet::state))
        .or_else(|| set.direct().map(SingleSet::state))
}

pub(super) fn immutable(members: Members) -> Owned<NSSet> {
    match members.len() {
        1 => SingleSet::create(Storage::new(members)).into_type(),
        _ => FixedSet::create(Storage::new(members)).into_type(),
    }
}

pub(super) fn mutable(members: Members) -> Owned<NSMutableSet> {
    TableSet::create(Lender::new(members)).into_type()
}

#[inline(never)]
fn member<'a, V>(
    storage: &'a Storage<ObjectTable<V>>,
    object: Option<&Object>,
) -> Option<&'a Object> {
    let object = object?;
    storage.find(element::hash(object), object, |_, entry| lend(&entry.key))
}

#[methods("__NSSetM")]
impl TableSet {
    #[sel("addObject:")]
    fn add_object(&self, object: Option<&Object>) {
        let object = Method(self, "addObject:").required(object, "object");
        let hash = element::hash(object);
        if self.state().position(hash, object).is_none() {
            let object = object.retain();
            self.state().detach().edit(|table| table.push(hash, object, ()));
        }
    }

    #[sel("removeObject:")]
    fn remove_object(&self, object: Option<&Object>) {
        self.state().remove(Method(self, "removeObject:").required(object, "object"));
    }

    #[sel("removeAllObjects")]
    fn remove_all(&self) {
        self.state().detach().set(Members::default());
    }
}

impl NSCountedSet {
    /// Adds the object at least once.
    pub fn add_times(&self, object: &Object, times: usize) {
        let (object, times) = (object.retain(), times.clamp(1, u32::MAX as usize));
        let hash = element::hash(&object);
        match self.state().position(hash, &object) {
            Some(position) => self.state().edit(|table| *table.value_mut(position) += times),
            None => self.state().edit(|table| table.push(hash, object, times)),
        }
    }
}

#[methods]
impl NSCountedSet {
    #[sel("addObject:")]
    fn add_object(&self, object: Option<&Object>) {
        self.add_times(Method(self, "addObject:").required(object, "object"), 1);
    }

    #[sel("removeObject:")]
    fn remove_object(&self, object: Option<&Object>) {
        let object = Method(self, "removeObject:").required(object, "object");
        let Some(position) = self.state().position(element::hash(object), object) else { return };
        self.state().edit(|table| {
            *table.value_mut(position) -= 1;
            (*table.value_mut(position) == 0).then(|| table.remove(position))
        });
    }

    #[sel("removeAllObjects")]
    fn remove_all(&self) {
        self.state().set(ObjectTable::default());
    }

    #[sel("countForObject:")]
    pub fn count_for(&self, object: Option<&Object>) -> usize {
        let count_of =
            |object| self.state().find(element::hash(object), object, |_, entry| entry.value);
        object.and_then(count_of).unwrap_or(0)
    }

    #[sel("isEqualToSet:")]
    fn is_equal_to_set(&self, other: Option<&NSSet>) -> bool {
        let Some(other) = other.filter(|other| other.count() == self.count()) else { return false };
        self.to_vec().iter().all(|object| other.occurrences(object) == self.count_for(Some(object)))
    }

    #[sel("copyWithZone:")]
    #[sel("mutableCopyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        Self::create(Storage::new(self.state().read().clone()))
    }
}
