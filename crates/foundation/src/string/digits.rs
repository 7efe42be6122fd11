//! Writing numbers as printf does.

use std::ffi::{CString, c_char, c_int};

use bridge::VaList;

use super::{Chars, StringBuilder};

/// printf's flags. A [`Style`] has a bit for each.
pub const FLAGS: &[u8] = b"-+ #0'";
const LEFT: u8 = 1;
const PLUS: u8 = 2;
const SPACE: u8 = 4;
const ALTERNATE: u8 = 8;
const ZERO: u8 = 16;

/// A conversion's flags, width and precision, with the arguments that they name filled in.
#[derive(Clone, Copy)]
pub struct Style {
    pub flags: u8,
    pub width: i32,
    /// Negative if there is none.
    pub precision: i32,
}

impl Style {
    pub fn precision(self) -> Option<usize> {
        self.precision.try_into().ok()
    }

    fn has(self, flag: u8) -> bool {
        self.flags & flag != 0 || flag == LEFT && self.width < 0
    }

    fn sign(self, is_negative: bool) -> &'static [u8] {
        match is_negative {
            true => b"-",
            false if self.has(PLUS) => b"+",
            false if self.has(SPACE) => b" ",
            false => b"",
        }
    }
}

/// The number times ten to the `places`, rounded exactly and with ties to even, if that fits.
fn scaled(number: f64, places: usize) -> Option<u64> {
    let (bits, scale) = (number.to_bits(), 10u64.checked_pow(places.try_into().ok()?)?);
    let shift = 1075u64.checked_sub(bits >> 52 & 0x7ff).filter(|&shift| shift > 0)?;
    if shift >= u128::BITS.into() {
        return Some(0);
    }
    let product = u128::from(bits & ((1 << 52) - 1) | 1 << 52) * u128::from(scale);
    ((product + (1 << (shift - 1)) - 1 + (product >> shift & 1)) >> shift).try_into().ok()
}

impl StringBuilder {
    #[inline(always)]
    fn push_repeated(&mut self, byte: u8, count: usize) {
        match self {
            _ if count == 0 => {}
            Self::Ascii(bytes) if count == 1 => bytes.push(byte),
            Self::Ascii(bytes) => bytes.resize(bytes.len() + count, byte),
            Self::Wide(units) => units.resize(units.len() + count, byte.into()),
        }
    }

    /// The prefix, at least `zeros` zeros, and the body, filled out to the style's width.
    #[inline(always)]
    fn push_field(&mut self, style: Style, prefix: &[u8], zeros: usize, body: Chars) {
        if style.width == 0 && zeros == 0 && prefix.is_empty() {
            return self.push(body);
        }
        self.push_filled_field(style, prefix, zeros, body);
    }

    fn push_filled_field(&mut self, style: Style, prefix: &[u8], zeros: usize, body: Chars) {
        let spare =
            (style.width.unsigned_abs() as usize).saturating_sub(prefix.len() + zeros + body.len());
        let (before, inside, after) = match () {
            () if style.has(LEFT) => (0, 0, spare),
            () if style.has(ZERO) => (0, spare, 0),
            () => (spare, 0, 0),
        };
        self.push_repeated(b' ', before);
        self.push(Chars::Ascii(prefix));
        self.push_repeated(b'0', zeros + inside);
        self.push(body);
        self.push_repeated(b' ', after);
    }

    #[inline(always)]
    pub(super) fn push_padded(&mut self, style: Style, chars: Chars) {
        self.push_field(style, b"", 0, chars);
    }

    /// `letter` is one of `d`, `u`, `o`, `x`, `X` and `p`.
    #[inline(always)]
    pub(super) fn push_integer(
        &mut self,
        mut style: Style,
        letter: u8,
        is_negative: bool,
        magnitude: u64,
    ) {
        let (mut decimal, mut buffer) = (itoa::Buffer::new(), [0; 22]);
        let digits = match letter {
            _ if magnitude == 0 && style.precision() == Some(0) => b"",
            b'd' | b'u' => decimal.format(magnitude).as_bytes(),
            _ => {
                let bits = if letter == b'o' { 3 } else { 4 };
                let symbols =
                    if letter == b'X' { b"0123456789ABCDEF" } else { b"0123456789abcdef" };
                let digits = &mut buffer[..=(magnitude.max(1).ilog2() / bits) as usize];
                for (digit, place) in digits.iter_mut().rev().zip(0..) {
                    *digit = symbols[(magnitude >> (place * bits) & ((1 << bits) - 1)) as usize];
                }
                digits
            }
        };
        let zeros = style.precision().map_or(0, |precision| precision.saturating_sub(digits.len()));
        let prefix: &[u8] = match letter {
            b'd' => style.sign(is_negative),
            b'p' => b"0x",
            b'o' if style.has(ALTERNATE) && zeros == 0 && digits != b"0" => b"0",
            b'x' | b'X' if style.has(ALTERNATE) && magnitude != 0 => &[b'0', letter],
            _ => b"",
        };
        if style.precision().is_some() {
            style.flags &= !ZERO;
        }
        self.push_field(style, prefix, zeros, Chars::Ascii(digits));
    }

    pub(super) fn push_real(&mut self, style: Style, letter: u8, number: f64) {
        let places = style.precision().unwrap_or(6);
        let is_plain = letter == b'f' && !style.has(ALTERNATE);
        let Some(scaled) = is_plain.then(|| scaled(number, places)).flatten() else {
            // glibc writes a NaN's sign, and a Mac does not.
            let number = if number.is_nan() { number.abs() } else { number };
            return self.push_printed(style, &[letter], number.to_bits().into());
        };
        const END: usize = 20;
        let (mut decimal, mut buffer) = (itoa::Buffer::new(), [b'0'; END + 1]);
        let digits = decimal.format(scaled).as_bytes();
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        let point = END - places;
        buffer[point - whole.len()..point].copy_from_slice(whole);
        buffer[point] = b'.';
        buffer[END + 1 - fraction.len()..].copy_from_slice(fraction);
        let text = &buffer[point - whole.len().max(1)..END + usize::from(places > 0)];
        self.push_field(style, style.sign(number.is_sign_negative()), 0, Chars::Ascii(text));
    }

    /// Leaves one number to the C library.
    pub(super) fn push_printed(&mut self, style: Style, conversion: &[u8], value: u128) {
        unsafe extern "C" {
            fn vsnprintf(
                buffer: *mut u8,
                size: usize,
                format: *const c_char,
                arguments: &mut VaList,
            ) -> c_int;
        }
        let flags = FLAGS.iter().enumerate().filter(|flag| style.flags >> flag.0 & 1 != 0);
        let mut format = Vec::with_capacity(32);
        format.push(b'%');
        format.extend(flags.map(|flag| *flag.1));
        if style.width != 0 {
            format.extend(itoa::Buffer::new().format(style.width).bytes());
        }
        if let Some(precision) = style.precision() {
            format.push(b'.');
            format.extend(itoa::Buffer::new().format(precision).bytes());
        }
        format.extend(conversion);
        let format = CString::new(format).unwrap_or_default();
        let mut buffer = vec![0; 64];
        loop {
            let mut arguments = VaList::holding(&value);
            // SAFETY: the format takes the one argument, and the buffer has the size given.
            let length = unsafe {
                vsnprintf(buffer.as_mut_ptr(), buffer.len(), format.as_ptr(), &mut arguments)
            };
            match buffer.get(..=length.max(0) as usize) {
                Some([text @ .., _]) => return self.push_str(&String::from_utf8_lossy(text)),
                _ => buffer.resize(length as usize + 1, 0),
            }
        }
    }
}
