//! Percent escapes.

use std::borrow::Cow;

/// A set of ASCII characters that need no escape, a bit each.
#[derive(Clone, Copy)]
pub struct Allowed(pub u128);

pub const USER: Allowed = Allowed(0)
    .with(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")
    .with(b"-._~!$&'()*+,;=");
pub const HOST: Allowed = USER.with(b":[]");
pub const PATH: Allowed = USER.with(b":@/").without(b";");
pub const QUERY: Allowed = USER.with(b":@/?");

impl Allowed {
    pub const ASCII: Self = Self(u128::MAX);

    pub const fn with(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0 |= 1 << *byte;
            bytes = rest;
        }
        self
    }

    pub const fn without(self, bytes: &[u8]) -> Self {
        Self(self.0 & !Self(0).with(bytes).0)
    }

    #[inline]
    pub fn has(self, byte: u8) -> bool {
        byte.is_ascii() && self.0 >> byte & 1 != 0
    }
}

pub fn encode(bytes: &[u8], allowed: Allowed) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        if allowed.has(byte) {
            text.push(byte.into());
        } else {
            text.push_str(percent_encoding::percent_encode_byte(byte));
        }
    }
    text
}

/// Whether each character is allowed, or starts an escape.
pub fn is_encoded(text: &str, allowed: Allowed) -> bool {
    text.bytes().enumerate().all(|(index, byte)| match byte {
        b'%' => escape_at(text.as_bytes(), index).is_some(),
        _ => allowed.has(byte),
    })
}

/// The byte that an escape at `index` stands for.
#[inline]
fn escape_at(text: &[u8], index: usize) -> Option<u8> {
    let digit = |index| char::from(*text.get(index)?).to_digit(16);
    Some((digit(index + 1)? << 4 | digit(index + 2)?) as u8)
}

/// `None` if a `%` starts no escape.
pub fn decode(text: &str) -> Option<Cow<'_, [u8]>> {
    let text = text.as_bytes();
    let Some(mut index) = memchr::memchr(b'%', text) else { return Some(text.into()) };
    let (mut bytes, mut length) = (text.to_vec(), index);
    while let Some(&byte) = text.get(index) {
        (bytes[length], index) =
            if byte == b'%' { (escape_at(text, index)?, index + 3) } else { (byte, index + 1) };
        length += 1;
    }
    bytes.truncate(length);
    Some(bytes.into())
}
