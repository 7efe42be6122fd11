//! Searching for strings and for members of a set, and replacing what is found.

use std::ops::Range;
use std::sync::Arc;

use super::comparing::shared_start;
use super::concrete::HeapString;
use super::finder::Finder;
use super::folding::{Folding, option};
use super::primitives::range_in;
use super::{Chars, NSMutableString};
use crate::prelude::*;
use crate::text::NSCharacterSet;
use crate::text::expression::replace_matches;
use crate::text::pattern::{self, Pattern};

const LOCALIZED_STANDARD: usize = option::CASE | option::DIACRITIC;

fn required<'a, T>(string: &NSString, selector: &str, argument: Option<&'a T>) -> &'a T {
    argument.unwrap_or_else(|| {
        raise!(NSInvalidArgumentException, "*** -[{} {selector}]: nil argument", string.isa())
    })
}

/// A pattern that is not valid matches nothing.
fn compiled(source: &NSString, options: usize) -> Option<Arc<Pattern>> {
    Pattern::get(source, if options & option::CASE == 0 { 0 } else { pattern::CASE_INSENSITIVE })
}

fn matching(options: usize) -> usize {
    if options & option::ANCHORED == 0 { 0 } else { pattern::ANCHORED }
}

impl NSString {
    #[inline(always)]
    pub fn search(
        &self,
        needle: Option<&Self>,
        options: usize,
        range: Option<&NSRange>,
    ) -> NSRange {
        match self.search_exactly(needle, options, range) {
            Some(found) => found.map_or(NSRange::NOT_FOUND, NSRange::from),
            None => self.search_in_any_way(needle, options, range),
        }
    }

    /// A forward search, if it has nothing to unpack, fold or raise. That needs only a small frame.
    #[inline(always)]
    fn search_exactly(
        &self,
        needle: Option<&Self>,
        options: usize,
        range: Option<&NSRange>,
    ) -> Option<Option<Range<usize>>> {
        if options & !option::LITERAL != 0 {
            return None;
        }
        let chars = HeapString::direct_or_literal(self)?.chars();
        let finder = Finder::new(
            chars,
            HeapString::direct_or_literal(needle?)?.chars(),
            options & option::LITERAL,
        );
        let range = range.map_or(Some(0..chars.len()), |range| range.within(chars.len()))?;
        if finder.is_exact() { Some(finder.find(range)) } else { None }
    }

    #[inline(never)]
    fn search_in_any_way(
        &self,
        needle: Option<&Self>,
        options: usize,
        range: Option<&NSRange>,
    ) -> NSRange {
        const SELECTOR: &str = "rangeOfString:options:range:locale:";
        let needle = required(self, SELECTOR, needle);
        let sought = needle.contents();
        let contents = self.contents();
        let chars = contents.chars();
        let range =
            range.map_or(0..chars.len(), |&range| range_in(self, SELECTOR, range, chars.len()));
        if options & option::REGULAR_EXPRESSION != 0 {
            return self.search_pattern(chars, needle, options, range);
        }
        let found = Finder::new(chars, sought.chars(), options).find(range);
        found.map_or(NSRange::NOT_FOUND, NSRange::from)
    }

    #[inline(never)]
    fn search_pattern(
        &self,
        chars: Chars,
        source: &Self,
        options: usize,
        range: Range<usize>,
    ) -> NSRange {
        let first =
            |pattern: Arc<Pattern>| pattern.first_match(self, chars, range, matching(options));
        compiled(source, options).and_then(first).map_or(NSRange::NOT_FOUND, |it| it[0])
    }

    /// A forward search that is answered from tables needs no frame.
    #[inline(always)]
    fn search_set(
        &self,
        set: Option<&NSCharacterSet>,
        options: usize,
        range: Option<NSRange>,
    ) -> NSRange {
        if options == 0
            && let Some(members) = set.and_then(NSCharacterSet::frozen_members)
            && let Some(chars) = HeapString::direct_or_literal(self).map(HeapString::chars)
            && let Some(mut rest) = range.map_or(Some(0..chars.len()), |it| it.within(chars.len()))
        {
            rest.start += members.known_run(chars.slice(rest.clone()), false);
            return match chars {
                _ if rest.is_empty() => NSRange::NOT_FOUND,
                Chars::Ascii(_) => (rest.start..rest.start + 1).into(),
                Chars::Wide(_) => self.search_set_in_any_way(set, options, rest.into()),
            };
        }
        self.search_set_in_any_way(set, options, range.unwrap_or_else(|| self.whole()))
    }

    #[inline(never)]
    fn search_set_in_any_way(
        &self,
        set: Option<&NSCharacterSet>,
        options: usize,
        range: NSRange,
    ) -> NSRange {
        const SELECTOR: &str = "rangeOfCharacterFromSet:options:range:";
        required(self, SELECTOR, set).with_members(|members| {
            let (contents, options) = (self.contents(), Folding(options));
            let chars = contents.chars();
            let range = range_in(self, SELECTOR, range, chars.len());
            let head = chars.slice(0..range.end);
            let is_member = |(point, _): &(u32, _)| members.contains(*point);
            let mut points = head.points_from(range.start);
            let found = match (options.has(option::ANCHORED), options.has(option::BACKWARDS)) {
                (false, false) => members.find(head, range.start, true),
                (false, true) => points.rfind(is_member).map(|(_, range)| range),
                (true, false) => points.next().filter(is_member).map(|(_, range)| range),
                (true, true) => points.next_back().filter(is_member).map(|(_, range)| range),
            };
            found.map_or(NSRange::NOT_FOUND, NSRange::from)
        })
    }

    /// The text of the range once each match in it is replaced, and how many there were.
    fn replaced(
        &self,
        [target, replacement]: [Option<&Self>; 2],
        options: usize,
        range: NSRange,
    ) -> (StringBuilder, usize) {
        const SELECTOR: &str = "replaceOccurrencesOfString:withString:options:range:";
        let [target, replacement] = [target, replacement].map(|it| required(self, SELECTOR, it));
        let (sought, substitute) = (target.contents(), replacement.contents());
        let contents = self.contents();
        let chars = contents.chars();
        let range = range_in(self, SELECTOR, range, chars.len());
        if options & option::REGULAR_EXPRESSION != 0 {
            if let Some(pattern) = compiled(target, options) {
                let mut matches = pattern.matches(self, chars, range.clone(), matching(options));
                return replace_matches(&mut matches, chars, range, substitute.chars());
            }
            let mut unchanged = StringBuilder::new();
            unchanged.push(chars.slice(range));
            return (unchanged, 0);
        }
        let mut found: Vec<Range<usize>> =
            Finder::new(chars, sought.chars(), options).find_all(range.clone()).collect();
        if Folding(options).has(option::BACKWARDS) {
            found.reverse();
        }
        let mut builder = StringBuilder::with_capacity(range.len());
        let mut copied = range.start;
        for found in &found {
            builder.push(chars.slice(copied..found.start));
            builder.push(substitute.chars());
            copied = found.end;
        }
        builder.push(chars.slice(copied..range.end));
        (builder, found.len())
    }

    #[inline(always)]
    fn has_affix(
        &self,
        selector: &str,
        affix: Option<&Self>,
        start: impl FnOnce(usize) -> usize,
    ) -> bool {
        let affix = required(self, selector, affix).contents();
        let contents = self.contents();
        let (affix, chars) = (affix.chars(), contents.chars());
        let Some(start) = chars.len().checked_sub(affix.len()).map(start) else { return false };
        !affix.is_empty() && chars.slice(start..start + affix.len()) == affix
    }
}

#[methods]
impl NSString {
    #[sel("hasPrefix:")]
    pub fn has_prefix(&self, prefix: Option<&NSString>) -> bool {
        self.has_affix("hasPrefix:", prefix, |_| 0)
    }

    #[sel("hasSuffix:")]
    pub fn has_suffix(&self, suffix: Option<&NSString>) -> bool {
        self.has_affix("hasSuffix:", suffix, |spare| spare)
    }

    #[sel("containsString:")]
    fn contains(&self, needle: Option<&NSString>) -> bool {
        self.search(needle, 0, None).location != NOT_FOUND
    }

    #[sel("localizedCaseInsensitiveContainsString:")]
    fn contains_in_any_case(&self, needle: Option<&NSString>) -> bool {
        self.search(needle, option::CASE, None).location != NOT_FOUND
    }

    #[sel("localizedStandardContainsString:")]
    fn contains_as_standard(&self, needle: Option<&NSString>) -> bool {
        self.search(needle, LOCALIZED_STANDARD, None).location != NOT_FOUND
    }

    #[sel("localizedStandardRangeOfString:")]
    fn standard_range_of(&self, needle: Option<&NSString>) -> NSRange {
        self.search(needle, LOCALIZED_STANDARD, None)
    }

    #[sel("rangeOfString:")]
    fn range_of(&self, needle: Option<&NSString>) -> NSRange {
        self.search(needle, 0, None)
    }

    #[sel("rangeOfString:options:")]
    pub fn range_with_options(&self, needle: Option<&NSString>, options: usize) -> NSRange {
        self.search(needle, options, None)
    }

    #[sel("rangeOfString:options:range:")]
    fn range_within(&self, needle: Option<&NSString>, options: usize, range: NSRange) -> NSRange {
        self.search(needle, options, Some(&range))
    }

    #[sel("rangeOfString:options:range:locale:")]
    fn range_in_locale(
        &self,
        needle: Option<&NSString>,
        options: usize,
        range: NSRange,
        _: Option<&Object>,
    ) -> NSRange {
        self.search(needle, options, Some(&range))
    }

    #[sel("rangeOfCharacterFromSet:")]
    fn range_of_member(&self, set: Option<&NSCharacterSet>) -> NSRange {
        self.search_set(set, 0, None)
    }

    #[sel("rangeOfCharacterFromSet:options:")]
    fn range_of_member_with_options(
        &self,
        set: Option<&NSCharacterSet>,
        options: usize,
    ) -> NSRange {
        self.search_set(set, options, None)
    }

    #[sel("rangeOfCharacterFromSet:options:range:")]
    pub fn range_of_member_within(
        &self,
        set: Option<&NSCharacterSet>,
        options: usize,
        range: NSRange,
    ) -> NSRange {
        self.search_set(set, options, Some(range))
    }

    #[sel("commonPrefixWithString:options:")]
    fn common_prefix(&self, other: Option<&NSString>, options: usize) -> Owned<NSString> {
        let folding = Folding(options);
        let (other, contents) = (other.unwrap_or(ns!("")).contents(), self.contents());
        let (other, chars) = (other.chars(), contents.chars());
        let mut length = shared_start(chars, other);
        let (mut others, mut cluster) = (folding.points(other, length), Vec::new());
        while length < chars.len() {
            cluster.clear();
            let end = folding.fold_cluster(chars, length, &mut cluster);
            if !cluster.iter().all(|&point| others.next() == Some(point)) {
                break;
            }
            length = end;
        }
        Self::from_chars(chars.slice(0..length))
    }

    #[sel("stringByReplacingOccurrencesOfString:withString:")]
    fn replacing(&self, target: Option<&NSString>, with: Option<&NSString>) -> Owned<NSString> {
        self.replaced([target, with], 0, self.whole()).0.finish()
    }

    #[sel("stringByReplacingOccurrencesOfString:withString:options:range:")]
    fn replacing_within(
        &self,
        target: Option<&NSString>,
        with: Option<&NSString>,
        options: usize,
        range: NSRange,
    ) -> Owned<NSString> {
        let (middle, _) = self.replaced([target, with], options, range);
        self.spliced(range, middle.chars())
    }

    #[sel("stringByReplacingCharactersInRange:withString:")]
    fn replacing_characters(&self, range: NSRange, with: &NSString) -> Owned<NSString> {
        self.spliced(range, with.contents().chars())
    }
}

impl NSString {
    pub(crate) fn spliced(&self, range: NSRange, middle: Chars) -> Owned<Self> {
        let contents = self.contents();
        let chars = contents.chars();
        let range = range_in(self, "replaceCharactersInRange:withString:", range, chars.len());
        Self::joined(&[chars.slice(0..range.start), middle, chars.slice(range.end..chars.len())])
    }
}

#[methods]
impl NSMutableString {
    #[sel("replaceOccurrencesOfString:withString:options:range:")]
    pub fn replace_occurrences(
        &self,
        target: Option<&NSString>,
        with: Option<&NSString>,
        options: usize,
        range: NSRange,
    ) -> usize {
        let (middle, count) = self.replaced([target, with], options, range);
        if count > 0 {
            self.replace_characters(range, &middle.finish());
        }
        count
    }
}
