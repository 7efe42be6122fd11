//! Locale identifiers, such as `zh-Hant_TW@calendar=iso8601`.

use std::collections::BTreeMap;

/// A part that is absent is empty.
#[derive(Clone, Default)]
pub struct Parts {
    pub language: String,
    pub script: String,
    pub region: String,
    pub variant: String,
    pub keywords: BTreeMap<String, String>,
}

impl Parts {
    pub fn parse(identifier: &str) -> Self {
        let (tags, keywords) = identifier.split_once('@').unwrap_or((identifier, ""));
        let mut tags = tags.split('.').next().unwrap_or_default().split(['_', '-']).peekable();
        let language = tags.next().unwrap_or_default().to_ascii_lowercase();
        let script =
            tags.next_if(|tag| tag.len() == 4 && tag.bytes().all(|c| c.is_ascii_alphabetic()));
        let region = tags.next_if(|tag| tag.len() <= 3).unwrap_or_default().to_ascii_uppercase();
        Self {
            language,
            script: script.map_or_else(String::new, |script| {
                script[..1].to_ascii_uppercase() + &script[1..].to_ascii_lowercase()
            }),
            region,
            variant: tags.collect::<Vec<_>>().join("_").to_ascii_uppercase(),
            keywords: (keywords.split(';').filter_map(|pair| pair.split_once('=')))
                .map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim().into()))
                .collect(),
        }
    }

    /// The identifier, with these marks before its script and its region.
    pub fn join(&self, before_script: char, before_region: char) -> String {
        let mut text = self.language.clone();
        for (mark, part) in
            [(before_script, &self.script), (before_region, &self.region), ('_', &self.variant)]
        {
            if !part.is_empty() {
                text.push(mark);
                text.push_str(part);
            }
        }
        for (index, (key, value)) in self.keywords.iter().enumerate() {
            text.extend([if index == 0 { "@" } else { ";" }, key, "=", value]);
        }
        text
    }
}

/// The identifier in its usual case. As on a Mac, a hyphen before the region stays.
pub fn canonical(identifier: &str) -> String {
    let has_underscore = identifier.split('@').next().is_some_and(|tags| tags.contains('_'));
    Parts::parse(identifier).join('-', if has_underscore { '_' } else { '-' })
}

/// The user's locale, by POSIX's order of variables. `C`, `POSIX` and none at all give `en_US`.
pub fn from_environment(categories: &[&str]) -> String {
    let variables = ["LC_ALL"].iter().chain(categories).chain(&["LANG"]);
    let value =
        variables.filter_map(|name| std::env::var(name).ok()).find(|value| !value.is_empty());
    match value.as_deref().and_then(|value| value.split(['.', '@']).next()) {
        None | Some("" | "C" | "POSIX") => "en_US".into(),
        Some(name) => canonical(name),
    }
}
