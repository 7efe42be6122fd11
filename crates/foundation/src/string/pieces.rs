//! Substrings, splitting, trimming and padding.

use std::ops::Range;

use super::Chars;
use super::finder::Finder;
use super::primitives::range_in;
use crate::collection::NSArray;
use crate::prelude::*;
use crate::text::NSCharacterSet;

/// The pieces between the separators.
#[inline]
fn split(
    string: &NSString,
    chars: Chars,
    separators: impl Iterator<Item = Range<usize>>,
) -> Owned<NSArray> {
    let (mut pieces, mut start) = (Vec::with_capacity(8), 0);
    for separator in separators {
        pieces.push(string.part(chars, start..separator.start).into_type());
        start = separator.end;
    }
    pieces.push(string.part(chars, start..chars.len()).into_type());
    NSArray::from_vec(pieces)
}

impl NSString {
    #[inline(always)]
    fn cut_at(
        &self,
        selector: &str,
        index: usize,
        side: fn(usize, usize) -> Range<usize>,
    ) -> Owned<Self> {
        let contents = self.contents();
        let chars = contents.chars();
        if index > chars.len() {
            raise!(
                NSRangeException,
                "*** -[{} {selector}]: Index {index} out of bounds; string length {}",
                self.isa(),
                chars.len()
            );
        }
        self.part(chars, side(index, chars.len()))
    }
}

#[methods]
impl NSString {
    #[sel("substringWithRange:")]
    pub fn substring(&self, range: NSRange) -> Owned<NSString> {
        const SELECTOR: &str = "substringWithRange:";
        let Some(contents) = self.direct_contents() else {
            let mut units = vec![0; range_in(self, SELECTOR, range, self.length()).len()];
            self.get_characters(units.as_mut_ptr(), range);
            return Self::from_chars(Chars::Wide(&units));
        };
        let chars = contents.chars();
        self.part(chars, range_in(self, SELECTOR, range, chars.len()))
    }

    #[sel("substringFromIndex:")]
    fn substring_from(&self, index: usize) -> Owned<NSString> {
        self.cut_at("substringFromIndex:", index, |index, length| index..length)
    }

    #[sel("substringToIndex:")]
    fn substring_to(&self, index: usize) -> Owned<NSString> {
        self.cut_at("substringToIndex:", index, |index, _| 0..index)
    }

    #[sel("componentsSeparatedByString:")]
    pub fn components(&self, separator: &NSString) -> Owned<NSArray> {
        let (separator, contents) = (separator.contents(), self.contents());
        let chars = contents.chars();
        match (chars, separator.chars()) {
            (Chars::Ascii(bytes), Chars::Ascii(&[byte])) => {
                split(self, chars, memchr::memchr_iter(byte, bytes).map(|index| index..index + 1))
            }
            (_, separator) => {
                split(self, chars, Finder::new(chars, separator, 0).find_all(0..chars.len()))
            }
        }
    }

    #[sel("componentsSeparatedByCharactersInSet:")]
    fn components_by_set(&self, set: &NSCharacterSet) -> Owned<NSArray> {
        set.with_members(|members| {
            let contents = self.contents();
            let chars = contents.chars();
            let from = |start| members.find(chars, start, true);
            split(self, chars, std::iter::successors(from(0), |last| from(last.end)))
        })
    }

    #[sel("stringByTrimmingCharactersInSet:")]
    pub fn trimmed(&self, set: &NSCharacterSet) -> Owned<NSString> {
        set.with_members(|members| {
            let contents = self.contents();
            let chars = contents.chars();
            let mut kept = chars.points_from(0).filter(|(point, _)| !members.contains(*point));
            let first = kept.next().map_or(0..0, |(_, range)| range);
            let range = first.start..kept.next_back().map_or(first.end, |(_, range)| range.end);
            if range.len() == chars.len() && self.is_frozen() {
                self.retain()
            } else {
                self.part(chars, range)
            }
        })
    }

    #[sel("stringByPaddingToLength:withString:startingAtIndex:")]
    pub fn padded(&self, length: usize, pad: Option<&NSString>, start: usize) -> Owned<NSString> {
        let (pad, contents) = (pad.unwrap_or(ns!("")).contents(), self.contents());
        let (pad, chars) = (pad.chars(), contents.chars());
        if length <= chars.len() {
            return Self::from_chars(chars.slice(0..length));
        }
        if start >= pad.len() {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} stringByPaddingToLength:withString:startingAtIndex:]: {}",
                self.isa(),
                if pad.is_empty() { "empty pad string" } else { "out of range padIndex" }
            );
        }
        let mut units = Vec::new();
        units.try_reserve_exact(length).unwrap_or_else(|_| crate::base::exception::out_of_memory());
        units.extend(chars.units().chain(pad.units().cycle().skip(start)).take(length));
        Self::from_chars(Chars::Wide(&units))
    }
}
