//! A URL's whole text, and where its parts lie in it.

use std::fmt;
use std::sync::OnceLock;

use super::parts::Parts;
use crate::base::exception::out_of_memory;
use crate::prelude::*;

#[derive(Clone, Default)]
pub struct Spelling {
    text: String,
    spans: Parts<(u32, u32)>,
    string: OnceLock<Owned<NSString>>,
}

impl Spelling {
    #[inline(always)]
    pub fn new(text: String, spans: Parts<(usize, usize)>) -> Self {
        u32::try_from(text.len()).unwrap_or_else(|_| out_of_memory());
        let spans = spans.map(|&(start, end)| (start as u32, end as u32));
        Self { text, spans, string: OnceLock::new() }
    }

    /// `None` if the text is no URL, or needs escapes and `escapes` does not allow adding them.
    #[inline]
    pub fn parse(string: &NSString, escapes: bool) -> Option<Self> {
        let contents = string.contents();
        let text = contents.chars().to_str();
        let parts = Parts::split(&text);
        if !parts.is_valid() {
            return Some(escapes.then(|| Parts::parse(&text))??.borrowed().spelled());
        }
        let start_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let spans = parts.map(|part| (start_of(part), start_of(part) + part.len()));
        let string = if string.is_frozen() { string.retain().into() } else { OnceLock::new() };
        Some(Self { string, ..Self::new(text.into_owned(), spans) })
    }

    #[inline(always)]
    pub fn parts(&self) -> Parts<&str> {
        self.spans
            .map(|&(start, end)| self.text.get(start as usize..end as usize).unwrap_or_default())
    }

    #[inline]
    pub fn string(&self) -> &NSString {
        self.string.get_or_init(|| NSString::from_str(&self.text))
    }
}

impl PartialEq for Spelling {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.spans == other.spans
    }
}

impl fmt::Display for Spelling {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
