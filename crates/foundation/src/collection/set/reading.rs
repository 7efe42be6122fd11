//! A set's primitives, and the ways to read it.

use super::{NSMutableSet, NSSet, concrete};
use crate::collection::NSArray;
use crate::collection::cluster::lent_or;
use crate::collection::element::ObjectBuffer;
use crate::collection::enumeration::{EnumerationState, NSEnumerator, NSFastEnumeration};
use crate::collection::failure::Method;
use crate::prelude::*;

type Visitor<R = ()> = Block<(&'static Object, &'static mut i8), R>;

impl NSSet {
    /// Calls `visit` with each object until it sets its flag. It may change the set.
    fn each(&self, mut visit: impl FnMut(&Object, &mut i8)) {
        let (mut stop, this) = (0, self.retain());
        let mut stops_at = |object: &Object| {
            visit(object, &mut stop);
            stop != 0
        };
        match (concrete::direct_lender(&this), concrete::direct_storage(&this)) {
            (Some(lender), _) => lender.any(|entry| stops_at(&entry.key)),
            (_, Some(fixed)) => fixed.any(|entry| stops_at(&entry.key)),
            _ => self.to_vec().iter().any(|object| stops_at(object)),
        };
    }

    fn adding(&self, objects: Vec<Owned<Object>>) -> Owned<Self> {
        let mut members = self.to_members();
        for object in objects {
            members.try_insert(object, ());
        }
        concrete::immutable(members)
    }
}

#[methods(adopts(NSCopying, NSMutableCopying, NSFastEnumeration))]
impl NSSet {
    #[sel("count")]
    pub fn count(&self) -> usize {
        needs_subclass(self, "count")
    }

    #[sel("member:")]
    pub fn member(&self, _: Option<&Object>) -> Option<&Object> {
        needs_subclass(self, "member:")
    }

    #[sel("objectEnumerator")]
    pub fn enumerator(&self) -> Option<Owned<NSEnumerator>> {
        needs_subclass(self, "objectEnumerator")
    }

    #[sel("containsObject:")]
    pub fn contains(&self, object: Option<&Object>) -> bool {
        object.is_some() && self.member(object).is_some()
    }

    #[sel("allObjects")]
    pub fn all_objects(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.to_vec())
    }

    #[sel("anyObject")]
    fn any_object(&self) -> Option<Id> {
        match concrete::direct_storage(self) {
            Some(storage) => storage.peek(|it| Some(it.entries().first()?.key.id())),
            None => lent_or(None, || self.enumerator()?.next_object()),
        }
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        state.give_from((buffer, room), || self.enumerator(), None)
    }

    #[sel("setByAddingObject:")]
    fn adding_object(&self, object: Option<&Object>) -> Owned<NSSet> {
        self.adding(vec![Method(self, "setByAddingObject:").required(object, "object").retain()])
    }

    #[sel("setByAddingObjectsFromSet:")]
    fn adding_set(&self, set: Option<&Object>) -> Owned<NSSet> {
        self.adding(Self::argument(Method(self, "setByAddingObjectsFromSet:"), set))
    }

    #[sel("setByAddingObjectsFromArray:")]
    fn adding_array(&self, array: Option<&Object>) -> Owned<NSSet> {
        self.adding(
            NSArray::argument(Method(self, "setByAddingObjectsFromArray:"), array).into_owned(),
        )
    }

    #[sel("enumerateObjectsUsingBlock:")]
    fn visit(&self, block: Option<&Visitor>) {
        self.visit_with_options(0, block);
    }

    #[sel("enumerateObjectsWithOptions:usingBlock:")]
    fn visit_with_options(&self, _: usize, block: Option<&Visitor>) {
        let block =
            Method(self, "enumerateObjectsWithOptions:usingBlock:").required(block, "block");
        self.each(|object, stop| block.call(object, stop));
    }

    #[sel("objectsPassingTest:")]
    fn passing(&self, test: &Visitor<bool>) -> Owned<NSSet> {
        self.passing_with_options(0, test)
    }

    #[sel("objectsWithOptions:passingTest:")]
    fn passing_with_options(&self, _: usize, test: &Visitor<bool>) -> Owned<NSSet> {
        let mut passed = Vec::new();
        self.each(|object, stop| passed.extend(test.call(object, stop).then(|| object.retain())));
        Self::from_vec(passed)
    }

    #[sel("isEqualToSet:")]
    fn is_equal_to_set(&self, other: Option<&NSSet>) -> bool {
        other.is_some_and(|other| {
            self.is(other) || self.count() == other.count() && self.is_subset_of(Some(other))
        })
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        self.is_equal_to_set(other.and_then(Object::downcast))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.count()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSSet> {
        if concrete::direct_storage(self).is_some() && !self.is_kind_of(NSMutableSet::CLASS) {
            return self.retain();
        }
        concrete::immutable(self.to_members())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<NSMutableSet> {
        concrete::mutable(self.to_members())
    }
}
