//! CFLocale.

use super::NSLocale;
use crate::base::core_foundation::{Allocator, type_ids};
use crate::prelude::*;

type_ids! {
    NSLocale "NSLocale": "CFLocaleGetTypeID" = 36;
}

#[export("CFLocaleCopyCurrent")]
fn copy_current() -> Id {
    NSLocale::current().retain().into_id()
}

#[export("CFLocaleGetSystem")]
fn system() -> &'static NSLocale {
    static SYSTEM: std::sync::LazyLock<Owned<NSLocale>> =
        std::sync::LazyLock::new(|| NSLocale::named(""));
    &SYSTEM
}

#[export("CFLocaleCreate")]
fn create(_: Allocator, identifier: &NSString) -> Id {
    NSLocale::named(&identifier.to_string()).into_id()
}

#[export("CFLocaleCopyPreferredLanguages")]
fn copy_preferred_languages() -> Id {
    NSLocale::preferred_languages().into_id()
}

#[export("CFLocaleGetIdentifier")]
fn identifier(locale: &NSLocale) -> Id {
    locale.identifier().id()
}

#[export("CFLocaleGetValue")]
fn value(locale: &NSLocale, key: Option<&NSString>) -> Option<Id> {
    Some(locale.object_for(key)?.autorelease().id())
}

#[export("CFLocaleCopyDisplayNameForPropertyValue")]
fn copy_display_name(locale: &NSLocale, key: &NSString, value: Option<&NSString>) -> Option<Id> {
    locale.display_name(key, value).map(Owned::into_id)
}
