//! CFURL.

use std::collections::BTreeSet;

use super::escaping::{LEGAL, escape};
use super::{NSURL, Reference, Spelling};
use crate::base::core_foundation::{Allocator, type_ids};
use crate::prelude::*;
use crate::string::core_foundation::numbered;
use crate::string::percent::{self, Allowed};

type_ids! {
    NSURL "NSURL": "CFURLGetTypeID" = 29;
}

#[export("CFURLCreateWithString", retained)]
fn create_with_string(
    _: Allocator,
    string: &NSString,
    base: Option<&NSURL>,
) -> Option<Owned<NSURL>> {
    Some(NSURL::from_reference(Reference::new(Spelling::parse(string, false)?, base)))
}

#[export("CFURLCreateWithFileSystemPath", retained)]
fn create_with_file_system_path(
    _: Allocator,
    path: &NSString,
    _: isize,
    is_folder: bool,
) -> Option<Owned<NSURL>> {
    NSURL::in_folder(NSURL::CLASS, path, is_folder, None)
}

#[export("CFURLCreateCopyAppendingPathComponent", retained)]
fn create_copy_appending_path_component(
    _: Allocator,
    url: &NSURL,
    name: &NSString,
    is_folder: bool,
) -> Owned<NSURL> {
    url.appending_kind(name, is_folder)
}

#[export("CFURLCreateCopyDeletingLastPathComponent", retained)]
fn create_copy_deleting_last_path_component(_: Allocator, url: &NSURL) -> Owned<NSURL> {
    url.deleting_last_component()
}

#[export("CFURLCopyAbsoluteURL", retained)]
fn copy_absolute_url(url: &NSURL) -> Owned<NSURL> {
    url.absolute_url()
}

#[export("CFURLCopyScheme", retained)]
fn copy_scheme(url: &NSURL) -> Option<Owned<NSString>> {
    url.scheme()
}

#[export("CFURLCopyHostName", retained)]
fn copy_host_name(url: &NSURL) -> Option<Owned<NSString>> {
    url.host()
}

#[export("CFURLCopyPath", retained)]
fn copy_path(url: &NSURL) -> Owned<NSString> {
    NSString::from_str(url.written().parts().path)
}

#[export("CFURLCopyFileSystemPath", retained)]
fn copy_file_system_path(url: &NSURL, _: isize) -> Option<Owned<NSString>> {
    url.relative_path()
}

#[export("CFURLCopyLastPathComponent", retained)]
fn copy_last_path_component(url: &NSURL) -> Option<Owned<NSString>> {
    url.last_path_component()
}

#[export("CFURLCopyPathExtension", retained)]
fn copy_path_extension(url: &NSURL) -> Option<Owned<NSString>> {
    url.path_extension().filter(|it| it.length() > 0)
}

#[export("CFURLHasDirectoryPath")]
fn has_directory_path(url: &NSURL) -> bool {
    url.has_folder_path()
}

#[export("CFURLCreateStringByAddingPercentEscapes", retained)]
fn create_string_by_adding_percent_escapes(
    _: Allocator,
    string: Option<&NSString>,
    kept: Option<&NSString>,
    escaped: Option<&NSString>,
    encoding: u32,
) -> Option<Owned<NSString>> {
    let ascii = |text: Option<&NSString>| {
        text.map(NSString::to_string).unwrap_or_default().replace(|it: char| !it.is_ascii(), "")
    };
    let illegal_kept = Allowed(0).with(ascii(kept).as_bytes()).0 & !LEGAL.0;
    escape(
        string?,
        Allowed(LEGAL.without(ascii(escaped).as_bytes()).0 | illegal_kept),
        numbered(encoding)?,
    )
}

#[export("CFURLCreateStringByReplacingPercentEscapes", retained)]
fn create_string_by_replacing_percent_escapes(
    _: Allocator,
    string: Option<&NSString>,
    kept: Option<&NSString>,
) -> Option<Owned<NSString>> {
    let (Some(kept), mut text) = (kept, string?.to_string()) else { return Some(string?.copied()) };
    // Escapes that are to stay are escaped once more, those of `%` first.
    for (_, character) in
        kept.to_string().chars().map(|it| (it != '%', it)).collect::<BTreeSet<_>>()
    {
        let escapes = percent::encode(character.encode_utf8(&mut [0; 4]).as_bytes(), Allowed(0));
        text = text
            .replace(&escapes.to_lowercase(), &escapes)
            .replace(&escapes, &escapes.replace('%', "%25"));
    }
    super::unescaped(Some(&text))
}
