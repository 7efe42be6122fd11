//! A set of code points.
//!
//! The code points are cut into runs, and each run says which general categories belong within it.
//! So "letters, and these signs" takes a few runs, and no table is ever built.

use std::ops::Range;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::string::percent::Allowed;

pub const END: u32 = 0x11_0000;

/// A bit for each general category.
type Categories = u32;

const ALL: Categories = Categories::MAX;

#[derive(Clone)]
pub struct Members {
    /// Where each run starts. The first starts at 0, and no two neighbours have the same categories.
    runs: Vec<(u32, Categories)>,
    ascii: [bool; 128],
}

fn category_of(point: u32) -> Categories {
    /// One more than each category that has been searched for in the first plane.
    static FOUND: [AtomicU8; 1 << 16] = [const { AtomicU8::new(0) }; 1 << 16];

    let found = FOUND.get(point as usize);
    1 << found.and_then(|found| found.load(Relaxed).checked_sub(1)).unwrap_or_else(|| {
        let category =
            char::from_u32(point).map_or(GeneralCategory::Surrogate, char::general_category) as u8;
        found.inspect(|found| found.store(category + 1, Relaxed));
        category
    })
}

fn admits(categories: Categories, point: u32) -> bool {
    categories == ALL || categories != 0 && categories & category_of(point) != 0
}

impl Default for Members {
    fn default() -> Self {
        Self { runs: vec![(0, 0)], ascii: [false; 128] }
    }
}

impl FromIterator<u32> for Members {
    fn from_iter<I: IntoIterator<Item = u32>>(points: I) -> Self {
        let mut points = Vec::from_iter(points);
        points.sort_unstable();
        let mut members = Self::default();
        for run in points.chunk_by(|point, next| *next <= point + 1) {
            members.set(run[0]..run[run.len() - 1] + 1, true);
        }
        members
    }
}

impl Members {
    pub fn of_categories(categories: &[&[GeneralCategory]]) -> Self {
        let bits =
            categories.concat().into_iter().fold(0, |bits, category| bits | 1 << category as u32);
        Self {
            runs: vec![(0, bits)],
            ascii: std::array::from_fn(|point| admits(bits, point as u32)),
        }
    }

    #[inline(always)]
    pub fn contains(&self, point: u32) -> bool {
        match self.ascii.get(point as usize) {
            Some(&is_member) => is_member,
            None => point < END && admits(self.categories_at(point), point),
        }
    }

    pub fn ascii_members(&self) -> Allowed {
        Allowed(self.ascii.iter().rfold(0, |bits, &is_member| bits << 1 | u128::from(is_member)))
    }

    fn categories_at(&self, point: u32) -> Categories {
        self.runs[self.runs.partition_point(|run| run.0 <= point) - 1].1
    }

    /// Adds or removes the range, which ends by [`END`].
    pub fn set(&mut self, range: Range<u32>, is_member: bool) {
        if range.is_empty() {
            return;
        }
        let (inside, after) = (if is_member { ALL } else { 0 }, self.categories_at(range.end));
        let joins_earlier = range.start > 0 && self.categories_at(range.start - 1) == inside;
        let first = self.runs.partition_point(|run| run.0 < range.start);
        let last = self.runs.partition_point(|run| run.0 <= range.end);
        let edges = [
            (!joins_earlier).then_some((range.start, inside)),
            (after != inside && range.end < END).then_some((range.end, after)),
        ];
        self.runs.splice(first..last, edges.into_iter().flatten());
        self.ascii[range.start.min(128) as usize..range.end.min(128) as usize].fill(is_member);
    }

    fn combined(&self, other: &Self, rule: fn(Categories, Categories) -> Categories) -> Self {
        let mut starts: Vec<_> = self.runs.iter().chain(&other.runs).map(|run| run.0).collect();
        starts.sort_unstable();
        let run = |start| (start, rule(self.categories_at(start), other.categories_at(start)));
        let mut runs: Vec<_> = starts.into_iter().map(run).collect();
        runs.dedup_by_key(|run| run.1);
        let ascii =
            |index: usize| rule(self.ascii[index].into(), other.ascii[index].into()) & 1 != 0;
        Self { runs, ascii: std::array::from_fn(ascii) }
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own | other)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own & other)
    }

    pub fn inverted(&self) -> Self {
        self.combined(self, |own, _| !own)
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.combined(other, |own, other| other & !own).within(0..END).next().is_none()
    }

    /// The members in the range, in order.
    pub fn within(&self, range: Range<u32>) -> impl Iterator<Item = u32> {
        let ends = self.runs.iter().skip(1).map(|run| run.0).chain([END]);
        self.runs.iter().zip(ends).filter(|(run, _)| run.1 != 0).flat_map(
            move |(&(start, categories), end)| {
                (start.max(range.start)..end.min(range.end))
                    .filter(move |&point| admits(categories, point))
            },
        )
    }
}
