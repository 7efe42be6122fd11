//! NSFileManager: making, moving and removing items. Nothing here overwrites what it was not told to.

use std::ffi::CString;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, symlink};
use std::path::Path;
use std::sync::OnceLock;

use super::{Access, Outcome, as_string, as_url, attributes, contents};
use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;
use crate::string::folders;
use crate::value::{NSData, NSError};

#[class(extends = Object)]
pub struct NSFileManager;

type Place<'a> = Option<&'a Object>;

fn c_path(path: &Path) -> io::Result<CString> {
    Ok(CString::new(path.as_os_str().as_bytes())?)
}

fn allows(place: Place, mode: i32) -> bool {
    let path = Access::Read.path_of(place).ok().and_then(|path| c_path(&path).ok());
    // SAFETY: the path is a C string.
    path.is_some_and(|path| unsafe { libc::access(path.as_ptr(), mode) } == 0)
}

impl Access {
    /// Does something to the place's path.
    pub(super) fn apply<T>(
        self,
        place: Place,
        action: impl FnOnce(&Path) -> io::Result<T>,
    ) -> Outcome<T> {
        let path = self.path_of(place)?;
        action(&path).map_err(self.failure(&path))
    }
}

/// A source that is missing fails as `missing` says, and all else as a write of the destination.
fn transfer(
    source: Place,
    destination: Place,
    missing: Access,
    action: fn(&Path, &Path) -> io::Result<()>,
) -> Outcome {
    let source =
        missing.apply(source, |source| source.symlink_metadata().map(|_| source.to_owned()))?;
    Access::Write.apply(destination, |destination| action(&source, destination))
}

fn remove(path: &Path) -> io::Result<()> {
    if path.symlink_metadata()?.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}

/// Makes the same folders and links, and lets `copy_file` do the rest.
fn copy_tree(
    source: &Path,
    destination: &Path,
    copy_file: fn(&Path, &Path) -> io::Result<()>,
) -> io::Result<()> {
    let metadata = source.symlink_metadata()?;
    if metadata.is_symlink() {
        return symlink(fs::read_link(source)?, destination);
    }
    if !metadata.is_dir() {
        return copy_file(source, destination);
    }
    DirBuilder::new().mode(0o700).create(destination)?;
    if destination.canonicalize()?.starts_with(source.canonicalize()?) {
        fs::remove_dir(destination)?;
        return Err(io::Error::from_raw_os_error(libc::EINVAL));
    }
    for name in super::directory::names(source)? {
        copy_tree(&source.join(&name), &destination.join(&name), copy_file)?;
    }
    File::open(destination)?.set_modified(metadata.modified()?)?;
    fs::set_permissions(destination, metadata.permissions())
}

fn copy(source: &Path, destination: &Path) -> io::Result<()> {
    copy_tree(source, destination, |source, destination| {
        let metadata =
            Some(source.metadata()?).filter(fs::Metadata::is_file).ok_or(ErrorKind::Unsupported)?;
        let mut original = File::open(source)?;
        let mut copy =
            OpenOptions::new().write(true).create_new(true).mode(0o600).open(destination)?;
        io::copy(&mut original, &mut copy).inspect_err(|_| drop(fs::remove_file(destination)))?;
        copy.set_modified(metadata.modified()?)?;
        copy.set_permissions(metadata.permissions())
    })
}

fn rename(source: &Path, destination: &Path) -> io::Result<()> {
    let (from, to) = (c_path(source)?, c_path(destination)?);
    // SAFETY: both paths are C strings.
    if unsafe {
        libc::renameat2(
            libc::AT_FDCWD,
            from.as_ptr(),
            libc::AT_FDCWD,
            to.as_ptr(),
            libc::RENAME_NOREPLACE,
        )
    } == 0
    {
        return Ok(());
    }
    let error = io::Error::last_os_error();
    match error.raw_os_error() {
        Some(libc::EXDEV) => copy(source, destination).and_then(|()| remove(source)),
        // Some file systems do not know the flag.
        Some(libc::EINVAL) if destination.symlink_metadata().is_err() => {
            fs::rename(source, destination)
        }
        _ => Err(error),
    }
}

fn are_alike(left: &Path, right: &Path) -> io::Result<bool> {
    let (first, second) = (left.symlink_metadata()?, right.symlink_metadata()?);
    if first.file_type() != second.file_type() {
        Ok(false)
    } else if first.is_symlink() {
        Ok(fs::read_link(left)? == fs::read_link(right)?)
    } else if first.is_dir() {
        let names = super::directory::names(left)?;
        Ok(names == super::directory::names(right)?
            && names
                .iter()
                .all(|name| are_alike(&left.join(name), &right.join(name)).unwrap_or(false)))
    } else {
        let files = [File::open(left)?, File::open(right)?];
        loop {
            let mut chunks = [Vec::new(), Vec::new()];
            for (file, chunk) in files.iter().zip(&mut chunks) {
                file.take(1 << 16).read_to_end(chunk)?;
            }
            if chunks[0] != chunks[1] || chunks[0].is_empty() {
                return Ok(chunks[0] == chunks[1]);
            }
        }
    }
}

#[methods]
impl NSFileManager {
    #[sel("+defaultManager")]
    fn shared() -> &'static Self {
        static SHARED: OnceLock<Owned<NSFileManager>> = OnceLock::new();
        SHARED.get_or_init(|| Self::create(()))
    }

    #[sel("fileExistsAtPath:")]
    fn exists(&self, place: Option<&Object>) -> bool {
        self.exists_as(place, None)
    }

    #[sel("fileExistsAtPath:isDirectory:")]
    fn exists_as(&self, place: Option<&Object>, is_directory: Option<&mut i8>) -> bool {
        let Some(Ok(metadata)) = Access::Read.path_of(place).ok().map(fs::metadata) else {
            return false;
        };
        if let Some(is_directory) = is_directory {
            *is_directory = metadata.is_dir().into();
        }
        true
    }

    #[sel("isReadableFileAtPath:")]
    fn is_readable(&self, place: Option<&Object>) -> bool {
        allows(place, libc::R_OK)
    }

    #[sel("isWritableFileAtPath:")]
    fn is_writable(&self, place: Option<&Object>) -> bool {
        allows(place, libc::W_OK)
    }

    #[sel("isExecutableFileAtPath:")]
    fn is_executable(&self, place: Option<&Object>) -> bool {
        allows(place, libc::X_OK)
    }

    #[sel("isDeletableFileAtPath:")]
    fn is_deletable(&self, place: Option<&Object>) -> bool {
        let folder = Access::Read
            .apply(place, |path| Ok(std::path::absolute(path)?.parent().map(as_string)));
        allows(folder.ok().flatten().as_deref(), libc::W_OK | libc::X_OK)
    }

    #[sel("contentsAtPath:")]
    fn contents(&self, place: Option<&Object>) -> Option<Owned<NSData>> {
        Access::Read.apply(place, |path| fs::read(path)).ok().map(NSData::from_vec)
    }

    #[sel("contentsEqualAtPath:andPath:")]
    fn are_contents_equal(&self, left: Option<&Object>, right: Option<&Object>) -> bool {
        let alike = Access::Read
            .path_of(left)
            .and_then(|left| Access::Read.apply(right, |right| are_alike(&left, right)));
        alike.unwrap_or(false)
    }

    #[sel("createFileAtPath:contents:attributes:")]
    fn create_file(
        &self,
        place: Option<&Object>,
        data: Option<&NSData>,
        wanted: Option<&NSDictionary>,
    ) -> bool {
        let bytes = data.map(NSData::as_slice).unwrap_or_default();
        let create = |path: &Path| {
            contents::write_atomically(path, bytes, attributes::mode_in(wanted).unwrap_or(0o666))?;
            attributes::set(path, wanted)
        };
        Access::Write.apply(place, create).is_ok()
    }

    #[sel("createDirectoryAtPath:withIntermediateDirectories:attributes:error:")]
    #[sel("createDirectoryAtURL:withIntermediateDirectories:attributes:error:")]
    fn create_directory(
        &self,
        place: Option<&Object>,
        with_parents: bool,
        wanted: Option<&NSDictionary>,
        error: Out<NSError>,
    ) -> bool {
        let create = |path: &Path| {
            if with_parents && path.is_dir() {
                return Ok(());
            }
            DirBuilder::new()
                .recursive(with_parents)
                .mode(attributes::mode_in(wanted).unwrap_or(0o777) | 0o700)
                .create(path)?;
            attributes::set(path, wanted)
        };
        error.report(Access::Write.apply(place, create)).is_some()
    }

    #[sel("createSymbolicLinkAtPath:withDestinationPath:error:")]
    #[sel("createSymbolicLinkAtURL:withDestinationURL:error:")]
    fn create_link(
        &self,
        place: Option<&Object>,
        target: Option<&Object>,
        error: Out<NSError>,
    ) -> bool {
        let link = Access::Write
            .path_of(target)
            .and_then(|target| Access::Write.apply(place, |path| symlink(target, path)));
        error.report(link).is_some()
    }

    #[sel("destinationOfSymbolicLinkAtPath:error:")]
    fn link_target(&self, place: Option<&Object>, error: Out<NSError>) -> Option<Owned<Object>> {
        error.report(Access::Read.apply(place, |path| fs::read_link(path))).map(as_string)
    }

    /// Nil removes nothing, and succeeds.
    #[sel("removeItemAtPath:error:")]
    #[sel("removeItemAtURL:error:")]
    fn remove_item(&self, place: Option<&Object>, error: Out<NSError>) -> bool {
        // With a slash at its end, a link to a folder would stand for the folder.
        let remove = |path: &Path| remove(&path.components().collect::<std::path::PathBuf>());
        place.is_none() || error.report(Access::Write.apply(place, remove)).is_some()
    }

    #[sel("copyItemAtPath:toPath:error:")]
    #[sel("copyItemAtURL:toURL:error:")]
    fn copy_item(&self, source: &Object, destination: &Object, error: Out<NSError>) -> bool {
        error.report(transfer(Some(source), Some(destination), Access::Read, copy)).is_some()
    }

    #[sel("moveItemAtPath:toPath:error:")]
    #[sel("moveItemAtURL:toURL:error:")]
    fn move_item(&self, source: &Object, destination: &Object, error: Out<NSError>) -> bool {
        error.report(transfer(Some(source), Some(destination), Access::Write, rename)).is_some()
    }

    #[sel("linkItemAtPath:toPath:error:")]
    #[sel("linkItemAtURL:toURL:error:")]
    fn link_item(&self, source: &Object, destination: &Object, error: Out<NSError>) -> bool {
        let link = |from: &Path, to: &Path| copy_tree(from, to, |from, to| fs::hard_link(from, to));
        error.report(transfer(Some(source), Some(destination), Access::Read, link)).is_some()
    }

    #[sel("currentDirectoryPath")]
    fn current_directory(&self) -> Option<Owned<Object>> {
        std::env::current_dir().ok().map(as_string)
    }

    #[sel("changeCurrentDirectoryPath:")]
    fn change_directory(&self, place: Option<&Object>) -> bool {
        Access::Read.apply(place, |path| std::env::set_current_dir(path)).is_ok()
    }

    #[sel("temporaryDirectory")]
    fn temporary_directory(&self) -> Owned<Object> {
        as_url(folders::temporary_directory().to_path())
    }

    #[sel("homeDirectoryForCurrentUser")]
    fn home_directory(&self) -> Owned<Object> {
        as_url(folders::home_directory().to_path())
    }

    #[sel("URLsForDirectory:inDomains:")]
    fn urls_for(&self, directory: usize, domains: usize) -> Owned<NSArray> {
        let paths = folders::search_path(directory, domains, true);
        NSArray::from_vec(
            paths.objects().iter().map(|path| as_url(path.cast::<NSString>().to_path())).collect(),
        )
    }

    #[sel("URLForDirectory:inDomain:appropriateForURL:create:error:")]
    fn url_for(
        &self,
        directory: usize,
        domain: usize,
        _: Option<&Object>,
        creates: bool,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        let found = |path: &Path| {
            if creates { fs::create_dir_all(path) } else { Ok(()) }.map(|()| as_url(path))
        };
        error.report(
            Access::Write.apply(folders::search_path(directory, domain, true).first(), found),
        )
    }

    #[sel("displayNameAtPath:")]
    fn display_name(&self, path: &NSString) -> Owned<NSString> {
        path.last_path_component()
    }

    #[sel("fileSystemRepresentationWithPath:")]
    fn representation(&self, path: &NSString) -> *const u8 {
        path.file_system_representation()
    }

    #[sel("stringWithFileSystemRepresentation:length:")]
    fn string_with_representation(&self, bytes: *const u8, length: usize) -> Owned<Object> {
        // SAFETY: the sender has that many.
        as_string(std::ffi::OsStr::from_bytes(unsafe {
            crate::value::borrow(bytes.cast(), length)
        }))
    }
}
