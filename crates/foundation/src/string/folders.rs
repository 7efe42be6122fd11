//! The user's name, and the standard folders.
//!
//! Folders have a Mac's names, under `$HOME`. As on a Mac, asking for one does not create it.

use std::ffi::{CStr, CString};

use super::paths::strings;
use crate::collection::NSArray;
use crate::prelude::*;

const USER_DOMAIN: usize = 1;

/// The other values of `NSSearchPathDomainMask`, with their roots.
const SHARED_DOMAINS: [(usize, &str); 3] = [(2, ""), (4, "/Network"), (8, "/System")];

struct Account {
    name: String,
    full_name: String,
    home: String,
}

/// That of the named user, or of the one running the process.
fn account(name: Option<&str>) -> Option<Account> {
    let name = name.map(CString::new).transpose().ok()?;
    let (mut buffer, mut found) = (vec![0; 1 << 14], std::ptr::null_mut());
    let mut entry = std::mem::MaybeUninit::uninit();
    let (entry, start, size) = (entry.as_mut_ptr(), buffer.as_mut_ptr(), buffer.len());
    // SAFETY: the buffer has the size given, and a found entry's fields are null or C strings in it.
    unsafe {
        match name {
            Some(name) => libc::getpwnam_r(name.as_ptr(), entry, start, size, &raw mut found),
            None => libc::getpwuid_r(libc::geteuid(), entry, start, size, &raw mut found),
        };
        let entry = found.as_ref()?;
        let [name, details, home] = [entry.pw_name, entry.pw_gecos, entry.pw_dir].map(|text| {
            text.as_ref().map_or(c"", |text| CStr::from_ptr(text)).to_string_lossy().into_owned()
        });
        Some(Account { name, full_name: details.split(',').next()?.to_owned(), home })
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn home_of(user: Option<&str>) -> Option<String> {
    user.is_none().then(|| variable("HOME")).flatten().or_else(|| Some(account(user)?.home))
}

/// The folders that an `NSSearchPathDirectory` means in some domains, with `~` for the user's home.
fn standard_folders(directory: usize, domains: usize) -> Vec<String> {
    let (name, is_shared) = match directory {
        1 | 100 => ("Applications", true),
        2 => ("Applications/Demos", true),
        3 => ("Developer/Applications", true),
        4 => ("Applications/Utilities", true),
        5 | 101 => ("Library", true),
        6 => ("Developer", true),
        7 => return Vec::from_iter((domains & 2 != 0).then(|| "/home".to_owned())),
        8 => ("Library/Documentation", true),
        9 => ("Documents", false),
        11 => ("Library/Autosave Information", false),
        12 => ("Desktop", false),
        13 => ("Library/Caches", true),
        14 => ("Library/Application Support", true),
        15 => ("Downloads", false),
        17 => ("Movies", false),
        18 => ("Music", false),
        19 => ("Pictures", false),
        21 => ("Public", false),
        102 => (".Trash", false),
        _ => return Vec::new(),
    };
    let roots =
        [(USER_DOMAIN, "~")].into_iter().chain(SHARED_DOMAINS.into_iter().filter(|_| is_shared));
    roots
        .filter(|(domain, _)| domains & domain != 0)
        .map(|(_, root)| format!("{root}/{name}"))
        .collect()
}

#[export("NSSearchPathForDirectoriesInDomains")]
pub fn search_path(directory: usize, domains: usize, expands_tilde: bool) -> Owned<NSArray> {
    let mut folders = standard_folders(directory, domains);
    if expands_tilde {
        folders.iter_mut().for_each(|folder| *folder = super::paths::expand_tilde(folder));
    }
    strings(folders.iter().map(String::as_str))
}

#[export("NSUserName")]
pub fn user_name() -> Owned<NSString> {
    static LAST: sys::Mutex<Option<(libc::uid_t, Owned<NSString>)>> = sys::Mutex::new(None);
    // SAFETY: it cannot fail.
    let user = unsafe { libc::geteuid() };
    if let Some((_, name)) = LAST.lock().as_ref().filter(|last| last.0 == user) {
        return name.clone();
    }
    let Some(account) = account(None) else {
        return NSString::from_str(&variable("USER").unwrap_or_default());
    };
    let name = NSString::from_str(&account.name);
    let _old = LAST.lock().replace((user, name.clone()));
    name
}

#[export("NSFullUserName")]
pub fn full_user_name() -> Owned<NSString> {
    let name = account(None).map(|account| account.full_name).filter(|name| !name.is_empty());
    name.map_or_else(user_name, |name| NSString::from_str(&name))
}

#[export("NSHomeDirectory")]
pub fn home_directory() -> Owned<NSString> {
    NSString::from_str(home_of(None).as_deref().unwrap_or("/"))
}

#[export("NSHomeDirectoryForUser")]
pub fn home_directory_for(user: Option<&NSString>) -> Option<Owned<NSString>> {
    home_of(user.map(NSString::to_string).as_deref()).map(|home| NSString::from_str(&home))
}

/// As on a Mac, it ends in a slash.
#[export("NSTemporaryDirectory")]
pub fn temporary_directory() -> Owned<NSString> {
    ns_format!("{}/", variable("TMPDIR").as_deref().unwrap_or("/tmp").trim_end_matches('/'))
}

#[export("NSOpenStepRootDirectory")]
fn root_directory() -> &'static NSString {
    ns!("/")
}
