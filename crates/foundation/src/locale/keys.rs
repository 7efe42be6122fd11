//! What a locale says of itself and of others, by key and by property.

use std::sync::OnceLock;

use super::identifier::Parts;
use super::{ConcreteLocale, Locale, NSLocale};
use crate::date::NSCalendar;
use crate::prelude::*;
use crate::value::NSNumber;

/// Defines each key under its two names, and the property that gives its text.
macro_rules! text_keys {
    ($($key:ident $cf_key:ident $text:literal $selector:literal $getter:ident |$locale:pat_param| $value:expr;)*) => {
        constants!($($key = $text, $cf_key = $text),*);

        /// The text of each key that has been asked for.
        #[derive(Default)]
        pub struct Texts {
            $($getter: OnceLock<Option<Owned<NSString>>>),*
        }

        impl Texts {$(
            #[inline(always)]
            fn $getter(of: &Locale) -> Option<Owned<NSString>> {
                let $locale = of;
                of.texts.$getter.get_or_init(|| $value).clone()
            }
        )*}

        #[methods]
        impl NSLocale {$(
            #[sel($selector)]
            pub fn $getter(&self) -> Option<Owned<NSString>> {
                Texts::$getter(self.locale())
            }
        )*}

        #[inline(always)]
        fn text_for_key(locale: &NSLocale, key: &str) -> Option<Owned<NSString>> {
            let is_direct = locale.direct::<ConcreteLocale>().is_some();
            match key {
                $($text if is_direct => Texts::$getter(locale.locale()),
                $text => locale.$getter(),)*
                _ => None,
            }
        }
    };
}

fn present(text: &str) -> Option<Owned<NSString>> {
    (!text.is_empty()).then(|| NSString::from_str(text))
}

text_keys! {
    NSLocaleLanguageCode kCFLocaleLanguageCode "kCFLocaleLanguageCodeKey" "languageCode" language_code
        |locale| present(&locale.parts.language);
    NSLocaleCountryCode kCFLocaleCountryCode "kCFLocaleCountryCodeKey" "countryCode" country_code
        |locale| present(&locale.parts.region);
    NSLocaleScriptCode kCFLocaleScriptCode "kCFLocaleScriptCodeKey" "scriptCode" script_code
        |locale| present(&locale.parts.script);
    NSLocaleVariantCode kCFLocaleVariantCode "kCFLocaleVariantCodeKey" "variantCode" variant_code
        |locale| present(&locale.parts.variant);
    NSLocaleCollationIdentifier kCFLocaleCollationIdentifier "collation" "collationIdentifier" collation
        |locale| present(locale.parts.keywords.get("collation")?);
    NSLocaleDecimalSeparator kCFLocaleDecimalSeparator "kCFLocaleDecimalSeparatorKey" "decimalSeparator" decimal_separator
        |locale| present(locale.data.value("signs", 0));
    NSLocaleGroupingSeparator kCFLocaleGroupingSeparator "kCFLocaleGroupingSeparatorKey" "groupingSeparator" grouping_separator
        |locale| present(locale.data.value("signs", 1));
    NSLocaleCurrencyCode kCFLocaleCurrencyCode "currency" "currencyCode" currency_code
        |locale| present(&locale.currency_code()?);
    NSLocaleCurrencySymbol kCFLocaleCurrencySymbol "kCFLocaleCurrencySymbolKey" "currencySymbol" currency_symbol
        |locale| present(locale.data.currency_symbol(locale.currency_code().as_deref().unwrap_or("¤")));
    NSLocaleQuotationBeginDelimiterKey kCFLocaleQuotationBeginDelimiterKey
        "kCFLocaleQuotationBeginDelimiterKey" "quotationBeginDelimiter" opening_quote
        |locale| present(locale.data.value("quotes", 0));
    NSLocaleQuotationEndDelimiterKey kCFLocaleQuotationEndDelimiterKey
        "kCFLocaleQuotationEndDelimiterKey" "quotationEndDelimiter" closing_quote
        |locale| present(locale.data.value("quotes", 1));
    NSLocaleAlternateQuotationBeginDelimiterKey kCFLocaleAlternateQuotationBeginDelimiterKey
        "kCFLocaleAlternateQuotationBeginDelimiterKey" "alternateQuotationBeginDelimiter" inner_opening_quote
        |locale| present(locale.data.value("quotes", 2));
    NSLocaleAlternateQuotationEndDelimiterKey kCFLocaleAlternateQuotationEndDelimiterKey
        "kCFLocaleAlternateQuotationEndDelimiterKey" "alternateQuotationEndDelimiter" inner_closing_quote
        |locale| present(locale.data.value("quotes", 3));
}

constants! {
    NSLocaleIdentifier = "kCFLocaleIdentifierKey",
    kCFLocaleIdentifier = "kCFLocaleIdentifierKey",
    NSLocaleCalendar = "kCFLocaleCalendarKey",
    NSLocaleUsesMetricSystem = "kCFLocaleUsesMetricSystemKey",
    kCFLocaleUsesMetricSystem = "kCFLocaleUsesMetricSystemKey",
    NSLocaleMeasurementSystem = "kCFLocaleMeasurementSystemKey",
    kCFLocaleMeasurementSystem = "kCFLocaleMeasurementSystemKey",
    NSCurrentLocaleDidChangeNotification = "kCFLocaleCurrentLocaleDidChangeNotification",
}

impl Locale {
    fn measurement_system(&self) -> &'static NSString {
        match &*self.parts.region {
            "US" | "LR" => ns!("U.S."),
            "GB" | "MM" => ns!("U.K."),
            _ => ns!("Metric"),
        }
    }
}

#[methods]
impl NSLocale {
    #[sel("objectForKey:")]
    pub fn object_for(&self, key: Option<&NSString>) -> Option<Owned<Object>> {
        Some(match &*key?.contents().chars().to_str() {
            "kCFLocaleIdentifierKey" => Object::retain(self.identifier()),
            "kCFLocaleCalendarKey" => NSCalendar::of_locale(self).into_type(),
            "kCFLocaleUsesMetricSystemKey" => {
                NSNumber::from_bool(self.uses_metric_system()).into_type()
            }
            "kCFLocaleMeasurementSystemKey" => {
                self.locale().measurement_system().retain().into_type()
            }
            key => text_for_key(self, key)?.into_type(),
        })
    }

    #[sel("localeIdentifier")]
    pub fn identifier(&self) -> &NSString {
        &self.locale().identifier
    }

    #[sel("regionCode")]
    fn region_code(&self) -> Option<Owned<NSString>> {
        self.country_code()
    }

    #[sel("calendarIdentifier")]
    pub fn calendar_identifier(&self) -> Owned<NSString> {
        NSString::from_str(self.locale().calendar())
    }

    #[sel("usesMetricSystem")]
    fn uses_metric_system(&self) -> bool {
        self.locale().measurement_system().to_string() != "U.S."
    }

    #[sel("displayNameForKey:value:")]
    pub fn display_name(
        &self,
        key: &NSString,
        value: Option<&NSString>,
    ) -> Option<Owned<NSString>> {
        match &*key.to_string() {
            "kCFLocaleIdentifierKey" => self.name_of_locale(value),
            "kCFLocaleLanguageCodeKey" => self.name_of_language(value),
            "kCFLocaleCountryCodeKey" => self.name_of_country(value),
            "kCFLocaleCurrencySymbolKey" => {
                present(self.locale().data.currency_symbol(&value?.to_string()))
            }
            _ => None,
        }
    }

    #[sel("localizedStringForLanguageCode:")]
    fn name_of_language(&self, code: Option<&NSString>) -> Option<Owned<NSString>> {
        present(self.locale().data.member("language", &Parts::parse(&code?.to_string()).language)?)
    }

    #[sel("localizedStringForCountryCode:")]
    fn name_of_country(&self, code: Option<&NSString>) -> Option<Owned<NSString>> {
        present(self.locale().data.member("region", &code?.to_string().to_ascii_uppercase())?)
    }

    #[sel("localizedStringForLocaleIdentifier:")]
    fn name_of_locale(&self, identifier: Option<&NSString>) -> Option<Owned<NSString>> {
        let (data, parts) = (self.locale().data, Parts::parse(&identifier?.to_string()));
        let language = data.member("language", &parts.language)?;
        Some(match (data.member("region", &parts.region), data.language()) {
            (None, _) => NSString::from_str(language),
            (Some(region), "zh") => ns_format!("{language}（{region}）"),
            (Some(region), "ko") => ns_format!("{language}({region})"),
            (Some(region), _) => ns_format!("{language} ({region})"),
        })
    }
}
