//! A string's code units, borrowed.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;
use std::sync::LazyLock;

use super::tagged;

/// Wide units may all be ASCII too. Equality, order and hash do not depend on the form.
#[derive(Clone, Copy)]
pub enum Chars<'a> {
    /// Every byte is under 128.
    Ascii(&'a [u8]),
    Wide(&'a [u16]),
}

/// Whatever it takes to keep some `Chars` alive.
pub enum Contents<'a> {
    Borrowed(Chars<'a>),
    Short([u8; tagged::MAX_LENGTH], u8),
    Owned(Vec<u16>),
}

impl<'a> Contents<'a> {
    #[inline]
    pub fn of_str(text: &'a str) -> Self {
        if text.is_ascii() {
            Self::Borrowed(Chars::Ascii(text.as_bytes()))
        } else {
            Self::Owned(text.encode_utf16().collect())
        }
    }

    #[inline(always)]
    pub fn chars(&self) -> Chars<'_> {
        match self {
            Self::Borrowed(chars) => *chars,
            Self::Short(bytes, length) => Chars::Ascii(&bytes[..usize::from(*length)]),
            Self::Owned(units) => Chars::Wide(units),
        }
    }
}

/// Seeded anew in each process, so that keys cannot be chosen to collide.
static HASHER: LazyLock<foldhash::fast::RandomState> = LazyLock::new(Default::default);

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
            Self::Wide(units) => units
                .iter()
                .all(|&unit| unit < 128)
                .then(|| units.iter().map(|&unit| unit as u8).collect()),
        }
    }

    /// Half of a surrogate pair comes out as U+FFFD.
    #[inline]
    pub fn to_str(self) -> Cow<'a, str> {
        match self {
            // SAFETY: ASCII is UTF-8.
            Self::Ascii(bytes) => unsafe { std::str::from_utf8_unchecked(bytes) }.into(),
            Self::Wide(units) => String::from_utf16_lossy(units).into(),
        }
    }

    #[inline]
    pub fn hash(self) -> usize {
        let mut hasher = HASHER.build_hasher();
        hasher.write(self.narrowed().as_deref().unwrap_or(self.as_bytes()));
        hasher.finish() as usize
    }

    /// The order of the code units, which is that of `NSLiteralSearch`.
    #[inline]
    pub fn compare_literally(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Ascii(left), Self::Ascii(right)) => left.cmp(right),
            (Self::Wide(left), Self::Wide(right)) => left.cmp(right),
            _ => self.units().cmp(other.units()),
        }
    }
}

impl PartialEq for Chars<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Ascii(left), Self::Ascii(right)) => left == right,
            (Self::Wide(left), Self::Wide(right)) => left == right,
            _ => self.len() == other.len() && self.units().eq(other.units()),
        }
    }
}
