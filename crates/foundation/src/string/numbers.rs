//! Reading numbers from the start of text. Each reader gives the number, and the units that it took.

use super::{Chars, Unit, with_units};
use crate::prelude::*;

#[inline(always)]
fn has(chars: Chars, index: usize, any_of: &[u8]) -> bool {
    chars.get(index).is_some_and(|unit| any_of.iter().any(|&byte| unit == byte.into()))
}

/// Full-width digits count too.
#[inline(always)]
fn digit(unit: u16, radix: u32) -> Option<u32> {
    let unit = if (0xff10..=0xff19).contains(&unit) { unit - 0xfee0 } else { unit };
    char::from_u32(unit.into())?.to_digit(radix)
}

/// Digits from `start`. A number too large for 64 bits comes out as 2 to the 64th.
#[inline(always)]
pub fn digits(chars: Chars, start: usize, radix: u32) -> Option<(i128, usize)> {
    let (mut number, mut is_too_large, mut end) = (0_u64, false, start);
    with_units!(chars, |units| for digit in
        units[start..].iter().map_while(|it| digit(it.wide(), radix))
    {
        if number < u64::MAX >> 6 {
            number = number * u64::from(radix) + u64::from(digit);
        } else {
            let longer =
                number.checked_mul(radix.into()).and_then(|it| it.checked_add(digit.into()));
            (number, is_too_large) = (longer.unwrap_or(u64::MAX), longer.is_none());
        }
        end += 1;
    });
    (end > start).then_some((i128::from(number) + i128::from(is_too_large), end))
}

/// As on a Mac, spaces may follow the sign.
#[inline(always)]
pub fn integer(chars: Chars) -> Option<(i128, usize)> {
    let mut start = usize::from(has(chars, 0, b"+-"));
    while start > 0 && has(chars, start, b" \t") {
        start += 1;
    }
    let (magnitude, end) = digits(chars, start, 10)?;
    Some((if has(chars, 0, b"-") { -magnitude } else { magnitude }, end))
}

pub fn hexadecimal(chars: Chars) -> Option<(i128, usize)> {
    let has_prefix = has(chars, 0, b"0") && has(chars, 1, b"xX");
    has_prefix.then(|| digits(chars, 2, 16)).flatten().or_else(|| digits(chars, 0, 16))
}

/// The length of the number whose digits start at `start`.
#[inline(always)]
fn real_end(chars: Chars, start: usize, point: u16, radix: u32, exponent: &[u8]) -> Option<usize> {
    let skip = |start: usize, radix| {
        let is_digit = |unit: u16| unit < 128 && digit(unit, radix).is_some();
        chars.position(start, |unit| !is_digit(unit)).unwrap_or(chars.len())
    };
    let whole = skip(start, radix);
    let has_point = chars.get(whole) == Some(point);
    let end = if has_point { skip(whole + 1, radix) } else { whole };
    if end == start + usize::from(has_point) {
        return None;
    }
    let power = end + 1 + usize::from(has(chars, end + 1, b"+-"));
    let has_power = has(chars, end, exponent) && skip(power, 10) > power;
    Some(if has_power { skip(power, 10) } else { end })
}

/// A decimal number, whose fraction follows `point`.
pub fn real(chars: Chars, point: u16) -> Option<(f64, usize)> {
    let end = real_end(chars, has(chars, 0, b"+-").into(), point, 10, b"eE")?;
    let text = chars.slice(0..end).to_str();
    let number = match char::from_u32(point.into()) {
        Some(point) if point != '.' => text.replace(point, ".").parse(),
        _ => text.parse(),
    };
    Some((number.ok()?, end))
}

/// A number as `%a` writes it.
pub fn hexadecimal_real(chars: Chars) -> Option<(f64, usize)> {
    let start = usize::from(has(chars, 0, b"+-"));
    if !(has(chars, start, b"0") && has(chars, start + 1, b"xX")) {
        return None;
    }
    let end = real_end(chars, start + 2, b'.'.into(), 16, b"pP")?;
    let text = std::ffi::CString::new(&*chars.slice(0..end).to_str()).ok()?;
    // SAFETY: it is a C string.
    Some((unsafe { libc::strtod(text.as_ptr(), std::ptr::null_mut()) }, end))
}

impl NSString {
    /// Reads what follows any white space.
    #[inline(always)]
    fn leading<T: Default>(&self, read: impl FnOnce(Chars) -> Option<(T, usize)>) -> T {
        let contents = self.contents();
        let chars = contents.chars();
        let is_space = |unit: u16| char::from_u32(unit.into()).is_some_and(char::is_whitespace);
        let start = chars.position(0, |unit| !is_space(unit)).unwrap_or(chars.len());
        read(chars.slice(start..chars.len())).unwrap_or_default().0
    }
}

#[methods]
impl NSString {
    #[sel("doubleValue")]
    pub fn double_value(&self) -> f64 {
        self.leading(|chars| real(chars, b'.'.into()))
    }

    #[sel("floatValue")]
    fn float_value(&self) -> f32 {
        self.double_value() as f32
    }

    #[sel("intValue")]
    pub fn int_value(&self) -> i32 {
        self.leading(integer).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    #[sel("longLongValue")]
    #[sel("integerValue")]
    pub fn long_long_value(&self) -> i64 {
        self.leading(integer).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    #[sel("boolValue")]
    pub fn bool_value(&self) -> bool {
        self.leading(|chars| {
            let number = || digits(chars, has(chars, 0, b"+-").into(), 10);
            Some((has(chars, 0, b"YyTt") || number().is_some_and(|(number, _)| number != 0), 0))
        })
    }
}
