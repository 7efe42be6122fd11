//! Doubles as `%.*g` writes them in the C locale, without printf's cost.

use std::fmt;
use std::io::Write;

/// A value and how many significant digits to show, from 1 to 17.
#[derive(Clone, Copy)]
pub struct General(pub f64, pub u32);

impl General {
    pub fn write(self, output: &mut Vec<u8>) {
        let Self(value, precision) = self;
        if value.is_nan() {
            return output.extend_from_slice(b"nan");
        }
        if value.is_sign_negative() {
            output.push(b'-');
        }
        if value.is_infinite() {
            return output.extend_from_slice(b"inf");
        }
        if value == 0.0 {
            return output.push(b'0');
        }
        let (digits, exponent) = round(value.abs(), precision);
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(digits).trim_end_matches('0').as_bytes();
        if exponent < -4 || exponent >= precision as i32 {
            write_with_point(digits, 1, output);
            let _ = write!(output, "e{exponent:+03}");
        } else if exponent < 0 {
            output.extend_from_slice(&b"0.000"[..(1 - exponent) as usize]);
            output.extend_from_slice(digits);
        } else {
            write_with_point(digits, exponent as usize + 1, output);
        }
    }
}

impl fmt::Display for General {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::with_capacity(24);
        self.write(&mut text);
        formatter.write_str(&String::from_utf8_lossy(&text))
    }
}

fn write_with_point(digits: &[u8], whole_count: usize, output: &mut Vec<u8>) {
    match digits.split_at_checked(whole_count) {
        Some((whole, fraction @ [_, ..])) => {
            output.extend_from_slice(whole);
            output.push(b'.');
            output.extend_from_slice(fraction);
        }
        _ => {
            output.extend_from_slice(digits);
            output.resize(output.len() + whole_count - digits.len(), b'0');
        }
    }
}

/// Up to the largest whose product with a double's 53 bits fits.
const POWERS_OF_TEN: [u128; 23] = {
    let (mut powers, mut index) = ([1; 23], 1);
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

/// A positive number's significant digits, and the first one's power of ten.
#[inline]
pub(super) fn round(value: f64, precision: u32) -> (u64, i32) {
    round_quickly(value, precision).unwrap_or_else(|| round_slowly(value, precision))
}

/// If 128 bits can work them out exactly.
#[inline]
fn round_quickly(value: f64, precision: u32) -> Option<(u64, i32)> {
    let binary_exponent = (value.to_bits() >> 52) as i32 - 1023;
    let mantissa = u128::from(value.to_bits() & ((1 << 52) - 1) | 1 << 52);
    let shift =
        u32::try_from(52 - binary_exponent).ok().filter(|shift| (1..128).contains(shift))?;
    let limit = POWERS_OF_TEN[precision as usize];
    // 78,913 / 2^18 is log10(2), so this is right or one too small.
    let estimate = (binary_exponent * 78_913) >> 18;
    for exponent in [estimate, estimate + 1] {
        let scale = usize::try_from(precision as i32 - 1 - exponent).ok()?;
        let scaled = mantissa * POWERS_OF_TEN.get(scale)?;
        let (floor, rest, half) = (scaled >> shift, scaled & ((1 << shift) - 1), 1 << (shift - 1));
        let rounded = floor + u128::from(rest > half || rest == half && floor & 1 == 1);
        if rounded < limit {
            return Some((rounded as u64, exponent));
        }
    }
    None
}

#[cold]
fn round_slowly(value: f64, precision: u32) -> (u64, i32) {
    let text = format!("{value:.*e}", precision as usize - 1).replace('.', "");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.parse().unwrap_or_default(), exponent.parse().unwrap_or_default())
}
