//! Lines, paragraphs, composed characters, words and sentences.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Chars;
use super::folding::{is_mark, is_simple};
use super::primitives::{range_in, unit_at};
use crate::prelude::*;

/// `NSStringEnumerationOptions`. The low byte is the kind of piece.
const BY_LINES: usize = 0;
const BY_PARAGRAPHS: usize = 1;
const BY_WORDS: usize = 3;
const BY_SENTENCES: usize = 4;
const REVERSE: usize = 1 << 8;
const SUBSTRING_NOT_REQUIRED: usize = 1 << 9;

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
    let terminator = chars.slice(last..chars.len()).units().position(is_end).map(|at| last + at);
    let end = terminator.map_or(chars.len(), |index| index + 1 + usize::from(is_pair(index)));
    Piece { contents: start..terminator.unwrap_or(end), enclosing: start..end }
}

/// Whether a composed character starts here, whatever came earlier.
fn is_sure_boundary(chars: Chars, index: usize) -> bool {
    let Some((before, _)) = chars.slice(0..index).points_from(0).next_back() else { return true };
    let Some((after, _)) = chars.points_from(index).next() else { return true };
    if u16::try_from(after).is_ok_and(is_simple) {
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
fn spans<'a>(
    segments: impl Iterator<Item = &'a str>,
    mut start: usize,
) -> impl Iterator<Item = (&'a str, Range<usize>)> {
    segments.map(move |segment| {
        let end = start + segment.encode_utf16().count();
        (segment, std::mem::replace(&mut start, end)..end)
    })
}

/// The composed characters of a stretch between sure boundaries that has `index` in it.
fn composed_near(chars: Chars, index: usize, mut visit: impl FnMut(Range<usize>)) {
    let start = (0..=index).rfind(|&index| is_sure_boundary(chars, index)).unwrap_or(0);
    let end = (index + 1..).find(|&index| is_sure_boundary(chars, index)).unwrap_or(chars.len());
    if end == start + 1 {
        return visit(start..end);
    }
    spans(chars.slice(start..end).to_str().graphemes(true), start)
        .for_each(|(_, span)| visit(span));
}

fn composed_at(chars: Chars, index: usize) -> Range<usize> {
    let mut found = index..index;
    composed_near(chars, index, |span| {
        if span.contains(&index) {
            found = span;
        }
    });
    found
}

fn pieces(chars: Chars, kind: usize) -> Vec<Piece> {
    let whole = |span: Range<usize>| Piece { contents: span.clone(), enclosing: span };
    let mut pieces: Vec<Piece> = Vec::new();
    match kind {
        BY_WORDS => {
            for (word, span) in spans(chars.to_str().split_word_bounds(), 0) {
                if word.contains(char::is_alphanumeric) {
                    let start = if pieces.is_empty() { 0 } else { span.start };
                    pieces.push(Piece { enclosing: start..span.end, contents: span });
                } else if let Some(last) = pieces.last_mut() {
                    last.enclosing.end = span.end;
                }
            }
        }
        BY_SENTENCES => {
            let text = chars.to_str();
            pieces.extend(spans(text.split_sentence_bounds(), 0).map(|(_, span)| whole(span)));
        }
        _ => loop {
            let next = pieces.last().map_or(0, |last| last.enclosing.end);
            match kind {
                _ if next == chars.len() => break,
                BY_LINES => pieces.push(lines_around(chars, next..next, ends_line)),
                BY_PARAGRAPHS => pieces.push(lines_around(chars, next..next, ends_paragraph)),
                _ => composed_near(chars, next, |span| pieces.push(whole(span))),
            }
        },
    }
    pieces
}

impl NSString {
    fn lines(&self, selector: &str, range: NSRange, is_end: fn(u16) -> bool) -> Piece {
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
        if options & REVERSE != 0 {
            pieces.reverse();
        }
        let mut stop = 0;
        for Piece { contents, enclosing } in pieces {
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
        let contents = self.contents();
        unit_at(self, contents.chars(), index);
        composed_at(contents.chars(), index).into()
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
        (composed_at(chars, span.start).start..composed_at(chars, last).end).into()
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
