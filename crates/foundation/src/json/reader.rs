//! Reading JSON and JSON5 straight into objects. As on a Mac, a comma may follow the last element.

use std::hash::BuildHasher;

use super::strings::{self, plain_run};
use crate::plist::READ_CORRUPT;
use crate::plist::cursor::Cursor;
use crate::plist::node::{MAX_DEPTH, Mutability};
use crate::prelude::*;
use crate::string::Chars;
use crate::value::decimal::NSDecimal;
use crate::value::error::NSDebugDescriptionErrorKey;
use crate::value::{NSDecimalNumber, NSError, NSNull, NSNumber};

const MUTABLE_CONTAINERS: usize = 1;
const MUTABLE_LEAVES: usize = 2;
const FRAGMENTS: usize = 4;
const JSON5: usize = 8;
const DICTIONARY_ASSUMED: usize = 16;

/// A double tells apart numbers with this many digits. Those with more become decimals.
const DOUBLE_DIGITS: usize = 17;
/// Text shorter than this has few keys that repeat.
const MIN_LENGTH_TO_SHARE_KEYS: usize = 2048;
const KEY_SLOTS: usize = 256;

pub const ENDED: Problem = &"Unexpected end of file";
pub const NOT_UTF8: Problem = &"Unable to convert data to string";

/// One word wide, so that a result fits in registers. The cursor says where it happened.
type Problem = &'static &'static str;
pub type Parsed<T = Owned<Object>> = Result<T, Problem>;

struct Reader<'a> {
    cursor: Cursor<'a>,
    mutability: Mutability,
    is_json5: bool,
    depth: usize,
    /// The contents so far of all the arrays and dictionaries that are open.
    elements: Vec<Owned<Object>>,
    pairs: Vec<(Owned<Object>, Owned<Object>)>,
    /// Recent keys, by the hash of their text.
    keys: Vec<Option<(&'a [u8], Owned<Object>)>>,
    units: Vec<u16>,
}

pub fn read(text: &[u8], options: usize) -> Result<Owned<Object>, Owned<NSError>> {
    let mut reader = Reader {
        cursor: Cursor::new(text),
        mutability: Mutability {
            containers: options & MUTABLE_CONTAINERS != 0,
            leaves: options & MUTABLE_LEAVES != 0,
        },
        is_json5: options & JSON5 != 0,
        depth: 0,
        elements: Vec::new(),
        pairs: Vec::with_capacity(16),
        keys: vec![None; if text.len() < MIN_LENGTH_TO_SHARE_KEYS { 0 } else { KEY_SLOTS }],
        units: Vec::new(),
    };
    reader.document(options).map_err(|problem| {
        let (line, column) = reader.cursor.line_and_column();
        let description = match problem {
            ENDED => ns_format!("{problem}"),
            _ => ns_format!("{problem} around line {line}, column {column}."),
        };
        let index = NSNumber::from_u64(reader.cursor.position as u64);
        NSError::cocoa_with(
            READ_CORRUPT,
            &[
                (NSDebugDescriptionErrorKey, &description),
                (ns!("NSJSONSerializationErrorIndex"), &index),
            ],
        )
    })
}

impl<'a> Reader<'a> {
    fn document(&mut self, options: usize) -> Parsed {
        let object = match self.next_token() {
            Some(b'{') => self.value(),
            _ if options & DICTIONARY_ASSUMED != 0 => self.members(None),
            Some(b'[') => self.value(),
            _ if options & FRAGMENTS != 0 => self.value(),
            _ => Err(
                &"JSON text did not start with array or object and option to allow fragments not set.",
            ),
        }?;
        if self.next_token().is_some() { Err(&"Garbage at end") } else { Ok(object) }
    }

    /// Skips to the next token, and gives its first byte.
    #[inline(always)]
    fn next_token(&mut self) -> Option<u8> {
        match self.cursor.peek() {
            token @ Some(b'0'.. | b'"' | b',') => return token,
            _ if self.is_json5 => self.cursor.skip_space_and_comments(),
            _ => self.cursor.skip_space(),
        }
        self.cursor.peek()
    }

    fn value(&mut self) -> Parsed {
        match self.next_token().ok_or(ENDED)? {
            b'"' => self.string(b'"', self.mutability),
            b'-' | b'0'..=b'9' => self.number(),
            opening @ (b'[' | b'{') => {
                if self.depth == MAX_DEPTH {
                    return Err(&"Too many nested arrays or dictionaries");
                }
                self.cursor.position += 1;
                self.depth += 1;
                let container =
                    if opening == b'[' { self.elements() } else { self.members(Some(b'}')) }?;
                self.cursor.position += 1;
                self.depth -= 1;
                Ok(container)
            }
            b't' if self.cursor.eat(b"true") => Ok(NSNumber::from_bool(true).into_type()),
            b'f' if self.cursor.eat(b"false") => Ok(NSNumber::from_bool(false).into_type()),
            b'n' if self.cursor.eat(b"null") => Ok(Object::retain(NSNull::shared())),
            b't' => Err(&"Something looked like a 'true' but wasn't"),
            b'f' => Err(&"Something looked like a 'false' but wasn't"),
            b'n' => Err(&"Something looked like a 'null' but wasn't"),
            b'\'' if self.is_json5 => self.string(b'\'', self.mutability),
            b'+' | b'.' | b'I' | b'N' if self.is_json5 => self.number(),
            _ => Err(&"Invalid value"),
        }
    }

    /// Passes the comma after an element, unless `closing` comes instead.
    #[inline(always)]
    fn separator(&mut self, closing: Option<u8>, problem: Problem) -> Parsed<()> {
        match self.next_token() {
            Some(b',') => self.cursor.position += 1,
            token if token == closing => {}
            token => return Err(token.map_or(ENDED, |_| problem)),
        }
        Ok(())
    }

    #[inline(never)]
    fn elements(&mut self) -> Parsed {
        let start = self.elements.len();
        while self.next_token() != Some(b']') {
            let element = self.value()?;
            self.elements.push(element);
            self.separator(Some(b']'), &"Badly formed array")?;
        }
        Ok(self.mutability.array(self.elements.drain(start..)))
    }

    #[inline(never)]
    fn members(&mut self, closing: Option<u8>) -> Parsed {
        let start = self.pairs.len();
        while self.next_token() != closing {
            let key = self.key()?;
            if self.next_token().ok_or(ENDED)? != b':' {
                return Err(&"No value for key in object");
            }
            self.cursor.position += 1;
            let value = self.value()?;
            self.pairs.push((key, value));
            self.separator(closing, &"Badly formed object")?;
        }
        Ok(self.mutability.dictionary(self.pairs.drain(start..)))
    }

    #[inline(always)]
    fn key(&mut self) -> Parsed {
        match self.cursor.peek().ok_or(ENDED)? {
            b'"' if !self.keys.is_empty() => self.shared_key(),
            b'"' => self.string(b'"', Mutability::default()),
            b'\'' if self.is_json5 => self.string(b'\'', Mutability::default()),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80.. if self.is_json5 => {
                let name = self.cursor.take_while(|byte| {
                    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
                });
                Ok(NSString::from_str(str::from_utf8(name).map_err(|_| NOT_UTF8)?).into_type())
            }
            _ => Err(&"No string key for value in object"),
        }
    }

    #[inline(always)]
    fn shared_key(&mut self) -> Parsed {
        let (start, rest) = (self.cursor.position, self.cursor.rest());
        let (length, is_ascii) = plain_run(&rest[1..], b'"');
        if is_ascii && length < 8 && rest.get(length + 1) == Some(&b'"') {
            self.cursor.position += length + 2;
            return Ok(NSString::from_chars(Chars::Ascii(&rest[1..=length])).into_type());
        }
        let slot = rustc_hash::FxBuildHasher.hash_one(&rest[..length]) as usize % KEY_SLOTS;
        if let Some((text, key)) =
            self.keys[slot].as_ref().filter(|(text, _)| rest.starts_with(text))
        {
            self.cursor.position += text.len();
            return Ok(key.clone());
        }
        let key = self.string(b'"', Mutability::default())?;
        self.keys[slot] = Some((&rest[..self.cursor.position - start], key.clone()));
        Ok(key)
    }

    #[inline]
    fn string(&mut self, quote: u8, mutability: Mutability) -> Parsed {
        let rest = &self.cursor.rest()[1..];
        match plain_run(rest, quote) {
            (length, true) if rest.get(length) == Some(&quote) => {
                self.cursor.position += length + 2;
                Ok(mutability.string(Chars::Ascii(&rest[..length])))
            }
            _ => {
                strings::decode(&mut self.cursor, self.is_json5, &mut self.units)?;
                Ok(mutability.string(Chars::Wide(&self.units)))
            }
        }
    }

    /// Takes digits into `value`, which wraps, and says how many there were.
    #[inline(always)]
    fn digits(&mut self, value: &mut u64) -> usize {
        let digits = self
            .cursor
            .rest()
            .iter()
            .map_while(|byte| byte.checked_sub(b'0').filter(|&it| it < 10));
        let count;
        (*value, count) = digits.fold((*value, 0), |(value, count), digit| {
            (value.wrapping_mul(10).wrapping_add(digit.into()), count + 1)
        });
        self.cursor.position += count;
        count
    }

    #[inline(never)]
    fn number(&mut self) -> Parsed {
        let (start, is_negative) = (self.cursor.position, self.cursor.eat(b"-"));
        if self.is_json5
            && let Some(number) = self.json5_number(is_negative)?
        {
            return Ok(number.into_type());
        }
        let (mut mantissa, starts_with_zero) = (0, self.cursor.peek() == Some(b'0'));
        let whole_count = self.digits(&mut mantissa);
        let fraction_count = self.cursor.eat(b".").then(|| self.digits(&mut mantissa));
        let count = whole_count + fraction_count.unwrap_or(0);
        if starts_with_zero && whole_count > 1 {
            self.cursor.position = start + 1;
            return Err(&"Number with leading zero");
        } else if count == 0 || whole_count == 0 && !self.is_json5 {
            return Err(&"Number with minus sign but no digits");
        } else if fraction_count == Some(0) && !self.is_json5 {
            return Err(&"Number with decimal point but no additional digits");
        }
        let has_exponent = self.cursor.eat(b"e") || self.cursor.eat(b"E");
        if has_exponent {
            let _ = self.cursor.eat(b"-") || self.cursor.eat(b"+");
            if self.digits(&mut 0) == 0 {
                return Err(&"Number with 'e' but no additional digits");
            }
        }
        let sign = if is_negative { -1 } else { 1 };
        let number = match fraction_count {
            None if !has_exponent && count <= 18 => NSNumber::from_i64(mantissa as i64 * sign),
            // Both numbers are exact as doubles, so their quotient is rounded once.
            Some(places) if !has_exponent && count <= 15 => {
                NSNumber::from_f64(mantissa as f64 / 10_u64.pow(places as u32) as f64 * sign as f64)
            }
            _ => long_number(&self.cursor.text[start..self.cursor.position], count)
                .ok_or(&"Number wound up as NaN")?,
        };
        Ok(number.into_type())
    }

    /// The forms that are not decimal.
    fn json5_number(&mut self, is_negative: bool) -> Parsed<Option<Owned<NSNumber>>> {
        let _ = is_negative || self.cursor.eat(b"+");
        Ok(Some(if self.cursor.eat(b"Infinity") {
            NSNumber::from_f64(if is_negative { f64::NEG_INFINITY } else { f64::INFINITY })
        } else if self.cursor.eat(b"NaN") {
            NSNumber::from_f64(f64::NAN)
        } else if self.cursor.eat(b"0x") || self.cursor.eat(b"0X") {
            let digits =
                String::from_utf8_lossy(self.cursor.take_while(|byte| byte.is_ascii_hexdigit()));
            let value = i128::from_str_radix(&digits, 16).ok();
            let number = value
                .and_then(|value| NSNumber::from_i128(if is_negative { -value } else { value }));
            number.ok_or(&"Invalid hexadecimal number")?
        } else {
            return Ok(None);
        }))
    }
}

/// The first of an integer, a double and a decimal that holds it well. `None` if it is too large.
/// It has `count` digits before any exponent.
fn long_number(text: &[u8], count: usize) -> Option<Owned<NSNumber>> {
    let start = text.iter().take_while(|byte| !matches!(byte, b'1'..=b'9' | b'e' | b'E'));
    let is_long = count - start.filter(|&&byte| byte == b'0').count() > DOUBLE_DIGITS;
    // SAFETY: a number is ASCII.
    let text = unsafe { str::from_utf8_unchecked(text) };
    let exact = || {
        let decimal = || Some(NSDecimal::parse(text)).filter(|decimal| !decimal.is_nan());
        text.parse()
            .ok()
            .and_then(NSNumber::from_i128)
            .or_else(|| Some(NSDecimalNumber::new(decimal()?).into_type()))
    };
    is_long.then(exact).flatten().or_else(|| {
        text.parse().ok().filter(|value: &f64| value.is_finite()).map(NSNumber::from_f64)
    })
}
