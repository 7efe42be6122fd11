//! Lines, paragraphs, composed characters, words and sentences.

use std::collections::VecDeque;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::folding::{is_mark, is_simple};
use super::primitives::{range_in, unit_at};
use super::{Chars, sentences};
use crate::prelude::*;

/// `NSStringEnumerationOptions`. The low byte is the kind of piece.
const BY_LINES: usize = 0;
const BY_PARAGRAPHS: usize = 1;
const BY_WORDS: usize = 3;
const BY_SENTENCES: usize = 4;
const REVERSE: usize = 1 << 8;
const SUBSTRING_NOT_REQUIRED: usize = 1 << 9;

/// Words are found in stretches of at least this many units.
const STRETCH: usize = 64;

/// A piece of text, and the same with the separators that go with it.
struct Piece {
    contents: Range<usize>,
    enclosing: Range<usize>,
}

fn ends_paragraph(unit: u16) -> bool {
    matches!(unit, 0x0a | 0x0d | 0x2029)
}

fn ends_line(unit: u16) -> bool {
    ends_paragraph(unit) || matches!(unit, 0x85 | 0x2028)
}

/// The whole lines that the range touches.
#[inline]
fn lines_around(chars: Chars, range: Range<usize>, is_end: impl Fn(u16) -> bool) -> Piece {
    let is_pair = |index| chars.get(index) == Some(0x0d) && chars.get(index + 1) == Some(0x0a);
    let before_pair = |index: usize| index - usize::from(index > 0 && is_pair(index - 1));
    let head = chars.slice(0..before_pair(range.start));
    let start = head.units().rposition(&is_end).map_or(0, |index| index + 1);
    let last = before_pair(range.end - usize::from(!range.is_empty()));
    let terminator = chars.position(last, is_end);
    let end = terminator.map_or(chars.len(), |index| index + 1 + usize::from(is_pair(index)));
    Piece { contents: start..terminator.unwrap_or(end), enclosing: start..end }
}

/// As [`never_joins`], for a unit that may be half of a pair.
#[inline(always)]
fn is_lone_unit(unit: u16) -> bool {
    matches!(unit, ..0x300 | 0x400..0x483 | 0x3400..0xa000 | 0x3001..0x3020 | 0xff01..0xff5f)
}

/// Two of these are never one composed character.
#[inline(always)]
fn never_joins(point: u32) -> bool {
    match u16::try_from(point) {
        Ok(unit) => is_lone_unit(unit) || (0xd800..0xdc00).contains(&unit),
        Err(_) => matches!(point, 0x1f300..0x1f3fb | 0x1f400..0x1fb00),
    }
}

/// Whether the unit at `index` is a composed character by itself, where that is quick to tell.
#[inline(always)]
fn stands_alone(chars: Chars, index: usize) -> bool {
    let Chars::Wide(units) = chars else { return true };
    let is_lone = |index| units.get(index).copied().is_none_or(is_lone_unit);
    is_lone(index) && is_lone(index.wrapping_sub(1)) && is_lone(index + 1)
}

/// The code point at `index`, where it is quick to tell that it is a composed character by itself.
#[inline(always)]
fn lone_point(chars: Chars, index: usize) -> Option<Range<usize>> {
    let Chars::Wide(_) = chars else { return Some(index..index + 1) };
    let mut points = chars.points_from(index);
    let (point, span) = points.next()?;
    let is_lone = never_joins(point)
        && points.next().is_none_or(|(after, _)| never_joins(after))
        && (chars.slice(0..index).points_from(0).next_back())
            .is_none_or(|(before, _)| never_joins(before));
    is_lone.then_some(span)
}

/// Whether a composed character starts here, whatever came earlier.
#[inline]
fn is_sure_boundary(chars: Chars, index: usize) -> bool {
    let Some((before, _)) = chars.slice(0..index).points_from(0).next_back() else { return true };
    let Some((after, _)) = chars.points_from(index).next() else { return true };
    if u16::try_from(after).is_ok_and(is_simple) || never_joins(before) && never_joins(after) {
        return true;
    }
    if (0xd800..0xdc00).contains(&before) && (0xdc00..0xe000).contains(&after) {
        return false;
    }
    let may_link = before == 0x200d || is_mark(before) && (0x900..0x1f000).contains(&after);
    let pair = [before, after].map(|point| char::from_u32(point).unwrap_or('\u{fffd}'));
    !may_link && String::from_iter(pair).graphemes(true).count() == 2
}

/// Where each segment lies, given that they follow one another from `start`.
pub(super) fn spans<'a>(
    segments: impl Iterator<Item = &'a str>,
    mut start: usize,
) -> impl Iterator<Item = (&'a str, Range<usize>)> {
    segments.map(move |segment| {
        let units = |byte: u8| usize::from(byte & 0xc0 != 0x80) + usize::from(byte >= 0xf0);
        let end = start + segment.bytes().map(units).sum::<usize>();
        (segment, std::mem::replace(&mut start, end)..end)
    })
}

/// The composed characters of a stretch between sure boundaries that has `index` in it.
fn composed_near(chars: Chars, index: usize, mut visit: impl FnMut(Range<usize>)) {
    if stands_alone(chars, index) {
        return visit(index..index + 1);
    }
    if let Some(span) = lone_point(chars, index) {
        return visit(span);
    }
    let start = (0..=index).rfind(|&index| is_sure_boundary(chars, index)).unwrap_or(0);
    let end = (index + 1..).find(|&index| is_sure_boundary(chars, index)).unwrap_or(chars.len());
    if chars.points_from(start).next().is_none_or(|(_, first)| first.end == end) {
        return visit(start..end);
    }
    spans(chars.slice(start..end).to_str().graphemes(true), start)
        .for_each(|(_, span)| visit(span));
}

#[inline(never)]
fn composed_at(chars: Chars, index: usize) -> NSRange {
    #[inline(never)]
    fn search(chars: Chars, index: usize) -> NSRange {
        let mut found = index..index;
        composed_near(chars, index, |span| {
            if span.contains(&index) {
                found = span;
            }
        });
        found.into()
    }

    lone_point(chars, index).map_or_else(|| search(chars, index), NSRange::from)
}

/// Where the stretch from `start` ends: between two units that `is_break` says no piece spans.
fn stretch_end(chars: Chars, start: usize, is_break: impl Fn(u16, u16) -> bool) -> usize {
    let unit = |index| chars.get(index).unwrap_or_default();
    (start + STRETCH..chars.len())
        .find(|&index| is_break(unit(index - 1), unit(index)))
        .unwrap_or(chars.len())
}

/// Adds the pieces of a stretch from `start`, and gives its end. A word's enclosing range is left
/// to the caller.
fn add_pieces(chars: Chars, start: usize, kind: usize, pieces: &mut VecDeque<Piece>) -> usize {
    let whole = |span: Range<usize>| Piece { contents: span.clone(), enclosing: span };
    match kind {
        BY_WORDS => {
            let end = stretch_end(chars, start, |before, after| match after {
                0x4e00..0xa000 => true,
                _ => before == 0x0a || before == 0x20 && (0x21..0x7f).contains(&after),
            });
            let text = chars.slice(start..end).to_str();
            let words = spans(text.split_word_bounds(), start)
                .filter(|(word, _)| word.contains(char::is_alphanumeric));
            pieces.extend(words.map(|(_, span)| whole(span)));
            return end;
        }
        BY_SENTENCES => sentences::visit_next(chars, start, |span| pieces.push_back(whole(span))),
        BY_LINES => pieces.push_back(lines_around(chars, start..start, ends_line)),
        BY_PARAGRAPHS => pieces.push_back(lines_around(chars, start..start, ends_paragraph)),
        _ => composed_near(chars, start, |span| pieces.push_back(whole(span))),
    }
    pieces.back().map_or(chars.len(), |last| last.enclosing.end)
}

/// The pieces in order, found as they are asked for. Their enclosing ranges cover the text.
fn pieces(chars: Chars, kind: usize) -> impl Iterator<Item = Piece> {
    let (mut found, mut searched, mut covered) = (VecDeque::new(), 0, 0);
    std::iter::from_fn(move || {
        while found.len() < 2 && searched < chars.len() {
            searched = add_pieces(chars, searched, kind, &mut found);
        }
        let contents = found.pop_front()?.contents;
        let end = found.front().map_or(chars.len(), |next| next.enclosing.start);
        Some(Piece { contents, enclosing: std::mem::replace(&mut covered, end)..end })
    })
}

impl NSString {
    #[inline]
    fn lines(&self, selector: &str, range: NSRange, is_end: impl Fn(u16) -> bool) -> Piece {
        let contents = self.contents();
        let chars = contents.chars();
        lines_around(chars, range_in(self, selector, range, chars.len()), is_end)
    }

    /// `visit` may change a mutable string within the piece that it is given.
    fn enumerate(
        &self,
        range: NSRange,
        options: usize,
        mut visit: impl FnMut(Option<&Self>, NSRange, NSRange, &mut i8),
    ) {
        let (this, snapshot) = (self.retain(), self.copied());
        let contents = snapshot.contents();
        let length = contents.chars().len();
        let selector = "enumerateSubstringsInRange:options:usingBlock:";
        let chars = contents.chars().slice(range_in(self, selector, range, length));
        let mut pieces = pieces(chars, options & 0xff);
        let mut reversed = Vec::new();
        if options & REVERSE != 0 {
            reversed.extend(&mut pieces);
        }
        let mut stop = 0;
        while let Some(Piece { contents, enclosing }) = reversed.pop().or_else(|| pieces.next()) {
            let is_fixed = options & REVERSE != 0 || this.is(&snapshot);
            let growth = if is_fixed { 0 } else { this.length().wrapping_sub(length) };
            let place = |span: &Range<usize>| NSRange {
                location: (range.location + span.start).wrapping_add(growth),
                length: span.len(),
            };
            let substring = (options & SUBSTRING_NOT_REQUIRED == 0)
                .then(|| Self::from_chars(chars.slice(contents.clone())));
            visit(substring.as_deref(), place(&contents), place(&enclosing), &mut stop);
            if stop != 0 {
                break;
            }
        }
    }
}

impl Piece {
    fn report(self, places: [Option<&mut usize>; 3]) {
        let indices = [self.enclosing.start, self.enclosing.end, self.contents.end];
        for (place, index) in places.into_iter().zip(indices) {
            if let Some(place) = place {
                *place = index;
            }
        }
    }
}

#[methods]
impl NSString {
    #[sel("getLineStart:end:contentsEnd:forRange:")]
    pub fn get_line(
        &self,
        start: Option<&mut usize>,
        end: Option<&mut usize>,
        contents_end: Option<&mut usize>,
        range: NSRange,
    ) {
        self.lines("getLineStart:end:contentsEnd:forRange:", range, ends_line).report([
            start,
            end,
            contents_end,
        ]);
    }

    #[sel("getParagraphStart:end:contentsEnd:forRange:")]
    pub fn get_paragraph(
        &self,
        start: Option<&mut usize>,
        end: Option<&mut usize>,
        contents_end: Option<&mut usize>,
        range: NSRange,
    ) {
        self.lines("getParagraphStart:end:contentsEnd:forRange:", range, ends_paragraph).report([
            start,
            end,
            contents_end,
        ]);
    }

    #[sel("lineRangeForRange:")]
    fn line_range(&self, range: NSRange) -> NSRange {
        self.lines("lineRangeForRange:", range, ends_line).enclosing.into()
    }

    #[sel("paragraphRangeForRange:")]
    fn paragraph_range(&self, range: NSRange) -> NSRange {
        self.lines("paragraphRangeForRange:", range, ends_paragraph).enclosing.into()
    }

    #[sel("rangeOfComposedCharacterSequenceAtIndex:")]
    pub fn composed_range_at(&self, index: usize) -> NSRange {
        self.with_chars(
            #[inline(always)]
            move |chars| {
                unit_at(self, chars, index);
                if stands_alone(chars, index) {
                    (index..index + 1).into()
                } else {
                    composed_at(chars, index)
                }
            },
        )
    }

    #[sel("rangeOfComposedCharacterSequencesForRange:")]
    fn composed_range(&self, range: NSRange) -> NSRange {
        let contents = self.contents();
        let chars = contents.chars();
        let span = range_in(self, "rangeOfComposedCharacterSequencesForRange:", range, chars.len());
        if span.start == chars.len() {
            return range;
        }
        let last = (span.end.max(1) - 1).max(span.start);
        let [first, last] = [span.start, last].map(|index| composed_at(chars, index));
        (first.location..last.location + last.length).into()
    }

    #[sel("enumerateSubstringsInRange:options:usingBlock:")]
    fn enumerate_substrings(
        &self,
        range: NSRange,
        options: usize,
        block: &Block<(Option<&NSString>, NSRange, NSRange, *mut i8)>,
    ) {
        self.enumerate(range, options, |substring, range, enclosing, stop| {
            block.call(substring, range, enclosing, stop);
        });
    }

    #[sel("enumerateLinesUsingBlock:")]
    fn enumerate_lines(&self, block: &Block<(Option<&NSString>, *mut i8)>) {
        self.enumerate(self.whole(), BY_LINES, |line, _, _, stop| block.call(line, stop));
    }
}
