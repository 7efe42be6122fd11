//! Growing text, which stays in bytes for as long as it is ASCII.

use std::fmt;
use std::ops::Range;

use super::{Chars, Contents, NSString};
use crate::prelude::Owned;

#[derive(Clone)]
pub enum StringBuilder {
    Ascii(Vec<u8>),
    Wide(Vec<u16>),
}

impl Default for StringBuilder {
    fn default() -> Self {
        Self::Ascii(Vec::new())
    }
}

impl StringBuilder {
    /// With room for a short line.
    #[inline]
    pub fn new() -> Self {
        Self::with_capacity(64)
    }

    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self::Ascii(Vec::with_capacity(capacity))
    }

    #[inline(always)]
    pub fn chars(&self) -> Chars<'_> {
        match self {
            Self::Ascii(bytes) => Chars::Ascii(bytes),
            Self::Wide(units) => Chars::Wide(units),
        }
    }

    #[inline]
    pub fn push(&mut self, chars: Chars) {
        match (&mut *self, chars) {
            (Self::Ascii(bytes), Chars::Ascii(more)) => bytes.extend_from_slice(more),
            (Self::Wide(units), Chars::Wide(more)) => units.extend_from_slice(more),
            (Self::Wide(units), Chars::Ascii(more)) => {
                units.extend(more.iter().map(|&byte| u16::from(byte)));
            }
            _ => self.replace(self.chars().len()..self.chars().len(), chars),
        }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        self.push(Contents::of_str(text).chars());
    }

    #[inline]
    pub fn push_string(&mut self, string: &NSString) {
        self.push(string.contents().chars());
    }

    pub fn replace(&mut self, range: Range<usize>, chars: Chars) {
        match self {
            Self::Wide(units) => match chars {
                Chars::Wide(more) => drop(units.splice(range, more.iter().copied())),
                Chars::Ascii(more) => {
                    drop(units.splice(range, more.iter().map(|&byte| byte.into())))
                }
            },
            Self::Ascii(bytes) => match chars.narrowed() {
                Some(narrow) => drop(bytes.splice(range, narrow.iter().copied())),
                None => {
                    let mut units =
                        Vec::with_capacity(bytes.capacity().max(bytes.len() + chars.len()));
                    units.extend(bytes.iter().map(|&byte| u16::from(byte)));
                    *self = Self::Wide(units);
                    self.replace(range, chars);
                }
            },
        }
    }

    /// For `write!`, which cannot fail here.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        let _ = fmt::write(self, arguments);
    }

    #[inline]
    pub fn finish(self) -> Owned<NSString> {
        NSString::from_chars(self.chars())
    }
}

impl fmt::Write for StringBuilder {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
