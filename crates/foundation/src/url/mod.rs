//! URLs, with no networking.

mod components;
mod core_foundation;
mod escaping;
mod methods;
pub mod parts;
mod spelling;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use parts::Parts;
use spelling::Spelling;

use crate::prelude::*;
use crate::string::{Contents, percent};

/// A URL as it was written, and what it is relative to.
#[derive(Default)]
pub struct Reference {
    written: Spelling,
    base: Option<(Owned<NSURL>, Box<Spelling>)>,
    is_file: bool,
}

#[class(extends = Object, state = OnceCell<Reference>)]
pub struct NSURL;

impl Reference {
    /// As on a Mac, a URL that has a scheme forgets its base.
    #[inline(always)]
    fn new(written: Spelling, base: Option<&NSURL>) -> Self {
        let base = base.filter(|_| written.parts().scheme.is_none());
        let resolve = |base: &NSURL| (base.retain(), written.parts().resolved(base.parts()).into());
        let is_file = match written.parts().scheme {
            Some(scheme) => scheme.eq_ignore_ascii_case("file"),
            None => base.is_some_and(NSURL::names_file),
        };
        Self { base: base.map(resolve), written, is_file }
    }

    /// A relative path with no base is relative to the current folder.
    fn of_file(path: &[u8], is_folder: bool, base: Option<&NSURL>) -> Self {
        let mut path = percent::encode(path, parts::PATH);
        path.truncate(path.trim_end_matches('/').len().max(1));
        if is_folder && !path.ends_with('/') {
            path.push('/');
        }
        if path.starts_with('/') {
            let parts =
                Parts { scheme: Some("file"), host: Some(""), path: &path, ..Parts::default() };
            return Self::new(parts.spelled(), None);
        }
        let base = base.map_or_else(
            || NSURL::from_path(&std::env::current_dir().unwrap_or_else(|_| "/".into())),
            NSURL::retain,
        );
        Self::new(
            Parts { path: &*path.replace(':', "%3A"), ..Parts::default() }.spelled(),
            Some(&base),
        )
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
        self.names_file().then(|| OsString::from_vec(path_bytes(self.parts().path).into()).into())
    }

    #[inline]
    fn names_file(&self) -> bool {
        self.state().get().is_some_and(|reference| reference.is_file)
    }

    #[inline(always)]
    fn reference(&self) -> &Reference {
        static EMPTY: LazyLock<Reference> = LazyLock::new(Reference::default);
        self.state().get().unwrap_or_else(|| &EMPTY)
    }

    #[inline(always)]
    fn written(&self) -> &Spelling {
        &self.reference().written
    }

    #[inline(always)]
    fn absolute(&self) -> &Spelling {
        let Reference { written, base, .. } = self.reference();
        base.as_ref().map_or(written, |(_, resolved)| resolved)
    }

    /// Those of the absolute URL.
    #[inline(always)]
    fn parts(&self) -> Parts<&str> {
        self.absolute().parts()
    }
}

#[inline]
fn text(part: &Option<impl AsRef<str>>) -> Option<Owned<NSString>> {
    part.as_ref().map(|part| NSString::from_str(part.as_ref()))
}

/// `None` if the escapes are not those of UTF-8.
fn unescaped(part: Option<&str>) -> Option<Owned<NSString>> {
    Some(NSString::from_chars(Contents::of_utf8(&percent::decode(part?)?)?.chars()))
}

/// The path, with no escapes and no slash at its end.
fn path_bytes(path: &str) -> Cow<'_, [u8]> {
    let length = path.trim_end_matches('/').len().max(path.len().min(1));
    percent_encoding::percent_decode_str(&path[..length]).into()
}
