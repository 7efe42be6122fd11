//! A dictionary's primitives, and the ways to read it.

use super::{NSDictionary, NSMutableDictionary, Pair, concrete};
use crate::collection::element::{ObjectBuffer, equal};
use crate::collection::enumeration::{EnumerationState, NSEnumerator, NSFastEnumeration};
use crate::collection::failure::Method;
use crate::collection::{NSArray, NSSet};
use crate::prelude::*;

type Visitor<R = ()> = Block<(&'static Object, &'static Object, &'static mut i8), R>;

impl NSDictionary {
    /// Calls `visit` with each key and object until it sets its flag. It may change the dictionary.
    fn each(&self, mut visit: impl FnMut(&Object, &Object, &mut i8)) {
        let (mut stop, this) = (0, self.retain());
        let mut stops_at = |key: &Object, object: &Object| {
            visit(key, object, &mut stop);
            stop != 0
        };
        match (concrete::direct_lender(&this), concrete::direct_storage(&this)) {
            (Some(lender), _) => lender.any(|entry| stops_at(&entry.key, &entry.value)),
            (_, Some(fixed)) => fixed.any(|entry| stops_at(&entry.key, &entry.value)),
            _ => self.to_pairs().iter().any(|(key, object)| stops_at(key, object)),
        };
    }

    fn array_of(&self, pick: impl FnMut(Pair) -> Option<Owned<Object>>) -> Owned<NSArray> {
        NSArray::from_vec(self.to_pairs().into_iter().filter_map(pick).collect())
    }
}

#[methods(adopts(NSCopying, NSMutableCopying, NSFastEnumeration))]
impl NSDictionary {
    #[sel("count")]
    pub fn count(&self) -> usize {
        needs_subclass(self, "count")
    }

    #[sel("objectForKey:")]
    pub fn object_for(&self, _: Option<&Object>) -> Option<&Object> {
        needs_subclass(self, "objectForKey:")
    }

    #[sel("keyEnumerator")]
    pub fn key_enumerator(&self) -> Option<Owned<NSEnumerator>> {
        needs_subclass(self, "keyEnumerator")
    }

    #[sel("objectForKeyedSubscript:")]
    fn subscript(&self, key: Option<&Object>) -> Option<&Object> {
        self.object_for(key)
    }

    #[sel("objectEnumerator")]
    fn object_enumerator(&self) -> Owned<NSEnumerator> {
        self.all_values().enumerator()
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        state.give_from((buffer, room), || self.key_enumerator(), None)
    }

    #[sel("allKeys")]
    pub fn all_keys(&self) -> Owned<NSArray> {
        match concrete::direct_storage(self) {
            Some(storage) => NSArray::from_vec(storage.keys()),
            None => self.array_of(|(key, _)| Some(key)),
        }
    }

    #[sel("allValues")]
    pub fn all_values(&self) -> Owned<NSArray> {
        self.array_of(|(_, object)| Some(object))
    }

    #[sel("allKeysForObject:")]
    fn keys_for(&self, wanted: Option<&Object>) -> Owned<NSArray> {
        self.array_of(|(key, object)| equal(&object, wanted?).then_some(key))
    }

    #[sel("objectsForKeys:notFoundMarker:")]
    fn objects_for(&self, keys: Option<&Object>, marker: Option<&Object>) -> Owned<NSArray> {
        let method = Method(self, "objectsForKeys:notFoundMarker:");
        let marker = method.required(marker, "marker");
        let object_for =
            |key: &Owned<Object>| self.object_for(Some(key)).unwrap_or(marker).retain();
        NSArray::from_vec(NSArray::argument(method, keys).iter().map(object_for).collect())
    }

    #[sel("getObjects:andKeys:count:")]
    fn get_some(&self, objects: ObjectBuffer, keys: ObjectBuffer, room: usize) {
        // A subclass may make its keys and objects on demand, so the pool keeps them.
        for (buffer, array) in [(objects, self.all_values()), (keys, self.all_keys())] {
            // SAFETY: the sender has that much room.
            unsafe {
                buffer
                    .fill(array.autorelease().objects().iter().take(room).map(|object| object.id()))
            };
        }
    }

    #[sel("getObjects:andKeys:")]
    fn get_all(&self, objects: ObjectBuffer, keys: ObjectBuffer) {
        self.get_some(objects, keys, self.count());
    }

    #[sel("enumerateKeysAndObjectsUsingBlock:")]
    fn visit(&self, block: Option<&Visitor>) {
        self.visit_with_options(0, block);
    }

    #[sel("enumerateKeysAndObjectsWithOptions:usingBlock:")]
    fn visit_with_options(&self, _: usize, block: Option<&Visitor>) {
        let block =
            Method(self, "enumerateKeysAndObjectsWithOptions:usingBlock:").required(block, "block");
        self.each(|key, object, stop| block.call(key, object, stop));
    }

    #[sel("keysOfEntriesPassingTest:")]
    fn keys_passing(&self, test: &Visitor<bool>) -> Owned<NSSet> {
        self.keys_passing_with_options(0, test)
    }

    #[sel("keysOfEntriesWithOptions:passingTest:")]
    fn keys_passing_with_options(&self, _: usize, test: &Visitor<bool>) -> Owned<NSSet> {
        let mut keys = Vec::new();
        self.each(|key, object, stop| {
            keys.extend(test.call(key, object, stop).then(|| key.retain()))
        });
        NSSet::from_vec(keys)
    }

    #[sel("isEqualToDictionary:")]
    fn is_equal_to_dictionary(&self, other: Option<&NSDictionary>) -> bool {
        let Some(other) = other else { return false };
        let is_in_other = |(key, object): &Pair| {
            other.object_for(Some(key)).is_some_and(|found| equal(object, &found.retain()))
        };
        self.is(other) || self.count() == other.count() && self.to_pairs().iter().all(is_in_other)
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        self.is_equal_to_dictionary(other.and_then(Object::downcast))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.count()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSDictionary> {
        concrete::immutable(self.to_contents())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<NSMutableDictionary> {
        concrete::mutable(self.to_contents())
    }
}
