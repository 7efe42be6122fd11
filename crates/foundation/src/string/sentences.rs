//! Where sentences end.
//!
//! Unicode's rules never look past a letter, in either direction. So they are run only on the few
//! units from the letter before a mark that may end a sentence to the letter after it.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Chars;
use super::boundaries::spans;

const LINE_FEED: u16 = 0x0a;

/// The commonest letters: those of ASCII, Russian, hiragana, Chinese and Korean.
#[inline(always)]
fn is_letter(unit: u16) -> bool {
    matches!(unit, 0x41..=0x5a | 0x61..=0x7a | 0x410..0x450 | 0x3041..0x3097 | 0x4e00..0xa000 | 0xac00..0xd7a4)
}

#[inline(always)]
fn may_end_sentence(unit: u16) -> bool {
    match u8::try_from(unit) {
        Ok(byte) => matches!(byte, b'\n' | b'\r' | b'!' | b'.' | b'?' | 0x85),
        // The commas of Chinese are too common to be left to the rules.
        Err(_) => !(is_letter(unit) || matches!(unit, ..0x500 | 0x3001 | 0xff0c)),
    }
}

/// Visits one or more sentences, of which the first starts at `start`.
pub fn visit_next(chars: Chars, start: usize, mut visit: impl FnMut(Range<usize>)) {
    let (mut searched, mut visited) = (start, start);
    while visited == start {
        let Some(mark) = chars.position(searched, may_end_sentence) else {
            return visit(start..chars.len());
        };
        let first =
            searched + chars.slice(searched..mark).units().rposition(is_letter).unwrap_or(0);
        let last = chars.position(mark, |unit| is_letter(unit) || unit == LINE_FEED);
        let end = last.map_or(chars.len(), |last| last + 1);
        let is_cut_short = end < chars.len() && chars.get(end - 1) != Some(LINE_FEED);
        for (_, span) in spans(chars.slice(first..end).to_str().split_sentence_bounds(), first) {
            if span.end < end || !is_cut_short {
                visit(std::mem::replace(&mut visited, span.end)..span.end);
            }
        }
        searched = end - 1;
    }
}
