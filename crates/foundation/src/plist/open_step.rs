//! Reading the OpenStep form, and strings files, which are a dictionary without its braces.

use super::TOO_DEEP;
use super::cursor::Cursor;
use super::node::{MAX_DEPTH, Mutability};
use crate::prelude::*;
use crate::string::Chars;

type Parsed<T = Owned<Object>> = Result<T, String>;

struct Reader<'a> {
    cursor: Cursor<'a>,
    mutability: Mutability,
}

pub fn read(text: &[u8], mutability: Mutability) -> Parsed {
    let mut reader = Reader { cursor: Cursor::new(text), mutability };
    reader
        .document()
        .map_err(|problem| format!("{problem} on line {}", reader.cursor.line_and_column().0))
}

fn is_unquoted(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_$/:.-".contains(&byte)
}

impl Reader<'_> {
    fn next_token(&mut self) -> Option<u8> {
        self.cursor.skip_space_and_comments();
        self.cursor.peek()
    }

    fn eat(&mut self, token: u8) -> bool {
        self.next_token() == Some(token) && self.cursor.eat(&[token])
    }

    fn document(&mut self) -> Parsed {
        let first = self.next_token().map(|_| self.value(0)).transpose()?;
        match (first, self.next_token()) {
            (Some(object), None) => Ok(object),
            (None, _) | (_, Some(b'=' | b';')) => {
                self.cursor.position = 0;
                self.members(None, 1)
            }
            _ => Err("Junk after plist".into()),
        }
    }

    fn value(&mut self, depth: usize) -> Parsed {
        if matches!(self.next_token(), Some(b'{' | b'(')) && depth == MAX_DEPTH {
            Err(TOO_DEEP.into())
        } else if self.cursor.eat(b"{") {
            self.members(Some(b'}'), depth + 1).inspect(|_| self.cursor.position += 1)
        } else if self.cursor.eat(b"(") {
            self.elements(depth + 1)
        } else if self.cursor.eat(b"<") {
            self.data()
        } else {
            self.string(self.mutability)
        }
    }

    fn elements(&mut self, depth: usize) -> Parsed {
        let mut elements = Vec::new();
        while !self.eat(b')') {
            elements.push(self.value(depth)?);
            if !self.eat(b',') && self.next_token() != Some(b')') {
                return Err("Expected ',' or ')' in array".into());
            }
        }
        Ok(self.mutability.array(elements.into_iter()))
    }

    fn members(&mut self, closing: Option<u8>, depth: usize) -> Parsed {
        let mut pairs = Vec::new();
        while self.next_token() != closing {
            let key = self.string(Mutability::default())?;
            let value = if self.eat(b'=') { self.value(depth)? } else { key.clone() };
            if !self.eat(b';') {
                return Err("Missing ';'".into());
            }
            pairs.push((key, value));
        }
        Ok(self.mutability.dictionary(pairs))
    }

    fn data(&mut self) -> Parsed {
        let mut bytes = Vec::new();
        while !self.eat(b'>') {
            match self.cursor.take_digits::<2>(16) {
                (byte, 2) => bytes.push(byte as u8),
                _ => return Err("Malformed data byte group".into()),
            }
        }
        Ok(self.mutability.data(bytes))
    }

    fn string(&mut self, mutability: Mutability) -> Parsed {
        match self.cursor.peek().ok_or("Unexpected end of file")? {
            quote @ (b'"' | b'\'') => Ok(mutability.string(Chars::Wide(&self.quoted(quote)?))),
            byte if is_unquoted(byte) => {
                Ok(mutability.string(Chars::Ascii(self.cursor.take_while(is_unquoted))))
            }
            byte => Err(format!("Unexpected character '{}'", byte.escape_ascii())),
        }
    }

    fn quoted(&mut self, quote: u8) -> Parsed<Vec<u16>> {
        let mut units = Vec::new();
        self.cursor.position += 1;
        loop {
            let run = self.cursor.take_while(|byte| byte != quote && byte != b'\\');
            units.extend(str::from_utf8(run).map_err(|_| "Text that is not UTF-8")?.encode_utf16());
            if self.cursor.take_byte().ok_or("Unterminated quoted string")? == quote {
                return Ok(units);
            }
            units.push(match self.cursor.peek() {
                Some(b'0'..=b'7') => self.cursor.take_digits::<3>(8).0 as u16,
                None | Some(0x80..) => continue,
                Some(letter) => {
                    self.cursor.position += 1;
                    match b"abtnvfr".iter().position(|&known| known == letter) {
                        Some(index) => 7 + index as u16,
                        None if letter == b'U' => self.cursor.take_digits::<4>(16).0 as u16,
                        None => letter.into(),
                    }
                }
            });
        }
    }
}
