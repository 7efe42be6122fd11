//! The text that a pattern is matched against, as UTF-8.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use crate::prelude::*;
use crate::string::Chars;

/// Text of this many units is worth converting only once.
const LONG: usize = 64;

pub struct Transcoded {
    /// The units of the string that it stands for.
    range: Range<usize>,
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

    fn is(&self, string: &NSString) -> bool {
        match self {
            Self::Frozen(known) => known.is(string),
            Self::Edition(known) => string.edition() == Some(*known),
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
        Arc::new(Self { range, text, offsets })
    }

    fn full_credit(&self) -> usize {
        4 * self.range.len()
    }

    /// At least the range.
    fn covering(string: &NSString, chars: Chars, range: Range<usize>) -> Arc<Self> {
        static KEPT: Mutex<Vec<Kept>> = Mutex::new(Vec::new());
        let Some(mut all) = (range.len() >= LONG).then(|| KEPT.try_lock().ok()).flatten() else {
            return Self::new(chars, range);
        };
        let covers = |kept: &&mut Kept| {
            let known = &kept.transcoded.range;
            known.start <= range.start && range.end <= known.end && kept.origin.is(string)
        };
        if let Some(kept) = all.iter_mut().find(covers) {
            kept.credit = kept.transcoded.full_credit();
            return kept.transcoded.clone();
        }
        // The rest of a mutable string may well change before it is searched.
        let transcoded = Self::new(chars, if string.is_frozen() { 0..chars.len() } else { range });
        all.retain_mut(|kept| {
            kept.credit = kept.credit.saturating_sub(transcoded.range.len());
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
    Wide(Arc<Transcoded>),
}

impl<'a> Subject<'a> {
    /// At least a range of `chars`. Given the string that they belong to, a conversion may be kept.
    #[inline]
    pub fn new(string: Option<&NSString>, chars: Chars<'a>, range: Range<usize>) -> Self {
        if let Chars::Ascii(bytes) = chars {
            return Self::Ascii(bytes);
        }
        // A unit to spare on each side shows whether the range cuts a surrogate pair.
        let around = range.start.saturating_sub(1)..chars.len().min(range.end + 1);
        Self::Wide(match string {
            Some(string) => Transcoded::covering(string, chars, around),
            None => Transcoded::new(chars, around),
        })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Ascii(bytes) => bytes,
            Self::Wide(wide) => wide.text.as_bytes(),
        }
    }

    /// An index inside a surrogate pair counts as the pair's end.
    #[inline]
    pub fn offset_of(&self, index: usize) -> usize {
        let Self::Wide(wide) = self else { return index };
        let index = index - wide.range.start;
        wide.offsets
            [index + usize::from(index > 0 && wide.offsets[index - 1] == wide.offsets[index])]
    }

    #[inline]
    pub fn index_of(&self, offset: usize) -> usize {
        let Self::Wide(wide) = self else { return offset };
        wide.range.start + wide.offsets.partition_point(|&start| start < offset)
    }
}
