//! Locales. Any identifier makes one; its names and patterns are those of the nearest locale in
//! `data::COVERED`, and its week and currency are its own region's.

mod core_foundation;
pub mod data;
mod identifier;
mod keys;
pub mod symbols;

use std::sync::{LazyLock, OnceLock};

pub use data::Data;
use identifier::Parts;

use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;

pub struct Locale {
    identifier: Owned<NSString>,
    parts: Parts,
    pub data: &'static Data,
    /// The weekday on which weeks start, and the fewest days that a year's first week has.
    pub week: (i64, i64),
    texts: keys::Texts,
}

impl Locale {
    fn new(identifier: &str) -> Self {
        let parts = Parts::parse(identifier);
        let data = Data::nearest(&parts);
        let region = if parts.region.is_empty() { data.region() } else { &parts.region };
        let week = data::week_of_region(region).unwrap_or((2, 1));
        Self {
            identifier: NSString::from_str(&identifier::canonical(identifier)),
            parts,
            data,
            week,
            texts: Default::default(),
        }
    }

    pub fn calendar(&self) -> &str {
        self.parts.keywords.get("calendar").map_or("gregorian", String::as_str)
    }

    pub fn currency_code(&self) -> Option<String> {
        let chosen = self.parts.keywords.get("currency").map(|code| code.to_ascii_uppercase());
        chosen.or_else(|| data::currency_of_region(&self.parts.region).map(String::from))
    }
}

#[class(extends = Object, state = OnceLock<Locale>)]
pub struct NSLocale;

#[class(extends = NSLocale, name = "__NSCFLocale")]
struct ConcreteLocale;

/// An array of these texts.
pub fn string_array<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Owned<NSArray> {
    NSArray::from_vec(
        texts.into_iter().map(|text| NSString::from_str(text.as_ref()).into_type()).collect(),
    )
}

impl NSLocale {
    pub fn named(identifier: &str) -> Owned<Self> {
        let locale: Owned<Self> = alloc(ConcreteLocale::CLASS);
        locale.state().get_or_init(|| Locale::new(identifier));
        locale
    }

    pub fn current() -> &'static Self {
        static CURRENT: LazyLock<Owned<NSLocale>> = LazyLock::new(|| {
            NSLocale::named(&identifier::from_environment(&["LC_TIME", "LC_NUMERIC"]))
        });
        &CURRENT
    }

    pub fn locale(&self) -> &Locale {
        self.state().get_or_init(|| Locale::new(""))
    }
}

fn part_keys() -> [&'static NSString; 4] {
    [
        keys::NSLocaleLanguageCode,
        keys::NSLocaleScriptCode,
        keys::NSLocaleCountryCode,
        keys::NSLocaleVariantCode,
    ]
}

#[methods(adopts(NSCopying))]
impl NSLocale {
    #[sel("+localeWithLocaleIdentifier:")]
    fn with_identifier(class: Class, identifier: Option<&NSString>) -> Owned<Self> {
        Self::init_with_identifier(alloc(class), identifier)
    }

    #[sel("initWithLocaleIdentifier:")]
    pub fn init_with_identifier(this: Owned<Self>, identifier: Option<&NSString>) -> Owned<Self> {
        let identifier = identifier.map(NSString::to_string).unwrap_or_default();
        if this.isa() == Self::CLASS {
            return Self::named(&identifier);
        }
        this.state().get_or_init(|| Locale::new(&identifier));
        this
    }

    #[sel("+currentLocale")]
    #[sel("+autoupdatingCurrentLocale")]
    fn current_locale() -> &'static Self {
        Self::current()
    }

    #[sel("+systemLocale")]
    fn system_locale() -> Owned<Self> {
        Self::named("")
    }

    #[sel("+preferredLanguages")]
    fn preferred_languages() -> Owned<NSArray> {
        let listed = std::env::var("LANGUAGE").ok().filter(|list| !list.is_empty());
        let listed = listed.unwrap_or_else(|| identifier::from_environment(&["LC_MESSAGES"]));
        string_array(listed.split(':').map(|name| Parts::parse(name).join('-', '-')))
    }

    #[sel("+availableLocaleIdentifiers")]
    fn available_identifiers() -> Owned<NSArray> {
        string_array(data::COVERED.iter().map(|data| data.identifier))
    }

    #[sel("+ISOLanguageCodes")]
    fn language_codes() -> Owned<NSArray> {
        string_array(Data::posix().names("language"))
    }

    #[sel("+ISOCountryCodes")]
    fn country_codes() -> Owned<NSArray> {
        string_array(data::world_names("region"))
    }

    #[sel("+ISOCurrencyCodes")]
    #[sel("+commonISOCurrencyCodes")]
    fn currency_codes() -> Owned<NSArray> {
        string_array(data::world_names("currency"))
    }

    #[sel("+canonicalLocaleIdentifierFromString:")]
    fn canonical_identifier(text: &NSString) -> Owned<NSString> {
        NSString::from_str(&identifier::canonical(&text.to_string()))
    }

    #[sel("+canonicalLanguageIdentifierFromString:")]
    fn canonical_language(text: &NSString) -> Owned<NSString> {
        NSString::from_str(&Parts::parse(&text.to_string()).join('-', '-'))
    }

    #[sel("+componentsFromLocaleIdentifier:")]
    fn components(identifier: &NSString) -> Owned<NSDictionary> {
        let Parts { language, script, region, variant, keywords } =
            Parts::parse(&identifier.to_string());
        let tags =
            part_keys().map(NSString::retain).into_iter().zip([language, script, region, variant]);
        let keywords = keywords.into_iter().map(|(key, value)| (NSString::from_str(&key), value));
        let pairs = tags.chain(keywords).filter(|(_, value)| !value.is_empty());
        NSDictionary::from_pairs(
            pairs.map(|(key, value)| (key.into_type(), NSString::from_str(&value).into_type())),
        )
    }

    #[sel("+localeIdentifierFromComponents:")]
    fn identifier_from_components(components: &NSDictionary) -> Owned<NSString> {
        let text = |object: &Object| object.cast::<NSString>().to_string();
        let mut keywords: std::collections::BTreeMap<_, _> =
            components.to_pairs().iter().map(|(key, value)| (text(key), text(value))).collect();
        let [language, script, region, variant] =
            part_keys().map(|key| keywords.remove(&key.to_string()).unwrap_or_default());
        NSString::from_str(&Parts { language, script, region, variant, keywords }.join('_', '_'))
    }

    #[sel("+characterDirectionForLanguage:")]
    fn character_direction(language: &NSString) -> usize {
        let Parts { language, script, .. } = Parts::parse(&language.to_string());
        let is_right_to_left = match &*script {
            "" => ["ar", "ckb", "dv", "fa", "he", "iw", "ks", "ps", "sd", "ug", "ur", "yi"]
                .contains(&&*language),
            script => ["Arab", "Hebr", "Thaa"].contains(&script),
        };
        1 + usize::from(is_right_to_left)
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let other = other.and_then(Object::downcast::<Self>);
        other.is_some_and(|other| {
            self.locale().identifier.is_equal(Some(&other.locale().identifier))
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.identifier().hash()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}
