//! NSRegularExpression, its results, and its templates.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::pattern::{Captures, Matches, Pattern};
use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;
use crate::string::primitives::range_in;
use crate::string::{Chars, NSMutableString};
use crate::value::NSError;

const REPORT_COMPLETION: usize = 2;

/// `NSMatchingFlags`.
const COMPLETED: usize = 2;
const HIT_END: usize = 4;
const INTERNAL_ERROR: usize = 16;

const FORMATTING_ERROR: isize = 2048;

#[class(extends = Object, state = OnceLock<Arc<Pattern>>)]
pub struct NSRegularExpression;

#[class(extends = Object, state = (Captures, Option<Owned<NSRegularExpression>>))]
pub struct NSTextCheckingResult;

fn is_special(unit: u16) -> bool {
    unit == u16::from(b'$') || unit == u16::from(b'\\')
}

/// Adds the template, with what its `$` numbers stand for.
#[inline]
fn expand(builder: &mut StringBuilder, template: Chars, chars: Chars, captures: &[NSRange]) {
    let digit =
        |index| char::from_u32(template.get(index)?.into())?.to_digit(10).map(|it| it as usize);
    let mut index = 0;
    while let Some(unit) = template.get(index) {
        index += 1;
        if let Some(mut group) = digit(index).filter(|_| unit == b'$'.into()) {
            index += 1;
            while let Some(longer) =
                digit(index).map(|it| group * 10 + it).filter(|&it| it < captures.len())
            {
                (group, index) = (longer, index + 1);
            }
            let range = captures.get(group).and_then(|range| range.within(chars.len()));
            builder.push(chars.slice(range.unwrap_or_default()));
        } else {
            let start = (index - usize::from(unit != b'\\'.into())).min(template.len());
            let rest = (start + 1).min(template.len());
            index = template.position(rest, is_special).unwrap_or(template.len());
            builder.push(template.slice(start..index));
        }
    }
}

/// The text of the range with the template in place of each match, and how many there were.
pub(crate) fn replace_matches(
    matches: &mut Matches,
    chars: Chars,
    range: Range<usize>,
    template: Chars,
) -> (StringBuilder, usize) {
    let (mut builder, mut copied, mut count) =
        (StringBuilder::with_capacity(range.len()), range.start, 0);
    let (mut captures, is_plain) = (Captures::new(), template.position(0, is_special).is_none());
    while matches.advance(&mut captures).is_some() {
        let [start, end] =
            [0, captures[0].length].map(|it| (captures[0].location + it).clamp(copied, range.end));
        builder.push(chars.slice(copied..start));
        if is_plain {
            builder.push(template);
        } else {
            expand(&mut builder, template, chars, &captures);
        }
        (copied, count) = (end, count + 1);
    }
    builder.push(chars.slice(copied..range.end));
    (builder, count)
}

fn escaped(string: &NSString, special: &str) -> Owned<NSString> {
    let escape = |it| special.contains(it).then_some('\\').into_iter().chain([it]);
    NSString::from_str(&string.to_string().chars().flat_map(escape).collect::<String>())
}

impl NSRegularExpression {
    fn compiled(&self) -> &Pattern {
        self.state().get().unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "*** NSRegularExpression has no pattern")
        })
    }

    fn search<R>(
        &self,
        string: &NSString,
        options: usize,
        range: NSRange,
        take: impl FnOnce(Matches, Chars) -> R,
    ) -> R {
        let contents = string.contents();
        let chars = contents.chars();
        take(self.compiled().matches(string, chars, self.checked(range, chars), options), chars)
    }

    fn search_once(&self, string: &NSString, options: usize, range: NSRange) -> Option<Captures> {
        let contents = string.contents();
        let chars = contents.chars();
        self.compiled().first_match(string, chars, self.checked(range, chars), options)
    }

    fn checked(&self, range: NSRange, chars: Chars) -> Range<usize> {
        range_in(self, "enumerateMatchesInString:options:range:usingBlock:", range, chars.len())
    }

    fn replaced(
        &self,
        string: &NSString,
        options: usize,
        range: NSRange,
        template: &NSString,
    ) -> (StringBuilder, usize) {
        let template = template.contents();
        self.search(string, options, range, |mut matches, chars| {
            replace_matches(
                &mut matches,
                chars,
                range.location..range.location + range.length,
                template.chars(),
            )
        })
    }

    fn result(&self, captures: Captures) -> Owned<NSTextCheckingResult> {
        NSTextCheckingResult::create((captures, Some(self.retain())))
    }
}

#[methods(adopts(NSCopying))]
impl NSRegularExpression {
    #[sel("+regularExpressionWithPattern:options:error:")]
    pub fn with_pattern(
        class: Class,
        pattern: &NSString,
        options: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        Self::init_with_pattern(alloc(class), pattern, options, error)
    }

    #[sel("initWithPattern:options:error:")]
    pub fn init_with_pattern(
        this: Owned<Self>,
        pattern: &NSString,
        options: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        let compiled = error.report(Pattern::get(pattern, options).ok_or_else(|| {
            let pairs =
                [(ns!("NSInvalidValue").retain().into_type(), pattern.copied().into_type())];
            NSError::new(
                ns!("NSCocoaErrorDomain"),
                FORMATTING_ERROR,
                Some(&NSDictionary::from_pairs(pairs)),
            )
        }))?;
        this.state().set(compiled).ok().map(|()| this)
    }

    #[sel("+escapedPatternForString:")]
    fn escaped_pattern(string: &NSString) -> Owned<NSString> {
        escaped(string, "*?+[(){}^$|\\./")
    }

    #[sel("+escapedTemplateForString:")]
    fn escaped_template(string: &NSString) -> Owned<NSString> {
        escaped(string, "$\\")
    }

    #[sel("pattern")]
    pub fn pattern(&self) -> &NSString {
        &self.compiled().source
    }

    #[sel("options")]
    pub fn options(&self) -> usize {
        self.compiled().options
    }

    #[sel("numberOfCaptureGroups")]
    fn group_count(&self) -> usize {
        self.compiled().group_count
    }

    #[sel("enumerateMatchesInString:options:range:usingBlock:")]
    fn enumerate(
        &self,
        string: &NSString,
        options: usize,
        range: NSRange,
        block: &Block<(Option<&NSTextCheckingResult>, usize, *mut i8)>,
    ) {
        let (this, mut stop) = (self.retain(), 0);
        this.search(&string.copied(), options, range, |mut matches, _| {
            while stop == 0
                && let Some(captures) = matches.next()
            {
                block.call(Some(&this.result(captures)), 0, &raw mut stop);
            }
            if stop == 0 && options & REPORT_COMPLETION != 0 {
                block.call(
                    None,
                    COMPLETED | if matches.gave_up { INTERNAL_ERROR } else { HIT_END },
                    &raw mut stop,
                );
            }
        });
    }

    #[sel("matchesInString:options:range:")]
    fn all_matches(&self, string: &NSString, options: usize, range: NSRange) -> Owned<NSArray> {
        let results =
            |matches: Matches, _: Chars| matches.map(|it| self.result(it).into_type()).collect();
        NSArray::from_vec(self.search(string, options, range, results))
    }

    #[sel("numberOfMatchesInString:options:range:")]
    pub fn match_count(&self, string: &NSString, options: usize, range: NSRange) -> usize {
        self.search(string, options, range, |matches, _| matches.count())
    }

    #[sel("firstMatchInString:options:range:")]
    pub fn first_match(
        &self,
        string: &NSString,
        options: usize,
        range: NSRange,
    ) -> Option<Owned<NSTextCheckingResult>> {
        self.search_once(string, options, range).map(|it| self.result(it))
    }

    #[sel("rangeOfFirstMatchInString:options:range:")]
    pub fn first_range(&self, string: &NSString, options: usize, range: NSRange) -> NSRange {
        self.search_once(string, options, range).map_or(NSRange::NOT_FOUND, |it| it[0])
    }

    #[sel("stringByReplacingMatchesInString:options:range:withTemplate:")]
    fn replacing(
        &self,
        string: &NSString,
        options: usize,
        range: NSRange,
        template: &NSString,
    ) -> Owned<NSString> {
        string.spliced(range, self.replaced(string, options, range, template).0.chars())
    }

    #[sel("replaceMatchesInString:options:range:withTemplate:")]
    fn replace(
        &self,
        string: &NSMutableString,
        options: usize,
        range: NSRange,
        template: &NSString,
    ) -> usize {
        let (middle, count) = self.replaced(string, options, range, template);
        string.replace_characters(range, &middle.finish());
        count
    }

    #[sel("replacementStringForResult:inString:offset:template:")]
    fn replacement(
        &self,
        result: &NSTextCheckingResult,
        string: &NSString,
        offset: isize,
        template: &NSString,
    ) -> Owned<NSString> {
        let mut builder = StringBuilder::new();
        expand(
            &mut builder,
            template.contents().chars(),
            string.contents().chars(),
            &result.adjusted(offset).state().0,
        );
        builder.finish()
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let other = other.and_then(Object::downcast::<Self>);
        other.is_some_and(|it| {
            it.options() == self.options() && it.pattern().is_equal_to_string(Some(self.pattern()))
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.pattern().text_hash()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        ns_format!("<{}: {:p}> {} {:#x}", self.class(), self.id(), self.pattern(), self.options())
    }
}

#[methods(adopts(NSCopying))]
impl NSTextCheckingResult {
    #[sel("resultType")]
    fn result_type(&self) -> u64 {
        1 << 10
    }

    #[sel("regularExpression")]
    fn expression(&self) -> Option<&NSRegularExpression> {
        self.state().1.as_deref()
    }

    #[sel("range")]
    pub fn range(&self) -> NSRange {
        self.range_at(0)
    }

    #[sel("numberOfRanges")]
    fn range_count(&self) -> usize {
        self.state().0.len()
    }

    #[sel("rangeAtIndex:")]
    fn range_at(&self, index: usize) -> NSRange {
        let range = self.state().0.get(index);
        *range.unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} rangeAtIndex:]: index {index} out of bounds",
                self.class()
            )
        })
    }

    #[sel("rangeWithName:")]
    fn range_named(&self, name: &NSString) -> NSRange {
        let group = self.expression().and_then(|it| it.compiled().group_named(&name.to_string()));
        group.map_or(NSRange::NOT_FOUND, |group| self.range_at(group))
    }

    #[sel("resultByAdjustingRangesWithOffset:")]
    fn adjusted(&self, offset: isize) -> Owned<Self> {
        let adjust = |&range: &NSRange| match range.location.checked_add_signed(offset) {
            _ if range.location == NOT_FOUND => range,
            Some(location) => NSRange { location, ..range },
            None => raise!(
                NSInvalidArgumentException,
                "*** {offset} is an invalid offset for range {range}"
            ),
        };
        Self::create((self.state().0.iter().map(adjust).collect(), self.state().1.clone()))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let expression = crate::base::description::describe(self.expression().map(|it| &**it));
        ns_format!("<{}: {:p}>{}{{{}}}", self.class(), self.id(), self.range(), *expression)
    }
}
