//! What a file URL can say about its file. Nothing is cached.

use std::ffi::CString;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::attributes::{self, NSFileCreationDate, NSFileModificationDate};
use super::{Access, as_string, as_url};
use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;
use crate::url::NSURL;
use crate::value::{NSError, NSNumber};

constants! {
    NSURLNameKey,
    NSURLLocalizedNameKey,
    NSURLPathKey = "_NSURLPathKey",
    NSURLParentDirectoryURLKey,
    NSURLIsRegularFileKey,
    NSURLIsDirectoryKey,
    NSURLIsSymbolicLinkKey,
    NSURLIsHiddenKey,
    NSURLIsReadableKey,
    NSURLIsWritableKey,
    NSURLIsExecutableKey,
    NSURLLinkCountKey,
    NSURLCreationDateKey,
    NSURLContentModificationDateKey,
    NSURLFileSizeKey,
    NSURLTotalFileSizeKey,
    NSURLFileAllocatedSizeKey,
    NSURLTotalFileAllocatedSizeKey,
}

/// The unit of `st_blocks`.
const BLOCK_SIZE: u64 = 512;

/// A link's own, not its target's. A folder has no size.
fn value(path: &Path, key: &NSString) -> io::Result<Option<Owned<Object>>> {
    let metadata = path.symlink_metadata()?;
    let name = path.file_name().unwrap_or(path.as_os_str());
    let flag = |value| Some(NSNumber::from_bool(value).into_type());
    let size = |bytes| (!metadata.is_dir()).then(|| NSNumber::from_u64(bytes).into_type());
    let attribute = |key: &NSString| {
        attributes::of(path).map(|all| all.object_for(Some(key)).map(Object::retain))
    };
    let text = CString::new(path.as_os_str().as_bytes())?;
    // SAFETY: the path is a C string.
    let allows = |mode| flag(unsafe { libc::access(text.as_ptr(), mode) } == 0);
    Ok(match key.to_string().as_str() {
        "NSURLNameKey" | "NSURLLocalizedNameKey" => Some(as_string(name)),
        "_NSURLPathKey" => Some(as_string(path)),
        "NSURLParentDirectoryURLKey" => path.parent().map(as_url),
        "NSURLIsRegularFileKey" => flag(metadata.is_file()),
        "NSURLIsDirectoryKey" => flag(metadata.is_dir()),
        "NSURLIsSymbolicLinkKey" => flag(metadata.is_symlink()),
        "NSURLIsHiddenKey" => flag(name.as_bytes().starts_with(b".")),
        "NSURLIsReadableKey" => allows(libc::R_OK),
        "NSURLIsWritableKey" => allows(libc::W_OK),
        "NSURLIsExecutableKey" => allows(libc::X_OK),
        "NSURLLinkCountKey" => Some(NSNumber::from_u64(metadata.nlink()).into_type()),
        "NSURLCreationDateKey" => attribute(NSFileCreationDate)?,
        "NSURLContentModificationDateKey" => attribute(NSFileModificationDate)?,
        "NSURLFileSizeKey" | "NSURLTotalFileSizeKey" => size(metadata.len()),
        "NSURLFileAllocatedSizeKey" | "NSURLTotalFileAllocatedSizeKey" => {
            size(metadata.blocks() * BLOCK_SIZE)
        }
        _ => None,
    })
}

#[methods]
impl NSURL {
    #[sel("getResourceValue:forKey:error:")]
    fn get_resource(&self, result: Out<Object>, key: &NSString, error: Out<NSError>) -> bool {
        let found = error.report(Access::Read.apply(Some(self), |path| value(path, key)));
        let has_succeeded = found.is_some();
        result.set(found.flatten());
        has_succeeded
    }

    #[sel("resourceValuesForKeys:error:")]
    fn resources(&self, keys: &NSArray, error: Out<NSError>) -> Option<Owned<NSDictionary>> {
        error.report(Access::Read.apply(Some(self), |path| {
            let mut pairs = Vec::new();
            for key in keys.to_vec() {
                pairs.extend(value(path, key.cast())?.map(|value| (key, value)));
            }
            Ok(NSDictionary::from_pairs(pairs))
        }))
    }
}
