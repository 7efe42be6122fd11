//! NSScanner. A scan that fails leaves the location where it was.

use std::cell::Cell;

use super::NSCharacterSet;
use crate::locale::NSLocale;
use crate::prelude::*;
use crate::string::finder::Finder;
use crate::string::folding::option;
use crate::string::locale::Separators;
use crate::string::{Chars, numbers};
use crate::value::decimal::NSDecimal;

#[derive(Default)]
pub struct State {
    /// One of our own immutable strings.
    string: Shared<Option<Owned<NSString>>>,
    skipped: Shared<Option<Owned<NSCharacterSet>>>,
    locale: Shared<Option<Owned<Object>>>,
    location: Cell<usize>,
    heeds_case: Cell<bool>,
}

#[class(extends = Object, state = State)]
pub struct NSScanner;

/// How many units at the start are, or are not, in the set.
#[inline]
fn span(chars: Chars, set: &NSCharacterSet, are_members: bool) -> usize {
    let other = set.with_members(|members| members.find(chars, 0, !are_members));
    other.map_or(chars.len(), |range| range.start)
}

impl NSScanner {
    /// Gives `look` the text after what is skipped, and where that starts.
    #[inline(always)]
    fn ahead<R>(&self, look: impl FnOnce(Chars, usize) -> R) -> R {
        let string = match self.direct::<Self>() {
            Some(_) => self.state().string.peek(Clone::clone).unwrap_or_else(|| ns!("").retain()),
            None => self.string(),
        };
        let skipped = self.state().skipped.peek(Clone::clone);
        let contents = string.contents();
        let chars = contents.chars();
        let rest = |start| chars.slice(start..chars.len());
        let location = self.state().location.get();
        let start = location + skipped.map_or(0, |set| span(rest(location), &set, true));
        look(rest(start), start)
    }

    /// Gives `look` the whole text, if that takes no message. It must run none of the user's code.
    #[inline(always)]
    fn peek_text<R>(&self, look: impl FnOnce(Chars) -> Option<R>) -> Option<R> {
        let string = &self.direct::<Self>()?.state().string;
        string.peek(|string| look(NSString::direct_contents_of(string.as_deref()?)?.chars()))
    }

    /// `read` gives a value and the units that it took.
    pub fn scan<T>(
        &self,
        place: Option<&mut T>,
        read: impl FnOnce(Chars) -> Option<(T, usize)>,
    ) -> bool {
        let found =
            self.ahead(|chars, start| read(chars).map(|(value, length)| (value, start + length)));
        let Some((value, end)) = found else { return false };
        self.state().location.set(end);
        crate::string::store(place, value);
        true
    }

    fn scan_text(&self, place: Out<NSString>, measure: impl FnOnce(Chars) -> usize) -> bool {
        self.scan(None, |chars| {
            let length = Some(measure(chars)).filter(|&length| length > 0)?;
            place.set(place.is_wanted().then(|| NSString::from_chars(chars.slice(0..length))));
            Some(((), length))
        })
    }

    /// A number too large for its type becomes the nearer of `limits`.
    fn scan_whole<T: TryFrom<i128> + Copy>(
        &self,
        place: Option<&mut T>,
        read: fn(Chars) -> Option<(i128, usize)>,
        limits: [T; 2],
    ) -> bool {
        self.scan(place, |chars| {
            read(chars)
                .map(|(it, length)| (it.try_into().unwrap_or(limits[usize::from(it > 0)]), length))
        })
    }

    fn decimal_point(&self) -> u16 {
        if self.direct::<Self>().is_some() && self.state().locale.peek(Option::is_none) {
            return b'.'.into();
        }
        let point =
            self.locale().and_then(|locale| Separators::of(&locale).decimal.encode_utf16().next());
        point.unwrap_or(b'.'.into())
    }

    fn options(&self) -> usize {
        if self.state().heeds_case.get() { 0 } else { option::CASE }
    }
}

#[methods(adopts(NSCopying))]
impl NSScanner {
    #[sel("+scannerWithString:")]
    fn with_string(class: Class, string: Option<&NSString>) -> Owned<Self> {
        Self::init_with_string(alloc(class), string)
    }

    #[sel("+localizedScannerWithString:")]
    fn localized(class: Class, string: Option<&NSString>) -> Owned<Self> {
        let scanner = Self::with_string(class, string);
        scanner.set_locale(Some(NSLocale::current()));
        scanner
    }

    #[sel("initWithString:")]
    fn init_with_string(this: Owned<Self>, string: Option<&NSString>) -> Owned<Self> {
        let freeze = |it: &NSString| {
            if it.is_frozen() { it.retain() } else { NSString::from_chars(it.contents().chars()) }
        };
        this.state().string.replace(string.map(freeze));
        this.state()
            .skipped
            .replace(Some(NSCharacterSet::whitespace_and_newlines(NSCharacterSet::CLASS).retain()));
        this.state().location.set(0);
        this
    }

    #[sel("string")]
    fn string(&self) -> Owned<NSString> {
        self.state().string.peek(Clone::clone).unwrap_or_else(|| ns!("").retain())
    }

    #[sel("scanLocation")]
    fn location(&self) -> usize {
        self.state().location.get()
    }

    #[sel("setScanLocation:")]
    fn set_location(&self, location: usize) {
        let length = self.peek_text(|chars| Some(chars.len()));
        if location > length.unwrap_or_else(|| self.string().length()) {
            raise!(
                NSRangeException,
                "*** -[NSConcreteScanner setScanLocation:]: Range or index out of bounds"
            );
        }
        self.state().location.set(location);
    }

    #[sel("charactersToBeSkipped")]
    fn skipped(&self) -> Option<Owned<NSCharacterSet>> {
        self.state().skipped.peek(Clone::clone)
    }

    #[sel("setCharactersToBeSkipped:")]
    fn set_skipped(&self, set: Option<&NSCharacterSet>) {
        self.state().skipped.replace(set.and_then(|set| set.copy()).map(Owned::into_type));
    }

    #[sel("caseSensitive")]
    fn heeds_case(&self) -> bool {
        self.state().heeds_case.get()
    }

    #[sel("setCaseSensitive:")]
    fn set_heeds_case(&self, heeds_case: bool) {
        self.state().heeds_case.set(heeds_case);
    }

    #[sel("locale")]
    fn locale(&self) -> Option<Owned<Object>> {
        self.state().locale.peek(Clone::clone)
    }

    #[sel("setLocale:")]
    fn set_locale(&self, locale: Option<&Object>) {
        self.state().locale.replace(locale.map(Object::retain));
    }

    #[sel("isAtEnd")]
    fn is_at_end(&self) -> bool {
        let State { skipped, location, .. } = self.state();
        let answer = self.peek_text(|chars| {
            skipped.peek(|skipped| match skipped {
                Some(set) => {
                    Some(set.frozen_members()?.find(chars, location.get(), false).is_none())
                }
                None => Some(location.get() == chars.len()),
            })
        });
        answer.unwrap_or_else(|| self.ahead(|chars, _| chars.is_empty()))
    }

    #[sel("scanInt:")]
    fn scan_int(&self, place: Option<&mut i32>) -> bool {
        self.scan_whole(place, numbers::integer, [i32::MIN, i32::MAX])
    }

    #[sel("scanInteger:")]
    #[sel("scanLongLong:")]
    fn scan_long(&self, place: Option<&mut i64>) -> bool {
        self.scan_whole(place, numbers::integer, [i64::MIN, i64::MAX])
    }

    #[sel("scanUnsignedLongLong:")]
    fn scan_unsigned(&self, place: Option<&mut u64>) -> bool {
        self.scan_whole(
            place,
            |chars| numbers::integer(chars).filter(|it| it.0 >= 0),
            [0, u64::MAX],
        )
    }

    #[sel("scanHexInt:")]
    fn scan_hex_int(&self, place: Option<&mut u32>) -> bool {
        self.scan_whole(place, numbers::hexadecimal, [0, u32::MAX])
    }

    #[sel("scanHexLongLong:")]
    fn scan_hex_long(&self, place: Option<&mut u64>) -> bool {
        self.scan_whole(place, numbers::hexadecimal, [0, u64::MAX])
    }

    #[sel("scanDouble:")]
    fn scan_double(&self, place: Option<&mut f64>) -> bool {
        self.scan(place, |chars| numbers::real(chars, self.decimal_point()))
    }

    #[sel("scanFloat:")]
    fn scan_float(&self, place: Option<&mut f32>) -> bool {
        self.scan(place, |chars| {
            numbers::real(chars, self.decimal_point()).map(|(it, length)| (it as f32, length))
        })
    }

    #[sel("scanDecimal:")]
    fn scan_decimal(&self, place: Option<&mut NSDecimal>) -> bool {
        let point = self.decimal_point();
        self.scan(place, |chars| {
            let (_, length) = numbers::real(chars, point)?;
            let text = chars.slice(0..length).to_str().replace(char::from_u32(point.into())?, ".");
            Some((NSDecimal::parse(&text), length))
        })
    }

    #[sel("scanHexDouble:")]
    fn scan_hex_double(&self, place: Option<&mut f64>) -> bool {
        self.scan(place, numbers::hexadecimal_real)
    }

    #[sel("scanHexFloat:")]
    fn scan_hex_float(&self, place: Option<&mut f32>) -> bool {
        self.scan(place, |chars| {
            numbers::hexadecimal_real(chars).map(|(it, length)| (it as f32, length))
        })
    }

    #[sel("scanString:intoString:")]
    fn scan_string(&self, string: &NSString, place: Out<NSString>) -> bool {
        let (sought, options) = (string.contents(), self.options() | option::ANCHORED);
        self.scan_text(place, |chars| {
            Finder::new(chars, sought.chars(), options).find(0..chars.len()).map_or(0, |it| it.end)
        })
    }

    #[sel("scanUpToString:intoString:")]
    fn scan_up_to_string(&self, string: &NSString, place: Out<NSString>) -> bool {
        let sought = string.contents();
        self.scan_text(place, |chars| {
            Finder::new(chars, sought.chars(), self.options())
                .find(0..chars.len())
                .map_or(chars.len(), |it| it.start)
        })
    }

    #[sel("scanCharactersFromSet:intoString:")]
    fn scan_members(&self, set: &NSCharacterSet, place: Out<NSString>) -> bool {
        self.scan_text(place, |chars| span(chars, set, true))
    }

    #[sel("scanUpToCharactersFromSet:intoString:")]
    fn scan_up_to_members(&self, set: &NSCharacterSet, place: Out<NSString>) -> bool {
        self.scan_text(place, |chars| span(chars, set, false))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        Self::create(State {
            string: Shared::new(Some(self.string())),
            skipped: Shared::new(self.skipped()),
            locale: Shared::new(self.locale()),
            location: self.location().into(),
            heeds_case: self.heeds_case().into(),
        })
    }
}
