//! A file's attributes, as a dictionary.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use super::{Access, NSFileManager};
use crate::collection::NSDictionary;
use crate::date::{NSDate, UNIX_TO_REFERENCE};
use crate::prelude::*;
use crate::value::{NSError, NSNumber};

constants! {
    NSFileType,
    NSFileTypeDirectory,
    NSFileTypeRegular,
    NSFileTypeSymbolicLink,
    NSFileTypeSocket,
    NSFileTypeCharacterSpecial,
    NSFileTypeBlockSpecial,
    NSFileTypeUnknown,
    NSFileSize,
    NSFileModificationDate,
    NSFileCreationDate,
    NSFileReferenceCount,
    NSFileOwnerAccountID,
    NSFileGroupOwnerAccountID,
    NSFilePosixPermissions,
    NSFileSystemNumber,
    NSFileSystemFileNumber,
}

/// A link's own, not its target's.
pub fn of(path: &Path) -> io::Result<Owned<NSDictionary>> {
    let metadata = path.symlink_metadata()?;
    let kind = match metadata.mode() & libc::S_IFMT {
        libc::S_IFDIR => NSFileTypeDirectory,
        libc::S_IFREG => NSFileTypeRegular,
        libc::S_IFLNK => NSFileTypeSymbolicLink,
        libc::S_IFSOCK => NSFileTypeSocket,
        libc::S_IFCHR => NSFileTypeCharacterSpecial,
        libc::S_IFBLK => NSFileTypeBlockSpecial,
        _ => NSFileTypeUnknown,
    };
    let modified = metadata.mtime() as f64 + metadata.mtime_nsec() as f64 / 1e9;
    let created = metadata.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let date =
        |seconds: f64| NSDate::from_reference_seconds(seconds - UNIX_TO_REFERENCE).into_type();
    let number = |value: u64| NSNumber::from_u64(value).into_type();
    let pairs = [
        (NSFileType, Object::retain(kind)),
        (NSFileSize, number(metadata.len())),
        (NSFileModificationDate, date(modified)),
        (NSFileCreationDate, date(created.map_or(modified, |time| time.as_secs_f64()))),
        (NSFileReferenceCount, number(metadata.nlink())),
        (NSFileOwnerAccountID, number(metadata.uid().into())),
        (NSFileGroupOwnerAccountID, number(metadata.gid().into())),
        (NSFilePosixPermissions, number((metadata.mode() & 0o7777).into())),
        (NSFileSystemNumber, number(metadata.dev())),
        (NSFileSystemFileNumber, number(metadata.ino())),
    ];
    Ok(NSDictionary::from_pairs(pairs.map(|(key, value)| (Object::retain(key), value))))
}

fn number_in(attributes: Option<&NSDictionary>, key: &NSString) -> Option<u64> {
    Some(attributes?.object_for(Some(key))?.cast::<NSNumber>().scalar().as_u64())
}

pub fn mode_in(attributes: Option<&NSDictionary>) -> Option<u32> {
    number_in(attributes, NSFilePosixPermissions).map(|mode| mode as u32)
}

/// Linux can set the owner, the group, the permissions and the time of modification.
pub fn set(path: &Path, attributes: Option<&NSDictionary>) -> io::Result<()> {
    if let Some(date) = attributes.and_then(|attributes| attributes.modification_date()) {
        let seconds = date.cast::<NSDate>().unix_seconds();
        let time = Duration::try_from_secs_f64(seconds.abs()).ok().and_then(|span| {
            if seconds < 0.0 { UNIX_EPOCH.checked_sub(span) } else { UNIX_EPOCH.checked_add(span) }
        });
        File::open(path)?.set_modified(time.ok_or(io::ErrorKind::InvalidInput)?)?;
    }
    let [owner, group] = [NSFileOwnerAccountID, NSFileGroupOwnerAccountID]
        .map(|key| number_in(attributes, key).map(|id| id as u32));
    if owner.or(group).is_some() {
        chown(path, owner, group)?;
    }
    mode_in(attributes)
        .map_or(Ok(()), |mode| fs::set_permissions(path, Permissions::from_mode(mode)))
}

#[methods]
impl NSFileManager {
    #[sel("attributesOfItemAtPath:error:")]
    fn attributes(
        &self,
        place: Option<&Object>,
        error: Out<NSError>,
    ) -> Option<Owned<NSDictionary>> {
        error.report(Access::Read.apply(place, of))
    }

    #[sel("setAttributes:ofItemAtPath:error:")]
    fn set_attributes(
        &self,
        attributes: Option<&NSDictionary>,
        place: Option<&Object>,
        error: Out<NSError>,
    ) -> bool {
        error.report(Access::Write.apply(place, |path| set(path, attributes))).is_some()
    }
}

#[methods]
impl NSDictionary {
    #[sel("fileType")]
    fn file_type(&self) -> Option<&Object> {
        self.object_for(Some(NSFileType))
    }

    #[sel("fileSize")]
    fn file_size(&self) -> u64 {
        number_in(Some(self), NSFileSize).unwrap_or(0)
    }

    #[sel("filePosixPermissions")]
    fn file_permissions(&self) -> u64 {
        number_in(Some(self), NSFilePosixPermissions).unwrap_or(0)
    }

    #[sel("fileSystemFileNumber")]
    fn file_number(&self) -> u64 {
        number_in(Some(self), NSFileSystemFileNumber).unwrap_or(0)
    }

    #[sel("fileModificationDate")]
    fn modification_date(&self) -> Option<&Object> {
        self.object_for(Some(NSFileModificationDate))
    }

    #[sel("fileCreationDate")]
    fn creation_date(&self) -> Option<&Object> {
        self.object_for(Some(NSFileCreationDate))
    }
}
