//! Percent escapes.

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
        b'%' => starts_escape(text, index),
        _ => allowed.has(byte),
    })
}

fn starts_escape(text: &str, index: usize) -> bool {
    let digits = text.as_bytes().get(index + 1..index + 3);
    digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
}

/// `None` if a `%` starts no escape.
pub fn decode(text: &str) -> Option<Vec<u8>> {
    let is_valid = text.match_indices('%').all(|(index, _)| starts_escape(text, index));
    is_valid.then(|| percent_encoding::percent_decode_str(text).collect())
}
