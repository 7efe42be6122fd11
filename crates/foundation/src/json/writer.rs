//! Writing JSON.

use std::io::Write;

use crate::collection::NSDictionary;
use crate::plist::node::{MAX_DEPTH, Node};
use crate::prelude::*;
use crate::string::Chars;
use crate::value::digits::General;
use crate::value::{NSDecimalNumber, NSNumber, Scalar};

const PRETTY: usize = 1;
const SORTED_KEYS: usize = 2;
const FRAGMENTS: usize = 4;
const PLAIN_SLASHES: usize = 8;

/// NSCaseInsensitiveSearch, NSNumericSearch and NSForcedOrderingSearch.
const KEY_ORDER: usize = 1 | 64 | 512;

pub enum Refusal {
    /// The programmer's fault, which raises.
    Invalid(String),
    Unwritable(&'static str),
}

type Written<T = ()> = Result<T, Box<Refusal>>;

#[cold]
fn invalid<T>(reason: &str) -> Written<T> {
    Err(Box::new(Refusal::Invalid(reason.into())))
}

struct Writer {
    output: Vec<u8>,
    options: usize,
    /// For each array and dictionary that is open, one.
    depth: usize,
    /// Holds a wide string as UTF-8.
    scratch: Vec<u8>,
}

pub fn write(object: &Object, options: usize) -> Written<Vec<u8>> {
    if options & FRAGMENTS == 0 && !matches!(Node::of(object), Node::Array(_) | Node::Dictionary(_))
    {
        return invalid(
            "*** +[NSJSONSerialization dataWithJSONObject:options:error:]: Invalid top-level type in JSON write",
        );
    }
    let mut writer =
        Writer { output: Vec::with_capacity(256), options, depth: 0, scratch: Vec::new() };
    writer.value(object)?;
    Ok(writer.output)
}

/// For each byte, the letter that follows its backslash, or zero.
const ESCAPES: [u8; 256] = {
    let mut escapes = [0; 256];
    escapes.split_at_mut(0x20).0.copy_from_slice(b"uuuuuuuubtnufruuuuuuuuuuuuuuuuuu");
    escapes[b'"' as usize] = b'"';
    escapes[b'/' as usize] = b'/';
    escapes[b'\\' as usize] = b'\\';
    escapes
};

#[inline(always)]
fn quote(mut text: &[u8], options: usize, output: &mut Vec<u8>) {
    output.push(b'"');
    while let Some(index) = text.iter().position(|&byte| ESCAPES[usize::from(byte)] != 0) {
        output.extend_from_slice(&text[..index]);
        match ESCAPES[usize::from(text[index])] {
            b'/' if options & PLAIN_SLASHES != 0 => output.push(b'/'),
            b'u' => drop(write!(output, "\\u{:04x}", text[index])),
            letter => output.extend_from_slice(&[b'\\', letter]),
        }
        text = &text[index + 1..];
    }
    output.extend_from_slice(text);
    output.push(b'"');
}

impl Writer {
    fn value(&mut self, object: &Object) -> Written {
        if let Some(scalar) = NSNumber::direct_scalar_of(object) {
            return self.scalar(scalar);
        }
        match Node::of(object) {
            Node::String(string) => self.string(string),
            Node::Number(number) => {
                match number.downcast::<NSDecimalNumber>().map(|number| number.decimal_value()) {
                    Some(decimal) if decimal.is_nan() => invalid("NaN number in JSON write"),
                    Some(decimal) => self.text(decimal.to_string().as_bytes()),
                    None => self.scalar(number.scalar()),
                }
            }
            Node::Null => self.text(b"null"),
            Node::Array(array) => {
                self.container(*b"[]", &array.objects(), |writer, element| writer.value(element))
            }
            Node::Dictionary(dictionary) => self.dictionary(dictionary),
            _ => invalid(&format!("Invalid type in JSON write ({})", object.class())),
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &[u8]) -> Written {
        self.output.extend_from_slice(text);
        Ok(())
    }

    #[inline]
    fn scalar(&mut self, scalar: Scalar) -> Written {
        match scalar {
            Scalar::Bool(value) => self.text(if value { b"true" } else { b"false" }),
            Scalar::Signed(value) => self.text(itoa::Buffer::new().format(value).as_bytes()),
            Scalar::Unsigned(value) => self.text(itoa::Buffer::new().format(value).as_bytes()),
            Scalar::Float(value) if value.is_nan() => {
                invalid("Invalid number value (NaN) in JSON write")
            }
            Scalar::Float(value) if value.is_infinite() => {
                invalid("Invalid number value (infinite) in JSON write")
            }
            Scalar::Float(value) => {
                General(value, 17).write(&mut self.output);
                Ok(())
            }
        }
    }

    fn string(&mut self, string: &NSString) -> Written {
        match string.contents().chars() {
            Chars::Ascii(text) => quote(text, self.options, &mut self.output),
            Chars::Wide(units) if encoding_rs::mem::utf16_valid_up_to(units) < units.len() => {
                return Err(Box::new(Refusal::Unwritable(
                    "The string could not be converted to UTF-8.",
                )));
            }
            Chars::Wide(units) => {
                self.scratch.resize(units.len() * 3, 0);
                let length = encoding_rs::mem::convert_utf16_to_utf8(units, &mut self.scratch);
                quote(&self.scratch[..length], self.options, &mut self.output);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn dictionary(&mut self, dictionary: &NSDictionary) -> Written {
        let mut pairs = dictionary.to_pairs();
        if !pairs.iter().all(|(key, _)| matches!(Node::of(key), Node::String(_))) {
            return invalid("Invalid (non-string) key in JSON dictionary");
        }
        if self.options & SORTED_KEYS != 0 {
            pairs.sort_by(|(left, _), (right, _)| {
                let [left, right] = [left, right].map(|key| key.cast::<NSString>().contents());
                left.chars().collate(right.chars(), KEY_ORDER)
            });
        }
        self.container(*b"{}", &pairs, |writer, (key, value)| {
            writer.string(key.cast())?;
            if writer.options & PRETTY != 0 { writer.text(b" : ") } else { writer.text(b":") }?;
            writer.value(value)
        })
    }

    #[inline]
    fn container<T>(
        &mut self,
        [opening, closing]: [u8; 2],
        items: &[T],
        write_item: impl Fn(&mut Self, &T) -> Written,
    ) -> Written {
        if self.depth == MAX_DEPTH {
            return Err(Box::new(Refusal::Unwritable("Too many nested arrays or dictionaries.")));
        }
        self.output.push(opening);
        self.depth += 1;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.output.push(b',');
            }
            self.start_line(self.depth);
            write_item(self, item)?;
        }
        self.depth -= 1;
        if items.is_empty() {
            self.start_line(0);
        }
        self.start_line(self.depth);
        self.text(&[closing])
    }

    #[inline(always)]
    fn start_line(&mut self, depth: usize) {
        if self.options & PRETTY != 0 {
            self.output.push(b'\n');
            self.output.resize(self.output.len() + 2 * depth, b' ');
        }
    }
}
