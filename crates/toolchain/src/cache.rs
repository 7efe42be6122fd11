//! The user's cache: a flat folder of entries, each a folder named by a hash of what it is for.
//!
//! Several processes share it. Only the holder of an entry's lock writes to the entry, and files
//! appear in it by renaming, so a reader without the lock sees whole files. An entry's time of
//! modification is its last use, and those used lately are never evicted.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, path};

use anyhow::{Context, Result};
use walkdir::WalkDir;

const DEFAULT_LIMIT_MB: u64 = 1024;
/// An entry used this recently may belong to a build that is still going.
const IN_USE: Duration = Duration::from_secs(10 * 60);
const TRIM_INTERVAL: Duration = Duration::from_secs(60);

/// A hash of a sequence of strings.
#[derive(Clone, Default)]
pub(crate) struct Key(blake3::Hasher);

impl Key {
    pub fn add_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(&bytes.len().to_le_bytes()).update(bytes);
        self
    }

    pub fn add(&mut self, text: impl AsRef<OsStr>) -> &mut Self {
        self.add_bytes(text.as_ref().as_encoded_bytes())
    }

    pub fn add_all(&mut self, texts: impl IntoIterator<Item: AsRef<OsStr>>) -> &mut Self {
        texts.into_iter().fold(self, Self::add)
    }

    pub fn hex(&self) -> String {
        self.0.finalize().to_hex()[..32].into()
    }
}

/// A locked entry.
pub(crate) struct Entry {
    pub folder: PathBuf,
    _lock: File,
}

pub struct Cache {
    pub folder: PathBuf,
    /// The size, in bytes, past which the entries used longest ago are evicted.
    pub limit: u64,
}

impl Cache {
    /// `ISAKIT_CACHE`, or else `isakit` in the user's cache folder.
    pub fn open() -> Result<Self> {
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let folder = variable("ISAKIT_CACHE")
            .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("isakit")))
            .or_else(|| Some(env::home_dir()?.join(".cache/isakit")))
            .context("there is no home folder to keep a cache in; name one in ISAKIT_CACHE")?;
        let megabytes = env::var("ISAKIT_CACHE_MB")
            .map_or(Ok(DEFAULT_LIMIT_MB), |text| text.parse())
            .context("ISAKIT_CACHE_MB must be a whole number of megabytes")?;
        Ok(Self { folder: path::absolute(folder)?, limit: megabytes.saturating_mul(1 << 20) })
    }

    /// Waits for the entry's lock, and marks it as used.
    pub(crate) fn entry(&self, kind: &str, key: &Key) -> Result<Entry> {
        let folder = self.folder.join(format!("{kind}-{}", key.hex()));
        let lock = fs::create_dir_all(&folder)
            .and_then(|()| File::open(&folder))
            .and_then(|file| file.lock().and(file.set_modified(SystemTime::now())).and(Ok(file)))
            .with_context(|| {
                let cache = self.folder.display();
                format!("cannot write to the cache {cache} (name another in ISAKIT_CACHE)")
            })?;
        Ok(Entry { folder, _lock: lock })
    }

    /// The bytes that the entries take.
    pub fn size(&self) -> u64 {
        self.entries().iter().map(|entry| size_of_folder(entry)).sum()
    }

    pub fn clear(&self) -> Result<()> {
        self.entries().iter().try_for_each(|entry| remove(entry))
    }

    /// Evicts entries down to the limit, unless that was done a moment ago.
    pub fn trim(&self) -> Result<()> {
        let stamp = self.folder.join("trimmed");
        if age(&stamp).is_some_and(|age| age < TRIM_INTERVAL) {
            return Ok(());
        }
        File::create(stamp)?;
        let mut entries: Vec<_> =
            self.entries().into_iter().filter_map(|entry| Some((age(&entry)?, entry))).collect();
        entries.sort();
        let mut total = 0;
        for (age, entry) in entries {
            total += size_of_folder(&entry);
            if total > self.limit && age > IN_USE {
                remove(&entry)?;
            }
        }
        Ok(())
    }

    /// Only what is named like an entry, since the user may have chosen a folder with other files.
    fn entries(&self) -> Vec<PathBuf> {
        let is_entry = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let hash = name.rsplit_once('-').map_or("", |(_, hash)| hash);
            hash.len() == 32 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()) && path.is_dir()
        };
        let listing = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        listing.map(|entry| entry.path()).filter(is_entry).collect()
    }
}

fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

fn size_of_folder(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten();
    files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum()
}

/// Renames first, so that an interruption never leaves half an entry in use.
fn remove(entry: &Path) -> Result<()> {
    let doomed = entry.with_file_name(format!("removed-{}", Key::default().add(entry).hex()));
    let _ = fs::remove_dir_all(&doomed);
    match fs::rename(entry, &doomed).and_then(|()| fs::remove_dir_all(&doomed)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", entry.display())),
    }
}
