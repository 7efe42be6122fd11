//! Strings as paths.

use std::path::Path;

use super::encoding;
use super::folders::home_of;
use crate::collection::NSArray;
use crate::prelude::*;

fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split('/').filter(|name| !name.is_empty())
}

fn join<'a>(is_absolute: bool, names: impl Iterator<Item = &'a str>) -> String {
    let mut path = String::from(if is_absolute { "/" } else { "" });
    for name in names {
        if !(path.is_empty() || path == "/") {
            path.push('/');
        }
        path.push_str(name);
    }
    path
}

/// With no doubled slash, and none at the end.
fn tidy(path: &str) -> String {
    join(path.starts_with('/'), names(path))
}

pub(crate) fn last_component(path: &str) -> &str {
    names(path).next_back().unwrap_or_else(|| &path[..path.len().min(1)])
}

/// A dot that starts or ends a name starts no extension, and nor does one with a space after it.
pub(crate) fn extension(path: &str) -> Option<&str> {
    let (stem, extension) = last_component(path).rsplit_once('.')?;
    (!matches!(stem, "" | ".") && !extension.is_empty() && !extension.contains(' '))
        .then_some(extension)
}

pub(crate) fn expand_tilde(path: &str) -> String {
    let expanded = path.strip_prefix('~').and_then(|rest| {
        let (user, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        Some(home_of(Some(user).filter(|user| !user.is_empty()))? + rest)
    });
    tidy(expanded.as_deref().unwrap_or(path))
}

fn real_path(path: &str) -> Option<String> {
    Path::new(path).canonicalize().ok()?.into_os_string().into_string().ok()
}

/// In an absolute path, `..` means the real parent of what comes before it.
pub(crate) fn standardize(path: &str) -> String {
    let path = expand_tilde(path);
    let steps = names(&path).filter(|&name| name != ".");
    if !path.starts_with('/') {
        return Some(join(false, steps))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| path[..path.len().min(1)].into());
    }
    let mut result = String::new();
    for name in steps {
        if name == ".." {
            if Path::new(&result).is_symlink() {
                result = real_path(&result).unwrap_or(result);
            }
            result.truncate(result.rfind('/').unwrap_or(0));
        } else {
            result.extend(["/", name]);
        }
    }
    join(true, names(&result))
}

pub(crate) fn resolve_links(path: &str) -> String {
    let path = standardize(path);
    path.starts_with('/').then(|| real_path(&path)).flatten().unwrap_or(path)
}

pub(crate) fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> Owned<NSArray> {
    NSArray::from_vec(texts.into_iter().map(|text| NSString::from_str(text).into_type()).collect())
}

pub(crate) fn components(path: &str) -> impl Iterator<Item = &str> {
    path.starts_with('/').then_some("/").into_iter().chain(names(path))
}

impl NSString {
    #[inline]
    fn with_text<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        read(&self.contents().chars().to_str())
    }

    #[inline]
    fn edit_path(&self, edit: impl FnOnce(&str) -> String) -> Owned<Self> {
        Self::from_str(&self.with_text(edit))
    }
}

#[methods]
impl NSString {
    #[sel("+pathWithComponents:")]
    pub fn path_with_components(components: &NSArray) -> Owned<NSString> {
        let texts = components.to_vec().into_iter().map(|name| name.cast::<Self>().to_string());
        let texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
        Self::from_str(&tidy(&texts.join("/")))
    }

    #[sel("pathComponents")]
    fn path_components(&self) -> Owned<NSArray> {
        self.with_text(|path| {
            let has_last_slash = path.len() > 1 && path.ends_with('/');
            strings(components(path).chain(has_last_slash.then_some("/")))
        })
    }

    #[sel("isAbsolutePath")]
    fn is_absolute_path(&self) -> bool {
        matches!(self.contents().chars().get(0).map(u8::try_from), Some(Ok(b'/' | b'~')))
    }

    #[sel("lastPathComponent")]
    pub fn last_path_component(&self) -> Owned<NSString> {
        self.with_text(|path| Self::from_str(last_component(path)))
    }

    #[sel("pathExtension")]
    pub fn path_extension(&self) -> Owned<NSString> {
        self.with_text(|path| Self::from_str(extension(path).unwrap_or_default()))
    }

    #[sel("stringByDeletingLastPathComponent")]
    pub fn deleting_last_path_component(&self) -> Owned<NSString> {
        self.edit_path(|path| {
            let mut names = names(path);
            names.next_back();
            join(path.starts_with('/'), names)
        })
    }

    #[sel("stringByAppendingPathComponent:")]
    pub fn appending_path_component(&self, component: Option<&NSString>) -> Owned<NSString> {
        let component = component.unwrap_or(ns!("")).contents();
        let component = component.chars().to_str();
        self.edit_path(|path| {
            let first = if path.is_empty() { &component } else { path };
            join(first.starts_with('/'), names(path).chain(names(&component)))
        })
    }

    #[sel("stringByDeletingPathExtension")]
    pub fn deleting_path_extension(&self) -> Owned<NSString> {
        self.edit_path(|path| {
            let mut path = tidy(path);
            path.truncate(path.len() - extension(&path).map_or(0, |extension| extension.len() + 1));
            path
        })
    }

    #[sel("stringByAppendingPathExtension:")]
    pub fn appending_path_extension(&self, extension: &NSString) -> Option<Owned<NSString>> {
        let (extension, path) = (extension.to_string(), self.with_text(tidy));
        match (path.as_str(), extension.as_str()) {
            ("" | "/", _) => None,
            (_, "") => Some(Self::from_str(&path)),
            _ => (!extension.contains('/')).then(|| ns_format!("{path}.{extension}")),
        }
    }

    #[sel("stringsByAppendingPaths:")]
    fn appending_paths(&self, paths: &NSArray) -> Owned<NSArray> {
        let append =
            |path: &Owned<Object>| self.appending_path_component(Some(path.cast())).into_type();
        NSArray::from_vec(paths.to_vec().iter().map(append).collect())
    }

    #[sel("stringByExpandingTildeInPath")]
    pub fn expanding_tilde(&self) -> Owned<NSString> {
        self.edit_path(expand_tilde)
    }

    #[sel("stringByAbbreviatingWithTildeInPath")]
    fn abbreviating_with_tilde(&self) -> Owned<NSString> {
        self.edit_path(|path| {
            let path = tidy(path);
            let rest = home_of(None).and_then(|home| path.strip_prefix(&tidy(&home)));
            let rest = rest.filter(|rest| rest.is_empty() || rest.starts_with('/'));
            rest.map_or_else(|| path.clone(), |rest| format!("~{rest}"))
        })
    }

    #[sel("stringByStandardizingPath")]
    pub fn standardizing_path(&self) -> Owned<NSString> {
        self.edit_path(standardize)
    }

    #[sel("stringByResolvingSymlinksInPath")]
    pub fn resolving_links(&self) -> Owned<NSString> {
        self.edit_path(resolve_links)
    }

    /// Linux's file systems do not normalize names, so unlike a Mac this does not decompose them.
    #[sel("fileSystemRepresentation")]
    pub fn file_system_representation(&self) -> *const u8 {
        self.utf8_string()
    }

    #[sel("getFileSystemRepresentation:maxLength:")]
    pub fn get_file_system_representation(&self, buffer: *mut u8, room: usize) -> bool {
        self.get_c_string(buffer, room, encoding::UTF8)
    }

    #[sel("completePathIntoString:caseSensitive:matchesIntoArray:filterTypes:")]
    fn complete_path(
        &self,
        longest: Out<NSString>,
        heeds_case: bool,
        matches: Out<NSArray>,
        extensions: Option<&NSArray>,
    ) -> usize {
        let path = self.to_string();
        let (folder, start) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let fold = |text: &str| if heeds_case { text.to_owned() } else { text.to_lowercase() };
        let entries =
            std::fs::read_dir(if folder.is_empty() { ".".into() } else { expand_tilde(folder) });
        let names = entries
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut found: Vec<_> = names
            .filter(|name| {
                fold(name).starts_with(&fold(start)) && has_extension_in(name, extensions)
            })
            .map(|name| folder.to_owned() + &name)
            .collect();
        found.sort();
        if let Some(first) = found.first() {
            let mut prefixes = (0..=first.len()).rev().filter_map(|length| first.get(..length));
            let shared =
                prefixes.find(|prefix| found.iter().all(|it| fold(it).starts_with(&fold(prefix))));
            longest.set(shared.map(Self::from_str));
        }
        matches.set(Some(strings(found.iter().map(String::as_str))));
        found.len()
    }
}

fn has_extension_in(path: &str, extensions: Option<&NSArray>) -> bool {
    let is_own = |it: &Owned<Object>| {
        it.cast::<NSString>().to_string() == extension(path).unwrap_or_default()
    };
    extensions.is_none_or(|extensions| extensions.to_vec().iter().any(is_own))
}

#[methods]
impl PathFiltering for NSArray {
    #[sel("pathsMatchingExtensions:")]
    fn paths_matching(&self, extensions: &NSArray) -> Owned<NSArray> {
        let mut paths = self.to_vec();
        paths.retain(|path| {
            has_extension_in(&path.cast::<NSString>().to_string(), Some(extensions))
        });
        NSArray::from_vec(paths)
    }
}
