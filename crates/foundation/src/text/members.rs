//! A set of code points.
//!
//! The code points are cut into runs, and each run says which general categories belong within it.
//! So "letters, and these signs" takes a few runs, and a table is built only for a set that is asked a lot.
//! Once there are too many runs to shift at each change, changes are noted in a bitmap that lies over them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16};

use smallvec::SmallVec;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::edits::Edits;
use crate::string::Chars;
use crate::string::percent::Allowed;

pub const END: u32 = 0x11_0000;

/// A bit for each general category.
type Categories = u32;

const ALL: Categories = Categories::MAX;

/// Where a run starts, and what belongs within it.
type Run = (u32, Categories);

/// The most runs that a change may shift.
const FEW_RUNS: usize = 32;

#[derive(Clone)]
pub struct Members {
    /// The first starts at 0, and no two neighbours have the same categories.
    runs: Vec<Run>,
    edits: Edits,
    ascii: [bool; 128],
    answers: Answers,
}

/// What a set has said of the first plane, kept once it has been asked enough to pay for the room.
#[derive(Default)]
struct Answers {
    /// For each unit but the surrogates: zero if it is not known, or one more than the answer.
    table: OnceLock<Box<[AtomicU8; 1 << 16]>>,
    questions: AtomicU16,
}

impl Clone for Answers {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Answers {
    #[inline(always)]
    fn get(&self, unit: u16) -> Option<bool> {
        Some(self.table.get()?[usize::from(unit)].load(Relaxed).checked_sub(1)? != 0)
    }

    /// How many units at the start are known to have this answer.
    #[inline(always)]
    fn run_length(&self, units: &[u16], is_member: bool) -> usize {
        let Some(table) = self.table.get() else { return 0 };
        let wanted = 1 + u8::from(is_member);
        // Each answer is a bit of its own.
        let shared = |bits: u8, &unit: &u16| bits & table[usize::from(unit)].load(Relaxed);
        let chunks = units.as_chunks::<8>().0.iter();
        let start = 8 * chunks.take_while(|chunk| chunk.iter().fold(wanted, shared) != 0).count();
        start + units[start..].iter().take_while(|unit| shared(wanted, unit) != 0).count()
    }

    fn note(&self, unit: u16, is_member: bool, ascii: &[bool; 128]) {
        const ENOUGH: u16 = 1024;
        let questions = self.questions.load(Relaxed);
        if questions < ENOUGH || char::from_u32(unit.into()).is_none() {
            return self.questions.store(ENOUGH.min(questions + 1), Relaxed);
        }
        let table = self.table.get_or_init(|| {
            // SAFETY: zero is a value of an atomic number.
            let table: Box<[AtomicU8; _]> = unsafe { Box::new_zeroed().assume_init() };
            table.iter().zip(ascii).for_each(|(slot, &it)| slot.store(1 + u8::from(it), Relaxed));
            table
        });
        table[usize::from(unit)].store(1 + u8::from(is_member), Relaxed);
    }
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

fn all_or_none(is_member: bool) -> Categories {
    if is_member { ALL } else { 0 }
}

/// The runs, given every point at which the categories may change.
fn runs_at(starts: impl Iterator<Item = u32>, categories: impl Fn(u32) -> Categories) -> Vec<Run> {
    let mut starts: Vec<_> = starts.collect();
    starts.sort();
    let mut runs: Vec<_> = starts.into_iter().map(|start| (start, categories(start))).collect();
    runs.dedup_by_key(|run| run.1);
    runs
}

impl Default for Members {
    fn default() -> Self {
        Self::new(vec![(0, 0)], [false; 128])
    }
}

impl FromIterator<u32> for Members {
    fn from_iter<I: IntoIterator<Item = u32>>(points: I) -> Self {
        let mut members = Self::default();
        // Text repeats itself, and most repeats need not be sorted.
        let (mut others, mut recent) = (Vec::new(), [0; 64]);
        let mut is_new =
            |point| std::mem::replace(&mut recent[point as usize % 64], point) != point;
        for point in points {
            match members.ascii.get_mut(point as usize) {
                Some(is_member) => *is_member = true,
                None if is_new(point) => others.push(point),
                None => {}
            }
        }
        others.sort_unstable();
        let ascii = (0..128).filter(|&point| members.ascii[point as usize]);
        let runs = &mut members.runs;
        for point in ascii.chain(others) {
            match runs.last_mut() {
                Some((start @ 1.., _)) if *start >= point => *start = point + 1,
                _ => runs.extend([(point, ALL), (point + 1, 0)]),
            }
        }
        runs.pop_if(|run| run.0 == END);
        if members.ascii[0] {
            runs.remove(0);
        }
        members
    }
}

impl Members {
    #[inline]
    fn new(runs: Vec<Run>, ascii: [bool; 128]) -> Self {
        Self { runs, edits: Edits::default(), ascii, answers: Answers::default() }
    }

    pub fn of_categories(categories: &[&[GeneralCategory]]) -> Self {
        let bits =
            categories.concat().into_iter().fold(0, |bits, category| bits | 1 << category as u32);
        Self::new(vec![(0, bits)], std::array::from_fn(|point| admits(bits, point as u32)))
    }

    #[inline(always)]
    pub fn contains(&self, point: u32) -> bool {
        match self.ascii.get(point as usize) {
            Some(&is_member) => is_member,
            None => (point.try_into().ok().and_then(|unit| self.answers.get(unit)))
                .unwrap_or_else(|| self.look_up(point)),
        }
    }

    #[inline(never)]
    fn look_up(&self, point: u32) -> bool {
        let is_member = point < END && admits(self.categories_at(point), point);
        point.try_into().ok().inspect(|&unit| self.answers.note(unit, is_member, &self.ascii));
        is_member
    }

    /// How many units at the start are known to be members, or not to be. All of ASCII is known.
    #[inline(always)]
    pub fn known_run(&self, chars: Chars, is_member: bool) -> usize {
        match chars {
            Chars::Wide(units) => self.answers.run_length(units, is_member),
            Chars::Ascii(bytes) => {
                let has_it = |&byte: &u8| self.ascii[usize::from(byte & 0x7f)] == is_member;
                let chunks = bytes.as_chunks::<8>().0.iter();
                let start = 8 * chunks.take_while(|chunk| chunk.iter().all(has_it)).count();
                start + bytes[start..].iter().take_while(|byte| has_it(byte)).count()
            }
        }
    }

    /// Where the first code point from `start` on lies that is, or is not, a member.
    #[inline(always)]
    pub fn find(&self, chars: Chars, mut start: usize, is_member: bool) -> Option<Range<usize>> {
        loop {
            start += self.known_run(chars.slice(start..chars.len()), !is_member);
            let (point, range) = chars.points_from(start).next()?;
            if self.contains(point) == is_member {
                return Some(range);
            }
            start = range.end;
        }
    }

    pub fn ascii_members(&self) -> Allowed {
        Allowed(self.ascii.iter().rfold(0, |bits, &is_member| bits << 1 | u128::from(is_member)))
    }

    fn categories_at(&self, point: u32) -> Categories {
        let of_run = || self.runs[self.runs.partition_point(|run| run.0 <= point) - 1].1;
        self.edits.get(point).map_or_else(of_run, all_or_none)
    }

    /// Every point at which the categories may change.
    fn starts(&self) -> impl Iterator<Item = u32> {
        self.runs.iter().map(|run| run.0).chain(self.edits.edges().filter(|&edge| edge < END))
    }

    fn edited_runs(&self) -> Cow<'_, [Run]> {
        if self.edits.is_empty() {
            return Cow::Borrowed(&self.runs);
        }
        runs_at(self.starts(), |start| self.categories_at(start)).into()
    }

    /// Adds or removes the range, which ends by [`END`].
    #[inline(always)]
    pub fn set(&mut self, range: Range<u32>, is_member: bool) {
        if range.is_empty() {
            return;
        }
        if range.start < 128 {
            self.ascii[range.start as usize..range.end.min(128) as usize].fill(is_member);
        }
        if *self.answers.questions.get_mut() > 0 {
            self.answers = Answers::default();
        }
        if self.runs.len() > FEW_RUNS {
            self.edits.set(range, is_member);
        } else {
            self.set_run(range, all_or_none(is_member));
        }
    }

    #[inline(never)]
    fn set_run(&mut self, range: Range<u32>, inside: Categories) {
        let first = self.runs.partition_point(|run| run.0 < range.start);
        let last = first + self.runs[first..].iter().take_while(|run| run.0 <= range.end).count();
        let after = self.runs[last - 1].1;
        let joins_earlier = first > 0 && self.runs[first - 1].1 == inside;
        let edges = [
            (!joins_earlier).then_some((range.start, inside)),
            (after != inside && range.end < END).then_some((range.end, after)),
        ];
        let edges = SmallVec::<_, 2>::from_iter(edges.into_iter().flatten());
        self.runs.splice(first..last, edges);
    }

    fn combined(&self, other: &Self, rule: impl Fn(Categories, Categories) -> Categories) -> Self {
        let runs = runs_at(self.starts().chain(other.starts()), |start| {
            rule(self.categories_at(start), other.categories_at(start))
        });
        let ascii =
            |index: usize| rule(self.ascii[index].into(), other.ascii[index].into()) & 1 != 0;
        Self::new(runs, std::array::from_fn(ascii))
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own | other)
    }

    /// Makes this the union. Unless `other` goes by categories, that takes no longer for a large set.
    pub fn add(&mut self, other: &Self) {
        let runs = other.edited_runs();
        if runs.iter().any(|run| !matches!(run.1, 0 | ALL)) {
            return *self = self.union(other);
        }
        let ends = runs.iter().skip(1).map(|run| run.0).chain([END]);
        for (&(start, _), end) in runs.iter().zip(ends).filter(|(run, _)| run.1 == ALL) {
            self.set(start..end, true);
        }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own & other)
    }

    pub fn inverted(&self) -> Self {
        let runs = self.edited_runs();
        let runs = runs.iter().map(|&(start, categories)| (start, !categories));
        Self::new(runs.collect(), self.ascii.map(|is_member| !is_member))
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.combined(other, |own, other| other & !own).within(0..END).next().is_none()
    }

    /// The members in the range, in order.
    pub fn within(&self, range: Range<u32>) -> impl Iterator<Item = u32> {
        let runs = self.edited_runs();
        (0..runs.len()).flat_map(move |index| {
            let (start, categories) = runs[index];
            let end = runs.get(index + 1).map_or(END, |next| next.0);
            let end = if categories == 0 { start } else { end.min(range.end) };
            (start.max(range.start)..end).filter(move |&point| admits(categories, point))
        })
    }
}
