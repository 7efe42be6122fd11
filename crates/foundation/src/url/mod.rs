//! URLs, with no networking.

mod components;
mod core_foundation;
mod escaping;
mod methods;
pub mod parts;

use std::borrow::Cow;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use parts::Parts;

use crate::prelude::*;
use crate::string::percent;

/// A URL as it was written, and what it is relative to.
#[derive(Default)]
pub struct Reference {
    parts: Parts,
    base: Option<(Owned<NSURL>, Parts)>,
}

#[class(extends = Object, state = OnceLock<Reference>)]
pub struct NSURL;

impl Reference {
    /// As on a Mac, a URL that has a scheme forgets its base.
    fn new(parts: Parts, base: Option<&NSURL>) -> Self {
        let base = base.filter(|_| parts.scheme.is_none());
        Self { base: base.map(|base| (base.retain(), parts.resolved(base.absolute()))), parts }
    }

    /// A relative path with no base is relative to the current folder.
    fn of_file(path: &[u8], is_folder: bool, base: Option<&NSURL>) -> Self {
        let mut path = percent::encode(path, percent::PATH.with(b";"));
        path.truncate(path.trim_end_matches('/').len().max(1));
        if is_folder && !path.ends_with('/') {
            path.push('/');
        }
        if path.starts_with('/') {
            let (scheme, host) = (Some("file".to_owned()), Some(String::new()));
            return Self::new(Parts { scheme, host, path, ..Parts::default() }, None);
        }
        let base = base.map_or_else(
            || NSURL::from_path(&std::env::current_dir().unwrap_or_else(|_| "/".into())),
            NSURL::retain,
        );
        Self::new(Parts { path: path.replace(':', "%3A"), ..Parts::default() }, Some(&base))
    }
}

impl NSURL {
    fn from_reference(reference: Reference) -> Owned<Self> {
        Self::create(reference.into())
    }

    /// `+fileURLWithPath:`, which looks whether the path is a folder.
    pub fn from_path(path: &Path) -> Owned<Self> {
        let bytes = path.as_os_str().as_bytes();
        Self::from_reference(Reference::of_file(
            bytes,
            bytes.ends_with(b"/") || path.is_dir(),
            None,
        ))
    }

    /// `None` unless it is a file URL.
    pub fn file_path(&self) -> Option<PathBuf> {
        self.names_file().then(|| OsString::from_vec(path_bytes(self.absolute()).into()).into())
    }

    fn names_file(&self) -> bool {
        self.absolute().scheme.as_ref().is_some_and(|scheme| scheme.eq_ignore_ascii_case("file"))
    }

    fn reference(&self) -> &Reference {
        static EMPTY: LazyLock<Reference> = LazyLock::new(Reference::default);
        self.state().get().unwrap_or_else(|| &EMPTY)
    }

    fn absolute(&self) -> &Parts {
        let Reference { parts, base } = self.reference();
        base.as_ref().map_or(parts, |(_, resolved)| resolved)
    }
}

fn text(part: &Option<String>) -> Option<Owned<NSString>> {
    part.as_deref().map(NSString::from_str)
}

/// `None` if the escapes are not those of UTF-8.
fn unescaped(part: Option<&str>) -> Option<Owned<NSString>> {
    Some(NSString::from_str(str::from_utf8(&percent::decode(part?)?).ok()?))
}

/// The path, with no escapes and no slash at its end.
fn path_bytes(parts: &Parts) -> Cow<'_, [u8]> {
    let length = parts.path.trim_end_matches('/').len().max(parts.path.len().min(1));
    percent_encoding::percent_decode_str(&parts.path[..length]).into()
}
