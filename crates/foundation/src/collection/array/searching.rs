//! Visiting and searching an array or an ordered set.

use std::cmp::Ordering;
use std::ops::Range;

use super::NSArray;
use super::deque::DequeArray;
use crate::collection::element::Sought;
use crate::collection::failure::Method;
use crate::collection::index_set::Direction;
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
    #[inline(always)]
    fn each(
        &self,
        indices: impl DoubleEndedIterator<Item = usize>,
        direction: Direction,
        mut visit: impl FnMut(&Object, usize, &mut i8),
    ) {
        let (mut stop, this) = (0, self.retain());
        let mut stops_at = |object: Option<&Object>, index| {
            object.inspect(|object| visit(object, index, &mut stop));
            stop != 0
        };
        if let Some((array, loan)) = this.direct().and_then(DequeArray::with_loan) {
            direction.any(indices, |index| {
                stops_at(array.get(index).map(|it| loan.borrow(it)).as_deref(), index)
            });
        } else if let Some(objects) = this.direct_slice() {
            direction.any(indices, |index| stops_at(objects.get(index).map(|it| &**it), index));
        } else {
            direction.any(indices, |index| {
                stops_at(this.get(index).map(Object::retain).as_deref(), index)
            });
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

    /// The first of these indices whose object matches.
    #[inline(always)]
    pub(super) fn position(&self, indices: Range<usize>, sought: &Sought) -> Option<usize> {
        if let Sought::Identical(object) = sought
            && let Some(found) = self.peek(
                indices.clone(),
                #[inline(always)]
                |runs| address_in(runs, object),
            )
        {
            return Some(indices.start + found?);
        }
        self.position_by_comparing(indices, sought)
    }

    #[inline(never)]
    fn index_in_whole(&self, object: Option<&Object>) -> usize {
        let Some(object) = object else { return NOT_FOUND };
        let indices = 0..self.size();
        let found = match Sought::equal_to(object) {
            Sought::Known(asked) => self.compare_each(indices, &Sought::Known(asked)),
            sought => self.position(indices, &sought),
        };
        found.unwrap_or(NOT_FOUND)
    }

    #[inline(never)]
    fn index_of_identical_in_whole(&self, object: Option<&Object>) -> usize {
        self.index_of_identical_within(object, self.whole())
    }

    #[inline(never)]
    fn position_by_comparing(&self, indices: Range<usize>, sought: &Sought) -> Option<usize> {
        self.compare_each(indices, sought)
    }

    #[inline(always)]
    fn compare_each(&self, indices: Range<usize>, sought: &Sought) -> Option<usize> {
        let this = self.retain();
        if let Some((array, loan)) = this.direct().and_then(DequeArray::with_loan) {
            let get = array.getter();
            sought.position(
                indices,
                #[inline(always)]
                |index| Some(loan.borrow(get(index)?)),
            )
        } else if let Some(objects) = this.direct_slice().and_then(|all| all.get(..indices.end)) {
            sought.position(indices, |index| Some(&**objects.get(index)?))
        } else {
            sought.position(indices, |index| this.get(index).map(Object::retain))
        }
    }

    #[inline(always)]
    fn index_for(&self, selector: &str, range: NSRange, sought: Option<Sought>) -> usize {
        let indices = Method(self, selector).range(range, self.size());
        sought.and_then(|sought| self.position(indices, &sought)).unwrap_or(NOT_FOUND)
    }
}

#[inline(always)]
fn address_in([front, back]: [&[Owned<Object>]; 2], object: &Object) -> Option<usize> {
    address_in_run(front, object).or_else(
        #[inline(always)]
        || Some(front.len() + address_in_run(back, object)?),
    )
}

/// Vector instructions pay only in a long run.
#[inline(always)]
fn address_in_run(objects: &[Owned<Object>], object: &Object) -> Option<usize> {
    const LONG: usize = 32;
    let mut skipped = 0;
    if objects.len() >= LONG {
        let lacks_it = |chunk: &&[Owned<Object>; 8]| !chunk.iter().any(|found| found.is(object));
        skipped = 8 * objects.as_chunks().0.iter().take_while(lacks_it).count();
    }
    Some(skipped + objects.get(skipped..)?.iter().position(|found| found.is(object))?)
}

#[methods]
impl NSArray {
    #[sel("indexOfObject:")]
    pub fn index_of(&self, object: Option<&Object>) -> usize {
        if self.is_direct() {
            return self.index_in_whole(object);
        }
        self.index_within(object, self.whole())
    }

    #[sel("indexOfObject:inRange:")]
    fn index_within(&self, wanted: Option<&Object>, range: NSRange) -> usize {
        self.index_for("indexOfObject:inRange:", range, wanted.map(Sought::equal_to))
    }

    #[sel("indexOfObjectIdenticalTo:")]
    fn index_of_identical(&self, object: Option<&Object>) -> usize {
        let Some(wanted) = object else { return self.index_of_identical_in_whole(None) };
        match self.peek_all(
            #[inline(always)]
            |runs| address_in(runs, wanted),
        ) {
            Some(found) => found.unwrap_or(NOT_FOUND),
            None => self.index_of_identical_in_whole(object),
        }
    }

    #[sel("indexOfObjectIdenticalTo:inRange:")]
    fn index_of_identical_within(&self, wanted: Option<&Object>, range: NSRange) -> usize {
        self.index_for("indexOfObjectIdenticalTo:inRange:", range, wanted.map(Sought::Identical))
    }
}

#[methods(also(NSOrderedSet))]
impl NSArray {
    #[sel("containsObject:")]
    pub fn contains(&self, object: Option<&Object>) -> bool {
        if self.is_direct() {
            return self.index_in_whole(object) != NOT_FOUND;
        }
        object.is_some() && self.index_of(object) != NOT_FOUND
    }

    #[sel("enumerateObjectsUsingBlock:")]
    fn visit(&self, block: &Visitor) {
        self.visit_with_options(Direction::FORWARD, block);
    }

    #[sel("enumerateObjectsWithOptions:usingBlock:")]
    fn visit_with_options(&self, direction: Direction, block: &Visitor) {
        self.each(0..self.size(), direction, |object, index, stop| block.call(object, index, stop));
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
        self.first_of(0..self.size(), direction, test)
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
        self.all_of(0..self.size(), direction, test)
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
