//! What a string's subclass must supply, and what makes any string an object: equality and copying.

use std::ops::Range;

use super::{Chars, NSMutableString};
use crate::base::pool::{autoreleased_bytes, autoreleased_bytes_with};
use crate::prelude::*;

#[cold]
#[inline(never)]
pub(super) fn bad_index(string: &Object, index: usize, length: usize) -> ! {
    raise!(
        NSRangeException,
        "-[{} characterAtIndex:]: Index {index} out of bounds; string length {length}",
        string.isa()
    )
}

#[inline(always)]
pub(super) fn unit_at(string: &Object, chars: Chars, index: usize) -> u16 {
    chars.get(index).unwrap_or_else(|| bad_index(string, index, chars.len()))
}

#[inline(always)]
pub(crate) fn range_in(
    string: &Object,
    selector: &str,
    range: NSRange,
    length: usize,
) -> Range<usize> {
    range.within(length).unwrap_or_else(|| {
        raise!(
            NSRangeException,
            "-[{} {selector}]: Range {range} out of bounds; string length {length}",
            string.isa()
        )
    })
}

/// # Safety
/// `buffer` has room for the units.
#[inline]
pub(super) unsafe fn copy_units(units: impl Iterator<Item = u16>, buffer: *mut u16) {
    // SAFETY: the caller's duty.
    units.enumerate().for_each(|(index, unit)| unsafe { buffer.add(index).write(unit) });
}

/// Null if half of a surrogate pair stands alone.
pub(super) fn utf8_string(chars: Chars) -> *const u8 {
    if let Chars::Wide(units) = chars
        && let Some(length) = chars.utf8_length()
    {
        return autoreleased_bytes_with(length, |bytes| {
            encoding_rs::mem::convert_utf16_to_utf8_partial(units, bytes);
        });
    }
    chars.to_valid_str().map_or(std::ptr::null(), |text| autoreleased_bytes(text.as_bytes()))
}

impl NSString {
    #[inline(never)]
    pub(super) fn has_text_of(&self, other: &Object) -> bool {
        if self.is(other) {
            return true;
        }
        // Each short text has one tagged form.
        if self.id().is_tagged() && other.id().is_tagged() {
            return false;
        }
        if let Some(other) = Self::direct_contents_of(other) {
            return self.contents().chars() == other.chars();
        }
        other.downcast::<Self>().is_some_and(|other| {
            let other = other.contents();
            self.contents().chars() == other.chars()
        })
    }
}

#[methods(adopts(NSCopying, NSMutableCopying))]
impl NSString {
    #[sel("length")]
    pub fn length(&self) -> usize {
        needs_subclass(self, "length")
    }

    #[sel("characterAtIndex:")]
    pub fn character_at(&self, _: usize) -> u16 {
        needs_subclass(self, "characterAtIndex:")
    }

    #[sel("getCharacters:range:")]
    pub fn get_characters(&self, buffer: *mut u16, range: NSRange) {
        let indices = range_in(self, "getCharacters:range:", range, self.length());
        // SAFETY: the sender has room for the range.
        unsafe { copy_units(indices.map(|index| self.character_at(index)), buffer) }
    }

    #[sel("getCharacters:")]
    fn get_all_characters(&self, buffer: *mut u16) {
        self.get_characters(buffer, self.whole());
    }

    #[sel("UTF8String")]
    pub fn utf8_string(&self) -> *const u8 {
        utf8_string(self.contents().chars())
    }

    #[sel("isEqualToString:")]
    pub fn is_equal_to_string(&self, other: Option<&NSString>) -> bool {
        other.is_some_and(|other| self.has_text_of(other))
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.is_some_and(|other| self.has_text_of(other))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.text_hash()
    }

    #[sel("description")]
    fn description(&self) -> &NSString {
        self
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSString> {
        Self::from_chars(self.contents().chars())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<NSMutableString> {
        NSMutableString::from_chars(self.contents().chars())
    }

    #[sel("stringByAppendingString:")]
    pub fn appending(&self, other: &NSString) -> Owned<NSString> {
        let other = other.contents();
        Self::joined(&[self.contents().chars(), other.chars()])
    }
}
