//! A set of indices, as ranges that neither overlap nor touch.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Default, PartialEq)]
pub struct Ranges {
    /// Each range's end, by its start.
    ends: BTreeMap<usize, usize>,
    count: usize,
}

impl Ranges {
    pub fn count(&self) -> usize {
        self.count
    }

    /// The parts that lie within `bounds`, in order.
    pub fn within(&self, bounds: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let first =
            self.ends.range(..=bounds.start).next_back().map_or(bounds.start, |(&start, _)| start);
        (self.ends.range(first..bounds.end.max(first)))
            .map(move |(&start, &end)| start.max(bounds.start)..end.min(bounds.end))
            .filter(|part| !part.is_empty())
    }

    pub fn insert(&mut self, mut range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        while let Some(touching) = self.take_last(|ends| {
            ends.range(..=range.end).next_back().filter(|last| *last.1 >= range.start)
        }) {
            range = range.start.min(touching.start)..range.end.max(touching.end);
        }
        self.count += range.len();
        self.ends.insert(range.start, range.end);
    }

    pub fn remove(&mut self, range: Range<usize>) {
        while !range.is_empty()
            && let Some(cut) = self.take_last(|ends| {
                ends.range(..range.end).next_back().filter(|last| *last.1 > range.start)
            })
        {
            self.insert(cut.start..range.start);
            self.insert(range.end..cut.end);
        }
    }

    fn take_last(
        &mut self,
        find: impl FnOnce(&BTreeMap<usize, usize>) -> Option<(&usize, &usize)>,
    ) -> Option<Range<usize>> {
        let range = find(&self.ends).map(|(&start, &end)| start..end)?;
        self.ends.remove(&range.start);
        self.count -= range.len();
        Some(range)
    }
}
