//! Short ASCII strings that live in their pointer.
//!
//! The payload's low four bits are the length. Up to 7 characters take a byte each, first lowest.
//! 8 or 9 take six bits and 10 or 11 take five, first highest, as indices into `ALPHABET`.

use runtime::class::shortcuts::Shortcut;
use runtime::tagged::{self, STRING};

use super::concrete::HeapString;
use super::{Chars, Contents};
use crate::prelude::*;

const MAX_LENGTH: usize = 11;

/// The characters that a Mac's packed forms allow, commonest first.
const ALPHABET: &[u8; 64] = b"eilotrm.apdnsIc ufkMShjTRxgC4013bDNvwyUL2O856P-B79AFKEWV_zGJ/HYX";

/// Each byte's index in the alphabet, or 64.
const INDICES: [u8; 256] = {
    let (mut indices, mut index) = ([64; 256], 0);
    while index < ALPHABET.len() {
        indices[ALPHABET[index] as usize] = index as u8;
        index += 1;
    }
    indices
};

#[class(extends = NSString, name = "NSTaggedPointerString")]
pub struct TaggedString;

fn bits_for(length: usize) -> usize {
    if length < 10 { 6 } else { 5 }
}

#[inline(always)]
fn pack_indices<const LENGTH: usize>(bytes: &[u8]) -> Option<usize> {
    let indices =
        bytes.first_chunk::<LENGTH>()?.iter().map(|&byte| usize::from(INDICES[usize::from(byte)]));
    let (all, packed) = indices
        .fold((0, 0), |(all, packed), index| (all | index, packed << bits_for(LENGTH) | index));
    (all < 1 << bits_for(LENGTH)).then_some(packed)
}

/// The payload of this text's tagged form, if it has one.
#[inline(always)]
pub(super) fn payload_for(bytes: &[u8]) -> Option<usize> {
    let packed = match bytes.len() {
        0 => 0,
        length @ 1..4 => {
            let at = |index: usize| usize::from(bytes[index]) << (8 * index);
            at(0) | at(length / 2) | at(length - 1)
        }
        length @ 4..8 => {
            let [first, last] = [bytes.first_chunk()?, bytes.last_chunk()?];
            let [first, last] = [first, last].map(|chunk| u32::from_le_bytes(*chunk) as usize);
            first | last << (8 * (length - 4))
        }
        8 => pack_indices::<8>(bytes)?,
        9 => pack_indices::<9>(bytes)?,
        10 => pack_indices::<10>(bytes)?,
        11 => pack_indices::<11>(bytes)?,
        _ => return None,
    };
    Some(packed << 4 | bytes.len())
}

/// The character of a packed form that is this far from its end.
#[inline(always)]
fn packed_character(packed: usize, bits: usize, from_end: usize) -> u8 {
    ALPHABET[packed >> (bits * from_end) & ((1 << bits) - 1)]
}

/// The bytes of a packed form.
#[inline]
fn spread(packed: usize, length: usize) -> [u64; 2] {
    let bits = bits_for(length);
    // As if it had the most characters of its width, so that the loop has a fixed length.
    let full = length | 1;
    let packed = packed << (bits * (full - length));
    let word = |indices: std::ops::Range<usize>| {
        indices.rev().fold(0, |word, index| {
            word << 8 | u64::from(packed_character(packed, bits, (full - 1).saturating_sub(index)))
        })
    };
    [word(0..8), word(8..MAX_LENGTH)]
}

impl TaggedString {
    #[inline(always)]
    pub(super) fn payload(&self) -> usize {
        tagged::payload(self.id(), STRING).unwrap_or(0) as usize
    }

    /// The length, and the characters.
    #[inline(always)]
    fn fields(&self) -> (usize, usize) {
        let payload = self.payload();
        ((payload & 0xf).min(MAX_LENGTH), payload >> 4)
    }

    /// The bytes are too many to be compared without a frame.
    #[inline(never)]
    fn packs(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.fields().0 && payload_for(bytes) == Some(self.payload())
    }

    #[inline(always)]
    pub(super) fn direct(object: &Object) -> Option<&Self> {
        tagged::payload(object.id(), STRING)
            .filter(|_| Self::CLASS.allows(Shortcut::Builtin))
            .map(|_| object.cast())
    }

    #[inline(always)]
    pub(super) fn pack(bytes: &[u8]) -> Option<Owned<NSString>> {
        let payload = payload_for(bytes)?;
        Self::CLASS.initialize();
        // SAFETY: a tagged pointer needs no reference.
        tagged::make(STRING, payload).map(|string| unsafe { Owned::from_id(string) })
    }

    #[inline(always)]
    pub(super) fn unpack(&self) -> Contents<'static> {
        let (length, packed) = self.fields();
        if length < 8 {
            return Contents::Short([packed as u64, 0], length);
        }
        Contents::Short(spread(packed, length), length)
    }
}

#[methods("NSTaggedPointerString")]
impl TaggedString {
    #[sel("length")]
    fn length(&self) -> usize {
        self.fields().0
    }

    #[sel("characterAtIndex:")]
    fn character_at(&self, index: usize) -> u16 {
        let (length, packed) = self.fields();
        match length {
            _ if index >= length => super::primitives::bad_index(self, index, length),
            ..8 => (packed >> (8 * index)) as u8,
            8..10 => packed_character(packed, bits_for(8), length - 1 - index),
            _ => packed_character(packed, bits_for(10), length - 1 - index),
        }
        .into()
    }

    #[sel("isEqualToString:")]
    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let Some(other) = other else { return false };
        match HeapString::direct_or_literal(other).map(HeapString::chars) {
            Some(Chars::Ascii(bytes)) if Self::CLASS.allows(Shortcut::Builtin) => {
                if bytes.len() < 8 {
                    payload_for(bytes) == Some(self.payload())
                } else {
                    self.packs(bytes)
                }
            }
            _ => self.has_text_of(other),
        }
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}
