//! Growing text, which stays in bytes for as long as it is ASCII.

use std::fmt;
use std::ops::Range;

use super::{Chars, Contents, NSString, Unit, with_units};
use crate::base::bytes::append;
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

/// The capacity that they have, if `more` fit in it, or else twice what they then need.
#[inline(always)]
fn capacity_for<T>(items: &Vec<T>, more: usize) -> usize {
    if items.capacity() - items.len() < more { 2 * (items.len() + more) } else { items.capacity() }
}

#[inline(always)]
fn extend<T: bytemuck::NoUninit>(items: &mut Vec<T>, more: &[T]) {
    if items.capacity() - items.len() < more.len() {
        items.reserve(capacity_for(items, more.len()) - items.len());
    }
    append(items, more);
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

    #[inline(always)]
    pub fn push(&mut self, chars: Chars) {
        match chars {
            _ if chars.is_empty() => {}
            Chars::Ascii(bytes) => self.push_ascii(bytes),
            Chars::Wide(units) => self.push_wide(units),
        }
    }

    #[inline]
    fn push_ascii(&mut self, more: &[u8]) {
        match self {
            Self::Ascii(bytes) => extend(bytes, more),
            Self::Wide(units) => units.extend(more.iter().map(|&byte| u16::from(byte))),
        }
    }

    fn push_wide(&mut self, more: &[u16]) {
        self.admit(Chars::Wide(more));
        match self {
            Self::Ascii(bytes) => bytes.extend(more.iter().map(|&unit| unit as u8)),
            Self::Wide(units) => extend(units, more),
        }
    }

    /// Takes a form that can hold these characters.
    #[inline(always)]
    fn admit(&mut self, chars: Chars) {
        if let (Self::Ascii(bytes), Chars::Wide(more)) = (&*self, chars)
            && more.iter().any(|&unit| unit >= 128)
        {
            let mut units = Vec::with_capacity(capacity_for(bytes, more.len()));
            units.extend(bytes.iter().map(|&byte| u16::from(byte)));
            *self = Self::Wide(units);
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

    #[inline(always)]
    pub fn replace(&mut self, range: Range<usize>, chars: Chars) {
        let (length, end) = (self.chars().len(), range.start + chars.len());
        if range.end == length {
            self.truncate(range.start);
            return self.push(chars);
        }
        if end != range.end {
            let new_length = length - range.end + end;
            if new_length > length {
                self.push(chars.slice(0..new_length - length));
            }
            self.copy_within(range.end..length, end);
            self.truncate(new_length);
        }
        self.overwrite(range.start, chars);
    }

    #[inline(always)]
    fn truncate(&mut self, length: usize) {
        match self {
            Self::Ascii(bytes) => bytes.truncate(length),
            Self::Wide(units) => units.truncate(length),
        }
    }

    #[inline]
    pub(super) fn copy_within(&mut self, range: Range<usize>, start: usize) {
        match self {
            _ if range.is_empty() => {}
            Self::Ascii(bytes) => bytes.copy_within(range, start),
            Self::Wide(units) => units.copy_within(range, start),
        }
    }

    #[inline(always)]
    pub(super) fn overwrite(&mut self, start: usize, chars: Chars) {
        if chars.is_empty() {
            return;
        }
        self.admit(chars);
        with_units!(chars, |new| match self {
            Self::Ascii(bytes) => {
                bytes[start..].iter_mut().zip(new).for_each(|(old, new)| *old = new.wide() as u8)
            }
            Self::Wide(units) => {
                units[start..].iter_mut().zip(new).for_each(|(old, new)| *old = new.wide())
            }
        })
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
