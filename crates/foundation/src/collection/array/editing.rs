//! Changing an array or an ordered set, through its primitives.

use smallvec::SmallVec;

use super::deque::DequeArray;
use super::{NSArray, NSMutableArray};
use crate::collection::element::Sought;
use crate::collection::failure::Method;
use crate::collection::{NSIndexSet, NSMutableOrderedSet, NSSet, ordered_set};
use crate::prelude::*;

type Indices = SmallVec<usize, 4>;

impl NSMutableArray {
    /// Removes the objects at these ascending indices: if it can, in one pass.
    fn remove_each(&self, indices: &[usize]) {
        match (self.direct::<DequeArray>(), indices) {
            (_, &[only]) => self.remove_at(only),
            (Some(array), _) => array.remove_ascending(indices),
            _ if ordered_set::remove_many(self, indices) => {}
            _ => indices.iter().rev().for_each(|&index| self.remove_at(index)),
        }
    }

    #[inline(always)]
    fn remove_sought(&self, range: NSRange, sought: Option<Sought>) {
        let mut rest = Method(self, "removeObject:inRange:").range(range, self.size());
        let Some(sought) = sought else { return };
        let mut found = Indices::new();
        while !rest.is_empty()
            && let Some(index) = self.position(rest.clone(), &sought)
        {
            found.push(index);
            rest.start = index + 1;
        }
        self.remove_each(&found);
    }

    pub(in crate::collection) fn remove_matching(
        &self,
        range: NSRange,
        matches: impl Fn(&Object) -> bool,
    ) {
        let indices = Method(self, "removeObject:inRange:").range(range, self.count());
        let is_match =
            |&index: &usize| self.get(index).is_some_and(|object| matches(&object.retain()));
        self.remove_each(&indices.filter(is_match).collect::<Indices>());
    }

    pub(in crate::collection) fn splice(&self, range: NSRange, objects: Vec<Owned<Object>>) {
        let indices =
            Method(self, "replaceObjectsInRange:withObjects:count:").range(range, self.count());
        if let Some(array) = self.direct::<DequeArray>() {
            return array.replace_range(indices, objects);
        }
        self.remove_range(range);
        let kept = self.count();
        objects
            .iter()
            .for_each(|object| self.insert(Some(object), indices.start + self.count() - kept));
    }

    /// Each index of a set with its object.
    fn paired(
        method: Method,
        indices: &NSIndexSet,
        array: Option<&Object>,
    ) -> Vec<(usize, Owned<Object>)> {
        let objects = NSArray::argument(method, array).into_owned();
        if objects.len() != indices.count() {
            method.invalid(format_args!(
                "count of array ({}) differs from count of index set ({})",
                objects.len(),
                indices.count()
            ));
        }
        indices.indices().zip(objects).collect()
    }
}

#[methods(also(NSMutableOrderedSet))]
impl NSMutableArray {
    #[sel("insertObject:atIndex:")]
    pub fn insert(&self, _: Option<&Object>, _: usize) {
        needs_subclass(self, "insertObject:atIndex:")
    }

    #[sel("removeObjectAtIndex:")]
    pub fn remove_at(&self, _: usize) {
        needs_subclass(self, "removeObjectAtIndex:")
    }

    #[sel("replaceObjectAtIndex:withObject:")]
    pub fn replace_at(&self, index: usize, object: &Object) {
        let object = object.retain();
        self.remove_at(index);
        self.insert(Some(&object), index);
    }

    #[sel("addObject:")]
    pub fn add(&self, object: &Object) {
        self.insert(Some(object), self.count());
    }

    #[sel("addObjectsFromArray:")]
    fn add_array(&self, array: Option<&Object>) {
        NSArray::argument(Method(self, "addObjectsFromArray:"), array)
            .iter()
            .for_each(|object| self.add(object));
    }

    #[sel("setObject:atIndexedSubscript:")]
    pub fn set_subscript(&self, object: &Object, index: usize) {
        if index == self.count() { self.add(object) } else { self.replace_at(index, object) }
    }

    #[sel("exchangeObjectAtIndex:withObjectAtIndex:")]
    fn exchange(&self, first: usize, second: usize) {
        let (low, high) = (first.min(second), first.max(second));
        let [early, late] = [low, high].map(|index| self.object_at(index).retain());
        if low != high {
            // In this order no object is here twice, which an ordered set would refuse.
            self.remove_at(high);
            self.replace_at(low, &late);
            self.insert(Some(&early), high);
        }
    }

    #[sel("insertObjects:atIndexes:")]
    fn insert_each(&self, array: Option<&Object>, indices: &NSIndexSet) {
        let method = Method(self, "insertObjects:atIndexes:");
        let pairs = Self::paired(method, indices, array);
        indices.check_within(method, self.count() + pairs.len());
        if let (Some(array), [_, _, ..]) = (self.direct::<DequeArray>(), &*pairs) {
            return array.insert_ascending(pairs);
        }
        pairs
            .iter()
            .for_each(|(index, object)| self.insert(Some(object), self.count().min(*index)));
    }

    #[sel("replaceObjectsAtIndexes:withObjects:")]
    fn replace_each(&self, indices: &NSIndexSet, array: Option<&Object>) {
        let method = Method(self, "replaceObjectsAtIndexes:withObjects:");
        indices.check_within(method, self.count());
        Self::paired(method, indices, array)
            .iter()
            .for_each(|(index, object)| self.replace_at(*index, object));
    }

    #[sel("removeObjectsAtIndexes:")]
    pub fn remove_indices(&self, indices: &NSIndexSet) {
        indices.check_within(Method(self, "removeObjectsAtIndexes:"), self.count());
        self.remove_each(&indices.indices().collect::<Indices>());
    }

    #[sel("removeObjectsInRange:")]
    fn remove_range(&self, range: NSRange) {
        self.remove_each(
            &Method(self, "removeObjectsInRange:").range(range, self.count()).collect::<Indices>(),
        );
    }

    #[sel("removeObjectsInArray:")]
    pub fn remove_array(&self, array: Option<&Object>) {
        let doomed = NSSet::from_vec(
            NSArray::argument(Method(self, "removeObjectsInArray:"), array).into_owned(),
        );
        self.remove_matching(self.whole(), |object| doomed.contains(Some(object)));
    }

    #[sel("removeAllObjects")]
    pub fn remove_all(&self) {
        self.remove_range(self.whole());
    }
}

#[methods]
impl NSMutableArray {
    #[sel("removeLastObject")]
    fn remove_last(&self) {
        self.count().checked_sub(1).inspect(|&last| self.remove_at(last));
    }

    #[sel("removeObject:")]
    fn remove(&self, object: Option<&Object>) {
        self.remove_within(object, self.whole());
    }

    #[sel("removeObject:inRange:")]
    fn remove_within(&self, doomed: Option<&Object>, range: NSRange) {
        self.remove_sought(range, doomed.map(Sought::equal_to));
    }

    #[sel("removeObjectIdenticalTo:")]
    fn remove_identical(&self, object: Option<&Object>) {
        self.remove_identical_within(object, self.whole());
    }

    #[sel("removeObjectIdenticalTo:inRange:")]
    fn remove_identical_within(&self, doomed: Option<&Object>, range: NSRange) {
        self.remove_sought(range, doomed.map(Sought::Identical));
    }

    #[sel("replaceObjectsInRange:withObjectsFromArray:")]
    fn replace_range(&self, range: NSRange, array: Option<&Object>) {
        let method = Method(self, "replaceObjectsInRange:withObjectsFromArray:");
        self.splice(range, NSArray::argument(method, array).into_owned());
    }

    #[sel("replaceObjectsInRange:withObjectsFromArray:range:")]
    fn replace_range_with_part(&self, range: NSRange, array: &NSArray, part: NSRange) {
        self.replace_range(range, Some(&array.subarray(part)));
    }

    #[sel("setArray:")]
    pub fn set_array(&self, array: Option<&Object>) {
        self.replace_range(self.whole(), array);
    }
}
