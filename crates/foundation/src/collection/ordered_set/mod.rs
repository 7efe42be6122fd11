//! Ordered sets: the methods that they share with neither arrays nor sets.

mod concrete;
mod creation;

pub(super) use concrete::remove_many;

use super::failure::Method;
use super::sort::Comparator;
use super::{NSArray, NSIndexSet, NSMutableArray, NSSet, NSSortDescriptor, objects_of};
use crate::prelude::*;

#[class(extends = Object)]
pub struct NSOrderedSet;

#[class(extends = NSOrderedSet)]
pub struct NSMutableOrderedSet;

impl NSOrderedSet {
    pub fn from_vec(objects: Vec<Owned<Object>>) -> Owned<Self> {
        concrete::make(false, &objects)
    }

    pub fn to_vec(&self) -> Vec<Owned<Object>> {
        objects_of(self)
    }

    /// For the messages that it shares with arrays.
    pub fn as_list(&self) -> &NSArray {
        self.cast()
    }
}

impl NSMutableOrderedSet {
    pub fn from_vec(objects: Vec<Owned<Object>>) -> Owned<Self> {
        concrete::make(true, &objects).into_type()
    }

    /// For the messages that it shares with mutable arrays.
    pub fn as_list(&self) -> &NSMutableArray {
        self.cast()
    }
}

/// A live view of an ordered set.
#[class(extends = NSArray, name = "__NSOrderedSetArrayProxy", state = Option<Owned<NSArray>>)]
struct ArrayView;

#[methods("__NSOrderedSetArrayProxy")]
impl ArrayView {
    #[sel("count")]
    fn count(&self) -> usize {
        self.state().as_deref().map_or(0, NSArray::count)
    }

    #[sel("objectAtIndex:")]
    fn object_at(&self, index: usize) -> Option<&Object> {
        Some(self.state().as_deref()?.object_at(index))
    }
}

#[methods]
impl NSOrderedSet {
    #[sel("indexOfObject:")]
    pub fn index_of(&self, _: Option<&Object>) -> usize {
        needs_subclass(self, "indexOfObject:")
    }

    #[sel("array")]
    pub fn array(&self) -> Owned<NSArray> {
        ArrayView::create(Some(self.as_list().retain())).into_type()
    }

    #[sel("set")]
    fn set(&self) -> Owned<NSSet> {
        NSSet::from_vec(self.to_vec())
    }

    #[sel("reversedOrderedSet")]
    fn reversed(&self) -> Owned<Self> {
        Self::from_vec(self.to_vec().into_iter().rev().collect())
    }

    #[sel("isSubsetOfOrderedSet:")]
    fn is_subset_of(&self, other: Option<&NSSet>) -> bool {
        self.cast::<NSSet>().is_subset_of(other)
    }

    #[sel("intersectsOrderedSet:")]
    fn intersects(&self, other: Option<&NSSet>) -> bool {
        self.cast::<NSSet>().intersects(other)
    }

    #[sel("isEqual:")]
    #[sel("isEqualToOrderedSet:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| self.as_list().has_same_objects(other.as_list()))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        Self::from_vec(self.to_vec())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<NSMutableOrderedSet> {
        NSMutableOrderedSet::from_vec(self.to_vec())
    }
}

#[methods]
impl NSMutableOrderedSet {
    #[sel("setObject:atIndex:")]
    fn set_at(&self, object: &Object, index: usize) {
        self.as_list().set_subscript(object, index);
    }

    #[sel("removeObject:")]
    pub fn remove(&self, object: Option<&Object>) {
        Some(self.index_of(object))
            .filter(|&index| index != NOT_FOUND)
            .inspect(|&index| self.as_list().remove_at(index));
    }

    #[sel("moveObjectsAtIndexes:toIndex:")]
    fn move_objects(&self, indices: &NSIndexSet, location: usize) {
        let (list, moved) = (self.as_list(), self.as_list().objects_at(indices).to_vec());
        Method(self, "moveObjectsAtIndexes:toIndex:")
            .range(NSRange { location, length: moved.len() }, list.count());
        list.remove_indices(indices);
        list.splice(NSRange { location, length: 0 }, moved);
    }

    #[sel("unionOrderedSet:")]
    fn union(&self, other: Option<&Object>) {
        other.into_iter().flat_map(objects_of).for_each(|object| self.as_list().add(&object));
    }

    #[sel("minusSet:")]
    #[sel("minusOrderedSet:")]
    fn minus(&self, other: Option<&NSSet>) {
        self.as_list().remove_matching(self.as_list().whole(), |object| {
            other.is_some_and(|other| other.contains(Some(object)))
        });
    }

    #[sel("intersectSet:")]
    #[sel("intersectOrderedSet:")]
    fn intersect(&self, other: Option<&NSSet>) {
        self.as_list().remove_matching(self.as_list().whole(), |object| {
            other.is_none_or(|other| !other.contains(Some(object)))
        });
    }

    #[sel("sortUsingComparator:")]
    fn sort_by(&self, comparator: &Comparator) {
        self.sort_range(self.as_list().whole(), 0, comparator);
    }

    #[sel("sortWithOptions:usingComparator:")]
    fn sort_with_options(&self, _: usize, comparator: &Comparator) {
        self.sort_by(comparator);
    }

    #[sel("sortRange:options:usingComparator:")]
    fn sort_range(&self, range: NSRange, _: usize, comparator: &Comparator) {
        self.as_list().splice(range, self.array().subarray(range).sorted_by(comparator).to_vec());
    }

    #[sel("sortUsingDescriptors:")]
    fn sort_by_descriptors(&self, descriptors: Option<&NSArray>) {
        self.as_list()
            .splice(self.as_list().whole(), NSSortDescriptor::sort(self, descriptors).to_vec());
    }
}
