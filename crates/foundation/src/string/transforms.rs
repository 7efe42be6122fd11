//! The string transforms that need no dictionary.

use unicode_normalization::UnicodeNormalization;

use super::NSMutableString;
use super::bytes::store;
use super::folding::is_mark;
use crate::prelude::*;

constants! {
    NSStringTransformStripDiacritics = ")kCFStringTransformStripDiacritics",
    NSStringTransformStripCombiningMarks = ")kCFStringTransformStripCombiningMarks",
    NSStringTransformHiraganaToKatakana = ")kCFStringTransformHiraganaKatakana",
    NSStringTransformToXMLHex = ")kCFStringTransformToXMLHex",
    kCFStringTransformStripDiacritics = ")kCFStringTransformStripDiacritics",
    kCFStringTransformStripCombiningMarks = ")kCFStringTransformStripCombiningMarks",
    kCFStringTransformHiraganaKatakana = ")kCFStringTransformHiraganaKatakana",
    kCFStringTransformToXMLHex = ")kCFStringTransformToXMLHex",
}

/// Hiragana and katakana lie in two blocks of the same order.
fn shift_kana(text: &str, from: u32, to: u32) -> String {
    let shift = |kana: char| {
        let index = u32::from(kana).checked_sub(from).filter(|&index| index < 0x56);
        index.and_then(|index| char::from_u32(to + index)).unwrap_or(kana)
    };
    text.chars().map(shift).collect()
}

fn to_xml(text: &str) -> String {
    let escape =
        |it: char| if it.is_ascii() { it.into() } else { format!("&#x{:X};", u32::from(it)) };
    text.chars().map(escape).collect()
}

fn from_xml(text: &str) -> String {
    let mut pieces = text.split("&#x");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let read =
            |(digits, rest)| Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest));
        match piece.split_once(';').and_then(read) {
            Some((character, rest)) => text + character.encode_utf8(&mut [0; 4]) + rest,
            None => text + "&#x" + piece,
        }
    })
}

#[methods]
impl NSString {
    /// Nil if the transform is not known, or has no reverse.
    #[sel("stringByApplyingTransform:reverse:")]
    pub fn transformed(&self, name: &NSString, is_reversed: bool) -> Option<Owned<NSString>> {
        let name = name.to_string();
        let name = name.trim_start_matches(")kCFStringTransform").trim_start_matches("Any-");
        Some(match (name, is_reversed) {
            ("StripDiacritics" | "StripCombiningMarks", false) => {
                self.mapped(|text| text.nfd().filter(|&it| !is_mark(it.into())).nfc().collect())
            }
            ("HiraganaKatakana" | "Hiragana-Katakana", false) => {
                self.mapped(|text| shift_kana(text, 0x3041, 0x30a1))
            }
            ("HiraganaKatakana" | "Hiragana-Katakana", true) => {
                self.mapped(|text| shift_kana(text, 0x30a1, 0x3041))
            }
            ("ToXMLHex", false) => self.mapped(to_xml),
            ("ToXMLHex", true) => self.mapped(from_xml),
            ("Upper", false) | ("Lower", true) => self.uppercase(),
            ("Lower", false) | ("Upper", true) => self.lowercase(),
            ("Title", false) => self.capitalized(),
            ("NFD", false) | ("NFC", true) => self.in_form_d(),
            ("NFC", false) | ("NFD", true) => self.in_form_c(),
            ("NFKD", false) | ("NFKC", true) => self.in_form_kd(),
            ("NFKC", false) | ("NFKD", true) => self.in_form_kc(),
            _ => return None,
        })
    }
}

#[methods]
impl NSMutableString {
    #[sel("applyTransform:reverse:range:updatedRange:")]
    pub fn transform(
        &self,
        name: &NSString,
        is_reversed: bool,
        range: NSRange,
        updated: Option<&mut NSRange>,
    ) -> bool {
        let Some(text) = self.substring(range).transformed(name, is_reversed) else { return false };
        self.replace_characters(range, &text);
        store(updated, NSRange { length: text.length(), ..range });
        true
    }
}
