//! The character sets that have names. Each is made at its first use.

use std::sync::OnceLock;

use unicode_normalization::char::decompose_canonical;
use unicode_properties::GeneralCategory::{self, *};

use super::NSCharacterSet;
use super::members::Members;
use crate::prelude::*;
use crate::string::percent::{self, Allowed};

const LETTERS: &[GeneralCategory] =
    &[UppercaseLetter, LowercaseLetter, TitlecaseLetter, ModifierLetter, OtherLetter];
const MARKS: &[GeneralCategory] = &[NonspacingMark, SpacingMark, EnclosingMark];
const NUMBERS: &[GeneralCategory] = &[DecimalNumber, LetterNumber, OtherNumber];
const SYMBOLS: &[GeneralCategory] = &[MathSymbol, CurrencySymbol, ModifierSymbol, OtherSymbol];
const PUNCTUATION: &[GeneralCategory] = &[
    ConnectorPunctuation,
    DashPunctuation,
    OpenPunctuation,
    ClosePunctuation,
    InitialPunctuation,
    FinalPunctuation,
    OtherPunctuation,
];

fn whitespace() -> Members {
    Members::of_categories(&[&[SpaceSeparator]]).union(&Members::from_iter([0x09, 0x200b]))
}

fn newlines() -> Members {
    Members::from_iter([0x0a, 0x0b, 0x0c, 0x0d, 0x85, 0x2028, 0x2029])
}

fn decomposable() -> Members {
    let decomposes = |&whole: &char| {
        let mut differs = false;
        decompose_canonical(whole, |part| differs |= part != whole);
        differs
    };
    // No later plane has a decomposition.
    ('\u{c0}'..'\u{30000}').filter(decomposes).map(u32::from).collect()
}

fn allowed(allowed: Allowed) -> Members {
    (0..128).filter(|&byte| allowed.has(byte)).map(u32::from).collect()
}

/// The one set that `members` describes, or an autoreleased mutable copy of it.
macro_rules! predefined {
    ($class:expr, $members:expr) => {{
        static SET: OnceLock<&NSCharacterSet> = OnceLock::new();
        let set = *SET.get_or_init(|| NSCharacterSet::from_members($members).leak());
        if $class == NSCharacterSet::CLASS { set } else { set.as_kind_of($class).autorelease() }
    }};
}

#[methods]
impl NSCharacterSet {
    #[sel("+controlCharacterSet")]
    pub fn controls(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[&[Control, Format]]))
    }

    #[sel("+whitespaceCharacterSet")]
    pub fn whitespace(class: Class) -> &'static Self {
        predefined!(class, whitespace())
    }

    #[sel("+whitespaceAndNewlineCharacterSet")]
    pub fn whitespace_and_newlines(class: Class) -> &'static Self {
        predefined!(class, whitespace().union(&newlines()))
    }

    #[sel("+newlineCharacterSet")]
    pub fn newlines(class: Class) -> &'static Self {
        predefined!(class, newlines())
    }

    #[sel("+decimalDigitCharacterSet")]
    pub fn decimal_digits(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[&[DecimalNumber]]))
    }

    #[sel("+letterCharacterSet")]
    pub fn letters(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[LETTERS, MARKS]))
    }

    #[sel("+lowercaseLetterCharacterSet")]
    pub fn lowercase_letters(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[&[LowercaseLetter]]))
    }

    #[sel("+uppercaseLetterCharacterSet")]
    pub fn uppercase_letters(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[&[UppercaseLetter, TitlecaseLetter]]))
    }

    #[sel("+capitalizedLetterCharacterSet")]
    pub fn capitalized_letters(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[&[TitlecaseLetter]]))
    }

    #[sel("+nonBaseCharacterSet")]
    pub fn marks(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[MARKS]))
    }

    #[sel("+alphanumericCharacterSet")]
    pub fn alphanumerics(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[LETTERS, MARKS, NUMBERS]))
    }

    #[sel("+decomposableCharacterSet")]
    pub fn decomposables(class: Class) -> &'static Self {
        predefined!(class, decomposable())
    }

    #[sel("+illegalCharacterSet")]
    pub fn illegals(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[&[Unassigned]]))
    }

    #[sel("+punctuationCharacterSet")]
    pub fn punctuation(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[PUNCTUATION]))
    }

    #[sel("+symbolCharacterSet")]
    pub fn symbols(class: Class) -> &'static Self {
        predefined!(class, Members::of_categories(&[SYMBOLS]))
    }

    #[sel("+URLUserAllowedCharacterSet")]
    pub fn url_user(class: Class) -> &'static Self {
        predefined!(class, allowed(percent::USER))
    }

    #[sel("+URLPasswordAllowedCharacterSet")]
    pub fn url_password(class: Class) -> &'static Self {
        predefined!(class, allowed(percent::USER))
    }

    #[sel("+URLHostAllowedCharacterSet")]
    pub fn url_host(class: Class) -> &'static Self {
        predefined!(class, allowed(percent::HOST))
    }

    #[sel("+URLPathAllowedCharacterSet")]
    pub fn url_path(class: Class) -> &'static Self {
        predefined!(class, allowed(percent::PATH))
    }

    #[sel("+URLQueryAllowedCharacterSet")]
    pub fn url_query(class: Class) -> &'static Self {
        predefined!(class, allowed(percent::QUERY))
    }

    #[sel("+URLFragmentAllowedCharacterSet")]
    pub fn url_fragment(class: Class) -> &'static Self {
        predefined!(class, allowed(percent::QUERY))
    }
}
