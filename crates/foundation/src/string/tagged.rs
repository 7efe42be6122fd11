//! Short ASCII strings that live in their pointer.
//!
//! The payload's low four bits are the length. Up to 7 characters take a byte each, first lowest.
//! 8 or 9 take six bits and 10 or 11 take five, first highest, as indices into `ALPHABET`.

use runtime::class::shortcuts::Shortcut;
use runtime::tagged::{self, STRING};

use super::Contents;
use crate::prelude::*;

pub const MAX_LENGTH: usize = 11;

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

/// The payload of this text's tagged form, if it has one.
#[inline]
pub(super) fn payload_for(bytes: &[u8]) -> Option<usize> {
    let packed = match bytes.len() {
        ..8 => bytes.iter().rev().fold(0, |packed, &byte| packed << 8 | usize::from(byte)),
        length @ ..=MAX_LENGTH => bytes.iter().try_fold(0, |packed, &byte| {
            let index = usize::from(INDICES[usize::from(byte)]);
            (index < 1 << bits_for(length)).then_some(packed << bits_for(length) | index)
        })?,
        _ => return None,
    };
    Some(packed << 4 | bytes.len())
}

impl TaggedString {
    #[inline(always)]
    pub(super) fn payload(&self) -> usize {
        tagged::payload(self.id(), STRING).unwrap_or(0) as usize
    }

    #[inline(always)]
    fn len(&self) -> usize {
        (self.payload() & 0xf).min(MAX_LENGTH)
    }

    #[inline(always)]
    pub(super) fn direct(object: &Object) -> Option<&Self> {
        tagged::payload(object.id(), STRING)
            .filter(|_| Self::CLASS.allows(Shortcut::Builtin))
            .map(|_| object.cast())
    }

    #[inline]
    pub(super) fn pack(bytes: &[u8]) -> Option<Owned<NSString>> {
        let payload = payload_for(bytes)?;
        Self::CLASS.initialize();
        // SAFETY: a tagged pointer needs no reference.
        tagged::make(STRING, payload).map(|string| unsafe { Owned::from_id(string) })
    }

    #[inline(always)]
    pub(super) fn unpack(&self) -> Contents<'static> {
        let (length, mut packed) = (self.len(), self.payload() >> 4);
        let mut bytes = [0; MAX_LENGTH];
        if length < 8 {
            bytes[..8].copy_from_slice(&packed.to_le_bytes());
        } else {
            for byte in bytes[..length].iter_mut().rev() {
                *byte = ALPHABET[packed & ((1 << bits_for(length)) - 1)];
                packed >>= bits_for(length);
            }
        }
        Contents::Short(bytes, length as u8)
    }
}

#[methods("NSTaggedPointerString")]
impl TaggedString {
    #[sel("length")]
    fn length(&self) -> usize {
        self.len()
    }

    #[sel("characterAtIndex:")]
    fn character_at(&self, index: usize) -> u16 {
        super::primitives::unit_at(self, self.unpack().chars(), index)
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}
