//! Finding one string in another.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::Chars;
use super::folding::{Folding, is_simple, option};

/// A needle, made ready for one haystack.
pub struct Finder<'a> {
    haystack: Chars<'a>,
    folding: Folding,
    needle: Needle<'a>,
}

enum Needle<'a> {
    /// It is empty, or has a character that the haystack cannot have.
    Absent,
    /// The bytes of its units, in the haystack's form.
    Exact(Cow<'a, [u8]>),
    Folded(Vec<u32>),
}

impl<'a> Finder<'a> {
    #[inline]
    pub fn new(haystack: Chars<'a>, needle: Chars<'a>, options: usize) -> Self {
        let folding = Folding(options);
        let is_literal =
            folding.has(option::LITERAL) && !folding.has(option::DIACRITIC | option::WIDTH);
        let needle = match (haystack, needle) {
            _ if needle.is_empty() => Needle::Absent,
            _ if folding.has(option::CASE) => Needle::Folded(folding.fold(needle)),
            (Chars::Ascii(_), Chars::Ascii(bytes)) => Needle::Exact(bytes.into()),
            _ if !is_literal => Needle::Folded(folding.fold(needle)),
            (Chars::Ascii(_), _) => needle.narrowed().map_or(Needle::Absent, Needle::Exact),
            (_, Chars::Wide(_)) => Needle::Exact(needle.as_bytes().into()),
            _ => Needle::Exact(needle.units().flat_map(u16::to_ne_bytes).collect()),
        };
        Self { haystack, folding, needle }
    }

    /// The first match in the range, or the last if the search goes backwards.
    #[inline]
    pub fn find(&self, range: Range<usize>) -> Option<Range<usize>> {
        let chars = self.haystack.slice(range.clone());
        let found = match &self.needle {
            Needle::Absent => None,
            Needle::Exact(needle) => self.find_exact(chars, needle),
            Needle::Folded(needle) => self.find_folded(chars, needle),
        }?;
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

    #[inline]
    fn find_exact(&self, chars: Chars, needle: &[u8]) -> Option<Range<usize>> {
        let bytes = chars.as_bytes();
        let shift = usize::from(matches!(chars, Chars::Wide(_)));
        let is_aligned = |offset: &usize| offset & shift == 0;
        let offset = match (self.folding.has(option::ANCHORED), self.folding.has(option::BACKWARDS))
        {
            (true, false) => bytes.starts_with(needle).then_some(0),
            (true, true) => bytes.strip_suffix(needle).map(<[u8]>::len),
            (false, false) if needle.len() == 1 => memchr::memchr(needle[0], bytes),
            (false, false) => {
                let from = |start| Some(start + memmem::find(&bytes[start..], needle)?);
                let retry = |offset: &usize| from(Some(offset).filter(|at| !is_aligned(at))? + 1);
                std::iter::successors(from(0), retry).last().filter(is_aligned)
            }
            (false, true) => {
                let before = |end| memmem::rfind(&bytes[..end], needle);
                let retry = |offset: &usize| {
                    before(Some(offset).filter(|at| !is_aligned(at))? + needle.len() - 1)
                };
                std::iter::successors(before(bytes.len()), retry).last().filter(is_aligned)
            }
        }?;
        Some(offset >> shift..(offset + needle.len()) >> shift)
    }

    fn find_folded(&self, chars: Chars, needle: &[u32]) -> Option<Range<usize>> {
        let mut scratch = Vec::new();
        let mut at = |start| Some(start..self.match_at(chars, start, needle, &mut scratch)?);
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
                    start += self.next_candidate(chars.slice(start..chars.len()), needle[0])?;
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
