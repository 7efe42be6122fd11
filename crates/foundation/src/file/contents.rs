//! Reading and writing whole files, and NSData's methods that do so.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;

use super::{Access, Outcome};
use crate::prelude::*;
use crate::value::{NSData, NSError, uuid};

const WRITE_ATOMICALLY: usize = 1;
const WRITE_WITHOUT_OVERWRITING: usize = 2;

pub fn read(path: &Path) -> Outcome<Vec<u8>> {
    fs::read(path).map_err(Access::Read.failure(path))
}

pub fn write(path: &Path, bytes: &[u8], atomically: bool) -> Outcome {
    let result =
        if atomically { write_atomically(path, bytes, 0o666) } else { fs::write(path, bytes) };
    result.map_err(Access::Write.failure(path))
}

/// Leaves the old contents or the new, whatever interrupts it. A new file gets `mode`, and an old
/// one keeps its own. A device or a pipe is just written to.
pub(super) fn write_atomically(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_file() => replace(&path.canonicalize()?, bytes, 0o600, Some(&old)),
        Err(error) if error.kind() == ErrorKind::NotFound => replace(path, bytes, mode, None),
        _ => fs::write(path, bytes),
    }
}

/// Only the superuser may give a file away, but the group can often be had.
pub(super) fn take_owner(file: &File, other: &Metadata) {
    let _ = fchown(file, Some(other.uid()), Some(other.gid()))
        .or_else(|_| fchown(file, None, Some(other.gid())));
}

fn replace(path: &Path, bytes: &[u8], mode: u32, old: Option<&Metadata>) -> io::Result<()> {
    let temporary = path.with_file_name(format!(".dat.nosync{:032x}", uuid::random()));
    let mut file = OpenOptions::new().write(true).create_new(true).mode(mode).open(&temporary)?;
    let mut finish = || {
        file.write_all(bytes)?;
        if let Some(old) = old {
            take_owner(&file, old);
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        fs::rename(&temporary, path)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&temporary)))
}

fn write_with_options(path: &Path, bytes: &[u8], options: usize) -> Outcome {
    match (options & WRITE_WITHOUT_OVERWRITING != 0, options & WRITE_ATOMICALLY != 0) {
        (false, atomically) => write(path, bytes, atomically),
        (true, false) => File::create_new(path)
            .and_then(|mut file| file.write_all(bytes))
            .map_err(Access::Write.failure(path)),
        (true, true) => raise!(
            NSInvalidArgumentException,
            "NSDataWritingWithoutOverwriting is not supported with NSDataWritingAtomic"
        ),
    }
}

#[methods]
impl NSData {
    #[sel("+dataWithContentsOfFile:")]
    #[sel("+dataWithContentsOfURL:")]
    pub fn with_contents(class: Class, place: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_contents(alloc(class), place)
    }

    #[sel("+dataWithContentsOfFile:options:error:")]
    #[sel("+dataWithContentsOfURL:options:error:")]
    fn with_contents_or_error(
        class: Class,
        place: Option<&Object>,
        options: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        Self::init_with_contents_or_error(alloc(class), place, options, error)
    }

    #[sel("initWithContentsOfFile:")]
    #[sel("initWithContentsOfURL:")]
    fn init_with_contents(this: Owned<Self>, place: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_contents_or_error(this, place, 0, Out::IGNORED)
    }

    #[sel("initWithContentsOfFile:options:error:")]
    #[sel("initWithContentsOfURL:options:error:")]
    fn init_with_contents_or_error(
        this: Owned<Self>,
        place: Option<&Object>,
        _: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        Self::adopt(this, error.report(Access::Read.path_of(place).and_then(|path| read(&path)))?)
    }

    #[sel("writeToFile:atomically:")]
    #[sel("writeToURL:atomically:")]
    pub fn write_to(&self, place: Option<&Object>, atomically: bool) -> bool {
        self.write_with_options(place, atomically.into(), Out::IGNORED)
    }

    #[sel("writeToFile:options:error:")]
    #[sel("writeToURL:options:error:")]
    fn write_with_options(
        &self,
        place: Option<&Object>,
        options: usize,
        error: Out<NSError>,
    ) -> bool {
        let path = Access::Write.path_of(place);
        error
            .report(path.and_then(|path| write_with_options(&path, self.as_slice(), options)))
            .is_some()
    }
}
