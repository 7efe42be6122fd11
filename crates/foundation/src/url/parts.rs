//! A URL's text, taken apart and put together as RFC 3986 says. Each part keeps its percent escapes.

use super::spelling::Spelling;
use crate::string::percent::{self, Allowed};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Parts<Part = String> {
    pub scheme: Option<Part>,
    pub user: Option<Part>,
    pub password: Option<Part>,
    /// Empty in `file:///`, and in brackets if it is an IPv6 address.
    pub host: Option<Part>,
    pub port: Option<Part>,
    pub path: Part,
    pub query: Option<Part>,
    pub fragment: Option<Part>,
}

const PASSWORD: Allowed = percent::USER.with(b":");
pub const PATH: Allowed = percent::PATH.with(b";");

/// The parts are short, so a plain loop is quicker than `split_once`.
#[inline(always)]
fn split_off(text: &str, separator: u8) -> (&str, Option<&str>) {
    let found = text.bytes().position(|byte| byte == separator);
    found.map_or((text, None), |index| (&text[..index], Some(&text[index + 1..])))
}

#[inline(always)]
fn split_off_last(text: &str, separator: u8) -> Option<(&str, &str)> {
    let index = text.bytes().rposition(|byte| byte == separator)?;
    Some((&text[..index], &text[index + 1..]))
}

pub fn is_scheme(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
}

pub fn is_host(text: &str) -> bool {
    match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(address) => percent::is_encoded(address, percent::HOST.without(b"[]")),
        None => percent::is_encoded(text, percent::USER),
    }
}

impl<Part> Parts<Part> {
    #[inline(always)]
    pub fn map<'a, New>(&'a self, change: impl Fn(&'a Part) -> New) -> Parts<New> {
        Parts {
            scheme: self.scheme.as_ref().map(&change),
            user: self.user.as_ref().map(&change),
            password: self.password.as_ref().map(&change),
            host: self.host.as_ref().map(&change),
            port: self.port.as_ref().map(&change),
            path: change(&self.path),
            query: self.query.as_ref().map(&change),
            fragment: self.fragment.as_ref().map(&change),
        }
    }

    #[inline(always)]
    pub fn has_authority(&self) -> bool {
        [&self.user, &self.password, &self.host, &self.port].iter().any(|part| part.is_some())
    }
}

impl Parts {
    /// `None` if the text is no URL. A character that its part does not allow is escaped, except in
    /// the scheme, host and port.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = Parts::split(text).owned();
        let escaped = [
            (parts.user.as_mut(), percent::USER),
            (parts.password.as_mut(), PASSWORD),
            (Some(&mut parts.path), PATH),
            (parts.query.as_mut(), percent::QUERY),
            (parts.fragment.as_mut(), percent::QUERY),
        ];
        for (part, allowed) in escaped {
            if let Some(part) = part.filter(|part| !percent::is_encoded(part, allowed)) {
                *part = percent::encode(part.as_bytes(), allowed);
            }
        }
        if let Some(host) = parts.host.as_mut().filter(|host| !host.is_ascii()) {
            *host = percent::encode(host.as_bytes(), Allowed::ASCII);
        }
        parts.borrowed().is_valid().then_some(parts)
    }

    pub fn borrowed(&self) -> Parts<&str> {
        self.map(String::as_str)
    }
}

impl<'a> Parts<&'a str> {
    #[inline(always)]
    pub fn split(text: &'a str) -> Self {
        let (rest, fragment) = split_off(text, b'#');
        let (mut rest, query) = split_off(rest, b'?');
        let mut parts = Self { query, fragment, ..Self::default() };
        if let (scheme, Some(tail)) = split_off(rest, b':')
            && split_off(scheme, b'/').1.is_none()
        {
            (parts.scheme, rest) = (Some(scheme), tail);
        }
        if let Some(tail) = rest.strip_prefix("//") {
            let mut host;
            (host, rest) = tail.split_at(split_off(tail, b'/').0.len());
            if let Some((login, tail)) = split_off_last(host, b'@') {
                let (user, password) = split_off(login, b':');
                (parts.user, parts.password, host) = (Some(user), password, tail);
            }
            if let Some((head, port)) = split_off_last(host, b':').filter(|_| !host.ends_with(']'))
            {
                (host, parts.port) = (head, Some(port));
            }
            parts.host = Some(host);
        }
        parts.path = rest;
        parts
    }

    #[inline(always)]
    pub fn is_valid(&self) -> bool {
        let fits =
            |part: Option<&str>, allowed| part.is_none_or(|it| percent::is_encoded(it, allowed));
        self.scheme.is_none_or(is_scheme)
            && fits(self.user, percent::USER)
            && fits(self.password, PASSWORD)
            && self.host.is_none_or(is_host)
            && self.port.is_none_or(|port| port.bytes().all(|byte| byte.is_ascii_digit()))
            && fits(Some(self.path), PATH)
            && fits(self.query, percent::QUERY)
            && fits(self.fragment, percent::QUERY)
    }

    pub fn owned(&self) -> Parts {
        self.map(|part| part.to_string())
    }

    /// What this reference means where `base`, which is resolved already, is the current URL.
    pub fn resolved(self, base: Self) -> Spelling {
        if self.scheme.is_some() || self.has_authority() {
            return Self { scheme: self.scheme.or(base.scheme), ..self }.spelled();
        }
        if self.path.is_empty() {
            return Self { query: self.query.or(base.query), fragment: self.fragment, ..base }
                .spelled();
        }
        let folder = match base.path.rfind('/') {
            _ if self.path.starts_with('/') => "",
            Some(slash) => &base.path[..=slash],
            None if base.has_authority() => "/",
            None => "",
        };
        let path = without_dot_segments(&[folder, self.path].concat());
        Parts { path: path.as_str(), query: self.query, fragment: self.fragment, ..base }.spelled()
    }

    pub fn spelled(self) -> Spelling {
        let mut text = String::with_capacity(64);
        let mut add = |before: &str, part: Option<&str>, after: &str| {
            let part = part?;
            text.push_str(before);
            let span = (text.len(), text.len() + part.len());
            text.push_str(part);
            text.push_str(after);
            Some(span)
        };
        let scheme = add("", self.scheme, ":");
        add("", self.has_authority().then_some("//"), "");
        let (user, password) = (add("", self.user, ""), add(":", self.password, ""));
        add("", user.or(password).and(Some("@")), "");
        let spans = Parts {
            scheme,
            user,
            password,
            host: add("", self.host, ""),
            port: add(":", self.port, ""),
            path: add("", Some(self.path), "").unwrap_or_default(),
            query: add("?", self.query, ""),
            fragment: add("#", self.fragment, ""),
        };
        Spelling::new(text, spans)
    }
}

/// A relative path keeps the `..` that it starts with.
pub fn without_dot_segments(path: &str) -> String {
    let (root, rest) = path.split_at(path.starts_with('/').into());
    let mut kept = Vec::with_capacity(8);
    for segment in rest.split(['/']) {
        match segment {
            "." => {}
            ".." if root.is_empty() && kept.last().is_none_or(|&last| last == "..") => {
                kept.push(segment);
            }
            ".." => drop(kept.pop()),
            _ => kept.push(segment),
        }
    }
    if matches!(rest.rsplit(['/']).next(), Some("." | "..")) {
        kept.push("");
    }
    let mut joined = kept.join("/");
    joined.insert_str(0, root);
    joined
}
