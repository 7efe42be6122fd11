//! A string's code units, borrowed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::LazyLock;

use encoding_rs::mem;

use super::tagged;
use crate::base::bytes::{are_same, is_ascii};

/// Wide units may all be ASCII too. Equality, order and hash do not depend on the form.
#[derive(Clone, Copy)]
pub enum Chars<'a> {
    /// Every byte is under 128.
    Ascii(&'a [u8]),
    Wide(&'a [u16]),
}

/// Evaluates the body with the units as a slice, so that a loop is compiled once for each form.
macro_rules! with_units {
    ($chars:expr, |$units:ident| $body:expr) => {
        match $chars {
            $crate::string::Chars::Ascii($units) => $body,
            $crate::string::Chars::Wide($units) => $body,
        }
    };
}
pub(crate) use with_units;

/// A code unit in either form.
pub trait Unit: bytemuck::NoUninit + Into<u16> {
    #[inline(always)]
    fn wide(self) -> u16 {
        self.into()
    }
}

impl Unit for u8 {}
impl Unit for u16 {}

/// Whatever it takes to keep some `Chars` alive. Its fields are whole words, which move in registers.
pub enum Contents<'a> {
    Borrowed(Chars<'a>),
    Short([u64; 2], usize),
    Owned(Vec<u16>),
}

impl<'a> Contents<'a> {
    #[inline(always)]
    pub fn of_str(text: &'a str) -> Self {
        if is_ascii(text.as_bytes()) {
            return Self::Borrowed(Chars::Ascii(text.as_bytes()));
        }
        Self::Owned(units_of(text.as_bytes()).unwrap_or_default())
    }

    /// `None` if the bytes are not UTF-8.
    #[inline(always)]
    pub fn of_utf8(bytes: &'a [u8]) -> Option<Self> {
        if is_ascii(bytes) {
            return Some(Self::Borrowed(Chars::Ascii(bytes)));
        }
        units_of(bytes).map(Self::Owned)
    }

    #[inline(always)]
    pub fn chars(&self) -> Chars<'_> {
        match self {
            Self::Borrowed(chars) => *chars,
            Self::Short(words, length) => Chars::Ascii(&bytemuck::bytes_of(words)[..length & 0xf]),
            Self::Owned(units) => Chars::Wide(units),
        }
    }
}

#[inline(never)]
fn units_of(utf8: &[u8]) -> Option<Vec<u16>> {
    let mut units = vec![0; utf8.len()];
    let length = mem::convert_utf8_to_utf16_without_replacement(utf8, &mut units)?;
    units.truncate(length);
    Some(units)
}

/// Seeded anew in each process, so that keys cannot be chosen to collide.
static HASHER: LazyLock<foldhash::quality::RandomState> = LazyLock::new(Default::default);

/// The hash of the text that has this tagged form, which need not be unpacked for it.
#[inline(always)]
pub(super) fn hash_of_payload(payload: usize) -> u32 {
    HASHER.hash_one(payload) as u32
}

#[inline]
fn has_surrogate(units: &[u16]) -> bool {
    units.iter().fold(false, |any, unit| any | (unit & 0xf800 == 0xd800))
}

impl<'a> Chars<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        match self {
            Self::Ascii(bytes) => bytes.len(),
            Self::Wide(units) => units.len(),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<u16> {
        match self {
            Self::Ascii(bytes) => bytes.get(index).copied().map(u16::from),
            Self::Wide(units) => units.get(index).copied(),
        }
    }

    #[inline(always)]
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Ascii(bytes) => Self::Ascii(&bytes[range]),
            Self::Wide(units) => Self::Wide(&units[range]),
        }
    }

    #[inline]
    pub fn units(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.get(index).unwrap_or_default())
    }

    /// Where the first unit from `start` on that passes the test is.
    #[inline(always)]
    pub fn position(self, start: usize, test: impl Fn(u16) -> bool) -> Option<usize> {
        let found = with_units!(self, |units| units[start..].iter().position(|it| test(it.wide())));
        Some(start + found?)
    }

    /// How many units at the start are the same in both.
    #[inline]
    pub fn shared_length(self, other: Self) -> usize {
        let start = match (self, other) {
            (Self::Ascii(_), Self::Ascii(_)) | (Self::Wide(_), Self::Wide(_)) => {
                let [left, right] = [self, other].map(|it| it.as_bytes().as_chunks::<16>().0);
                let same = left.iter().zip(right).take_while(|(one, other)| one == other).count();
                same * if matches!(self, Self::Ascii(_)) { 16 } else { 8 }
            }
            _ => 0,
        };
        with_units!(self, |left| with_units!(other, |right| {
            let pairs = left[start..].iter().zip(&right[start..]);
            start + pairs.take_while(|(one, other)| one.wide() == other.wide()).count()
        }))
    }

    /// The units as they lie in memory.
    #[inline(always)]
    pub fn as_bytes(self) -> &'a [u8] {
        match self {
            Self::Ascii(bytes) => bytes,
            Self::Wide(units) => bytemuck::cast_slice(units),
        }
    }

    /// The units as bytes, if they are all ASCII.
    #[inline]
    pub fn narrowed(self) -> Option<Cow<'a, [u8]>> {
        match self {
            Self::Ascii(bytes) => Some(bytes.into()),
            Self::Wide([first, ..]) if *first >= 128 => None,
            Self::Wide(units) => {
                mem::is_basic_latin(units).then(|| units.iter().map(|&unit| unit as u8).collect())
            }
        }
    }

    /// Half of a surrogate pair comes out as U+FFFD.
    #[inline(always)]
    pub fn to_str(self) -> Cow<'a, str> {
        #[inline(never)]
        fn converted(units: &[u16]) -> String {
            let mut bytes = vec![0; units.len() * 3];
            let length = mem::convert_utf16_to_utf8(units, &mut bytes);
            bytes.truncate(length);
            // SAFETY: the conversion writes UTF-8.
            unsafe { String::from_utf8_unchecked(bytes) }
        }

        match self {
            // SAFETY: ASCII is UTF-8.
            Self::Ascii(bytes) => unsafe { std::str::from_utf8_unchecked(bytes) }.into(),
            Self::Wide(units) => converted(units).into(),
        }
    }

    /// The length in UTF-8, if there is no surrogate.
    #[inline]
    pub fn utf8_length(self) -> Option<usize> {
        let Self::Wide(units) = self else { return Some(self.len()) };
        let extra = |&unit: &u16| u16::from(unit >= 0x80) + u16::from(unit >= 0x800);
        // Sums of 16 bits take the fewest vector instructions.
        let sums =
            units.chunks(1 << 14).map(|chunk| usize::from(chunk.iter().map(extra).sum::<u16>()));
        (!has_surrogate(units)).then(|| units.len() + sums.sum::<usize>())
    }

    /// `None` if half of a surrogate pair stands alone.
    #[inline]
    pub fn to_valid_str(self) -> Option<Cow<'a, str>> {
        let is_valid = match self {
            Self::Ascii(_) => true,
            Self::Wide(units) => {
                !has_surrogate(units) || mem::utf16_valid_up_to(units) == units.len()
            }
        };
        is_valid.then(|| self.to_str())
    }

    #[inline(always)]
    pub fn points_from(self, start: usize) -> Points<'a> {
        Points { chars: self, rest: start..self.len() }
    }

    /// It has 32 bits, which is what a string has room to keep.
    #[inline]
    pub fn hash(self) -> usize {
        let narrowed = self.narrowed();
        if let Some(payload) = narrowed.as_deref().and_then(tagged::payload_for) {
            return hash_of_payload(payload) as usize;
        }
        let mut hasher = HASHER.build_hasher();
        hasher.write(narrowed.as_deref().unwrap_or(self.as_bytes()));
        hasher.finish() as u32 as usize
    }

    /// The order of the code units, which is that of `NSLiteralSearch`.
    #[inline]
    pub fn compare_literally(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Ascii(left), Self::Ascii(right)) => left.cmp(right),
            _ => {
                let same = self.shared_length(other);
                self.get(same).cmp(&other.get(same))
            }
        }
    }
}

/// Each code point, and where it lies. Half of a surrogate pair that stands alone counts as one.
pub struct Points<'a> {
    chars: Chars<'a>,
    rest: Range<usize>,
}

impl Points<'_> {
    #[inline(always)]
    fn pair_at(&self, index: usize) -> Option<(u32, Range<usize>)> {
        let [high, low] = [self.chars.get(index)?, self.chars.get(index + 1)?].map(u32::from);
        let is_pair = high & 0xfc00 == 0xd800 && low & 0xfc00 == 0xdc00;
        is_pair.then_some((0x1_0000 + ((high & 0x3ff) << 10 | low & 0x3ff), index..index + 2))
    }
}

impl Iterator for Points<'_> {
    type Item = (u32, Range<usize>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let index = self.rest.next()?;
        let unit = self.chars.get(index)?;
        if unit & 0xfc00 == 0xd800
            && let Some(pair) = self.pair_at(index)
        {
            self.rest.next();
            return Some(pair);
        }
        Some((unit.into(), index..index + 1))
    }
}

impl DoubleEndedIterator for Points<'_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        let index = self.rest.next_back()?;
        let unit = self.chars.get(index)?;
        if unit & 0xfc00 == 0xdc00
            && !self.rest.is_empty()
            && let Some(pair) = self.pair_at(index - 1)
        {
            self.rest.next_back();
            return Some(pair);
        }
        Some((unit.into(), index..index + 1))
    }
}

impl PartialEq for Chars<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        #[inline(never)]
        fn same_units(bytes: &[u8], units: &[u16]) -> bool {
            bytes.len() == units.len()
                && bytes.iter().zip(units).all(|(&byte, &unit)| u16::from(byte) == unit)
        }

        match (*self, *other) {
            (Self::Ascii(bytes), Self::Wide(units)) | (Self::Wide(units), Self::Ascii(bytes)) => {
                same_units(bytes, units)
            }
            _ => are_same(self.as_bytes(), other.as_bytes()),
        }
    }
}
