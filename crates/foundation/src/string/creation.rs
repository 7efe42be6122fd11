//! Making strings.
//!
//! `+alloc` on either public class gives a placeholder, which each initializer trades for a concrete
//! string. Every initializer ends in `adopt`, and every class method in `make`.

use bridge::VaList;

use super::concrete::HeapString;
use super::encoding::Encoding;
use super::{Chars, Contents, NSMutableString};
use crate::base::singleton::Singleton;
use crate::locale::NSLocale;
use crate::prelude::*;

#[class(extends = NSString, name = "NSPlaceholderString")]
struct Placeholder;

#[class(extends = NSMutableString, name = "NSPlaceholderMutableString")]
struct MutablePlaceholder;

root::immortal!("NSPlaceholderString", Placeholder);
root::immortal!("NSPlaceholderMutableString", MutablePlaceholder);

/// What an initializer returns for these characters.
pub(super) fn adopt(this: Owned<NSString>, chars: Chars) -> Option<Owned<NSString>> {
    if this.isa() == Placeholder::CLASS {
        return Some(NSString::from_chars(chars));
    }
    if this.isa() == MutablePlaceholder::CLASS {
        return Some(NSMutableString::from_chars(chars).into_type());
    }
    let units = Box::leak(chars.units().chain([0]).collect());
    NSString::init_without_copying(this, <[u16]>::as_mut_ptr(units), chars.len(), true)
}

/// As `adopt`, for the text of these bytes.
#[inline(always)]
pub(super) fn adopt_bytes(
    this: Owned<NSString>,
    bytes: &[u8],
    encoding: usize,
) -> Option<Owned<NSString>> {
    let encoding = Encoding::numbered(encoding)?;
    if encoding.is_read_as_latin1() && this.isa() == Placeholder::CLASS {
        let make = if bytes.is_ascii() { NSString::from_ascii } else { HeapString::from_latin1 };
        return Some(make(bytes));
    }
    adopt(this, encoding.decode(bytes)?.chars())
}

/// What a class method sent to `class` returns for these characters.
#[inline(always)]
pub(super) fn make(class: Class, chars: Chars) -> Option<Owned<NSString>> {
    if class == NSString::CLASS {
        Some(NSString::from_chars(chars))
    } else if class == NSMutableString::CLASS {
        Some(NSMutableString::from_chars(chars).into_type())
    } else {
        adopt(alloc(class), chars)
    }
}

/// # Safety
/// `start` has that many, or they are none.
pub(super) unsafe fn slice_of<'a, T>(start: *const T, length: usize) -> &'a [T] {
    if length == 0 {
        return &[];
    }
    if start.is_null() || length > isize::MAX as usize / size_of::<T>() {
        raise!(
            NSInvalidArgumentException,
            "*** NSString: No characters at {start:p} for length {length}"
        );
    }
    // SAFETY: the caller's duty.
    unsafe { std::slice::from_raw_parts(start, length) }
}

#[inline(always)]
fn decode_utf8(text: Option<Text>, method: &str) -> Option<Contents<'static>> {
    let text =
        text.unwrap_or_else(|| raise!(NSInvalidArgumentException, "*** {method}: NULL cString"));
    super::encoding::decode_utf8(text.bytes())
}

#[inline]
fn format(format: &NSString, locale: Option<&Object>, arguments: &mut VaList) -> StringBuilder {
    let mut builder = StringBuilder::new();
    builder.push_format(format, locale, arguments);
    builder
}

#[methods]
impl NSString {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        static IMMUTABLE: Singleton = Singleton::of::<Placeholder>();
        static MUTABLE: Singleton = Singleton::of::<MutablePlaceholder>();
        if class == NSMutableString::CLASS || class.is_subclass_of(HeapString::CLASS) {
            MUTABLE.owned()
        } else if class.has(runtime::class::state::BUILTIN) {
            IMMUTABLE.owned()
        } else {
            Self::super_alloc_with_zone(class, zone)
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("+string")]
    fn empty(class: Class) -> Option<Owned<Self>> {
        Object::init(alloc(class)).map(Owned::into_type)
    }

    #[sel("+stringWithString:")]
    fn with_string(class: Class, string: &NSString) -> Option<Owned<Self>> {
        Self::init_with_string(alloc(class), string)
    }

    #[sel("initWithString:")]
    pub fn init_with_string(this: Owned<Self>, string: &NSString) -> Option<Owned<Self>> {
        if this.isa() == Placeholder::CLASS && Self::direct_contents_of(string).is_some() {
            return Some(string.copied());
        }
        adopt(this, string.contents().chars())
    }

    #[sel("+stringWithCharacters:length:")]
    fn with_characters(class: Class, units: *const u16, length: usize) -> Option<Owned<Self>> {
        // SAFETY: the sender has that many.
        make(class, Chars::Wide(unsafe { slice_of(units, length) }))
    }

    #[sel("initWithCharacters:length:")]
    fn init_with_characters(
        this: Owned<Self>,
        units: *const u16,
        length: usize,
    ) -> Option<Owned<Self>> {
        // SAFETY: the sender has that many.
        adopt(this, Chars::Wide(unsafe { slice_of(units, length) }))
    }

    /// A subclass that implements this gets all the other initializers.
    #[sel("initWithCharactersNoCopy:length:freeWhenDone:")]
    fn init_without_copying(
        this: Owned<Self>,
        units: *mut u16,
        length: usize,
        frees: bool,
    ) -> Option<Owned<Self>> {
        if !this.isa().has(runtime::class::state::BUILTIN) {
            needs_subclass(&this, "initWithCharactersNoCopy:length:freeWhenDone:");
        }
        let string = Self::init_with_characters(this, units, length);
        if frees {
            // SAFETY: the sender has handed over memory from `malloc`.
            unsafe { libc::free(units.cast()) }
        }
        string
    }

    #[sel("+stringWithUTF8String:")]
    fn with_utf8(class: Class, text: Option<Text>) -> Option<Owned<Self>> {
        make(class, decode_utf8(text, "+[NSString stringWithUTF8String:]")?.chars())
    }

    #[sel("initWithUTF8String:")]
    fn init_with_utf8(this: Owned<Self>, text: Option<Text>) -> Option<Owned<Self>> {
        adopt(this, decode_utf8(text, "-[NSPlaceholderString initWithUTF8String:]")?.chars())
    }

    #[sel("+stringWithFormat:")]
    fn with_format(class: Class, text: &NSString, mut arguments: Varargs) -> Option<Owned<Self>> {
        make(class, format(text, None, &mut arguments).chars())
    }

    #[sel("+localizedStringWithFormat:")]
    fn with_localized_format(
        class: Class,
        text: &NSString,
        mut arguments: Varargs,
    ) -> Option<Owned<Self>> {
        make(class, format(text, Some(NSLocale::current()), &mut arguments).chars())
    }

    #[sel("initWithFormat:")]
    fn init_with_format(
        this: Owned<Self>,
        text: &NSString,
        mut arguments: Varargs,
    ) -> Option<Owned<Self>> {
        Self::init_with_list(this, text, &mut arguments)
    }

    #[sel("initWithFormat:arguments:")]
    fn init_with_list(
        this: Owned<Self>,
        text: &NSString,
        arguments: &mut VaList,
    ) -> Option<Owned<Self>> {
        adopt(this, format(text, None, arguments).chars())
    }

    #[sel("initWithFormat:locale:")]
    fn init_in_locale(
        this: Owned<Self>,
        text: &NSString,
        locale: Option<&Object>,
        mut arguments: Varargs,
    ) -> Option<Owned<Self>> {
        Self::init_in_locale_with_list(this, text, locale, &mut arguments)
    }

    #[sel("initWithFormat:locale:arguments:")]
    fn init_in_locale_with_list(
        this: Owned<Self>,
        text: &NSString,
        locale: Option<&Object>,
        arguments: &mut VaList,
    ) -> Option<Owned<Self>> {
        adopt(this, format(text, locale, arguments).chars())
    }

    #[sel("stringByAppendingFormat:")]
    fn appending_format(&self, text: &NSString, mut arguments: Varargs) -> Owned<Self> {
        self.appending(&Self::formatted(text, &mut arguments))
    }
}

#[methods("NSPlaceholderString")]
impl Placeholder {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Option<Owned<NSString>> {
        adopt(this.into_type(), Chars::Ascii(b""))
    }
}

#[methods("NSPlaceholderMutableString")]
impl MutablePlaceholder {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Option<Owned<NSString>> {
        adopt(this.into_type(), Chars::Ascii(b""))
    }
}
