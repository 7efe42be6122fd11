//! `__NSCFString`, and the class of literals.
//!
//! Every instance starts as clang lays out a literal: flags, the units' address and their count. An
//! immutable string's units follow it in the same allocation, with a zero after them. A mutable one
//! is followed by an `Editable`, which those three fields mirror. A long part of an immutable string
//! shares that string's units, and is followed by a `Part`.

use std::cell::Cell;
use std::ops::Range;
use std::slice;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use runtime::memory::instance;

use super::editable::Editable;
use super::primitives::{copy_units, range_in, unit_at};
use super::{Chars, NSMutableString};
use crate::base::bytes;
use crate::base::exception::out_of_memory;
use crate::prelude::*;

/// clang's flags for a literal are 0x7c8, or 0x7d0 if it is wide.
const LITERAL: u32 = 0x7c8;
const WIDE: u32 = 0x10;
const MUTABLE: u32 = 1;
const PART: u32 = 2;

/// A shorter part is quicker to copy than to share.
pub(super) const LEAST_SHARED: usize = 256;

#[inline(always)]
fn form_of(chars: Chars) -> u32 {
    if matches!(chars, Chars::Wide(_)) { WIDE } else { 0 }
}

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

#[derive(Default)]
struct Part {
    owner: Option<Owned<HeapString>>,
    /// A copy with a zero after it, once a C string has been asked for.
    terminated: OnceLock<Vec<u8>>,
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

    /// # Safety
    /// `fill` writes that many units, in the form that the flags say.
    #[inline(always)]
    unsafe fn filled(length: usize, flags: u32, fill: impl FnOnce(*mut u8)) -> Owned<NSString> {
        let size = if flags & WIDE == 0 { length } else { 2 * length };
        let string = Self::create_with_unset_extra(Header::default(), size + 1)
            .unwrap_or_else(|| out_of_memory());
        fill(string.extra_bytes());
        // SAFETY: the object has that much room.
        unsafe { string.extra_bytes().add(size).write(0) };
        let header = string.state();
        header.flags.set(flags);
        header.units.set(string.extra_bytes());
        header.length.set(length);
        string.into_type()
    }

    #[inline(always)]
    pub(super) fn immutable(chars: Chars) -> Owned<NSString> {
        // SAFETY: those are the units.
        unsafe { Self::filled(chars.len(), form_of(chars), |to| bytes::copy(chars.as_bytes(), to)) }
    }

    pub(super) fn from_latin1(bytes: &[u8]) -> Owned<NSString> {
        let units = bytes.iter().map(|&byte| byte.into());
        // SAFETY: each byte gives a wide unit.
        unsafe { Self::filled(bytes.len(), WIDE, |to| copy_units(units, to.cast())) }
    }

    /// The text of the range, unless that is mutable or would keep over twice its size alive.
    pub(super) fn shared_part(&self, range: Range<usize>) -> Option<Owned<NSString>> {
        let chars = self.chars().slice(range);
        let owner = self.part().and_then(|part| part.owner.as_deref()).unwrap_or(self);
        let is_ascii = || matches!(chars, Chars::Wide(units) if units.iter().all(|&it| it < 128));
        if self.is_mutable() || chars.len() < owner.chars().len() / 2 || is_ascii() {
            return None;
        }
        let string = Self::create_with_extra(Header::default(), size_of::<Part>())?;
        string.mirror(chars, PART);
        let part = Part { owner: Some(owner.retain()), terminated: OnceLock::new() };
        // SAFETY: the object has room for it, aligned to a word.
        unsafe { string.extra_bytes().cast::<Part>().write(part) };
        Some(string.into_type())
    }

    pub fn mutable(builder: StringBuilder) -> Owned<NSMutableString> {
        let string = Self::create_with_extra(Header::default(), size_of::<Editable>())
            .unwrap_or_else(|| out_of_memory());
        string.mirror(builder.chars(), MUTABLE);
        // SAFETY: the object has room for it, aligned to a word.
        unsafe { string.editable().write(Editable::new(builder)) };
        string.into_type()
    }

    #[inline(always)]
    fn mirror(&self, chars: Chars, flags: u32) {
        let header = self.state();
        header.flags.set(flags | form_of(chars));
        header.hash.store(0, Relaxed);
        header.units.set(chars.as_bytes().as_ptr());
        header.length.set(chars.len());
    }

    fn editable(&self) -> *mut Editable {
        self.extra_bytes().cast()
    }

    pub(super) fn as_editable(&self) -> Option<&Editable> {
        // SAFETY: a mutable string has one.
        self.is_mutable().then(|| unsafe { &*self.editable() })
    }

    fn part(&self) -> Option<&Part> {
        // SAFETY: the flag says that one follows the object.
        self.has(PART).then(|| unsafe { &*self.extra_bytes().cast() })
    }

    #[inline(never)]
    fn copied_utf8_string(&self) -> *const u8 {
        match (self.chars(), self.part()) {
            (Chars::Ascii(bytes), Some(part)) => {
                part.terminated.get_or_init(|| [bytes, b"\0"].concat()).as_ptr()
            }
            (chars, _) => super::primitives::utf8_string(chars),
        }
    }

    #[inline(always)]
    fn has(&self, flag: u32) -> bool {
        self.state().flags.get() & flag != 0
    }

    #[inline(always)]
    pub fn is_mutable(&self) -> bool {
        self.has(MUTABLE)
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
    fn edit_with(
        &self,
        selector: &str,
        argument: &NSString,
        change: impl FnOnce(&mut Editable, Chars),
    ) {
        let snapshot = self.is(argument).then(|| Self::immutable(self.chars()));
        let contents = snapshot.as_deref().unwrap_or(argument).contents();
        self.edit(selector, |text| change(text, contents.chars()));
    }

    /// `change` must not read this string.
    #[inline(always)]
    pub(super) fn edit(&self, selector: &str, change: impl FnOnce(&mut Editable)) {
        if !self.is_mutable() {
            raise!(
                NSInvalidArgumentException,
                "Attempt to mutate immutable object with {selector}"
            );
        }
        // SAFETY: a mutable string has one, and `change` reaches nothing else that borrows it.
        let text = unsafe { &mut *self.editable() };
        change(text);
        self.mirror(text.chars(), MUTABLE);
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
        unsafe {
            match chars {
                Chars::Ascii(bytes) => copy_units(bytes.iter().map(|&byte| byte.into()), buffer),
                Chars::Wide(_) => bytes::copy(chars.as_bytes(), buffer.cast()),
            }
        }
    }

    #[sel("UTF8String")]
    fn utf8_string(&self) -> *const u8 {
        match self.chars() {
            Chars::Ascii(bytes) if !self.has(MUTABLE | PART) => bytes.as_ptr(),
            _ => self.copied_utf8_string(),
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
        self.edit_with(SELECTOR, string, |text, chars| {
            let range: Range<usize> = range_in(self, SELECTOR, range, text.chars().len());
            text.replace(range, chars);
        });
    }

    #[sel("appendString:")]
    fn append_string(&self, string: &NSString) {
        self.edit_with("appendString:", string, Editable::push);
    }

    #[sel("dealloc")]
    fn dealloc(&self) {
        // SAFETY: the last release has happened, and the flags say what follows the object.
        unsafe {
            if self.is_mutable() {
                drop(self.editable().replace(Editable::default()));
                self.mirror(Chars::Ascii(b""), MUTABLE);
            } else if self.has(PART) {
                drop(self.extra_bytes().cast::<Part>().replace(Part::default()));
                self.mirror(Chars::Ascii(b""), PART);
            }
            instance::dispose(self.id());
        }
    }
}
