//! A URL's text, taken apart and put together as RFC 3986 says. Each part keeps its percent escapes.

use std::fmt;

use crate::string::percent::{self, Allowed};

#[derive(Clone, Default, PartialEq)]
pub struct Parts {
    pub scheme: Option<String>,
    pub user: Option<String>,
    pub password: Option<String>,
    /// Empty in `file:///`, and in brackets if it is an IPv6 address.
    pub host: Option<String>,
    pub port: Option<String>,
    pub path: String,
    pub query: Option<String>,
    pub fragment: Option<String>,
}

fn split_off(text: &str, separator: char) -> (&str, Option<String>) {
    text.split_once(separator).map_or((text, None), |(head, tail)| (head, Some(tail.to_owned())))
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

impl Parts {
    /// `None` if the text is no URL. A character that its part does not allow is escaped if
    /// `escapes` says so, except in the scheme, host and port.
    pub fn parse(text: &str, escapes: bool) -> Option<Self> {
        let mut parts = Self::split(text);
        let mend = |part: &mut String, allowed: Allowed| {
            let is_valid = percent::is_encoded(part, allowed);
            if !is_valid && escapes {
                *part = percent::encode(part.as_bytes(), allowed);
            }
            is_valid || escapes
        };
        let optional = [
            (&mut parts.user, percent::USER),
            (&mut parts.password, percent::USER.with(b":")),
            (&mut parts.query, percent::QUERY),
            (&mut parts.fragment, percent::QUERY),
        ];
        let is_valid = optional
            .into_iter()
            .all(|(part, allowed)| part.as_mut().is_none_or(|part| mend(part, allowed)))
            && mend(&mut parts.path, percent::PATH.with(b";"))
            && parts.scheme.as_deref().is_none_or(is_scheme)
            && parts.port.iter().flat_map(|port| port.bytes()).all(|byte| byte.is_ascii_digit());
        if let Some(host) = parts.host.as_mut().filter(|host| escapes && !host.is_ascii()) {
            *host = percent::encode(host.as_bytes(), Allowed::ASCII);
        }
        (is_valid && parts.host.as_deref().is_none_or(is_host)).then_some(parts)
    }

    fn split(text: &str) -> Self {
        let (rest, fragment) = split_off(text, '#');
        let (mut rest, query) = split_off(rest, '?');
        let mut parts = Self { query, fragment, ..Self::default() };
        if let Some((scheme, tail)) = rest.split_once(':').filter(|(head, _)| !head.contains('/')) {
            (parts.scheme, rest) = (Some(scheme.to_owned()), tail);
        }
        if let Some(tail) = rest.strip_prefix("//") {
            let mut host;
            (host, rest) = tail.split_at(tail.find('/').unwrap_or(tail.len()));
            if let Some((login, tail)) = host.rsplit_once('@') {
                let (user, password) = split_off(login, ':');
                (parts.user, parts.password, host) = (Some(user.to_owned()), password, tail);
            }
            if let Some((head, port)) = host.rsplit_once(':').filter(|_| !host.ends_with(']')) {
                (host, parts.port) = (head, Some(port.to_owned()));
            }
            parts.host = Some(host.to_owned());
        }
        parts.path = rest.to_owned();
        parts
    }

    pub fn has_authority(&self) -> bool {
        [&self.user, &self.password, &self.host, &self.port].iter().any(|part| part.is_some())
    }

    /// What this reference means where `base`, which is resolved already, is the current URL.
    pub fn resolved(&self, base: &Self) -> Self {
        let own = self.clone();
        if self.scheme.is_some() {
            return own;
        }
        if self.has_authority() {
            return Self { scheme: base.scheme.clone(), ..own };
        }
        let (path, query) = if self.path.is_empty() {
            (base.path.clone(), own.query.or_else(|| base.query.clone()))
        } else {
            let folder = match base.path.rfind('/') {
                _ if self.path.starts_with('/') => "",
                Some(slash) => &base.path[..=slash],
                None if base.has_authority() => "/",
                None => "",
            };
            (without_dot_segments(&[folder, &self.path].concat()), own.query)
        };
        Self { path, query, fragment: own.fragment, ..base.clone() }
    }
}

/// A relative path keeps the `..` that it starts with.
pub fn without_dot_segments(path: &str) -> String {
    let (root, rest) = path.split_at(path.starts_with('/').into());
    let mut kept = Vec::new();
    for segment in rest.split('/') {
        match segment {
            "." => {}
            ".." if root.is_empty() && kept.last().is_none_or(|&last| last == "..") => {
                kept.push(segment);
            }
            ".." => drop(kept.pop()),
            _ => kept.push(segment),
        }
    }
    if matches!(rest.rsplit('/').next(), Some("." | "..")) {
        kept.push("");
    }
    [root, &kept.join("/")].concat()
}

impl fmt::Display for Parts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let has_login = self.user.is_some() || self.password.is_some();
        let pieces = [
            ("", self.scheme.as_deref(), ":"),
            ("", self.has_authority().then_some("//"), ""),
            ("", self.user.as_deref(), ""),
            (":", self.password.as_deref(), ""),
            ("", has_login.then_some("@"), ""),
            ("", self.host.as_deref(), ""),
            (":", self.port.as_deref(), ""),
            ("", Some(&self.path), ""),
            ("?", self.query.as_deref(), ""),
            ("#", self.fragment.as_deref(), ""),
        ];
        pieces
            .into_iter()
            .filter_map(|(before, part, after)| Some([before, part?, after]))
            .flatten()
            .try_for_each(|piece| formatter.write_str(piece))
    }
}
