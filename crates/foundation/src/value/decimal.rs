//! Decimal arithmetic: 128 bits of mantissa, times a power of ten from -128 to 127.
//!
//! Each operation works in 256 bits, and then rounds once to fit.

use std::cmp::Ordering;
use std::fmt;

use ethnum::U256;

use super::{Scalar, digits};

/// The scale that asks for no rounding.
pub const NO_SCALE: isize = i16::MAX as isize;

const LENGTH_SHIFT: u32 = 8;
const NEGATIVE: u32 = 1 << 12;
const COMPACT: u32 = 1 << 13;

/// As on a Mac: a zero that is negative means NaN.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct NSDecimal {
    /// From the lowest: eight bits of exponent, four of length, `NEGATIVE` and `COMPACT`.
    fields: u32,
    /// Lowest first, as the processor has a number.
    mantissa: [u16; 8],
}

/// An `NSRoundingMode`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Rounding(pub usize);

/// An `NSCalculationError`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Problem(pub usize);

bridge::plain_values!(NSDecimal => "{?=b8b4b1b1b18[8S]}", Rounding => "Q", Problem => "Q");

impl Rounding {
    pub const PLAIN: Self = Self(0);
    const DOWN: Self = Self(1);
    const UP: Self = Self(2);
    const BANKERS: Self = Self(3);
}

impl Problem {
    pub const NONE: Self = Self(0);
    pub const INEXACT: Self = Self(1);
    pub const UNDERFLOW: Self = Self(2);
    pub const OVERFLOW: Self = Self(3);
    pub const DIVIDE_BY_ZERO: Self = Self(4);
}

pub type Calculation = (NSDecimal, Problem);

/// A result that does not yet fit.
#[derive(Clone, Copy)]
struct Wide {
    is_negative: bool,
    magnitude: U256,
    exponent: isize,
}

/// Divides by ten a word at a time, which takes only multiplications.
#[inline]
fn without_last_digit(number: U256) -> (U256, u8) {
    let (mut bytes, mut rest) = (number.to_be_bytes(), 0);
    for word in bytes.as_chunks_mut().0 {
        let dividend = rest << 32 | u64::from(u32::from_be_bytes(*word));
        (*word, rest) = (((dividend / 10) as u32).to_be_bytes(), dividend % 10);
    }
    (U256::from_be_bytes(bytes), rest as u8)
}

impl Wide {
    /// Drops digits until `is_done`, and rounds. Says whether all that it dropped were zeros.
    #[inline]
    fn shorten(&mut self, mode: Rounding, is_done: impl Fn(&Self) -> bool) -> bool {
        let (mut last, mut has_more) = (0, false);
        while !is_done(self) {
            has_more |= last != 0;
            (self.magnitude, last) = without_last_digit(self.magnitude);
            self.exponent += 1;
        }
        let is_exact = last == 0 && !has_more;
        let grows = match mode {
            Rounding::DOWN => !is_exact && self.is_negative,
            Rounding::UP => !is_exact && !self.is_negative,
            Rounding::BANKERS if last == 5 && !has_more => self.magnitude & 1 == 1,
            _ => last >= 5,
        };
        self.magnitude += u128::from(grows);
        is_exact
    }

    /// Adds zeros while `wants_more` and there is room for another and a carry.
    fn lengthen(&mut self, wants_more: impl Fn(&Self) -> bool) {
        while wants_more(self) && self.magnitude.leading_zeros() > 4 {
            self.magnitude *= 10;
            self.exponent -= 1;
        }
    }

    #[inline(always)]
    fn negated_if(self, negates: bool) -> Self {
        Self { is_negative: self.is_negative != negates, ..self }
    }

    /// The value in units of the smaller exponent of the two, if both are small.
    #[inline(always)]
    fn scaled_for(self, other: Self) -> Option<i128> {
        let (0, magnitude) = self.magnitude.into_words() else { return None };
        let mut scaled = i128::try_from(magnitude).ok()?;
        if self.exponent > other.exponent {
            let scale = 10_i64.checked_pow((self.exponent - other.exponent) as u32)?;
            scaled = scaled.checked_mul(scale.into())?;
        }
        Some(if self.is_negative { -scaled } else { scaled })
    }

    #[inline(always)]
    fn fit(mut self, mode: Rounding) -> Calculation {
        let fits = |wide: &Self| *wide.magnitude.high() == 0;
        let is_exact = fits(&self) || self.shorten(mode, fits) & self.shorten(mode, fits);
        self.compacted(if is_exact { Problem::NONE } else { Problem::INEXACT })
    }

    /// For a magnitude that fits.
    #[inline(always)]
    fn compacted(mut self, problem: Problem) -> Calculation {
        let mut magnitude = self.magnitude.as_u128();
        if magnitude == 0 {
            return (NSDecimal::default(), Problem::NONE);
        }
        // Dividing 128 bits takes a call. Two to the 64th ends in a six.
        let last_digit = |number: u128| ((number >> 64) as u64 % 10 * 6 + number as u64 % 10) % 10;
        while magnitude & 1 == 0 && last_digit(magnitude) == 0 && self.exponent < i8::MAX.into() {
            magnitude =
                u64::try_from(magnitude).map_or_else(|_| magnitude / 10, |it| (it / 10).into());
            self.exponent += 1;
        }
        while self.exponent > i8::MAX.into()
            && let Some(larger) = magnitude.checked_mul(10)
        {
            (magnitude, self.exponent) = (larger, self.exponent - 1);
        }
        let Ok(exponent) = i8::try_from(self.exponent) else {
            return (
                NSDecimal::NAN,
                if self.exponent < 0 { Problem::UNDERFLOW } else { Problem::OVERFLOW },
            );
        };
        let length = 8 - magnitude.leading_zeros() / 16;
        let sign = if self.is_negative { NEGATIVE } else { 0 };
        let decimal = NSDecimal {
            fields: u32::from(exponent as u8) | length << LENGTH_SHIFT | sign | COMPACT,
            mantissa: bytemuck::cast(magnitude),
        };
        (decimal, problem)
    }
}

impl NSDecimal {
    pub const NAN: Self = Self { fields: NEGATIVE, mantissa: [0; 8] };

    pub fn new(is_negative: bool, magnitude: u128, exponent: isize) -> Self {
        Wide { is_negative, magnitude: magnitude.into(), exponent }.fit(Rounding::PLAIN).0
    }

    /// A fraction gets the fewest digits that tell it from other doubles.
    pub fn from_scalar(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Float(value) if value.fract() != 0.0 || value.abs() >= u64::MAX as f64 => {
                Self::parse(&format!("{value:e}"))
            }
            _ => Self::new(scalar.as_i128() < 0, scalar.as_i128().unsigned_abs(), 0),
        }
    }

    /// The value to this many significant digits, at most 17, if it is finite and not zero.
    pub fn from_digits_of(value: f64, precision: u32) -> Option<Self> {
        let (digits, exponent) =
            value.is_normal().then(|| digits::round(value.abs(), precision))?;
        Some(Self::new(value < 0.0, digits.into(), (exponent + 1 - precision as i32) as isize))
    }

    /// The number at the start of the text, or NaN.
    pub fn parse(text: &str) -> Self {
        fn signed_digits(text: &str) -> (bool, &str, &str) {
            let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
            let (digits, rest) =
                unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
            (text.starts_with('-'), digits, rest)
        }
        let (is_negative, whole, rest) = signed_digits(text.trim_start());
        let (_, fraction, rest) = match rest.strip_prefix('.') {
            Some(after) if !after.starts_with(['+', '-']) => signed_digits(after),
            _ => (false, "", rest),
        };
        if whole.is_empty() && fraction.is_empty() {
            return Self::NAN;
        }
        let power = match rest.strip_prefix(['e', 'E']).map(signed_digits) {
            None | Some((_, "", _)) => 0,
            Some((is_negative, digits, _)) => {
                digits.parse().unwrap_or(i32::MAX) * if is_negative { -1 } else { 1 }
            }
        };
        let (mut magnitude, mut exponent, mut is_full) =
            (0_u128, power as isize - fraction.len() as isize, false);
        for digit in whole.bytes().chain(fraction.bytes()) {
            match magnitude.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()))
            {
                Some(longer) if !is_full => magnitude = longer,
                _ => (is_full, exponent) = (true, exponent + 1),
            }
        }
        Self::new(is_negative, magnitude, exponent)
    }

    /// `None` for NaN.
    #[inline(always)]
    fn widened(self) -> Option<Wide> {
        let length = (self.fields >> LENGTH_SHIFT & 0xf).min(8) as usize;
        let all: u128 = bytemuck::cast(self.mantissa);
        let magnitude = all & u128::MAX.unbounded_shr(128 - 16 * length as u32);
        let is_negative = self.fields & NEGATIVE != 0;
        let exponent = (self.fields as i8).into();
        (length > 0 || !is_negative).then(|| Wide {
            is_negative,
            magnitude: magnitude.into(),
            exponent,
        })
    }

    /// The sign, magnitude and exponent. NaN is a negative zero.
    pub fn parts(self) -> (bool, u128, isize) {
        self.widened().map_or((true, 0, 0), |wide| {
            (wide.is_negative, wide.magnitude.as_u128(), wide.exponent)
        })
    }

    pub fn is_nan(self) -> bool {
        self.widened().is_none()
    }

    /// An integer if it is one and fits, or else the nearest double.
    pub fn to_scalar(self) -> Scalar {
        // Both are exact as doubles, so their quotient is rounded just once.
        if let (is_negative, magnitude @ 1..0x20_0000_0000_0000, places @ -19..0) = self.parts() {
            let quotient = magnitude as u64 as f64 / 10_u64.pow(-places as u32) as f64;
            return Scalar::Float(if is_negative { -quotient } else { quotient });
        }
        if let (is_negative, magnitude @ ..0x1_0000_0000, zeros @ 0..=9) = self.parts()
            && !self.is_nan()
        {
            let whole = magnitude as i64 * 10_i64.pow(zeros as u32);
            return Scalar::Signed(if is_negative { -whole } else { whole });
        }
        let text = self.to_string();
        (text.parse().map(Scalar::Signed).or_else(|_| text.parse().map(Scalar::Unsigned)))
            .unwrap_or_else(|_| Scalar::Float(text.parse().unwrap_or(f64::NAN)))
    }

    #[inline(always)]
    fn calculate(
        self,
        other: Self,
        operation: impl FnOnce(Wide, Wide) -> Calculation,
    ) -> Calculation {
        match (self.widened(), other.widened()) {
            (Some(left), Some(right)) => operation(left, right),
            _ => (Self::NAN, Problem::OVERFLOW),
        }
    }

    #[inline(always)]
    pub fn plus(self, other: Self, mode: Rounding) -> Calculation {
        self.add(other, false, mode)
    }

    #[inline(always)]
    pub fn minus(self, other: Self, mode: Rounding) -> Calculation {
        self.add(other, true, mode)
    }

    #[inline(always)]
    fn add(self, other: Self, negates: bool, mode: Rounding) -> Calculation {
        self.calculate(
            other,
            #[inline(always)]
            |left, right| match small_sum(left, right.negated_if(negates)) {
                Some(sum) => sum.compacted(Problem::NONE),
                None => self.add_long(other, negates, mode),
            },
        )
    }

    #[inline(never)]
    fn add_long(self, other: Self, negates: bool, mode: Rounding) -> Calculation {
        self.calculate(other, |left, right| long_sum(left, right.negated_if(negates)).fit(mode))
    }

    pub fn times(self, other: Self, mode: Rounding) -> Calculation {
        self.calculate(other, |left, right| {
            let (is_negative, exponent) =
                (left.is_negative != right.is_negative, left.exponent + right.exponent);
            Wide { is_negative, magnitude: left.magnitude * right.magnitude, exponent }.fit(mode)
        })
    }

    /// As on a Mac, a quotient that does not end is cut after 38 digits, whatever the mode.
    pub fn over(self, other: Self, mode: Rounding) -> Calculation {
        self.calculate(other, |mut left, right| {
            if right.magnitude == 0 {
                return (Self::NAN, Problem::DIVIDE_BY_ZERO);
            }
            if let Some(quotient) = small_quotient(left, right) {
                return quotient.compacted(Problem::NONE);
            }
            left.lengthen(|left| left.magnitude != 0);
            let (magnitude, remainder) = left.magnitude.div_rem(right.magnitude);
            let mut quotient =
                Wide { is_negative: false, magnitude, exponent: left.exponent - right.exponent };
            if remainder != 0 {
                quotient.shorten(Rounding::DOWN, |quotient| quotient.magnitude < 10_u128.pow(38));
            }
            Wide { is_negative: left.is_negative != right.is_negative, ..quotient }.fit(mode)
        })
    }

    pub fn power(self, power: usize, mode: Rounding) -> Calculation {
        let (mut result, mut worst) = (Self::new(false, 1, 0), Problem::NONE);
        for bit in (0..usize::BITS - power.leading_zeros()).rev() {
            for factor in [result, self].into_iter().take(1 + (power >> bit & 1)) {
                let (product, problem) = result.times(factor, mode);
                if product.is_nan() {
                    return (product, problem);
                }
                (result, worst) = (product, Problem(worst.0.max(problem.0)));
            }
        }
        (result, worst)
    }

    pub fn shifted(self, power: i16, mode: Rounding) -> Calculation {
        self.calculate(self, |wide, _| {
            Wide { exponent: wide.exponent + isize::from(power), ..wide }.fit(mode)
        })
    }

    /// With at most `scale` digits after the point.
    pub fn rounded(self, scale: isize, mode: Rounding) -> Self {
        let round = |mut wide: Wide, _| {
            wide.shorten(mode, |wide| wide.exponent >= -scale.max(-NO_SCALE));
            wide.fit(mode)
        };
        if scale >= NO_SCALE && self.fields & COMPACT != 0 {
            return self;
        }
        self.calculate(self, round).0
    }

    /// NaN is less than all else.
    pub fn compare(self, other: Self) -> Ordering {
        let Some((left, right)) = self.widened().zip(other.widened()) else {
            return other.is_nan().cmp(&self.is_nan());
        };
        let right = right.negated_if(true);
        match small_sum(left, right).unwrap_or_else(|| long_sum(left, right)) {
            difference if difference.magnitude == 0 => Ordering::Equal,
            difference if difference.is_negative => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

/// The exact sum, if it takes no more than 128 bits.
#[inline(always)]
fn small_sum(left: Wide, right: Wide) -> Option<Wide> {
    let sum = left.scaled_for(right)?.checked_add(right.scaled_for(left)?)?;
    let exponent = left.exponent.min(right.exponent);
    Some(Wide { is_negative: sum < 0, magnitude: sum.unsigned_abs().into(), exponent })
}

/// The quotient, if it ends before the dividend outgrows a word. The divisor is not zero.
fn small_quotient(left: Wide, right: Wide) -> Option<Wide> {
    let (dividend, divisor) =
        (u64::try_from(left.magnitude).ok()?, u64::try_from(right.magnitude).ok()?);
    let mut lengthened = std::iter::successors(Some(dividend), |it| it.checked_mul(10)).zip(0..);
    let (dividend, zeros) = lengthened.find(|(dividend, _)| dividend % divisor == 0)?;
    Some(Wide {
        is_negative: left.is_negative != right.is_negative,
        magnitude: (dividend / divisor).into(),
        exponent: left.exponent - right.exponent - zeros,
    })
}

/// Exact, or else close enough to round as the exact sum would.
fn long_sum(left: Wide, right: Wide) -> Wide {
    let (mut high, mut low) =
        if left.exponent >= right.exponent { (left, right) } else { (right, left) };
    high.lengthen(|high| high.exponent > low.exponent);
    let is_negative = std::mem::take(&mut low.is_negative);
    if !low.shorten(Rounding::DOWN, |low| low.exponent >= high.exponent) {
        low.magnitude |= 1;
    }
    if high.is_negative == is_negative {
        Wide { magnitude: high.magnitude + low.magnitude, ..high }
    } else if high.magnitude >= low.magnitude {
        Wide { magnitude: high.magnitude - low.magnitude, ..high }
    } else {
        Wide { is_negative, magnitude: low.magnitude - high.magnitude, ..high }
    }
}

impl fmt::Display for NSDecimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(Wide { is_negative, magnitude, exponent }) = self.widened() else {
            return formatter.write_str("NaN");
        };
        let (sign, places) = (if is_negative { "-" } else { "" }, exponent.unsigned_abs());
        if exponent >= 0 {
            return write!(
                formatter,
                "{sign}{magnitude}{}",
                "0".repeat(if magnitude == 0 { 0 } else { places })
            );
        }
        let digits = format!("{:0width$}", magnitude.as_u128(), width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        write!(formatter, "{sign}{whole}.{fraction}")
    }
}
