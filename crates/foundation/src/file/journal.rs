//! Records of changes to a file, the list, which are added beside it with no lock.
//!
//! A journal starts with a hash of its list, and means nothing beside any other. Each record follows
//! its length. Hashes and lengths have eight bytes, lowest first.
//!
//! A record counts as added only if it lands right after the writer's last one. So it is never behind
//! one that was cut short, nor behind the seal that is added before a journal is folded into its list.

use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, Seek, Write};
use std::mem::ManuallyDrop;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use super::contents::take_owner;

/// A journal may be this much longer than its list.
const MAX_EXCESS: u64 = 1 << 18;

/// A length that no record has.
const SEAL: [u8; 8] = [0xff; 8];

/// FNV-1a, which is the same in every process and release.
fn hash_of(list: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    list.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}

/// The whole records of a journal, if it belongs to this list.
pub fn records<'a>(journal: &'a [u8], list: &[u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let mut rest = journal.strip_prefix(&hash_of(list)).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, tail) = rest.split_first_chunk()?;
        let record;
        (record, rest) = tail.split_at_checked(usize::from_le_bytes(*length))?;
        Some(record)
    })
}

/// Makes every later [`Journal::add`] fail.
pub fn seal(path: &Path) -> io::Result<()> {
    open_to_add(path)?.write_all(&SEAL)
}

fn open_to_add(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// The time of birth tells a file from a deleted one that had its number.
type Identity = (u64, u64, Option<SystemTime>);

fn identity(status: &Metadata) -> Identity {
    (status.dev(), status.ino(), status.created().ok())
}

fn last_change(status: &Metadata) -> (u64, i64, i64) {
    (status.ino(), status.ctime(), status.ctime_nsec())
}

/// How many journals keep one of the process's descriptors. Others are opened for each record.
const MOST_KEPT_OPEN: usize = 16;
static KEPT_OPEN: AtomicUsize = AtomicUsize::new(0);

/// A journal that this process has started.
pub struct Journal {
    /// The program may close the descriptor, and get its number again for a file of its own.
    kept_open: Option<ManuallyDrop<File>>,
    path: PathBuf,
    identity: Identity,
    length: u64,
    list: PathBuf,
    list_status: Metadata,
}

impl Journal {
    /// Fails if there is one already. The caller keeps the list from being rewritten meanwhile.
    pub fn start(path: PathBuf, list: PathBuf) -> io::Result<Self> {
        let mut file = OpenOptions::new().append(true).create_new(true).mode(0o600).open(&path)?;
        let (list_status, hash) = (list.metadata()?, hash_of(&fs::read(&list)?));
        // Whoever may use the list must be able to read and seal this.
        take_owner(&file, &list_status);
        file.set_permissions(Permissions::from_mode(list_status.mode() & 0o666 | 0o600))?;
        file.write_all(&hash)?;
        let (identity, length) = (identity(&file.metadata()?), hash.len() as u64);
        let count =
            KEPT_OPEN.try_update(Relaxed, Relaxed, |it| (it < MOST_KEPT_OPEN).then_some(it + 1));
        let kept_open = count.is_ok().then(|| ManuallyDrop::new(file));
        Ok(Self { kept_open, path, identity, length, list, list_status })
    }

    /// `None` if the file is not this journal.
    fn status(&self, file: &File) -> Option<Metadata> {
        file.metadata().ok().filter(|status| identity(status) == self.identity)
    }

    /// False if the list must be rewritten instead.
    pub fn add(&mut self, record: &[u8]) -> io::Result<bool> {
        let mut file: &File = match &self.kept_open {
            Some(file) => file,
            None => &open_to_add(&self.path)?,
        };
        let is_usable = self.length <= self.list_status.len() + MAX_EXCESS
            && self.status(file).is_some_and(|it| it.nlink() > 0 && it.len() == self.length)
            && last_change(&self.list.metadata()?) == last_change(&self.list_status);
        if !is_usable {
            return Ok(false);
        }
        let bytes = [&record.len().to_le_bytes(), record].concat();
        file.write_all(&bytes)?;
        self.length += bytes.len() as u64;
        Ok(file.stream_position()? == self.length)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let Some(file) = self.kept_open.take() else { return };
        KEPT_OPEN.fetch_sub(1, Relaxed);
        if self.status(&file).is_some() {
            drop(ManuallyDrop::into_inner(file));
        }
    }
}
