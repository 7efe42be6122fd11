//! Case, folding and normalization.

use unicode_normalization::{
    IsNormalized, UnicodeNormalization, is_nfc_quick, is_nfd_quick, is_nfkc_quick, is_nfkd_quick,
};

use super::folding::{Folding, is_mark, is_simple, option};
use super::locale::is_turkic;
use super::unit_traits::Cases;
use super::{Chars, Unit, with_units};
use crate::locale::NSLocale;
use crate::prelude::*;

/// Whether it neither starts nor ends a word.
#[inline(always)]
fn is_passed_over(point: u32) -> bool {
    matches!(char::from_u32(point), Some('\'' | '’' | '\u{ad}')) || is_mark(point)
}

/// Whether it is simple, or the wide form of a sign. It has no branch.
#[inline(always)]
fn has_ascii_case(unit: u16) -> bool {
    is_simple(unit) | (0xff01..0xff21).contains(&unit)
}

/// The text with each unit mapped, unless one has no mapping.
#[inline(always)]
fn unit_by_unit(chars: Chars, mut map: impl FnMut(u16) -> Option<u16>) -> Option<Owned<NSString>> {
    let mut mapped = vec![0; chars.len()];
    with_units!(chars, |units| for (new, old) in mapped.iter_mut().zip(units) {
        *new = map(old.wide())?;
    });
    Some(NSString::from_chars(Chars::Wide(&mapped)))
}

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
        if !is_passed_over(character.into()) {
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
    fn in_case(
        &self,
        ascii: impl Fn(&u8) -> u8,
        pick: impl Fn(Cases) -> u16,
        unicode: fn(&str) -> String,
    ) -> Owned<Self> {
        match self.contents().chars() {
            Chars::Ascii(bytes) => Self::from_ascii(&bytes.iter().map(ascii).collect::<Vec<_>>()),
            Chars::Wide(units)
                if units.iter().fold(true, |all, &unit| all & has_ascii_case(unit)) =>
            {
                let map = |&unit: &u16| {
                    unit ^ (u16::from(unit < 0x80) * u16::from(ascii(&(unit as u8)) ^ unit as u8))
                };
                Self::from_chars(Chars::Wide(&units.iter().map(map).collect::<Vec<_>>()))
            }
            chars => unit_by_unit(chars, |unit| Cases::of(unit).map(&pick))
                .unwrap_or_else(|| self.mapped(unicode)),
        }
    }

    /// `check` is given the characters that normalizing could change.
    #[inline]
    fn normalized(
        &self,
        check: impl FnOnce(std::vec::IntoIter<char>) -> IsNormalized,
        normalize: fn(&str) -> String,
    ) -> Owned<Self> {
        let contents = self.contents();
        let chars = contents.chars();
        let others = match chars {
            Chars::Ascii(_) => Vec::new(),
            Chars::Wide(units) => {
                let others = units.iter().copied().filter(|&unit| !is_simple(unit));
                char::decode_utf16(others).flatten().collect()
            }
        };
        match check(others.into_iter()) {
            IsNormalized::Yes if self.is_frozen() => self.retain(),
            IsNormalized::Yes => Self::from_chars(chars),
            _ => self.mapped(normalize),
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
        self.in_case(u8::to_ascii_uppercase, |cases| cases.upper, str::to_uppercase)
    }

    #[sel("lowercaseString")]
    pub fn lowercase(&self) -> Owned<NSString> {
        self.in_case(u8::to_ascii_lowercase, |cases| cases.lower, str::to_lowercase)
    }

    #[sel("capitalizedString")]
    pub fn capitalized(&self) -> Owned<NSString> {
        let mut is_in_word = false;
        let map = |unit: u16| {
            if unit >= 0x80 && has_ascii_case(unit) {
                is_in_word = false;
                return Some(unit);
            }
            let Cases { upper, lower, is_cased } = Cases::of(unit)?;
            let mapped = if is_in_word { lower } else { upper };
            if !is_passed_over(unit.into()) {
                is_in_word = is_cased;
            }
            Some(mapped)
        };
        unit_by_unit(self.contents().chars(), map).unwrap_or_else(|| self.mapped(capitalized))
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
        self.normalized(is_nfd_quick, |text| text.nfd().collect())
    }

    #[sel("precomposedStringWithCanonicalMapping")]
    pub fn in_form_c(&self) -> Owned<NSString> {
        self.normalized(is_nfc_quick, |text| text.nfc().collect())
    }

    #[sel("decomposedStringWithCompatibilityMapping")]
    pub fn in_form_kd(&self) -> Owned<NSString> {
        self.normalized(is_nfkd_quick, |text| text.nfkd().collect())
    }

    #[sel("precomposedStringWithCompatibilityMapping")]
    pub fn in_form_kc(&self) -> Owned<NSString> {
        self.normalized(is_nfkc_quick, |text| text.nfkc().collect())
    }
}
