//! What strings ask of a locale, which may be an NSLocale or, in old code, a dictionary.

use crate::prelude::*;

#[methods]
impl LocaleKeys for Object {
    #[sel("objectForKey:")]
    fn locale_value(&self, key: &NSString) -> Option<Owned<NSString>>;
}

/// How numbers are punctuated.
pub struct Separators {
    pub decimal: String,
    pub grouping: String,
}

impl Separators {
    pub fn of(locale: &Object) -> Self {
        let text = |key| locale.locale_value(key).map(|value| value.to_string());
        let decimal = text(ns!("kCFLocaleDecimalSeparatorKey"));
        Self {
            decimal: decimal.or_else(|| text(ns!("NSDecimalSeparator"))).unwrap_or(".".into()),
            grouping: text(ns!("kCFLocaleGroupingSeparatorKey")).unwrap_or_default(),
        }
    }

    /// Punctuates a number that C has written.
    pub fn apply(&self, number: &str) -> String {
        let start = number.find(|digit: char| digit.is_ascii_digit()).unwrap_or(number.len());
        let count = number[start..].bytes().take_while(u8::is_ascii_digit).count();
        let mut text = number[..start].to_owned();
        for (index, digit) in number[start..][..count].char_indices() {
            if index > 0 && (count - index) % 3 == 0 {
                text.push_str(&self.grouping);
            }
            text.push(digit);
        }
        text + &number[start + count..].replace('.', &self.decimal)
    }
}

/// Whether the language has a dotted and a dotless I.
pub fn is_turkic(locale: Option<&Object>) -> bool {
    let language = locale.and_then(|locale| locale.locale_value(ns!("kCFLocaleLanguageCodeKey")));
    language.is_some_and(|language| matches!(language.to_string().as_str(), "tr" | "az"))
}
