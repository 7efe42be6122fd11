//! Strings.
//!
//! A string is UTF-16 code units, held as bytes when they are all ASCII. There are three concrete
//! classes, as on a Mac: tagged pointers for short ASCII, `__NSCFString` for the heap, mutable or
//! not, and its subclass for literals.
//!
//! Rust reads any string through [`NSString::contents`], and makes one with [`NSString::from_str`],
//! [`NSString::from_chars`], a [`StringBuilder`], `ns_format!` or, for a literal, `ns!`.

mod boundaries;
mod builder;
mod bytes;
mod chars;
mod comparing;
pub mod concrete;
pub(crate) mod core_foundation;
mod creation;
mod digits;
mod editable;
pub mod encoding;
mod files;
pub(crate) mod finder;
pub mod folders;
pub mod folding;
mod format;
pub(crate) mod locale;
mod mapping;
mod mutation;
pub mod numbers;
pub(crate) mod paths;
pub mod percent;
mod pieces;
pub(crate) mod primitives;
mod searching;
mod sentences;
mod tagged;
mod transforms;
mod unit_traits;

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use builder::StringBuilder;
pub(crate) use bytes::store;
pub use chars::{Chars, Contents};
pub(crate) use chars::{Unit, with_units};
use concrete::HeapString;
use tagged::TaggedString;

use crate::prelude::*;

#[class(extends = Object)]
pub struct NSString;

#[class(extends = NSString)]
pub struct NSMutableString;

/// A new string, formatted as by `format!`.
#[macro_export]
macro_rules! ns_format {
    ($($format:tt)*) => { $crate::string::NSString::from_arguments(format_args!($($format)*)) };
}

impl NSString {
    /// The characters. Those of a mutable string are borrowed, so code that may change it meanwhile,
    /// such as a callback, must work on [`Self::copied`].
    #[inline(always)]
    pub fn contents(&self) -> Contents<'_> {
        match self.direct_contents() {
            Some(contents) => contents,
            None => Contents::Owned(self.units_by_message()),
        }
    }

    /// Gives `look` the [`Self::contents`]. For a small `look`, as a heap string then needs no frame.
    #[inline(always)]
    fn with_chars<R>(&self, look: impl FnOnce(Chars) -> R) -> R {
        #[inline(never)]
        fn apart<R>(string: &NSString, look: impl FnOnce(Chars) -> R) -> R {
            look(string.contents().chars())
        }

        match HeapString::direct_or_literal(self) {
            Some(string) => look(string.chars()),
            None => apart(self, look),
        }
    }

    #[inline(always)]
    fn direct_contents(&self) -> Option<Contents<'_>> {
        if let Some(string) = TaggedString::direct(self) {
            return Some(string.unpack());
        }
        Some(Contents::Borrowed(HeapString::direct_or_literal(self)?.chars()))
    }

    #[inline(never)]
    fn units_by_message(&self) -> Vec<u16> {
        let mut units = vec![0; self.length()];
        self.get_characters(units.as_mut_ptr(), (0..units.len()).into());
        units
    }

    /// The object's characters if it is one of our strings, whose `-hash`, `-isEqual:` and `-compare:`
    /// are then those of [`Chars`].
    #[inline(always)]
    pub fn direct_contents_of(object: &Object) -> Option<Contents<'_>> {
        object.cast::<Self>().direct_contents()
    }

    /// The object's `-hash`, if it is one of our strings.
    #[inline(always)]
    pub fn direct_hash_of(object: &Object) -> Option<usize> {
        match TaggedString::direct(object) {
            Some(string) => Some(chars::hash_of_payload(string.payload()) as usize),
            None => HeapString::direct_or_literal(object).map(HeapString::kept_hash),
        }
    }

    /// The hash of the characters, whatever a subclass answers to `-hash`.
    #[inline(always)]
    pub fn text_hash(&self) -> usize {
        #[inline(never)]
        fn by_message(string: &NSString) -> usize {
            Chars::Wide(&string.units_by_message()).hash()
        }

        Self::direct_hash_of(self).unwrap_or_else(|| by_message(self))
    }

    /// Whether it is one of ours that can never change.
    #[inline]
    pub fn is_frozen(&self) -> bool {
        TaggedString::direct(self).is_some()
            || HeapString::direct_or_literal(self).is_some_and(|string| !string.is_mutable())
    }

    /// For one of our mutable strings, a number that it alone has, and only until it changes.
    pub fn edition(&self) -> Option<u64> {
        Some(self.direct::<HeapString>()?.as_editable()?.edition())
    }

    /// Whether it has changed since it last gave an [`Self::edition`].
    pub fn has_left_an_edition(&self) -> bool {
        self.direct().and_then(HeapString::as_editable).is_some_and(|it| it.has_left_an_edition())
    }

    /// `[self copy]`.
    pub fn copied(&self) -> Owned<Self> {
        self.copy().map_or_else(|| self.retain(), Owned::into_type)
    }

    #[inline(always)]
    pub fn from_chars(chars: Chars) -> Owned<Self> {
        match chars {
            Chars::Ascii(bytes) => Self::from_ascii(bytes),
            Chars::Wide(units) => Self::from_units(units),
        }
    }

    fn from_ascii(bytes: &[u8]) -> Owned<Self> {
        if bytes.is_empty() {
            return ns!("").retain();
        }
        TaggedString::pack(bytes).unwrap_or_else(|| HeapString::immutable(Chars::Ascii(bytes)))
    }

    fn from_units(units: &[u16]) -> Owned<Self> {
        match (units, Chars::Wide(units)) {
            (&[unit @ ..128], _) => Self::from_ascii(&[unit as u8]),
            (_, chars) => chars
                .narrowed()
                .map_or_else(|| HeapString::immutable(chars), |it| Self::from_ascii(&it)),
        }
    }

    /// The range of `chars`, which are this string's own.
    #[inline(always)]
    fn part(&self, chars: Chars, range: Range<usize>) -> Owned<Self> {
        let shared = (range.len() >= concrete::LEAST_SHARED)
            .then(|| self.direct::<HeapString>()?.shared_part(range.clone()));
        shared.flatten().unwrap_or_else(|| Self::from_chars(chars.slice(range)))
    }

    /// The parts, one after another.
    #[inline]
    pub fn joined(parts: &[Chars]) -> Owned<Self> {
        let mut builder = StringBuilder::with_capacity(parts.iter().map(|part| part.len()).sum());
        parts.iter().for_each(|&part| builder.push(part));
        builder.finish()
    }

    /// The range of all its characters.
    pub fn whole(&self) -> NSRange {
        (0..self.length()).into()
    }

    #[inline]
    #[expect(clippy::should_implement_trait, reason = "the result is a reference, not `Self`")]
    pub fn from_str(text: &str) -> Owned<Self> {
        Self::from_chars(Contents::of_str(text).chars())
    }

    /// Bytes that are not UTF-8 come out as U+FFFD.
    pub fn from_path(path: &Path) -> Owned<Self> {
        Self::from_str(&path.to_string_lossy())
    }

    pub fn to_path(&self) -> PathBuf {
        self.contents().chars().to_str().into_owned().into()
    }

    pub fn from_arguments(arguments: fmt::Arguments) -> Owned<Self> {
        let mut builder = StringBuilder::new();
        builder.write_fmt(arguments);
        builder.finish()
    }

    /// `+stringWithFormat:`.
    pub fn formatted(format: &Self, arguments: &mut bridge::VaList) -> Owned<Self> {
        let mut builder = StringBuilder::new();
        builder.push_format(format, None, arguments);
        builder.finish()
    }
}

/// Half of a surrogate pair comes out as U+FFFD.
impl fmt::Display for NSString {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.contents().chars().to_str().fmt(formatter)
    }
}

pub(crate) fn install() {
    runtime::tagged::register(runtime::tagged::STRING, TaggedString::CLASS);
}
