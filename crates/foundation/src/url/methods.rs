//! Making an NSURL, and asking for its parts.

use super::parts::{Parts, without_dot_segments};
use super::{NSURL, Reference, Spelling, path_bytes, text, unescaped};
use crate::collection::NSArray;
use crate::prelude::*;
use crate::string::{paths, percent};
use crate::value::{NSData, NSNumber};

constants!(NSURLFileScheme = "file");

impl NSURL {
    #[inline(always)]
    fn adopt(this: Owned<Self>, reference: Reference) -> Option<Owned<Self>> {
        this.state().set(reference).ok().map(|()| this)
    }

    /// The same URL, with a change to its path as it was written.
    fn with_path(&self, change: impl FnOnce(&mut String)) -> Owned<Self> {
        let parts = self.written().parts();
        let mut path = parts.path.to_owned();
        change(&mut path);
        if parts.has_authority() && !path.is_empty() && !path.starts_with('/') {
            path.insert(0, '/');
        }
        Self::from_reference(Reference::new(Parts { path: &*path, ..parts }.spelled(), self.base()))
    }

    /// Changes the last name in the path, and keeps any slash after it.
    fn with_name(&self, change: impl FnOnce(&mut String)) -> Owned<Self> {
        self.with_path(|path| {
            let slashes = path.split_off(path.trim_end_matches('/').len());
            if !path.is_empty() {
                change(path);
            }
            path.push_str(&slashes);
        })
    }

    fn with_file_path(&self, change: fn(&str) -> String) -> Owned<Self> {
        let Some(path) = self.file_path() else { return self.retain() };
        let is_folder = self.has_folder_path() || path.is_dir();
        Self::from_reference(Reference::of_file(
            change(&path.to_string_lossy()).as_bytes(),
            is_folder,
            None,
        ))
    }
}

fn escape(name: &NSString) -> String {
    percent::encode(name.to_string().as_bytes(), percent::PATH)
}

#[methods(adopts(NSCopying))]
impl NSURL {
    #[sel("+URLWithString:")]
    pub fn with_string(class: Class, string: Option<&NSString>) -> Option<Owned<Self>> {
        Self::with_base(class, string, None)
    }

    #[sel("+URLWithString:relativeToURL:")]
    pub fn with_base(
        class: Class,
        string: Option<&NSString>,
        base: Option<&NSURL>,
    ) -> Option<Owned<Self>> {
        Self::init_with_base(alloc(class), string?, base)
    }

    #[sel("+URLWithString:encodingInvalidCharacters:")]
    fn with_escaping(
        class: Class,
        string: Option<&NSString>,
        escapes: bool,
    ) -> Option<Owned<Self>> {
        Self::adopt(alloc(class), Reference::new(Spelling::parse(string?, escapes)?, None))
    }

    #[sel("initWithString:")]
    fn init_with_string(this: Owned<Self>, string: &NSString) -> Option<Owned<Self>> {
        Self::init_with_base(this, string, None)
    }

    #[sel("initWithString:relativeToURL:")]
    pub fn init_with_base(
        this: Owned<Self>,
        string: &NSString,
        base: Option<&NSURL>,
    ) -> Option<Owned<Self>> {
        Self::adopt(this, Reference::new(Spelling::parse(string, true)?, base))
    }

    #[sel("+fileURLWithPath:")]
    fn with_file(class: Class, path: &NSString) -> Option<Owned<Self>> {
        Self::init_with_file(alloc(class), path)
    }

    #[sel("+fileURLWithPath:isDirectory:")]
    fn with_kind(class: Class, path: &NSString, is_folder: bool) -> Option<Owned<Self>> {
        Self::init_in_folder(alloc(class), path, is_folder, None)
    }

    #[sel("+fileURLWithPath:relativeToURL:")]
    fn with_file_in(class: Class, path: &NSString, base: Option<&NSURL>) -> Option<Owned<Self>> {
        let place = base.and_then(Self::file_path).unwrap_or_default().join(path.to_path());
        Self::in_folder(class, path, path.has_suffix(Some(ns!("/"))) || place.is_dir(), base)
    }

    #[sel("+fileURLWithPath:isDirectory:relativeToURL:")]
    pub fn in_folder(
        class: Class,
        path: &NSString,
        is_folder: bool,
        base: Option<&NSURL>,
    ) -> Option<Owned<Self>> {
        Self::init_in_folder(alloc(class), path, is_folder, base)
    }

    #[sel("+fileURLWithPathComponents:")]
    fn with_components(components: &NSArray) -> Option<Owned<NSURL>> {
        Self::with_file(Self::CLASS, &NSString::path_with_components(components))
    }

    #[sel("+fileURLWithFileSystemRepresentation:isDirectory:relativeToURL:")]
    fn with_representation(path: Text, is_folder: bool, base: Option<&NSURL>) -> Owned<NSURL> {
        Self::from_reference(Reference::of_file(path.bytes(), is_folder, base))
    }

    #[sel("initFileURLWithPath:")]
    fn init_with_file(this: Owned<Self>, path: &NSString) -> Option<Owned<Self>> {
        Self::init_with_kind(this, path, path.has_suffix(Some(ns!("/"))) || path.to_path().is_dir())
    }

    #[sel("initFileURLWithPath:isDirectory:")]
    fn init_with_kind(this: Owned<Self>, path: &NSString, is_folder: bool) -> Option<Owned<Self>> {
        Self::init_in_folder(this, path, is_folder, None)
    }

    #[sel("initFileURLWithPath:isDirectory:relativeToURL:")]
    fn init_in_folder(
        this: Owned<Self>,
        path: &NSString,
        is_folder: bool,
        base: Option<&NSURL>,
    ) -> Option<Owned<Self>> {
        let path = Some(path.to_string()).filter(|path| !path.is_empty())?;
        Self::adopt(this, Reference::of_file(path.as_bytes(), is_folder, base))
    }

    #[sel("absoluteString")]
    pub fn absolute_string(&self) -> &NSString {
        self.absolute().string()
    }

    #[sel("relativeString")]
    pub fn relative_string(&self) -> &NSString {
        self.written().string()
    }

    #[sel("dataRepresentation")]
    fn data(&self) -> Owned<NSData> {
        NSData::from_vec(self.written().to_string().into_bytes())
    }

    #[sel("baseURL")]
    pub fn base(&self) -> Option<&NSURL> {
        self.reference().base.as_ref().map(|(base, _)| &**base)
    }

    #[sel("absoluteURL")]
    pub fn absolute_url(&self) -> Owned<NSURL> {
        self.base().map_or_else(
            || self.retain(),
            |_| Self::from_reference(Reference::new(self.absolute().clone(), None)),
        )
    }

    #[sel("scheme")]
    pub fn scheme(&self) -> Option<Owned<NSString>> {
        text(&self.parts().scheme)
    }

    #[sel("resourceSpecifier")]
    fn resource_specifier(&self) -> Owned<NSString> {
        let mut parts = Parts { scheme: None, ..self.written().parts() };
        parts.host.take_if(|host| host.is_empty());
        parts.spelled().string().retain()
    }

    #[sel("host")]
    pub fn host(&self) -> Option<Owned<NSString>> {
        unescaped(
            self.parts()
                .host
                .map(|host| host.trim_matches(['[', ']']))
                .filter(|host| !host.is_empty()),
        )
    }

    #[sel("port")]
    fn port(&self) -> Option<Owned<NSNumber>> {
        self.parts().port?.parse().ok().map(NSNumber::from_i64)
    }

    #[sel("user")]
    fn user(&self) -> Option<Owned<NSString>> {
        unescaped(self.parts().user)
    }

    #[sel("password")]
    fn password(&self) -> Option<Owned<NSString>> {
        text(&self.parts().password)
    }

    #[sel("query")]
    fn query(&self) -> Option<Owned<NSString>> {
        text(&self.parts().query)
    }

    #[sel("fragment")]
    fn fragment(&self) -> Option<Owned<NSString>> {
        text(&self.parts().fragment)
    }

    #[sel("path")]
    pub fn path(&self) -> Option<Owned<NSString>> {
        path_of(self.parts())
    }

    #[sel("relativePath")]
    pub fn relative_path(&self) -> Option<Owned<NSString>> {
        path_of(self.written().parts())
    }

    #[sel("hasDirectoryPath")]
    pub fn has_folder_path(&self) -> bool {
        self.parts().path.ends_with('/')
    }

    #[sel("isFileURL")]
    fn is_file_url(&self) -> bool {
        self.names_file()
    }

    #[sel("filePathURL")]
    fn file_path_url(&self) -> Option<&NSURL> {
        self.names_file().then_some(self)
    }

    #[sel("fileSystemRepresentation")]
    fn file_system_representation(&self) -> *const u8 {
        crate::base::pool::autoreleased_bytes(&path_bytes(self.parts().path))
    }

    #[sel("getFileSystemRepresentation:maxLength:")]
    pub fn get_file_system_representation(&self, buffer: *mut u8, room: usize) -> bool {
        self.path().is_some_and(|path| path.get_file_system_representation(buffer, room))
    }

    #[sel("pathComponents")]
    fn path_components(&self) -> Option<Owned<NSArray>> {
        Some(paths::strings(paths::components(&self.path()?.to_string())))
    }

    #[sel("lastPathComponent")]
    pub fn last_path_component(&self) -> Option<Owned<NSString>> {
        Some(self.path()?.last_path_component())
    }

    #[sel("pathExtension")]
    pub fn path_extension(&self) -> Option<Owned<NSString>> {
        Some(self.path()?.path_extension())
    }

    #[sel("URLByAppendingPathComponent:")]
    pub fn appending(&self, name: &NSString) -> Owned<NSURL> {
        let joined = |mut path: std::path::PathBuf| {
            path.as_mut_os_string().push(format!("/{name}"));
            path
        };
        self.appending_kind(name, self.file_path().is_some_and(|path| joined(path).is_dir()))
    }

    #[sel("URLByAppendingPathComponent:isDirectory:")]
    pub fn appending_kind(&self, name: &NSString, is_folder: bool) -> Owned<NSURL> {
        self.with_path(|path| {
            if !path.is_empty() && !path.ends_with('/') {
                path.push('/');
            }
            path.push_str(escape(name).trim_start_matches('/'));
            if is_folder && !path.ends_with('/') {
                path.push('/');
            }
        })
    }

    #[sel("URLByDeletingLastPathComponent")]
    pub fn deleting_last_component(&self) -> Owned<NSURL> {
        self.with_path(|path| {
            let trimmed = path.trim_end_matches('/');
            let (folder, name) = trimmed.split_at(trimmed.rfind('/').map_or(0, |slash| slash + 1));
            *path = match (folder, name) {
                (_, "") => format!("{path}../"),
                (_, "..") => format!("{trimmed}/../"),
                (_, ".") => format!("{folder}../"),
                ("", _) => "./".into(),
                _ => folder.into(),
            };
        })
    }

    #[sel("URLByAppendingPathExtension:")]
    fn appending_extension(&self, extension: &NSString) -> Owned<NSURL> {
        self.with_name(|path| {
            path.extend([if extension.length() == 0 { "" } else { "." }, &escape(extension)])
        })
    }

    #[sel("URLByDeletingPathExtension")]
    fn deleting_extension(&self) -> Owned<NSURL> {
        self.with_name(|path| {
            path.truncate(path.len() - paths::extension(path).map_or(0, |it| it.len() + 1))
        })
    }

    #[sel("standardizedURL")]
    fn standardized(&self) -> Owned<NSURL> {
        self.with_path(|path| *path = without_dot_segments(path))
    }

    #[sel("URLByStandardizingPath")]
    fn standardizing_path(&self) -> Owned<NSURL> {
        self.with_file_path(paths::standardize)
    }

    #[sel("URLByResolvingSymlinksInPath")]
    fn resolving_links(&self) -> Owned<NSURL> {
        self.with_file_path(paths::resolve_links)
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| {
            self.written() == other.written()
                && self.base().map(Self::absolute) == other.base().map(Self::absolute)
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.relative_string().text_hash()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        match self.base() {
            Some(base) => ns_format!("{} -- {}", self.written(), base.absolute()),
            None => self.relative_string().retain(),
        }
    }
}

/// A URL such as `mailto:a@b.c` has none.
#[inline]
fn path_of(parts: Parts<&str>) -> Option<Owned<NSString>> {
    let has_path = parts.scheme.is_none() || parts.has_authority() || parts.path.starts_with('/');
    has_path.then(|| NSString::from_str(&String::from_utf8_lossy(&path_bytes(parts.path))))
}
