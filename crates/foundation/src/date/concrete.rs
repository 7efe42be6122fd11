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
    /// The seconds of a tagged date, if none of its methods has been overridden.
    #[inline(always)]
    pub(super) fn direct_seconds(&self) -> Option<f64> {
        let payload = tagged::payload(self.id(), DATE)?;
        TaggedDate::CLASS.allows(Shortcut::Builtin).then(|| unpack(payload))
    }

    /// `[self timeIntervalSinceReferenceDate]`.
    #[inline(always)]
    pub(super) fn seconds(&self) -> f64 {
        self.direct_seconds().unwrap_or_else(|| self.reference_seconds())
    }

    /// Gives `direct` the seconds of both if that takes no message. Otherwise `by_message` runs, in a
    /// frame of its own.
    #[inline(always)]
    pub(super) fn relate<'a, R>(
        &'a self,
        other: &'a Self,
        direct: impl FnOnce(f64, f64) -> R,
        by_message: impl FnOnce(&'a Self, &'a Self) -> R,
    ) -> R {
        #[cold]
        #[inline(never)]
        fn apart<T, R>(this: T, other: T, body: impl FnOnce(T, T) -> R) -> R {
            body(this, other)
        }

        match (self.direct_seconds(), other.direct_seconds()) {
            (Some(own), Some(others)) => direct(own, others),
            _ => apart(self, other, by_message),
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
