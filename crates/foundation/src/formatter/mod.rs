//! Formatters. Each keeps its settings behind a lock, under which no message is sent, so that one
//! may be shared between threads.

mod byte_count;
mod date;
mod number;

pub use date::{NSDateFormatter, NSISO8601DateFormatter, describe_date, describe_date_in_full};
pub use number::NSNumberFormatter;

use crate::prelude::*;
use crate::value::NSError;
use crate::value::error::NSLocalizedDescriptionKey;

/// A subclass supplies `-stringForObjectValue:` and `-getObjectValue:forString:errorDescription:`.
#[class(extends = Object)]
pub struct NSFormatter;

/// What `read` makes of a string, if it leaves no more than spaces.
fn read_whole<T>(string: &NSString, read: impl FnOnce(&str) -> Option<(T, &str)>) -> Option<T> {
    let contents = string.contents();
    let text = contents.chars().to_str();
    read(&text).filter(|(_, rest)| rest.trim_start().is_empty()).map(|(value, _)| value)
}

/// What `-getObjectValue:forString:errorDescription:` does with the result of reading a string.
fn give_object(object: Option<Owned<Object>>, place: Out<Object>, error: Out<NSString>) -> bool {
    let is_read = object.is_some();
    match object {
        Some(object) => place.set(Some(object)),
        None => error.set(Some(ns!("Error").retain())),
    }
    is_read
}

/// What `-getObjectValue:forString:range:error:` does. `read` gives an object, and the text after it.
fn give_object_in_range(
    place: Out<Object>,
    string: &NSString,
    range: Option<&mut NSRange>,
    error: Out<NSError>,
    read: impl FnOnce(&str) -> Option<(Owned<Object>, &str)>,
) -> bool {
    let string = string.copied();
    let contents = string.contents();
    let length = contents.chars().len();
    let part = range.as_deref().map_or(Some(0..length), |range| range.within(length));
    let part = part.unwrap_or_else(|| raise!(NSRangeException, "*** Range or index out of bounds"));
    let text = contents.chars().slice(part.clone()).to_str();
    let Some((object, rest)) =
        read(&text).filter(|(_, rest)| range.is_some() || rest.trim().is_empty())
    else {
        error.set(Some(invalid_value(&string)));
        return false;
    };
    if let Some(range) = range {
        range.length = part.len() - rest.encode_utf16().count();
    }
    place.set(Some(object));
    true
}

fn invalid_value(string: &NSString) -> Owned<NSError> {
    const FORMATTING_ERROR: isize = 2048;
    let description = ns_format!("The value “{string}” is invalid.");
    NSError::cocoa_with(
        FORMATTING_ERROR,
        &[(ns!("NSInvalidValue"), string), (NSLocalizedDescriptionKey, &description)],
    )
}

/// The text after `prefix`, whatever the case of either, and with any space for any other.
fn strip_loosely<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    let is_like = |found: char, wanted: char| {
        found.eq_ignore_ascii_case(&wanted)
            || found.is_whitespace() && wanted.is_whitespace()
            || !(found.is_ascii() && wanted.is_ascii())
                && found.to_lowercase().eq(wanted.to_lowercase())
    };
    prefix
        .chars()
        .all(|wanted| rest.next().is_some_and(|found| is_like(found, wanted)))
        .then_some(rest.as_str())
}

#[methods(adopts(NSCopying))]
impl NSFormatter {
    #[sel("stringForObjectValue:")]
    fn string_for(&self, _: Option<&Object>) -> Option<Owned<NSString>> {
        needs_subclass(self, "stringForObjectValue:")
    }

    #[sel("editingStringForObjectValue:")]
    fn editing_string_for(&self, object: Option<&Object>) -> Option<Owned<NSString>> {
        self.string_for(object)
    }

    #[sel("getObjectValue:forString:errorDescription:")]
    fn get_object(&self, _: Out<Object>, _: &NSString, _: Out<NSString>) -> bool {
        needs_subclass(self, "getObjectValue:forString:errorDescription:")
    }

    #[sel("isPartialStringValid:newEditingString:errorDescription:")]
    fn is_partial_string_valid(
        &self,
        _: Option<&NSString>,
        _: Out<NSString>,
        _: Out<NSString>,
    ) -> bool {
        true
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}

/// `NSDateFormatterBehavior10_4` and its twin for numbers, which are the only behaviours here.
const MODERN_BEHAVIOR: usize = 1040;

fn require_modern_behavior(behavior: usize) {
    if behavior != 0 && behavior != MODERN_BEHAVIOR {
        raise!(NSInvalidArgumentException, "Formatter behavior {behavior} is not supported");
    }
}
