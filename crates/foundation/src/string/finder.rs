//! Finding one string in another.

use std::cell::OnceCell;
use std::ops::Range;

use super::folding::{Folding, is_simple, option};
use super::{Chars, with_units};
use crate::base::search;

/// A search for one needle in one haystack.
pub struct Finder<'a> {
    haystack: Chars<'a>,
    needle: Chars<'a>,
    folding: Folding,
    /// The needle's folded points, once there is a place to try them.
    folded: OnceCell<Vec<u32>>,
}

impl<'a> Finder<'a> {
    #[inline(always)]
    pub fn new(haystack: Chars<'a>, needle: Chars<'a>, options: usize) -> Self {
        Self { haystack, needle, folding: Folding(options), folded: OnceCell::new() }
    }

    /// The first match in the range, or the last if the search goes backwards.
    #[inline(always)]
    pub fn find(&self, range: Range<usize>) -> Option<Range<usize>> {
        let chars = self.haystack.slice(range.clone());
        let found = if self.is_exact() { self.find_exact(chars) } else { self.find_folded(chars) }?;
        Some(range.start + found.start..range.start + found.end)
    }

    /// The matches that do not overlap, in the order of the search.
    #[inline]
    pub fn find_all(&self, mut rest: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let found = self.find(rest.clone())?;
            if self.folding.has(option::BACKWARDS) {
                rest.end = found.start;
            } else {
                rest.start = found.end;
            }
            Some(found)
        })
        .take(if self.folding.has(option::ANCHORED) { 1 } else { usize::MAX })
    }

    /// Whether only the very same units match.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        let Self { haystack, needle, folding, .. } = *self;
        let is_literal =
            folding.has(option::LITERAL) && !folding.has(option::DIACRITIC | option::WIDTH);
        let are_ascii = matches!((haystack, needle), (Chars::Ascii(_), Chars::Ascii(_)));
        !folding.has(option::CASE) && (is_literal || are_ascii)
    }

    #[inline(always)]
    fn find_exact(&self, chars: Chars) -> Option<Range<usize>> {
        let (length, is_backwards) = (self.needle.len(), self.folding.has(option::BACKWARDS));
        let spare = chars.len().checked_sub(length)?;
        if self.folding.has(option::ANCHORED) {
            let start = if is_backwards { spare } else { 0 };
            let is_match = length > 0 && chars.slice(start..start + length) == self.needle;
            return is_match.then_some(start..start + length);
        }
        let start = with_units!(chars, |haystack| with_units!(self.needle, |needle| {
            if is_backwards {
                search::rfind(haystack, needle)
            } else {
                search::find(haystack, needle)
            }
        }))?;
        Some(start..start + length)
    }

    #[inline(always)]
    fn folded(&self) -> &[u32] {
        self.folded.get_or_init(|| self.folding.fold(self.needle))
    }

    #[inline(never)]
    fn find_folded(&self, chars: Chars) -> Option<Range<usize>> {
        let first = self.folding.first_point(self.needle.get(0)?);
        let first = first.unwrap_or_else(|| self.folded()[0]);
        let mut scratch = Vec::new();
        let mut at = |start| Some(start..self.match_at(chars, start, self.folded(), &mut scratch)?);
        match (self.folding.has(option::ANCHORED), self.folding.has(option::BACKWARDS)) {
            (true, false) => at(0),
            (true, true) => (0..chars.len())
                .rev()
                .filter_map(at)
                .next()
                .filter(|found| found.end == chars.len()),
            (false, true) => (0..chars.len()).rev().find_map(at),
            (false, false) => {
                let mut start = 0;
                loop {
                    start += self.next_candidate(chars.slice(start..chars.len()), first)?;
                    if let Some(found) = at(start) {
                        return Some(found);
                    }
                    start += 1;
                }
            }
        }
    }

    /// The first unit whose folded form may start with `first`.
    #[inline]
    fn next_candidate(&self, chars: Chars, first: u32) -> Option<usize> {
        const STRIDE: usize = 16;
        let other_case = match u8::try_from(first) {
            Ok(byte) if self.folding.has(option::CASE) => byte.to_ascii_uppercase().into(),
            _ => first,
        };
        match chars {
            Chars::Ascii(bytes) => {
                memchr::memchr2(first.try_into().ok()?, other_case.try_into().ok()?, bytes)
            }
            Chars::Wide(units) => {
                let (first_unit, other_case) = (first as u16, other_case as u16);
                // Chinese text is full of the wide forms of punctuation.
                let punctuation = if self.folding.has(option::WIDTH) { 0 } else { 0x20 };
                let may_match = |unit: u16| {
                    let is_fixed = is_simple(unit) | (unit.wrapping_sub(0xff00) < punctuation);
                    (unit == first_unit) | (unit == other_case) | !is_fixed
                };
                let has_none = |chunk: &[u16; STRIDE]| {
                    !chunk.iter().fold(false, |any, &unit| any | may_match(unit))
                };
                let is_candidate =
                    |&unit: &u16| self.folding.first_point(unit).is_none_or(|point| point == first);
                let chunks = units.chunks(STRIDE).enumerate();
                chunks.filter(|(_, chunk)| !chunk.first_chunk().is_some_and(has_none)).find_map(
                    |(number, chunk)| Some(number * STRIDE + chunk.iter().position(is_candidate)?),
                )
            }
        }
    }

    /// Where the match that starts here ends, which is never inside a cluster.
    #[inline]
    fn match_at(
        &self,
        chars: Chars,
        mut index: usize,
        mut needle: &[u32],
        scratch: &mut Vec<u32>,
    ) -> Option<usize> {
        while let [next, rest @ ..] = needle {
            if let Some((base, accent)) = self.folding.plain_cluster(chars, index) {
                (index, needle) = (base == *next).then_some((index + 1, rest))?;
                if accent != 0 {
                    needle = needle.strip_prefix(&[accent])?;
                }
            } else if index < chars.len() {
                scratch.clear();
                index = self.folding.fold_cluster(chars, index, scratch);
                needle = needle.strip_prefix(scratch.as_slice())?;
            } else {
                return None;
            }
        }
        Some(index)
    }
}
