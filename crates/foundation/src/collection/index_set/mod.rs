//! NSIndexSet: making one, and asking about its indices.

mod editing;
mod ranges;
mod visiting;

use std::ops::Range;

pub use editing::NSMutableIndexSet;
use ranges::Ranges;
pub(super) use visiting::Direction;

use super::failure::Method;
use crate::prelude::*;

const FEW: usize = 2;

type Parts = smallvec::SmallVec<Range<usize>, FEW>;

const ALL: Range<usize> = 0..NOT_FOUND;

#[class(extends = Object, state = Shared<Ranges>)]
pub struct NSIndexSet;

/// The part of a range that an index set could hold.
fn clamped(range: NSRange) -> Range<usize> {
    range.location..range.location.saturating_add(range.length).min(NOT_FOUND)
}

impl NSIndexSet {
    pub fn from_indices(indices: impl IntoIterator<Item = usize>) -> Owned<Self> {
        let mut ranges = Ranges::default();
        indices.into_iter().for_each(|index| ranges.insert(index..index + 1));
        Self::create(Shared::new(ranges))
    }

    /// The ranges as they are now, in order.
    pub fn ranges(&self) -> Parts {
        self.ranges_within(ALL)
    }

    /// The indices as they are now, in order.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        self.ranges().into_iter().flatten()
    }

    fn ranges_within(&self, bounds: Range<usize>) -> Parts {
        self.state().peek(|ranges| {
            let most = ranges.most_within(&bounds);
            if most <= FEW {
                return ranges.within(bounds).collect();
            }
            let mut parts = Vec::with_capacity(most);
            ranges.within(bounds).for_each(|part| parts.push(part));
            parts.into()
        })
    }

    #[inline(always)]
    fn first_within(&self, bounds: Range<usize>) -> usize {
        let first = self.state().peek(|ranges| ranges.first_from(bounds.start));
        first.filter(|&first| first < bounds.end).unwrap_or(NOT_FOUND)
    }

    #[inline]
    fn insert(&self, selector: &str, range: NSRange) {
        let range = range.within(NOT_FOUND).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "{}: Range {range} exceeds maximum index value of NSNotFound - 1",
                Method(self, selector)
            )
        });
        self.state().write().insert(range);
    }

    pub(super) fn check_within(&self, method: Method, count: usize) {
        let last = self.last();
        if last != NOT_FOUND && last >= count {
            method.beyond_bounds(format_args!("index {last} in index set"), count);
        }
    }
}

#[methods(adopts(NSCopying, NSMutableCopying))]
impl NSIndexSet {
    #[sel("+indexSet")]
    fn empty(class: Class) -> Option<Owned<Object>> {
        Object::init(alloc(class))
    }

    #[sel("+indexSetWithIndex:")]
    fn with_index(class: Class, index: usize) -> Owned<Self> {
        Self::init_with_index(alloc(class), index)
    }

    #[sel("+indexSetWithIndexesInRange:")]
    fn with_range(class: Class, range: NSRange) -> Owned<Self> {
        Self::init_with_range(alloc(class), range)
    }

    #[sel("initWithIndex:")]
    fn init_with_index(this: Owned<Self>, location: usize) -> Owned<Self> {
        Self::init_with_range(this, NSRange { location, length: 1 })
    }

    #[sel("initWithIndexesInRange:")]
    fn init_with_range(this: Owned<Self>, range: NSRange) -> Owned<Self> {
        this.insert("initWithIndexesInRange:", range);
        this
    }

    #[sel("initWithIndexSet:")]
    pub fn init_with_set(this: Owned<Self>, other: Option<&NSIndexSet>) -> Owned<Self> {
        this.state()
            .replace(other.map(|other| other.state().peek(Ranges::clone)).unwrap_or_default());
        this
    }

    #[sel("count")]
    #[sel("hash")]
    pub fn count(&self) -> usize {
        self.state().peek(Ranges::count)
    }

    #[sel("firstIndex")]
    pub fn first(&self) -> usize {
        self.state().peek(Ranges::first).unwrap_or(NOT_FOUND)
    }

    #[sel("lastIndex")]
    pub fn last(&self) -> usize {
        self.state().peek(Ranges::last).unwrap_or(NOT_FOUND)
    }

    #[sel("indexGreaterThanIndex:")]
    fn after(&self, index: usize) -> usize {
        self.first_within(index.saturating_add(1)..NOT_FOUND)
    }

    #[sel("indexGreaterThanOrEqualToIndex:")]
    fn at_or_after(&self, index: usize) -> usize {
        self.first_within(index..NOT_FOUND)
    }

    #[sel("indexLessThanIndex:")]
    fn before(&self, index: usize) -> usize {
        self.state().peek(|ranges| ranges.last_under(index)).unwrap_or(NOT_FOUND)
    }

    #[sel("indexLessThanOrEqualToIndex:")]
    fn at_or_before(&self, index: usize) -> usize {
        self.before(index.saturating_add(1))
    }

    #[sel("getIndexes:maxCount:inIndexRange:")]
    fn get_indices(&self, buffer: *mut usize, room: usize, range: Option<&mut NSRange>) -> usize {
        let mut rest = range.as_deref().map_or(ALL, |&range| clamped(range));
        let indices: Vec<_> =
            self.state().peek(|ranges| ranges.within(rest.clone()).flatten().take(room).collect());
        if let Some(last) = indices.last() {
            // SAFETY: the sender has that much room.
            unsafe { buffer.copy_from_nonoverlapping(indices.as_ptr(), indices.len()) };
            rest.start = last + 1;
        }
        if let Some(range) = range {
            *range = rest.into();
        }
        indices.len()
    }

    #[sel("countOfIndexesInRange:")]
    fn count_within(&self, range: NSRange) -> usize {
        self.state().peek(|ranges| ranges.within(clamped(range)).map(|part| part.len()).sum())
    }

    #[sel("containsIndex:")]
    pub fn contains(&self, location: usize) -> bool {
        self.first_within(location..location.saturating_add(1)) != NOT_FOUND
    }

    #[sel("containsIndexesInRange:")]
    fn contains_range(&self, range: NSRange) -> bool {
        range.length > 0 && self.count_within(range) == range.length
    }

    #[sel("containsIndexes:")]
    fn contains_set(&self, other: &NSIndexSet) -> bool {
        other.ranges().into_iter().all(|range| self.contains_range(range.into()))
    }

    #[sel("intersectsIndexesInRange:")]
    fn intersects(&self, range: NSRange) -> bool {
        self.first_within(clamped(range)) != NOT_FOUND
    }

    #[sel("isEqual:")]
    #[sel("isEqualToIndexSet:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| *self.state().read() == *other.state().read())
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        if self.isa() == Self::CLASS {
            self.retain()
        } else {
            Self::init_with_set(alloc(Self::CLASS), Some(self))
        }
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<Self> {
        Self::init_with_set(alloc(NSMutableIndexSet::CLASS), Some(self))
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let name = crate::base::description::class_and_address(self);
        let show = |range: Range<usize>| match range.len() {
            1 => range.start.to_string(),
            _ => format!("{}-{}", range.start, range.end - 1),
        };
        let ranges: Vec<_> = self.ranges().into_iter().map(show).collect();
        if ranges.is_empty() {
            return ns_format!("{}(no indexes)", *name);
        }
        ns_format!(
            "{}[number of indexes: {} (in {} ranges), indexes: ({})]",
            *name,
            self.count(),
            ranges.len(),
            ranges.join(" ")
        )
    }
}
