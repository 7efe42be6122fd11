//! NSMutableIndexSet.

use super::{ALL, NSIndexSet, Ranges, clamped};
use crate::prelude::*;

#[class(extends = NSIndexSet)]
pub struct NSMutableIndexSet;

#[methods]
impl NSMutableIndexSet {
    #[sel("addIndex:")]
    pub fn add(&self, location: usize) {
        self.add_range(NSRange { location, length: 1 });
    }

    #[sel("addIndexesInRange:")]
    pub fn add_range(&self, range: NSRange) {
        self.insert("addIndexesInRange:", range);
    }

    #[sel("addIndexes:")]
    fn add_set(&self, other: Option<&NSIndexSet>) {
        other
            .into_iter()
            .flat_map(NSIndexSet::ranges)
            .for_each(|range| self.add_range(range.into()));
    }

    #[sel("removeIndex:")]
    fn remove(&self, location: usize) {
        self.remove_range(NSRange { location, length: 1 });
    }

    #[sel("removeIndexesInRange:")]
    fn remove_range(&self, range: NSRange) {
        self.state().write().remove(clamped(range));
    }

    #[sel("removeIndexes:")]
    fn remove_set(&self, other: Option<&NSIndexSet>) {
        other
            .into_iter()
            .flat_map(NSIndexSet::ranges)
            .for_each(|range| self.remove_range(range.into()));
    }

    #[sel("removeAllIndexes")]
    fn remove_all(&self) {
        self.remove_range(ALL.into());
    }

    /// A shift to the left overwrites the indices before `start`.
    #[sel("shiftIndexesStartingAtIndex:by:")]
    fn shift(&self, start: usize, distance: isize) {
        let shifted = |index: usize| index.saturating_add_signed(distance);
        let last = self.state().peek(Ranges::last);
        if last.is_some_and(|last| last >= start && shifted(last + 1) > NOT_FOUND) {
            raise!(
                NSRangeException,
                "*** -[NSMutableIndexSet shiftIndexesStartingAtIndex:by:]: shift would push an index past NSNotFound - 1"
            );
        }
        let mut ranges = self.state().write();
        let first_kept = start.max(distance.min(0).unsigned_abs());
        ranges.remove(shifted(start)..first_kept);
        ranges.shift(first_kept, distance);
    }
}
