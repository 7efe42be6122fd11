//! A place in UTF-8 text, for the readers of JSON and property lists.

use std::borrow::Cow;

use crate::base::search;
use crate::string::encoding::Encoding;

/// Unicode text as UTF-8 with no byte order mark. Without one, zeros at the start tell the form.
pub fn to_utf8(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    const UTF16_BIG: usize = 0x9000_0100;
    const UTF16_LITTLE: usize = 0x9400_0100;
    const UTF32_BIG: usize = 0x9800_0100;
    const UTF32_LITTLE: usize = 0x9c00_0100;
    let (encoding, text) = match bytes {
        [0xef, 0xbb, 0xbf, text @ ..] => return Some(text.into()),
        [0, 0, 0xfe, 0xff, text @ ..] | text @ [0, 0, 0, _, ..] => (UTF32_BIG, text),
        [0xff, 0xfe, 0, 0, text @ ..] | text @ [_, 0, 0, 0, ..] => (UTF32_LITTLE, text),
        [0xfe, 0xff, text @ ..] | text @ [0, _, ..] => (UTF16_BIG, text),
        [0xff, 0xfe, text @ ..] | text @ [_, 0, ..] => (UTF16_LITTLE, text),
        _ => return Some(bytes.into()),
    };
    let contents = Encoding::numbered(encoding)?.decode(text)?;
    Some(contents.chars().to_valid_str()?.into_owned().into_bytes().into())
}

/// Each byte's value as a digit, or more than any radix. A table has no branch to mispredict.
const DIGITS: [u8; 256] = {
    let (mut values, mut byte) = ([u8::MAX; 256], 0);
    while byte < values.len() {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a [u8],
    pub position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, position: 0 }
    }

    #[inline(always)]
    pub fn rest(&self) -> &'a [u8] {
        self.text.get(self.position..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.text.get(self.position).copied()
    }

    #[inline(always)]
    pub fn take_byte(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.position += 1)
    }

    #[inline(always)]
    pub fn eat<const LENGTH: usize>(&mut self, word: &[u8; LENGTH]) -> bool {
        let is_next = self.rest().first_chunk() == Some(word);
        if is_next {
            self.position += LENGTH;
        }
        is_next
    }

    #[inline(always)]
    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    /// The text before the next `end`, which is passed too.
    pub fn take_until(&mut self, end: &[u8]) -> Option<&'a [u8]> {
        let taken = &self.rest()[..search::find(self.rest(), end)?];
        self.position += taken.len() + end.len();
        Some(taken)
    }

    /// The value of up to `MOST` digits, and how many there were.
    #[inline(always)]
    pub fn take_digits<const MOST: usize>(&mut self, radix: u8) -> (u32, usize) {
        let digit = |byte: &u8| DIGITS[usize::from(*byte)];
        let value_of = |digits: &[u8]| {
            digits.iter().fold(0, |value, byte| value * u32::from(radix) + u32::from(digit(byte)))
        };
        let rest = self.rest();
        if let Some(all) = rest.first_chunk::<MOST>()
            && all.iter().all(|byte| digit(byte) < radix)
        {
            self.position += MOST;
            return (value_of(all), MOST);
        }
        let digits = self.take_while(|byte| digit(&byte) < radix);
        (value_of(digits), digits.len())
    }

    #[inline(always)]
    pub fn skip_space(&mut self) {
        while matches!(self.peek(), Some(b' ' | b'\n' | b'\r' | b'\t')) {
            self.position += 1;
        }
    }

    /// Stops at a comment that does not end.
    pub fn skip_space_and_comments(&mut self) {
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace() || byte == 0xb);
            if self.eat(b"//") {
                self.take_while(|byte| byte != b'\n' && byte != b'\r');
            } else if !self.eat(b"/*") {
                return;
            } else if self.take_until(b"*/").is_none() {
                return self.position -= 2;
            }
        }
    }

    /// The line, from one, and the column in bytes, from zero.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.text[..self.position.min(self.text.len())];
        let ends_line =
            |&index: &usize| before[index] == b'\n' || self.text.get(index + 1) != Some(&b'\n');
        let ends = memchr::memchr2_iter(b'\n', b'\r', before).filter(ends_line);
        ends.fold((1, before.len()), |(line, _), end| (line + 1, before.len() - end - 1))
    }
}
