//! Case, folding and normalization.

use unicode_normalization::UnicodeNormalization;

use super::Chars;
use super::folding::{Folding, is_mark, is_simple, option};
use super::locale::is_turkic;
use crate::locale::NSLocale;
use crate::prelude::*;

fn capitalized(text: &str) -> String {
    let (mut result, mut is_in_word) = (String::with_capacity(text.len()), false);
    for character in text.chars() {
        if is_in_word {
            result.extend(character.to_lowercase());
        } else {
            let mut upper = character.to_uppercase();
            result.extend(upper.next());
            result.extend(upper.flat_map(char::to_lowercase));
        }
        if !(matches!(character, '\'' | '’' | '\u{ad}') || is_mark(character.into())) {
            is_in_word = character.is_lowercase() || character.is_uppercase();
        }
    }
    result
}

impl NSString {
    /// Maps the text on either side of each half of a surrogate pair that stands alone.
    pub(super) fn mapped(&self, map: impl Fn(&str) -> String) -> Owned<Self> {
        let contents = self.contents();
        let Chars::Wide(mut rest) = contents.chars() else {
            return Self::from_str(&map(&contents.chars().to_str()));
        };
        let mut builder = StringBuilder::default();
        while !rest.is_empty() {
            let (valid, tail) = rest.split_at(encoding_rs::mem::utf16_valid_up_to(rest));
            let half;
            (half, rest) = tail.split_at(tail.len().min(1));
            builder.push_str(&map(&Chars::Wide(valid).to_str()));
            builder.push(Chars::Wide(half));
        }
        builder.finish()
    }

    #[inline]
    fn in_case(&self, ascii: impl Fn(&u8) -> u8, unicode: fn(&str) -> String) -> Owned<Self> {
        let is_caseless = |unit| is_simple(unit) | (0xff01..0xff21).contains(&unit);
        match self.contents().chars() {
            Chars::Ascii(bytes) => Self::from_ascii(&bytes.iter().map(ascii).collect::<Vec<_>>()),
            Chars::Wide(units) if units.iter().fold(true, |all, &unit| all & is_caseless(unit)) => {
                let map = |&unit: &u16| {
                    unit ^ (u16::from(unit < 0x80) * u16::from(ascii(&(unit as u8)) ^ unit as u8))
                };
                Self::from_chars(Chars::Wide(&units.iter().map(map).collect::<Vec<_>>()))
            }
            Chars::Wide(_) => self.mapped(unicode),
        }
    }
}

fn turkic_lowercase(text: &str) -> String {
    text.replace('I', "ı").replace('İ', "i").to_lowercase()
}

#[methods]
impl NSString {
    #[sel("uppercaseString")]
    pub fn uppercase(&self) -> Owned<NSString> {
        self.in_case(u8::to_ascii_uppercase, str::to_uppercase)
    }

    #[sel("lowercaseString")]
    pub fn lowercase(&self) -> Owned<NSString> {
        self.in_case(u8::to_ascii_lowercase, str::to_lowercase)
    }

    #[sel("capitalizedString")]
    pub fn capitalized(&self) -> Owned<NSString> {
        self.mapped(capitalized)
    }

    #[sel("localizedUppercaseString")]
    fn localized_uppercase(&self) -> Owned<NSString> {
        self.uppercase_in(Some(NSLocale::current()))
    }

    #[sel("localizedLowercaseString")]
    fn localized_lowercase(&self) -> Owned<NSString> {
        self.lowercase_in(Some(NSLocale::current()))
    }

    #[sel("localizedCapitalizedString")]
    fn localized_capitalized(&self) -> Owned<NSString> {
        self.capitalized_in(Some(NSLocale::current()))
    }

    #[sel("uppercaseStringWithLocale:")]
    pub fn uppercase_in(&self, locale: Option<&Object>) -> Owned<NSString> {
        if is_turkic(locale) {
            self.mapped(|text| text.replace('i', "İ").to_uppercase())
        } else {
            self.uppercase()
        }
    }

    #[sel("lowercaseStringWithLocale:")]
    pub fn lowercase_in(&self, locale: Option<&Object>) -> Owned<NSString> {
        if is_turkic(locale) { self.mapped(turkic_lowercase) } else { self.lowercase() }
    }

    #[sel("capitalizedStringWithLocale:")]
    pub fn capitalized_in(&self, locale: Option<&Object>) -> Owned<NSString> {
        if !is_turkic(locale) {
            return self.capitalized();
        }
        // A dot above keeps `i` apart from `ı` while it changes case.
        self.mapped(|text| {
            let dotted = capitalized(&turkic_lowercase(text).replace('i', "i\u{307}"));
            dotted.replace("I\u{307}", "İ").replace("i\u{307}", "i")
        })
    }

    #[sel("stringByFoldingWithOptions:locale:")]
    pub fn folded(&self, options: usize, locale: Option<&Object>) -> Owned<NSString> {
        let is_lowered = options & option::CASE != 0 && is_turkic(locale);
        let string = if is_lowered { self.mapped(turkic_lowercase) } else { self.retain() };
        string.mapped(|text| {
            let contents = super::Contents::of_str(text);
            let points = Folding(options | option::LITERAL).fold(contents.chars());
            let characters = points.into_iter().filter_map(char::from_u32);
            let was_decomposed = options & (option::DIACRITIC | option::WIDTH) != 0;
            if was_decomposed { characters.nfc().collect() } else { characters.collect() }
        })
    }

    #[sel("decomposedStringWithCanonicalMapping")]
    pub fn in_form_d(&self) -> Owned<NSString> {
        self.mapped(|text| text.nfd().collect())
    }

    #[sel("precomposedStringWithCanonicalMapping")]
    pub fn in_form_c(&self) -> Owned<NSString> {
        self.mapped(|text| text.nfc().collect())
    }

    #[sel("decomposedStringWithCompatibilityMapping")]
    pub fn in_form_kd(&self) -> Owned<NSString> {
        self.mapped(|text| text.nfkd().collect())
    }

    #[sel("precomposedStringWithCompatibilityMapping")]
    pub fn in_form_kc(&self) -> Owned<NSString> {
        self.mapped(|text| text.nfkc().collect())
    }
}
