//! Visiting and searching an array or an ordered set.

use std::cmp::Ordering;

use super::NSArray;
use crate::collection::element::equal;
use crate::collection::failure::Method;
use crate::collection::index_set::{Direction, directed};
use crate::collection::sort::Comparator;
use crate::collection::{NSIndexSet, NSOrderedSet};
use crate::prelude::*;

type Visitor<R = ()> = Block<(&'static Object, usize, &'static mut i8), R>;

const LAST_EQUAL: usize = 1 << 9;
const FIRST_EQUAL: usize = 1 << 8;
const INSERTION_INDEX: usize = 1 << 10;

impl NSArray {
    /// Calls `visit` until it sets its flag. It may change the array, and indices that are gone by
    /// their turn are skipped.
    #[inline]
    fn each(
        &self,
        indices: impl DoubleEndedIterator<Item = usize>,
        direction: Direction,
        mut visit: impl FnMut(&Object, usize, &mut i8),
    ) {
        let mut stop = 0;
        for index in directed(indices, direction) {
            self.get(index).map(Object::retain).inspect(|object| visit(object, index, &mut stop));
            if stop != 0 {
                break;
            }
        }
    }

    fn first_of(
        &self,
        indices: impl DoubleEndedIterator<Item = usize>,
        direction: Direction,
        test: &Visitor<bool>,
    ) -> usize {
        let mut found = NOT_FOUND;
        self.each(indices, direction, |object, index, stop| {
            if test.call(object, index, stop) {
                (found, *stop) = (index, 1);
            }
        });
        found
    }

    fn all_of(
        &self,
        indices: impl DoubleEndedIterator<Item = usize>,
        direction: Direction,
        test: &Visitor<bool>,
    ) -> Owned<NSIndexSet> {
        let mut found = Vec::new();
        self.each(indices, direction, |object, index, stop| {
            found.extend(test.call(object, index, stop).then_some(index))
        });
        NSIndexSet::from_indices(found)
    }

    fn checked(
        &self,
        selector: &str,
        indices: &NSIndexSet,
    ) -> impl DoubleEndedIterator<Item = usize> + use<> {
        indices.check_within(Method(self, selector), self.count());
        indices.indices()
    }

    fn position(&self, selector: &str, range: NSRange, matches: impl Fn(&Object) -> bool) -> usize {
        let mut indices = Method(self, selector).range(range, self.count());
        indices.find(|&index| self.get(index).is_some_and(&matches)).unwrap_or(NOT_FOUND)
    }
}

#[methods]
impl NSArray {
    #[sel("indexOfObject:")]
    pub fn index_of(&self, object: Option<&Object>) -> usize {
        self.index_within(object, self.whole())
    }

    #[sel("indexOfObject:inRange:")]
    fn index_within(&self, wanted: Option<&Object>, range: NSRange) -> usize {
        self.position("indexOfObject:inRange:", range, |object| {
            wanted.is_some_and(|wanted| equal(wanted, &object.retain()))
        })
    }

    #[sel("indexOfObjectIdenticalTo:")]
    fn index_of_identical(&self, object: Option<&Object>) -> usize {
        self.index_of_identical_within(object, self.whole())
    }

    #[sel("indexOfObjectIdenticalTo:inRange:")]
    fn index_of_identical_within(&self, wanted: Option<&Object>, range: NSRange) -> usize {
        self.position("indexOfObjectIdenticalTo:inRange:", range, |object| {
            wanted.is_some_and(|wanted| wanted.is(object))
        })
    }
}

#[methods(also(NSOrderedSet))]
impl NSArray {
    #[sel("containsObject:")]
    pub fn contains(&self, object: Option<&Object>) -> bool {
        object.is_some() && self.index_of(object) != NOT_FOUND
    }

    #[sel("enumerateObjectsUsingBlock:")]
    fn visit(&self, block: &Visitor) {
        self.visit_with_options(Direction::FORWARD, block);
    }

    #[sel("enumerateObjectsWithOptions:usingBlock:")]
    fn visit_with_options(&self, direction: Direction, block: &Visitor) {
        self.each(0..self.count(), direction, |object, index, stop| {
            block.call(object, index, stop)
        });
    }

    #[sel("enumerateObjectsAtIndexes:options:usingBlock:")]
    fn visit_at(&self, indices: &NSIndexSet, direction: Direction, block: &Visitor) {
        let indices = self.checked("enumerateObjectsAtIndexes:options:usingBlock:", indices);
        self.each(indices, direction, |object, index, stop| block.call(object, index, stop));
    }

    #[sel("indexOfObjectPassingTest:")]
    fn first_passing(&self, test: &Visitor<bool>) -> usize {
        self.first_passing_with_options(Direction::FORWARD, test)
    }

    #[sel("indexOfObjectWithOptions:passingTest:")]
    fn first_passing_with_options(&self, direction: Direction, test: &Visitor<bool>) -> usize {
        self.first_of(0..self.count(), direction, test)
    }

    #[sel("indexOfObjectAtIndexes:options:passingTest:")]
    fn first_passing_at(
        &self,
        indices: &NSIndexSet,
        direction: Direction,
        test: &Visitor<bool>,
    ) -> usize {
        self.first_of(
            self.checked("indexOfObjectAtIndexes:options:passingTest:", indices),
            direction,
            test,
        )
    }

    #[sel("indexesOfObjectsPassingTest:")]
    fn all_passing(&self, test: &Visitor<bool>) -> Owned<NSIndexSet> {
        self.all_passing_with_options(Direction::FORWARD, test)
    }

    #[sel("indexesOfObjectsWithOptions:passingTest:")]
    fn all_passing_with_options(
        &self,
        direction: Direction,
        test: &Visitor<bool>,
    ) -> Owned<NSIndexSet> {
        self.all_of(0..self.count(), direction, test)
    }

    #[sel("indexesOfObjectsAtIndexes:options:passingTest:")]
    fn all_passing_at(
        &self,
        indices: &NSIndexSet,
        direction: Direction,
        test: &Visitor<bool>,
    ) -> Owned<NSIndexSet> {
        self.all_of(
            self.checked("indexesOfObjectsAtIndexes:options:passingTest:", indices),
            direction,
            test,
        )
    }

    #[sel("indexOfObject:inSortedRange:options:usingComparator:")]
    fn bisect(
        &self,
        wanted: &Object,
        range: NSRange,
        options: usize,
        comparator: &Comparator,
    ) -> usize {
        let method = Method(self, "indexOfObject:inSortedRange:options:usingComparator:");
        let mut rest = method.range(range, self.count());
        let wants_last = options & LAST_EQUAL != 0;
        if wants_last && options & FIRST_EQUAL != 0 {
            method.invalid(format_args!("both NSBinarySearchingFirstEqual and NSBinarySearchingLastEqual options cannot be specified"));
        }
        let mut found = NOT_FOUND;
        while !rest.is_empty() {
            let middle = rest.start.midpoint(rest.end);
            let order = Ordering::from(comparator.call(&self.object_at(middle).retain(), wanted));
            if order.is_eq() {
                found = middle;
            }
            if order.is_lt() || order.is_eq() && wants_last {
                rest.start = middle + 1;
            } else {
                rest.end = middle;
            }
        }
        if options & INSERTION_INDEX == 0 { found } else { rest.start }
    }
}
