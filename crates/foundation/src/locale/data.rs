//! The tables in `cldr/`, each indexed when it is first used.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::identifier::Parts;
use super::symbols::Symbols;

type Rows = FxHashMap<&'static str, &'static str>;

fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter_map(|line| line.split_once('\t'))
}

/// What is known of one locale.
pub struct Data {
    pub identifier: &'static str,
    table: &'static str,
    rows: OnceLock<Rows>,
    symbols: OnceLock<Symbols>,
}

macro_rules! covered {
    ($($identifier:literal)*) => {
        /// A language's first locale stands in for its regions that are not here.
        pub static COVERED: [Data; [$($identifier),*].len()] = [$(Data {
            identifier: $identifier,
            table: include_str!(concat!("cldr/", $identifier, ".tsv")),
            rows: OnceLock::new(),
            symbols: OnceLock::new(),
        }),*];
    };
}

covered! {
    "en_US" "en_US_POSIX" "en_GB" "en_AU" "en_CA" "en_IN" "zh_CN" "zh_TW" "zh_HK" "ja_JP" "ko_KR"
    "de_DE" "de_CH" "fr_FR" "fr_CA" "es_ES" "es_MX" "it_IT" "pt_BR" "pt_PT" "ru_RU" "nl_NL"
}

impl Data {
    /// The nearest locale that is covered, and at worst `en_US`.
    pub fn nearest(parts: &Parts) -> &'static Self {
        let region = match (&*parts.language, &*parts.script, &*parts.region) {
            ("en", _, "US") if parts.variant == "POSIX" => "US_POSIX",
            ("zh", "Hans", _) => "CN",
            ("zh", _, "HK" | "MO") => "HK",
            ("zh", "Hant", _) => "TW",
            ("en", _, "IE" | "NZ" | "SG" | "ZA" | "HK") => "GB",
            ("es", _, "US" | "419") => "MX",
            (_, _, region) => region,
        };
        let mut related = COVERED.iter().filter(|data| data.language() == parts.language);
        let exact = related.clone().find(|data| data.region() == region);
        exact.or_else(|| related.next()).unwrap_or(&COVERED[0])
    }

    pub fn posix() -> &'static Self {
        &COVERED[1]
    }

    pub fn language(&self) -> &'static str {
        &self.identifier[..2]
    }

    pub fn region(&self) -> &'static str {
        &self.identifier[3..]
    }

    fn rows(&self) -> &Rows {
        self.rows.get_or_init(|| {
            let first = COVERED.iter().find(|data| data.language() == self.language());
            first.into_iter().chain([self]).flat_map(|data| rows(data.table)).collect()
        })
    }

    pub fn get(&self, key: &str) -> Option<&'static str> {
        self.rows().get(key).copied()
    }

    /// The row whose key is `family.name`.
    pub fn member(&self, family: &str, name: &str) -> Option<&'static str> {
        self.get(&[family, name].join("."))
    }

    pub fn values(&self, key: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.get(key).unwrap_or_default().split('\t')
    }

    pub fn value(&self, key: &str, index: usize) -> &'static str {
        self.values(key).nth(index).unwrap_or_default()
    }

    /// The names in a family of rows, in order.
    pub fn names(&self, family: &str) -> Vec<&'static str> {
        names(self.rows(), family)
    }

    pub fn symbols(&self) -> &Symbols {
        self.symbols.get_or_init(|| Symbols::of(self))
    }

    /// A time zone's standard, daylight and generic names, long and then short. Some are empty.
    pub fn zone_names(&self, zone: &str) -> impl Iterator<Item = &'static str> + use<> {
        world("zone", zone)
            .and_then(|group| self.member("zone", group))
            .unwrap_or_default()
            .split('\t')
    }

    pub fn currency_symbol<'a>(&self, code: &'a str) -> &'a str {
        self.member("currency", code).unwrap_or(code)
    }
}

fn names(rows: &Rows, family: &str) -> Vec<&'static str> {
    let mut names: Vec<_> =
        rows.keys().filter_map(|key| key.strip_prefix(family)?.strip_prefix('.')).collect();
    names.sort_unstable();
    names
}

static WORLD: LazyLock<Rows> = LazyLock::new(|| rows(include_str!("cldr/world.tsv")).collect());

fn world(family: &str, name: &str) -> Option<&'static str> {
    WORLD.get(&*[family, name].join(".")).copied()
}

pub fn world_names(family: &str) -> Vec<&'static str> {
    names(&WORLD, family)
}

/// The weekday on which weeks start, and the fewest days that a year's first week has.
pub fn week_of_region(region: &str) -> Option<(i64, i64)> {
    let mut values = world("region", region)?.split('\t').map(str::parse);
    Some((values.next()?.ok()?, values.next()?.ok()?))
}

pub fn currency_of_region(region: &str) -> Option<&'static str> {
    world("region", region)?.split('\t').nth(2).filter(|code| !code.is_empty())
}

pub fn currency_digits(code: &str) -> usize {
    world("currency", code).and_then(|digits| digits.parse().ok()).unwrap_or(2)
}
