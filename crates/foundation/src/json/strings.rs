//! The text of a JSON string, and its escapes.

use super::reader::{ENDED, NOT_UTF8, Parsed};
use crate::plist::cursor::Cursor;

/// How many bytes come before the first quote, backslash or control character, and whether they
/// are all ASCII. It looks at eight at a time.
#[inline(always)]
pub fn plain_run(text: &[u8], quote: u8) -> (usize, bool) {
    const ONES: u64 = u64::MAX / 0xff;
    const HIGH_BITS: u64 = ONES << 7;
    let under = |word: u64, limit: u64| word.wrapping_sub(ONES * limit) & !word & HIGH_BITS;
    let (mut length, mut seen) = (0, 0);
    loop {
        let rest = &text[length..];
        let word = match rest.first_chunk() {
            Some(chunk) => u64::from_le_bytes(*chunk),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        let stops = under(word, 0x20)
            | under(word ^ (ONES * u64::from(quote)), 1)
            | under(word ^ (ONES * u64::from(b'\\')), 1);
        if stops != 0 {
            let before = (stops ^ (stops - 1)) >> 8;
            return (
                length + stops.trailing_zeros() as usize / 8,
                (seen | word & before) & HIGH_BITS == 0,
            );
        }
        (length, seen) = (length + 8, seen | word);
    }
}

/// Takes the string whose opening quote is next, and leaves its text in `units`.
#[inline(never)]
pub fn decode(cursor: &mut Cursor, is_json5: bool, units: &mut Vec<u16>) -> Parsed<()> {
    units.clear();
    // A copy can stay in registers.
    let mut decoder = Decoder { cursor: *cursor, is_json5, units };
    let result = decoder.string();
    cursor.position = decoder.cursor.position;
    result
}

/// What each letter stands for after a backslash, or zero.
const UNESCAPED: [u8; 256] = {
    let (letters, meanings) = (b"\"\\/btnfr", b"\"\\/\x08\t\n\x0c\r");
    let (mut table, mut index) = ([0; 256], 0);
    while index < letters.len() {
        table[letters[index] as usize] = meanings[index];
        index += 1;
    }
    table
};

struct Decoder<'a> {
    cursor: Cursor<'a>,
    is_json5: bool,
    units: &'a mut Vec<u16>,
}

impl Decoder<'_> {
    #[inline(always)]
    fn string(&mut self) -> Parsed<()> {
        let start = self.cursor.position;
        let quote = self.cursor.take_byte().ok_or(ENDED)?;
        loop {
            match self.cursor.peek() {
                Some(b'\\') => self.escape()?,
                Some(byte) if byte == quote => {
                    self.cursor.position += 1;
                    return Ok(());
                }
                Some(b' '..) => {
                    self.cursor.position += push_run(self.cursor.rest(), quote, self.units)?
                }
                Some(_) => return Err(&"Unescaped control character"),
                None => {
                    self.cursor.position = start;
                    return Err(&"Unterminated string");
                }
            }
        }
    }

    #[inline(always)]
    fn escape(&mut self) -> Parsed<()> {
        self.cursor.position += 1;
        let unit = match self.cursor.take_byte().ok_or(ENDED)? {
            b'u' => match self.hexadecimal::<4>()? {
                unit @ (..0xd800 | 0xe000..) => unit,
                high @ ..0xdc00 => {
                    self.units.push(high);
                    let low = if self.cursor.eat(b"\\u") { self.hexadecimal::<4>()? } else { 0 };
                    Some(low)
                        .filter(|low| (0xdc00..0xe000).contains(low))
                        .ok_or(&"Missing low code point in surrogate pair")?
                }
                _ => {
                    return Err(
                        &"Unable to convert hex escape sequence (no high character) to UTF8-encoded character.",
                    );
                }
            },
            letter if UNESCAPED[usize::from(letter)] != 0 => UNESCAPED[usize::from(letter)].into(),
            b'\'' if self.is_json5 => b'\''.into(),
            b'0' if self.is_json5 => 0,
            b'v' if self.is_json5 => 11,
            b'x' if self.is_json5 => self.hexadecimal::<2>()?,
            ending @ (b'\n' | b'\r') if self.is_json5 => {
                let _ = ending == b'\r' && self.cursor.eat(b"\n");
                return Ok(());
            }
            _ => {
                self.cursor.position -= 2;
                return Err(&"Invalid escape sequence");
            }
        };
        self.units.push(unit);
        Ok(())
    }

    #[inline(always)]
    fn hexadecimal<const COUNT: usize>(&mut self) -> Parsed<u16> {
        match self.cursor.take_digits::<COUNT>(16) {
            (value, found) if found == COUNT => Ok(value as u16),
            _ => Err(&"Invalid hex digit in unicode escape sequence"),
        }
    }
}

/// Adds the [`plain_run`] at the start of the text, and gives its length in bytes.
#[inline(never)]
fn push_run(text: &[u8], quote: u8, units: &mut Vec<u16>) -> Parsed<usize> {
    let ((length, is_ascii), old_length) = (plain_run(text, quote), units.len());
    if is_ascii {
        units.extend(text[..length].iter().map(|&byte| u16::from(byte)));
        return Ok(length);
    }
    units.resize(old_length + length, 0);
    let count = encoding_rs::mem::convert_utf8_to_utf16_without_replacement(
        &text[..length],
        &mut units[old_length..],
    );
    units.truncate(old_length + count.ok_or(NOT_UTF8)?);
    Ok(length)
}
