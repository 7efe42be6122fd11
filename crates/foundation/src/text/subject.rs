//! The text that a pattern is matched against, as UTF-8.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use crate::prelude::*;
use crate::string::Chars;

/// Text of this many units is worth converting only once.
const LONG: usize = 64;

pub struct Transcoded {
    /// The units that it stands for, counted back from the string's end, which edits before them leave true.
    from_end: Range<usize>,
    text: String,
    /// Where each unit's character starts, and then the text's length.
    offsets: Vec<usize>,
}

/// A long text's conversion, kept so that stepping through its matches is linear.
struct Kept {
    origin: Origin,
    transcoded: Arc<Transcoded>,
    /// How many units of other texts may be converted before it goes. That pays for converting it again.
    credit: usize,
}

/// What tells that a string still has the text that was converted.
enum Origin {
    Frozen(Owned<NSString>),
    Edition(u64),
}

impl Origin {
    fn of(string: &NSString) -> Option<Self> {
        let frozen = string.is_frozen().then(|| Self::Frozen(string.retain()));
        frozen.or_else(|| string.edition().map(Self::Edition))
    }

    /// How many units at the string's end are those that were converted, if it is the same string.
    fn kept_tail(&self, string: &NSString) -> Option<usize> {
        match self {
            Self::Frozen(known) => known.is(string).then_some(usize::MAX),
            Self::Edition(known) => string.tail_kept_since(*known),
        }
    }
}

impl Transcoded {
    fn new(chars: Chars, range: Range<usize>) -> Arc<Self> {
        let text = Cow::into_owned(chars.slice(range.clone()).to_str());
        let mut offsets = Vec::with_capacity(range.len() + 1);
        for (offset, character) in text.char_indices() {
            offsets.extend(std::iter::repeat_n(offset, character.len_utf16()));
        }
        offsets.push(text.len());
        Arc::new(Self {
            from_end: chars.len() - range.end..chars.len() - range.start,
            text,
            offsets,
        })
    }

    fn full_credit(&self) -> usize {
        2 * self.from_end.len()
    }

    /// At least the range.
    fn covering(string: &NSString, chars: Chars, range: Range<usize>) -> Arc<Self> {
        static KEPT: Mutex<Vec<Kept>> = Mutex::new(Vec::new());
        // A unit to spare on a side shows whether the range cuts a surrogate pair there.
        let is_low = |index| chars.get(index).is_some_and(|unit| unit & 0xfc00 == 0xdc00);
        let [before, after] = [range.start, range.end].map(|index| usize::from(is_low(index)));
        let untouched = chars.len() - range.start + before;
        let range = range.start.saturating_sub(before)..range.end + after;

        let Some(mut all) = (range.len() >= LONG).then(|| KEPT.try_lock().ok()).flatten() else {
            return Self::new(chars, range);
        };
        let covers = |kept: &&mut Kept| {
            kept.origin.kept_tail(string).is_some_and(|tail| tail >= untouched)
                && kept.transcoded.from_end.start <= chars.len() - range.end
                && chars.len() - range.start <= kept.transcoded.from_end.end
        };
        if let Some(kept) = all.iter_mut().find(covers) {
            kept.credit = kept.transcoded.full_credit();
            return kept.transcoded.clone();
        }
        // The rest of a mutable string may well change before it is searched.
        let transcoded = Self::new(chars, if string.is_frozen() { 0..chars.len() } else { range });
        all.retain_mut(|kept| {
            kept.credit = kept.credit.saturating_sub(transcoded.from_end.len());
            kept.credit > 0
        });
        all.extend(Origin::of(string).map(|origin| Kept {
            origin,
            transcoded: transcoded.clone(),
            credit: transcoded.full_credit(),
        }));
        transcoded
    }
}

pub enum Subject<'a> {
    Ascii(&'a [u8]),
    /// With the index of its first unit, which wraps below zero if the string has lost its start.
    Wide(Arc<Transcoded>, usize),
}

impl<'a> Subject<'a> {
    /// At least a range of `string`, whose characters are `chars`. Only that range is sure to be current.
    #[inline]
    pub fn new(string: &NSString, chars: Chars<'a>, range: Range<usize>) -> Self {
        if let Chars::Ascii(bytes) = chars {
            return Self::Ascii(bytes);
        }
        let transcoded = Transcoded::covering(string, chars, range);
        let start = chars.len().wrapping_sub(transcoded.from_end.end);
        Self::Wide(transcoded, start)
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Ascii(bytes) => bytes,
            Self::Wide(wide, _) => wide.text.as_bytes(),
        }
    }

    /// An index inside a surrogate pair counts as the pair's end.
    #[inline]
    pub fn offset_of(&self, index: usize) -> usize {
        let Self::Wide(wide, start) = self else { return index };
        let index = index.wrapping_sub(*start);
        wide.offsets
            [index + usize::from(index > 0 && wide.offsets[index - 1] == wide.offsets[index])]
    }

    #[inline]
    pub fn index_of(&self, offset: usize) -> usize {
        let Self::Wide(wide, start) = self else { return offset };
        start.wrapping_add(wide.offsets.partition_point(|&start| start < offset))
    }
}
