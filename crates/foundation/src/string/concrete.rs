//! `__NSCFString`, and the class of literals.
//!
//! Every instance starts as clang lays out a literal: flags, the units' address and their count. An
//! immutable string's units follow it in the same allocation, with a zero after them. A mutable one
//! is followed by a `StringBuilder`, which those three fields mirror.

use std::cell::Cell;
use std::ops::Range;
use std::slice;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use runtime::memory::instance;

use super::primitives::{copy_units, range_in, unit_at};
use super::{Chars, NSMutableString};
use crate::base::exception::out_of_memory;
use crate::prelude::*;

/// clang's flags for a literal are 0x7c8, or 0x7d0 if it is wide.
const LITERAL: u32 = 0x7c8;
const WIDE: u32 = 0x10;
const MUTABLE: u32 = 1;

#[repr(C)]
pub struct Header {
    flags: Cell<u32>,
    /// Zero until it is known. In a literal this is padding, which clang puts in writable memory.
    hash: AtomicU32,
    units: Cell<*const u8>,
    length: Cell<usize>,
}

impl Header {
    const fn new(flags: u32, text: &'static str) -> Self {
        Self {
            flags: Cell::new(flags),
            hash: AtomicU32::new(0),
            units: Cell::new(text.as_ptr()),
            length: Cell::new(text.len() - 1),
        }
    }
}

impl Default for Header {
    fn default() -> Self {
        Self::new(0, "\0")
    }
}

#[class(extends = NSMutableString, name = "__NSCFString", state = Header)]
pub struct HeapString;

#[class(extends = HeapString, name = "__NSCFConstantString", symbol = "__CFConstantStringClassReference")]
pub struct ConstantString;

root::immortal!("__NSCFConstantString", ConstantString);

/// What `ns!` puts in a static.
#[repr(C)]
pub struct Literal(Class, Header);

// SAFETY: only the hash of a literal is ever changed, and that is atomic.
unsafe impl Sync for Literal {}

impl Literal {
    /// The text ends in a zero byte.
    pub const fn new(text: &'static str) -> Self {
        assert!(text.is_ascii(), "`ns!` takes ASCII; use `NSString::from_str`");
        Self(ConstantString::CLASS, Header::new(LITERAL, text))
    }

    pub const fn as_string(&'static self) -> &'static NSString {
        // SAFETY: it is laid out as an instance.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }
}

/// An ASCII literal, as a `&'static NSString`.
#[macro_export]
macro_rules! ns {
    ($text:expr) => {{
        static LITERAL: $crate::string::concrete::Literal =
            $crate::string::concrete::Literal::new(concat!($text, "\0"));
        LITERAL.as_string()
    }};
}

/// Exports string constants. Each one's text is its name, unless it is given after `=`.
#[macro_export]
macro_rules! constants {
    ($($name:ident $(= $text:literal)?),* $(,)?) => {$(
        #[unsafe(no_mangle)]
        #[allow(non_upper_case_globals)]
        pub static $name: &$crate::string::NSString = $crate::constants!(@text $name $($text)?);
    )*};
    (@text $name:ident) => { $crate::ns!(stringify!($name)) };
    (@text $name:ident $text:literal) => { $crate::ns!($text) };
}

impl HeapString {
    #[inline(always)]
    pub(super) fn direct_or_literal(object: &Object) -> Option<&Self> {
        object.direct().or_else(|| object.direct::<ConstantString>().map(|literal| &**literal))
    }

    #[inline]
    pub(super) fn immutable(chars: Chars) -> Owned<NSString> {
        let bytes = chars.as_bytes();
        let string = Self::create_with_extra(Header::default(), bytes.len() + 1)
            .unwrap_or_else(|| out_of_memory());
        // SAFETY: the object has that much room.
        unsafe { string.extra_bytes().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        string.mirror(chars, 0);
        string.state().units.set(string.extra_bytes());
        string.into_type()
    }

    pub fn mutable(builder: StringBuilder) -> Owned<NSMutableString> {
        let string = Self::create_with_extra(Header::default(), size_of::<StringBuilder>())
            .unwrap_or_else(|| out_of_memory());
        string.mirror(builder.chars(), MUTABLE);
        // SAFETY: the object has room for it, aligned to a word.
        unsafe { string.builder().write(builder) };
        string.into_type()
    }

    #[inline(always)]
    fn mirror(&self, chars: Chars, flags: u32) {
        let header = self.state();
        header.flags.set(flags | if matches!(chars, Chars::Wide(_)) { WIDE } else { 0 });
        header.hash.store(0, Relaxed);
        header.units.set(chars.as_bytes().as_ptr());
        header.length.set(chars.len());
    }

    fn builder(&self) -> *mut StringBuilder {
        self.extra_bytes().cast()
    }

    #[inline(always)]
    pub fn is_mutable(&self) -> bool {
        self.state().flags.get() & MUTABLE != 0
    }

    #[inline(always)]
    pub fn chars(&self) -> Chars<'_> {
        let Header { flags, units, length, .. } = self.state();
        // SAFETY: the header describes the units.
        unsafe {
            match flags.get() & WIDE {
                0 => Chars::Ascii(slice::from_raw_parts(units.get(), length.get())),
                _ => Chars::Wide(slice::from_raw_parts(units.get().cast(), length.get())),
            }
        }
    }

    #[inline(always)]
    pub(super) fn kept_hash(&self) -> usize {
        match self.state().hash.load(Relaxed) {
            0 => self.keep_hash(),
            hash => hash as usize,
        }
    }

    #[inline(never)]
    fn keep_hash(&self) -> usize {
        let hash = self.chars().hash();
        self.state().hash.store(hash as u32, Relaxed);
        hash
    }

    /// Lets `change` edit the text, with the characters of `argument`, which may be this very string.
    #[inline(always)]
    pub fn edit(
        &self,
        selector: &str,
        argument: &NSString,
        change: impl FnOnce(&mut StringBuilder, Chars),
    ) {
        if !self.is_mutable() {
            raise!(
                NSInvalidArgumentException,
                "Attempt to mutate immutable object with {selector}"
            );
        }
        let snapshot = self.is(argument).then(|| Self::immutable(self.chars()));
        let contents = snapshot.as_deref().unwrap_or(argument).contents();
        // SAFETY: a mutable string has a builder, and `change` reaches nothing else that borrows it.
        let builder = unsafe { &mut *self.builder() };
        change(builder, contents.chars());
        self.mirror(builder.chars(), MUTABLE);
    }
}

#[methods("__NSCFString")]
impl HeapString {
    #[sel("length")]
    fn length(&self) -> usize {
        self.chars().len()
    }

    #[sel("characterAtIndex:")]
    fn character_at(&self, index: usize) -> u16 {
        unit_at(self, self.chars(), index)
    }

    #[sel("getCharacters:range:")]
    fn get_characters(&self, buffer: *mut u16, range: NSRange) {
        let chars =
            self.chars().slice(range_in(self, "getCharacters:range:", range, self.chars().len()));
        // SAFETY: the sender has room for the range.
        unsafe { copy_units(chars.units(), buffer) }
    }

    #[sel("UTF8String")]
    fn utf8_string(&self) -> *const u8 {
        match self.chars() {
            Chars::Ascii(bytes) if !self.is_mutable() => bytes.as_ptr(),
            chars => super::primitives::utf8_string(chars),
        }
    }

    #[sel("isEqualToString:")]
    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.is_some_and(|other| match Self::direct_or_literal(other) {
            Some(other) => self.chars() == other.chars(),
            None => self.has_text_of(other),
        })
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSString> {
        if self.is_mutable() {
            NSString::from_chars(self.chars())
        } else {
            self.retain().into_type()
        }
    }

    #[sel("replaceCharactersInRange:withString:")]
    fn replace_characters(&self, range: NSRange, string: &NSString) {
        const SELECTOR: &str = "replaceCharactersInRange:withString:";
        self.edit(SELECTOR, string, |builder, chars| {
            let range: Range<usize> = range_in(self, SELECTOR, range, builder.chars().len());
            builder.replace(range, chars);
        });
    }

    #[sel("appendString:")]
    fn append_string(&self, string: &NSString) {
        self.edit("appendString:", string, StringBuilder::push);
    }

    #[sel("dealloc")]
    fn dealloc(&self) {
        // SAFETY: the last release has happened, and a mutable string has a builder.
        unsafe {
            if self.is_mutable() {
                drop(self.builder().replace(StringBuilder::default()));
                self.mirror(Chars::Ascii(b""), MUTABLE);
            }
            instance::dispose(self.id());
        }
    }
}
