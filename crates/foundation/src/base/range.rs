//! NSRange and NSComparisonResult.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use crate::prelude::{NSString, Owned, export, ns_format};

pub const NOT_FOUND: usize = isize::MAX as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct NSRange {
    pub location: usize,
    pub length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct NSComparisonResult(pub isize);

bridge::plain_values!(NSRange => "{_NSRange=QQ}", NSComparisonResult => "q");

impl NSRange {
    pub const NOT_FOUND: Self = Self { location: NOT_FOUND, length: 0 };

    /// The indices, if they all lie among the first `count`.
    #[inline]
    pub fn within(self, count: usize) -> Option<Range<usize>> {
        self.location
            .checked_add(self.length)
            .filter(|&end| end <= count)
            .map(|end| self.location..end)
    }
}

impl From<Range<usize>> for NSRange {
    #[inline]
    fn from(range: Range<usize>) -> Self {
        Self { location: range.start, length: range.len() }
    }
}

impl fmt::Display for NSRange {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{{{}, {}}}", self.location, self.length)
    }
}

impl From<Ordering> for NSComparisonResult {
    #[inline]
    fn from(ordering: Ordering) -> Self {
        Self(ordering as isize)
    }
}

impl From<NSComparisonResult> for Ordering {
    #[inline]
    fn from(result: NSComparisonResult) -> Self {
        result.0.cmp(&0)
    }
}

#[export("NSUnionRange")]
fn union(first: NSRange, second: NSRange) -> NSRange {
    (first.location.min(second.location)..end(first).max(end(second))).into()
}

#[export("NSIntersectionRange")]
fn intersection(first: NSRange, second: NSRange) -> NSRange {
    let shared = first.location.max(second.location)..end(first).min(end(second));
    if shared.is_empty() { NSRange::default() } else { shared.into() }
}

fn end(range: NSRange) -> usize {
    range.location.wrapping_add(range.length)
}

#[export("NSStringFromRange")]
fn string_from_range(range: NSRange) -> Owned<NSString> {
    ns_format!("{range}")
}

/// The first two numbers in the text; zero stands for one that is missing.
#[export("NSRangeFromString")]
fn range_from_string(text: Option<&NSString>) -> NSRange {
    let text = text.map(NSString::to_string).unwrap_or_default();
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let mut next = || numbers.next().map_or(0, |digits| digits.parse().unwrap_or(usize::MAX));
    NSRange { location: next(), length: next() }
}
