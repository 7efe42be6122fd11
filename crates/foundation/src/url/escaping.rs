//! Adding percent escapes to strings, and removing them.

use crate::prelude::*;
use crate::string::encoding::{Encoding, UTF8};
use crate::string::percent::{self, Allowed};
use crate::text::NSCharacterSet;

/// What the older calls leave alone.
pub(super) const LEGAL: Allowed = percent::QUERY;

pub(super) fn escape(
    string: &NSString,
    allowed: Allowed,
    encoding: &Encoding,
) -> Option<Owned<NSString>> {
    Some(NSString::from_str(&percent::encode(
        &encoding.encode(string.contents().chars())?,
        allowed,
    )))
}

#[methods]
impl NSString {
    #[sel("stringByAddingPercentEncodingWithAllowedCharacters:")]
    fn adding_percent_encoding(&self, set: &NSCharacterSet) -> Option<Owned<NSString>> {
        escape(self, set.with_members(|members| members.ascii_members()), Encoding::numbered(UTF8)?)
    }

    #[sel("stringByRemovingPercentEncoding")]
    pub fn removing_percent_encoding(&self) -> Option<Owned<NSString>> {
        super::unescaped(Some(&self.contents().chars().to_str()))
    }

    #[sel("stringByAddingPercentEscapesUsingEncoding:")]
    fn adding_percent_escapes(&self, encoding: usize) -> Option<Owned<NSString>> {
        escape(self, LEGAL, Encoding::numbered(encoding)?)
    }

    #[sel("stringByReplacingPercentEscapesUsingEncoding:")]
    fn replacing_percent_escapes(&self, encoding: usize) -> Option<Owned<NSString>> {
        let encoding = Encoding::numbered(encoding)?;
        let mut bytes = Vec::new();
        for piece in self.to_string().split_inclusive(|it: char| !it.is_ascii()) {
            let (ascii, other) =
                piece.split_at(piece.find(|it: char| !it.is_ascii()).unwrap_or(piece.len()));
            bytes.extend(&*percent::decode(ascii)?);
            bytes.extend(&*encoding.encode(crate::string::Contents::of_str(other).chars())?);
        }
        Some(Self::from_chars(encoding.decode(&bytes)?.chars()))
    }
}
