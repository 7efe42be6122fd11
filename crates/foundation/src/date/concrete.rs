//! Dates that live in their pointer, and those that do not fit.
//!
//! The payload is the double with seven bits of exponent: its sign, its exponent less `BIAS`, and
//! its fraction. A payload of zero is zero.

use runtime::class::shortcuts::Shortcut;
use runtime::tagged::{self, DATE};

use super::NSDate;
use crate::prelude::*;

const BIAS: u64 = 0x3ef << 52;
const SIGN: u64 = 1 << 63;
const PACKED_SIGN: u64 = 1 << 59;

#[class(extends = NSDate, name = "__NSTaggedDate")]
pub struct TaggedDate;

#[class(extends = NSDate, name = "__NSDate", state = f64)]
struct HeapDate;

#[inline]
pub fn new(seconds: f64) -> Owned<NSDate> {
    let (sign, magnitude) = (seconds.to_bits() & SIGN, seconds.abs().to_bits());
    let packed = match magnitude.wrapping_sub(BIAS) {
        _ if magnitude == 0 => Some(0),
        packed @ 1..PACKED_SIGN => Some(sign >> 4 | packed),
        _ => None,
    };
    match packed.and_then(|packed| tagged::make(DATE, packed as usize)) {
        // SAFETY: a tagged pointer needs no reference.
        Some(date) => unsafe { Owned::from_id(date) },
        None => HeapDate::create(seconds).into_type(),
    }
}

#[inline(always)]
fn unpack(payload: isize) -> f64 {
    match payload as u64 {
        0 => 0.0,
        packed => f64::from_bits(packed & SIGN | ((packed & (PACKED_SIGN - 1)) + BIAS)),
    }
}

impl NSDate {
    /// `[self timeIntervalSinceReferenceDate]`.
    #[inline(always)]
    pub(super) fn seconds(&self) -> f64 {
        match tagged::payload(self.id(), DATE) {
            Some(payload) if TaggedDate::CLASS.allows(Shortcut::Builtin) => unpack(payload),
            _ => self.reference_seconds(),
        }
    }
}

#[methods("__NSTaggedDate")]
impl TaggedDate {
    #[sel("timeIntervalSinceReferenceDate")]
    fn reference_seconds(&self) -> f64 {
        unpack(tagged::payload(self.id(), DATE).unwrap_or(0))
    }
}

#[methods("__NSDate")]
impl HeapDate {
    #[sel("timeIntervalSinceReferenceDate")]
    fn reference_seconds(&self) -> f64 {
        *self.state()
    }
}
