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
}

#[inline]
pub fn directed<T>(
    mut items: impl DoubleEndedIterator<Item = T>,
    direction: Direction,
) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        if direction.0 & Direction::REVERSE == 0 { items.next() } else { items.next_back() }
    })
}

type Visitor<T, R = ()> = Block<(T, &'static mut i8), R>;

/// Each item with what `visit` made of it, until that sets its flag.
fn visited<T: Copy, R>(
    mut items: impl Iterator<Item = T>,
    visit: impl Fn(T, &mut i8) -> R,
) -> impl Iterator<Item = (T, R)> {
    let mut stop = 0;
    std::iter::from_fn(move || {
        items.next().filter(|_| stop == 0).map(|item| (item, visit(item, &mut stop)))
    })
}

impl NSIndexSet {
    fn walk(&self, range: NSRange, direction: Direction) -> impl Iterator<Item = usize> {
        directed(self.ranges_within(clamped(range)).into_iter().flatten(), direction)
    }

    fn passing(
        &self,
        range: NSRange,
        direction: Direction,
        test: &Visitor<usize, bool>,
    ) -> impl Iterator<Item = usize> {
        visited(self.walk(range, direction), |index, stop| test.call(index, stop))
            .filter_map(|(index, passes)| passes.then_some(index))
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
        visited(self.walk(range, direction), |index, stop| block.call(index, stop)).for_each(drop);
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
        let ranges = self.ranges_within(clamped(range)).into_iter().map(NSRange::from);
        visited(directed(ranges, direction), |range, stop| block.call(range, stop)).for_each(drop);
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
        self.passing(range, direction, test).next().unwrap_or(NOT_FOUND)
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
        Self::from_indices(self.passing(range, direction, test))
    }
}
