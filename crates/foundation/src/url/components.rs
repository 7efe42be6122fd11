//! NSURLComponents and NSURLQueryItem.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use super::parts::{Parts, is_host, is_scheme};
use super::{NSURL, Reference, Spelling, text, unescaped};
use crate::collection::{NSArray, lend};
use crate::prelude::*;
use crate::string::percent::{self, Allowed};
use crate::value::NSNumber;

const ITEM: Allowed = percent::QUERY.without(b"&=");

/// The parts that are given out with no escapes.
#[derive(Clone, Copy)]
enum Field {
    User,
    Password,
    Host,
    Path,
    Query,
    Fragment,
}

/// The parts, and the strings that have been made of them since they last changed.
#[derive(Default)]
pub struct State {
    parts: Parts,
    strings: [OnceLock<Option<Owned<NSString>>>; Field::Fragment as usize + 1],
}

impl State {
    fn new(parts: Parts) -> Self {
        Self { parts, strings: Default::default() }
    }

    fn text(&self, field: Field) -> Option<&str> {
        match field {
            Field::User => self.user.as_deref(),
            Field::Password => self.password.as_deref(),
            Field::Host => self.host.as_deref(),
            Field::Path => Some(&self.path),
            Field::Query => self.query.as_deref(),
            Field::Fragment => self.fragment.as_deref(),
        }
    }
}

impl Deref for State {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.parts
    }
}

impl DerefMut for State {
    fn deref_mut(&mut self) -> &mut Parts {
        self.strings = Default::default();
        &mut self.parts
    }
}

#[class(extends = Object, state = Shared<State>)]
pub struct NSURLComponents;

/// A name and a value.
type Item = [Option<Owned<NSString>>; 2];

#[class(extends = Object, state = Shared<Item>)]
pub struct NSURLQueryItem;

fn escaped(string: Option<&NSString>, allowed: Allowed) -> Option<String> {
    Some(percent::encode(string?.to_string().as_bytes(), allowed))
}

fn checked(
    string: Option<&NSString>,
    property: &str,
    is_valid: fn(&str) -> bool,
) -> Option<String> {
    let text = string?.to_string();
    if !is_valid(&text) {
        raise!(
            NSInvalidArgumentException,
            "*** -[NSURLComponents {property}]: invalid characters in {property}"
        );
    }
    Some(text)
}

impl NSURLComponents {
    #[inline(always)]
    fn string_of(&self, field: Field) -> Option<Owned<NSString>> {
        let kept = self.state().peek(|state| state.strings[field as usize].get().cloned());
        kept.unwrap_or_else(|| self.keep_string_of(field))
    }

    #[inline(never)]
    fn keep_string_of(&self, field: Field) -> Option<Owned<NSString>> {
        let state = self.state().read();
        state.strings[field as usize].get_or_init(|| unescaped(state.text(field))).clone()
    }

    fn parts(&self) -> Parts {
        self.state().peek(|state| state.parts.clone())
    }

    /// `None` if the path would be read back as something else.
    fn spelling(&self) -> Option<Spelling> {
        let mut parts = self.parts();
        if parts.scheme.is_none() && !parts.has_authority() && !parts.path.starts_with('/') {
            parts.path = parts.path.replace(':', "%3A");
        }
        let is_valid = if parts.has_authority() {
            parts.path.is_empty() || parts.path.starts_with('/')
        } else {
            !parts.path.starts_with("//")
        };
        is_valid.then(|| parts.borrowed().spelled())
    }

    fn items(&self, read: fn(&str) -> Option<String>) -> Option<Owned<NSArray>> {
        let query = self.state().peek(|parts| parts.query.clone())?;
        let item = |item: &str| {
            let (name, value) =
                item.split_once('=').map_or((item, None), |(name, value)| (name, read(value)));
            NSURLQueryItem::create(Shared::new([text(&read(name)), text(&value)])).into_type()
        };
        Some(NSArray::from_vec(query.split('&').filter(|_| !query.is_empty()).map(item).collect()))
    }

    fn set_items(&self, items: Option<&NSArray>, write: fn(Option<&NSString>) -> Option<String>) {
        let item = |item: &Owned<Object>| {
            let item = item.cast::<NSURLQueryItem>();
            [Some(item.name()), item.value()]
                .iter()
                .filter_map(|it| write(*it))
                .collect::<Vec<_>>()
                .join("=")
        };
        self.state().write().query =
            items.map(|items| items.to_vec().iter().map(item).collect::<Vec<_>>().join("&"));
    }
}

#[methods(adopts(NSCopying))]
impl NSURLComponents {
    #[sel("+componentsWithString:")]
    fn with_string(class: Class, string: &NSString) -> Option<Owned<Self>> {
        Self::init_with_string(alloc(class), string)
    }

    #[sel("initWithString:")]
    fn init_with_string(this: Owned<Self>, string: &NSString) -> Option<Owned<Self>> {
        this.state().replace(State::new(Parts::parse(&string.contents().chars().to_str())?));
        Some(this)
    }

    #[sel("+componentsWithURL:resolvingAgainstBaseURL:")]
    fn with_url(class: Class, url: &NSURL, resolves: bool) -> Owned<Self> {
        Self::init_with_url(alloc(class), url, resolves)
    }

    #[sel("initWithURL:resolvingAgainstBaseURL:")]
    fn init_with_url(this: Owned<Self>, url: &NSURL, resolves: bool) -> Owned<Self> {
        let spelling = if resolves { url.absolute() } else { url.written() };
        this.state().replace(State::new(spelling.parts().owned()));
        this
    }

    #[sel("URL")]
    fn url(&self) -> Option<Owned<NSURL>> {
        self.url_relative_to(None)
    }

    #[sel("URLRelativeToURL:")]
    fn url_relative_to(&self, base: Option<&NSURL>) -> Option<Owned<NSURL>> {
        Some(NSURL::from_reference(Reference::new(self.spelling()?, base)))
    }

    #[sel("string")]
    fn string(&self) -> Option<Owned<NSString>> {
        Some(ns_format!("{}", self.spelling()?))
    }

    #[sel("scheme")]
    fn scheme(&self) -> Option<Owned<NSString>> {
        text(&self.state().read().scheme)
    }

    #[sel("setScheme:")]
    fn set_scheme(&self, scheme: Option<&NSString>) {
        self.state().write().scheme = checked(scheme, "scheme", is_scheme);
    }

    #[sel("port")]
    fn port(&self) -> Option<Owned<NSNumber>> {
        self.state().read().port.as_ref()?.parse().ok().map(NSNumber::from_i64)
    }

    #[sel("setPort:")]
    fn set_port(&self, port: Option<&NSNumber>) {
        let port = port.and_then(|port| port.description());
        self.state().write().port =
            checked(port.as_deref(), "port", |it| it.parse::<u64>().is_ok());
    }

    #[sel("path")]
    fn path(&self) -> Option<Owned<NSString>> {
        self.string_of(Field::Path)
    }

    #[sel("setPath:")]
    fn set_path(&self, path: Option<&NSString>) {
        self.state().write().path = escaped(path, percent::PATH).unwrap_or_default();
    }

    #[sel("percentEncodedPath")]
    fn encoded_path(&self) -> Owned<NSString> {
        NSString::from_str(&self.state().read().path)
    }

    #[sel("setPercentEncodedPath:")]
    fn set_encoded_path(&self, path: Option<&NSString>) {
        let is_valid = |it: &str| percent::is_encoded(it, percent::PATH.with(b";"));
        self.state().write().path =
            checked(path, "percentEncodedPath", is_valid).unwrap_or_default();
    }

    #[sel("user")]
    fn user(&self) -> Option<Owned<NSString>> {
        self.string_of(Field::User)
    }

    #[sel("setUser:")]
    fn set_user(&self, user: Option<&NSString>) {
        self.state().write().user = escaped(user, percent::USER);
    }

    #[sel("percentEncodedUser")]
    fn encoded_user(&self) -> Option<Owned<NSString>> {
        text(&self.state().read().user)
    }

    #[sel("setPercentEncodedUser:")]
    fn set_encoded_user(&self, user: Option<&NSString>) {
        self.state().write().user =
            checked(user, "percentEncodedUser", |it| percent::is_encoded(it, percent::USER));
    }

    #[sel("password")]
    fn password(&self) -> Option<Owned<NSString>> {
        self.string_of(Field::Password)
    }

    #[sel("setPassword:")]
    fn set_password(&self, password: Option<&NSString>) {
        self.state().write().password = escaped(password, percent::USER);
    }

    #[sel("percentEncodedPassword")]
    fn encoded_password(&self) -> Option<Owned<NSString>> {
        text(&self.state().read().password)
    }

    #[sel("setPercentEncodedPassword:")]
    fn set_encoded_password(&self, password: Option<&NSString>) {
        self.state().write().password = checked(password, "percentEncodedPassword", |it| {
            percent::is_encoded(it, percent::USER)
        });
    }

    #[sel("host")]
    fn host(&self) -> Option<Owned<NSString>> {
        self.string_of(Field::Host)
    }

    #[sel("setHost:")]
    fn set_host(&self, host: Option<&NSString>) {
        self.state().write().host = escaped(host, percent::HOST);
    }

    #[sel("percentEncodedHost")]
    fn encoded_host(&self) -> Option<Owned<NSString>> {
        text(&self.state().read().host)
    }

    #[sel("setPercentEncodedHost:")]
    fn set_encoded_host(&self, host: Option<&NSString>) {
        self.state().write().host = checked(host, "percentEncodedHost", is_host);
    }

    #[sel("query")]
    fn query(&self) -> Option<Owned<NSString>> {
        self.string_of(Field::Query)
    }

    #[sel("setQuery:")]
    fn set_query(&self, query: Option<&NSString>) {
        self.state().write().query = escaped(query, percent::QUERY);
    }

    #[sel("percentEncodedQuery")]
    fn encoded_query(&self) -> Option<Owned<NSString>> {
        text(&self.state().read().query)
    }

    #[sel("setPercentEncodedQuery:")]
    fn set_encoded_query(&self, query: Option<&NSString>) {
        self.state().write().query =
            checked(query, "percentEncodedQuery", |it| percent::is_encoded(it, percent::QUERY));
    }

    #[sel("fragment")]
    fn fragment(&self) -> Option<Owned<NSString>> {
        self.string_of(Field::Fragment)
    }

    #[sel("setFragment:")]
    fn set_fragment(&self, fragment: Option<&NSString>) {
        self.state().write().fragment = escaped(fragment, percent::QUERY);
    }

    #[sel("percentEncodedFragment")]
    fn encoded_fragment(&self) -> Option<Owned<NSString>> {
        text(&self.state().read().fragment)
    }

    #[sel("setPercentEncodedFragment:")]
    fn set_encoded_fragment(&self, fragment: Option<&NSString>) {
        self.state().write().fragment = checked(fragment, "percentEncodedFragment", |it| {
            percent::is_encoded(it, percent::QUERY)
        });
    }

    #[sel("queryItems")]
    fn query_items(&self) -> Option<Owned<NSArray>> {
        self.items(|it| String::from_utf8(percent::decode(it)?.into_owned()).ok())
    }

    #[sel("setQueryItems:")]
    fn set_query_items(&self, items: Option<&NSArray>) {
        self.set_items(items, |it| escaped(it, ITEM));
    }

    #[sel("percentEncodedQueryItems")]
    fn encoded_query_items(&self) -> Option<Owned<NSArray>> {
        self.items(|it| Some(it.into()))
    }

    #[sel("setPercentEncodedQueryItems:")]
    fn set_encoded_query_items(&self, items: Option<&NSArray>) {
        self.set_items(items, |it| {
            checked(it, "percentEncodedQueryItems", |it| percent::is_encoded(it, ITEM.with(b"=")))
        });
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| self.state().read().parts == other.state().read().parts)
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.state().read().borrowed().spelled().string().text_hash()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        Self::create(Shared::new(State::new(self.parts())))
    }
}

#[methods(adopts(NSCopying))]
impl NSURLQueryItem {
    #[sel("+queryItemWithName:value:")]
    fn with_name(class: Class, name: Option<&NSString>, value: Option<&NSString>) -> Owned<Self> {
        Self::init_with_name(alloc(class), name, value)
    }

    #[sel("initWithName:value:")]
    fn init_with_name(
        this: Owned<Self>,
        name: Option<&NSString>,
        value: Option<&NSString>,
    ) -> Owned<Self> {
        this.state().replace([name, value].map(|it| it.map(NSString::copied)));
        this
    }

    #[sel("name")]
    fn name(&self) -> &NSString {
        self.state().peek(|[name, _]| name.as_ref().map(lend)).unwrap_or(ns!(""))
    }

    #[sel("value")]
    fn value(&self) -> Option<&NSString> {
        self.state().peek(|[_, value]| value.as_ref().map(lend))
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| {
            self.name().is_equal_to_string(Some(other.name()))
                && match self.value() {
                    Some(value) => value.is_equal_to_string(other.value()),
                    None => other.value().is_none(),
                }
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.name().hash()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let (name, value) = (self.name(), self.value());
        ns_format!(
            "<{} {:p}> {{name = {name}, value = {}}}",
            self.class(),
            self.id(),
            value.unwrap_or(ns!("(null)"))
        )
    }
}
