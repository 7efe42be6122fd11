//! An index set's block methods. A block may change the set; it visits what was there at the start.

use super::{ALL, NSIndexSet, clamped};
use crate::prelude::*;

/// NSEnumerationOptions. Concurrency is only a hint, and is not taken.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Direction(usize);

bridge::plain_values!(Direction => "Q");

impl Direction {
    pub const FORWARD: Self = Self(0);
    const REVERSE: usize = 1 << 1;

    /// Calls `visit` with the items in this direction, until it is true.
    #[inline(always)]
    pub fn any<T>(
        self,
        items: impl DoubleEndedIterator<Item = T>,
        mut visit: impl FnMut(T) -> bool,
    ) -> bool {
        if self.0 & Self::REVERSE == 0 {
            for item in items {
                if visit(item) {
                    return true;
                }
            }
            return false;
        }
        items.rev().any(visit)
    }
}

type Visitor<T, R = ()> = Block<(T, &'static mut i8), R>;

impl NSIndexSet {
    /// Calls `visit` until it sets its flag.
    #[inline(always)]
    fn walk(&self, range: NSRange, direction: Direction, mut visit: impl FnMut(usize, &mut i8)) {
        let mut stop = 0;
        direction.any(self.ranges_within(clamped(range)).iter().cloned(), |indices| {
            direction.any(indices, |index| {
                visit(index, &mut stop);
                stop != 0
            })
        });
    }
}

#[methods]
impl NSIndexSet {
    #[sel("enumerateIndexesUsingBlock:")]
    fn visit(&self, block: &Visitor<usize>) {
        self.visit_with_options(Direction::FORWARD, block);
    }

    #[sel("enumerateIndexesWithOptions:usingBlock:")]
    fn visit_with_options(&self, direction: Direction, block: &Visitor<usize>) {
        self.visit_within(ALL.into(), direction, block);
    }

    #[sel("enumerateIndexesInRange:options:usingBlock:")]
    fn visit_within(&self, range: NSRange, direction: Direction, block: &Visitor<usize>) {
        self.walk(range, direction, |index, stop| block.call(index, stop));
    }

    #[sel("enumerateRangesUsingBlock:")]
    fn visit_ranges(&self, block: &Visitor<NSRange>) {
        self.visit_ranges_with_options(Direction::FORWARD, block);
    }

    #[sel("enumerateRangesWithOptions:usingBlock:")]
    fn visit_ranges_with_options(&self, direction: Direction, block: &Visitor<NSRange>) {
        self.visit_ranges_within(ALL.into(), direction, block);
    }

    #[sel("enumerateRangesInRange:options:usingBlock:")]
    fn visit_ranges_within(&self, range: NSRange, direction: Direction, block: &Visitor<NSRange>) {
        let mut stop = 0;
        direction.any(self.ranges_within(clamped(range)).iter().cloned(), |range| {
            block.call(range.into(), &mut stop);
            stop != 0
        });
    }

    #[sel("indexPassingTest:")]
    fn first_passing(&self, test: &Visitor<usize, bool>) -> usize {
        self.first_passing_with_options(Direction::FORWARD, test)
    }

    #[sel("indexWithOptions:passingTest:")]
    fn first_passing_with_options(
        &self,
        direction: Direction,
        test: &Visitor<usize, bool>,
    ) -> usize {
        self.first_passing_within(ALL.into(), direction, test)
    }

    #[sel("indexInRange:options:passingTest:")]
    fn first_passing_within(
        &self,
        range: NSRange,
        direction: Direction,
        test: &Visitor<usize, bool>,
    ) -> usize {
        let mut found = NOT_FOUND;
        self.walk(range, direction, |index, stop| {
            if test.call(index, stop) {
                (found, *stop) = (index, 1);
            }
        });
        found
    }

    #[sel("indexesPassingTest:")]
    fn all_passing(&self, test: &Visitor<usize, bool>) -> Owned<NSIndexSet> {
        self.all_passing_with_options(Direction::FORWARD, test)
    }

    #[sel("indexesWithOptions:passingTest:")]
    fn all_passing_with_options(
        &self,
        direction: Direction,
        test: &Visitor<usize, bool>,
    ) -> Owned<NSIndexSet> {
        self.all_passing_within(ALL.into(), direction, test)
    }

    #[sel("indexesInRange:options:passingTest:")]
    fn all_passing_within(
        &self,
        range: NSRange,
        direction: Direction,
        test: &Visitor<usize, bool>,
    ) -> Owned<NSIndexSet> {
        let mut found = Vec::new();
        self.walk(range, direction, |index, stop| {
            found.extend(test.call(index, stop).then_some(index))
        });
        Self::from_indices(found)
    }
}
