//! A finite number as decimal digits, which is how it is scaled and rounded without error.

use std::cmp::Ordering;

use crate::value::Scalar;

/// More than a decimal number has. Any further digits are dropped.
const CAPACITY: usize = 48;
/// Past any double's or decimal's exponent.
const MAX_POINT: isize = 9999;

/// The values of `NSNumberFormatterRoundingMode`.
pub mod rounding {
    pub const CEILING: usize = 0;
    pub const FLOOR: usize = 1;
    pub const DOWN: usize = 2;
    pub const UP: usize = 3;
    pub const HALF_EVEN: usize = 4;
    pub const HALF_DOWN: usize = 5;
}

/// The value is 0.`digits` × 10^`point`. The first digit is not zero.
#[derive(Clone, Copy)]
pub struct Digits {
    pub is_negative: bool,
    digits: [u8; CAPACITY],
    length: usize,
    pub point: isize,
}

impl Digits {
    pub const ZERO: Self = Self { is_negative: false, digits: [0; CAPACITY], length: 0, point: 0 };

    /// A double gets the fewest digits that tell it from all others.
    pub fn from_scalar(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Float(value) => Self::parse(zmij::Buffer::new().format_finite(value)),
            Scalar::Unsigned(value) => Self::parse(itoa::Buffer::new().format(value)),
            _ => Self::parse(itoa::Buffer::new().format(scalar.as_i64())),
        }
    }

    /// Reads what Rust writes for a number.
    pub fn parse(text: &str) -> Self {
        let (mut number, mut is_fraction) = (Self::ZERO, false);
        for (index, byte) in text.bytes().enumerate() {
            match byte {
                b'-' => number.is_negative = true,
                b'.' => is_fraction = true,
                b'e' => return number.shifted(text[index + 1..].parse().unwrap_or(0)),
                _ => number.push(byte - b'0', is_fraction),
            }
        }
        number
    }

    #[inline]
    pub fn push(&mut self, digit: u8, is_fraction: bool) {
        if self.length == 0 && digit == 0 {
            self.point -= isize::from(is_fraction);
            return;
        }
        self.point += isize::from(!is_fraction);
        if self.length < CAPACITY {
            self.digits[self.length] = digit;
            self.length += 1;
        }
    }

    /// Times ten to this power.
    pub fn shifted(mut self, power: isize) -> Self {
        self.point = self.point.saturating_add(power).clamp(-MAX_POINT, MAX_POINT);
        self
    }

    pub fn is_zero(&self) -> bool {
        self.length == 0
    }

    /// Without zeros at the end.
    pub fn significant(&self) -> isize {
        self.digits[..self.length]
            .iter()
            .rposition(|&digit| digit != 0)
            .map_or(0, |last| last as isize + 1)
    }

    pub fn whole_places(&self) -> isize {
        if self.is_zero() { 0 } else { self.point.max(0) }
    }

    pub fn fraction_places(&self) -> isize {
        if self.is_zero() { 0 } else { (self.significant() - self.point).max(0) }
    }

    /// The digit that counts this power of ten.
    #[inline]
    pub fn at(&self, power: isize) -> u8 {
        self.digits[..self.length].get((self.point - 1 - power) as usize).copied().unwrap_or(0)
    }

    /// Rounds to a multiple of this power of ten.
    pub fn round(&mut self, power: isize, mode: usize) {
        let (kept, length) = (self.point - power, self.significant());
        if self.is_zero() || kept >= length {
            return;
        }
        let to_half = self.at(power - 1).cmp(&5).then(length.cmp(&(kept + 1)));
        let goes_up = match mode {
            rounding::CEILING => !self.is_negative,
            rounding::FLOOR => self.is_negative,
            rounding::DOWN => false,
            rounding::UP => true,
            _ if to_half != Ordering::Equal => to_half.is_gt(),
            rounding::HALF_EVEN => self.at(power) % 2 == 1,
            _ => mode != rounding::HALF_DOWN,
        };
        self.length = kept.max(0) as usize;
        if !goes_up {
            return;
        }
        match self.digits[..self.length].iter().rposition(|&digit| digit != 9) {
            Some(last) => (self.digits[last], self.length) = (self.digits[last] + 1, last + 1),
            None => (self.digits[0], self.length, self.point) = (1, 1, self.point.max(power) + 1),
        }
    }

    /// The size of the whole part, if it fits.
    pub fn whole(&self) -> Option<u64> {
        let mut powers = (0..self.whole_places()).rev();
        powers
            .try_fold(0_u64, |high, power| high.checked_mul(10)?.checked_add(self.at(power).into()))
    }

    /// An integer if it is one and fits, or else the nearest double.
    pub fn to_scalar(self) -> Scalar {
        let whole = self.whole().filter(|_| self.fraction_places() == 0);
        let integer = whole.and_then(|size| match self.is_negative {
            true => {
                0_i64.checked_sub_unsigned(size).filter(|&value| value != 0).map(Scalar::Signed)
            }
            false => Some(Scalar::from_u64(size)),
        });
        integer.unwrap_or_else(|| Scalar::Float(self.to_text().parse().unwrap_or(f64::NAN)))
    }

    /// In a form that doubles and decimals are read from.
    pub fn to_text(self) -> String {
        let mut text = String::with_capacity(CAPACITY + 16);
        text.push_str(if self.is_negative { "-0." } else { "0." });
        text.extend(self.digits[..self.length].iter().map(|digit| char::from(b'0' + digit)));
        text.extend(["0e", itoa::Buffer::new().format(self.point)]);
        text
    }
}
