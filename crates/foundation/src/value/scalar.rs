//! A number's value, whatever its C type: conversions, order and hash.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub enum Scalar {
    Bool(bool),
    Signed(i64),
    /// Our own numbers use this only past `i64::MAX`.
    Unsigned(u64),
    Float(f64),
}

/// The multiplier in a Mac's hash of an integer.
const HASH_FACTOR: u64 = 2_654_435_761;

impl Scalar {
    #[inline(always)]
    pub fn from_u64(value: u64) -> Self {
        i64::try_from(value).map_or(Self::Unsigned(value), Self::Signed)
    }

    /// Integers wrap; a fraction is dropped.
    #[inline(always)]
    pub fn as_i64(self) -> i64 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Signed(value) => value,
            Self::Unsigned(value) => value as i64,
            Self::Float(value) => value as i64,
        }
    }

    #[inline(always)]
    pub fn as_u64(self) -> u64 {
        match self {
            Self::Float(value) if value > 0.0 => value as u64,
            _ => self.as_i64() as u64,
        }
    }

    #[inline(always)]
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Float(value) => value,
            Self::Unsigned(value) => value as f64,
            _ => self.as_i64() as f64,
        }
    }

    #[inline(always)]
    pub fn as_bool(self) -> bool {
        match self {
            Self::Float(value) => value != 0.0,
            _ => self.as_i64() != 0,
        }
    }

    /// The whole part, which for an integer is exact.
    #[inline(always)]
    pub fn as_i128(self) -> i128 {
        match self {
            Self::Float(value) => value as i128,
            Self::Unsigned(value) => value.into(),
            _ => self.as_i64().into(),
        }
    }

    /// Equal values have equal hashes, whatever their types.
    #[inline(always)]
    pub fn hash(self) -> usize {
        let magnitude = match self {
            Self::Unsigned(value) => value,
            Self::Float(value) if value.is_nan() => 0,
            Self::Float(value) => match value.abs() as u64 {
                whole if whole as f64 == value.abs() => whole,
                _ => value.to_bits(),
            },
            _ => self.as_i64().unsigned_abs(),
        };
        magnitude.wrapping_mul(HASH_FACTOR) as usize
    }

    /// Exact across types. As on a Mac, NaN equals itself and lies just under zero.
    #[inline(always)]
    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Signed(left), Self::Signed(right)) => left.cmp(&right),
            (Self::Float(left), Self::Float(right)) => compare_floats(left, right),
            _ => self.compare_across_types(other),
        }
    }

    fn compare_across_types(self, other: Self) -> Ordering {
        // Rounding keeps order, and an integer that rounds to a float is close to its whole part.
        compare_floats(self.as_f64(), other.as_f64())
            .then_with(|| self.as_i128().cmp(&other.as_i128()))
    }
}

#[inline]
fn compare_floats(left: f64, right: f64) -> Ordering {
    let rank = |value: f64| {
        if value.is_nan() {
            0
        } else if value < 0.0 {
            -1
        } else {
            1
        }
    };
    left.partial_cmp(&right).unwrap_or_else(|| rank(left).cmp(&rank(right)))
}
