//! A domain of the user's defaults, as it is stored: a property list in `isakit/preferences` in the
//! user's folder for settings.
//!
//! Every change is written at once, on top of what is then stored. A process's first change rewrites
//! the list. Later ones are added to a journal beside it, which takes no longer for a large domain.
//! The journal is folded into the list when it is long, at `-synchronize` and at exit.
//!
//! A journal's record is a length of eight bytes, lowest first, and then a binary property list: an
//! array of a key, and its value unless it was removed.
//!
//! Reading and folding hold the folder's lock and then the journal's. Adding holds only the journal's.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::PathBuf;

use super::contents;
use crate::collection::{NSArray, NSDictionary};
use crate::plist::{self, Format, Mutability};
use crate::prelude::*;
use crate::string::folders;

/// A journal may be this much longer than its list.
const MAX_EXCESS: u64 = 1 << 18;

/// It holds only objects of our own classes.
pub type Domain = BTreeMap<String, Owned<Object>>;

pub fn to_domain(dictionary: &NSDictionary) -> Domain {
    let pairs = dictionary.to_pairs().into_iter();
    pairs.map(|(key, value)| (key.cast::<NSString>().to_string(), value)).collect()
}

pub fn to_dictionary(domain: Domain) -> Owned<NSDictionary> {
    NSDictionary::from_pairs(
        domain.into_iter().map(|(key, value)| (NSString::from_str(&key).into_type(), value)),
    )
}

fn folder() -> PathBuf {
    let chosen =
        std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    chosen
        .unwrap_or_else(|| folders::home_directory().to_path().join(".config"))
        .join("isakit/preferences")
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn locked(file: File) -> io::Result<File> {
    file.lock().map(|()| file)
}

fn encode(object: &Object) -> io::Result<Vec<u8>> {
    plist::write(object, Format::BINARY).map_err(|_| ErrorKind::InvalidData.into())
}

fn decode<T: ClassType>(bytes: &[u8]) -> Option<Owned<T>> {
    plist::parse(bytes, Mutability::default()).ok()?.0.downcast().map(T::retain)
}

fn put(domain: &mut Domain, key: &str, value: Option<&Object>) {
    match value {
        Some(value) => domain.insert(key.into(), value.retain()),
        None => domain.remove(key),
    };
}

/// Applies the first record, and gives the rest. `None` at the end, or at one that was cut short.
fn replay<'a>(domain: &mut Domain, journal: &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = journal.split_first_chunk()?;
    let (record, rest) = rest.split_at_checked(usize::from_le_bytes(*length))?;
    let record = decode::<NSArray>(record)?;
    put(domain, &record.get(0)?.downcast::<NSString>()?.to_string(), record.get(1));
    Some(rest)
}

/// An open journal.
struct Journal {
    file: File,
    /// A child of `fork` would share the file's lock, so it opens its own.
    process: u32,
    limit: u64,
}

impl Journal {
    /// False if the journal has been folded, or needs to be.
    fn add(&self, record: &[u8]) -> io::Result<bool> {
        if self.process != std::process::id() {
            return Ok(false);
        }
        self.file.lock()?;
        let _unlock = scopeguard::guard((), |()| drop(self.file.unlock()));
        let metadata = self.file.metadata()?;
        if metadata.nlink() == 0 || metadata.len() > self.limit {
            return Ok(false);
        }
        let written = (&self.file).write_all(&[&record.len().to_le_bytes(), record].concat());
        written.inspect_err(|_| drop(self.file.set_len(metadata.len()))).map(|()| true)
    }
}

pub struct Stored {
    pub domain: Domain,
    name: String,
    /// The size of the list that this process has last written, if it has.
    written: Option<u64>,
    journal: Option<Journal>,
}

/// Calls `action` with a domain, which is read at its first use.
pub fn with<T>(name: &str, action: impl FnOnce(&mut Stored) -> T) -> T {
    let mut all = ALL.lock();
    if let Some(stored) = all.get_mut(name) {
        return action(stored);
    }
    let mut stored =
        Stored { domain: Domain::new(), name: name.into(), written: None, journal: None };
    let _ = stored.reload();
    action(all.entry(name.into()).or_insert(stored))
}

static ALL: sys::Mutex<BTreeMap<String, Stored>> = sys::Mutex::new(BTreeMap::new());

extern "C" fn fold_all() {
    for stored in ALL.try_lock().iter_mut().flat_map(|all| all.values_mut()) {
        let _ = stored.fold();
    }
}

impl Stored {
    fn path(&self, extension: &str) -> PathBuf {
        folder().join(format!("{}.{extension}", self.name.replace('/', ":")))
    }

    /// What is stored, and the journal, locked, if there is one. The caller has the folder's lock.
    fn read(&self) -> io::Result<(Domain, Option<File>)> {
        let mut domain = match if_found(fs::read(self.path("plist")))? {
            Some(bytes) => to_domain(&*decode(&bytes).ok_or(ErrorKind::InvalidData)?),
            None => Domain::new(),
        };
        let journal = if_found(File::open(self.path("journal")).and_then(locked))?;
        let mut bytes = Vec::new();
        journal.as_ref().map(|mut file| file.read_to_end(&mut bytes)).transpose()?;
        let mut rest = &*bytes;
        while let Some(more) = replay(&mut domain, rest) {
            rest = more;
        }
        Ok((domain, journal))
    }

    /// Writes the list, with the journal folded in and then `edit` applied.
    fn rewrite(&mut self, edit: impl FnOnce(&mut Domain)) -> io::Result<()> {
        self.journal = None;
        DirBuilder::new().recursive(true).mode(0o700).create(folder())?;
        let _lock = locked(File::open(folder())?)?;
        let write = |domain| {
            let bytes = encode(&to_dictionary(domain))?;
            contents::write_atomically(&self.path("plist"), &bytes, 0o600)
                .map(|()| bytes.len() as u64)
        };
        let (mut domain, journal) = self.read()?;
        let unedited = journal.is_some().then(|| domain.clone());
        edit(&mut domain);
        // The journal goes before the edit is written, so that no crash lets it undo the edit.
        if let Some(unedited) = unedited {
            let is_same = |(key, value): (&String, &Owned<Object>)| {
                domain.get(key).is_some_and(|new| new.is(value))
            };
            let is_done = domain.len() == unedited.len() && unedited.iter().all(is_same);
            let size = write(unedited)?;
            fs::remove_file(self.path("journal"))?;
            if is_done {
                self.written = Some(size);
                return Ok(());
            }
        }
        self.written = Some(write(domain)?);
        Ok(())
    }

    /// Folds the journal, if this process has added to it and it is still there.
    fn fold(&mut self) -> io::Result<()> {
        match self.journal.take() {
            Some(journal) if journal.file.metadata()?.nlink() > 0 => self.rewrite(|_| ()),
            _ => Ok(()),
        }
    }

    fn open_journal(&mut self, list_size: u64) -> io::Result<&Journal> {
        static FOLDS_AT_EXIT: std::sync::Once = std::sync::Once::new();
        // SAFETY: it takes any function.
        FOLDS_AT_EXIT.call_once(|| _ = unsafe { libc::atexit(fold_all) });
        let _lock = locked(File::open(folder())?)?;
        let file =
            OpenOptions::new().append(true).create(true).mode(0o600).open(self.path("journal"))?;
        let journal = Journal { file, process: std::process::id(), limit: list_size + MAX_EXCESS };
        Ok(self.journal.insert(journal))
    }

    /// False if the list must be rewritten instead.
    fn add_to_journal(&mut self, key: &str, value: Option<&Object>) -> io::Result<bool> {
        let Some(list_size) = self.written else { return Ok(false) };
        let items = [Some(NSString::from_str(key).into_type()), value.map(Object::retain)];
        let record = encode(&NSArray::from_vec(items.into_iter().flatten().collect()))?;
        match &self.journal {
            Some(journal) => journal.add(&record),
            None => self.open_journal(list_size)?.add(&record),
        }
    }

    fn report(&self, saved: io::Result<()>) -> Option<String> {
        let error = saved.err()?;
        Some(format!("Could not save the defaults in {}: {error}", self.path("plist").display()))
    }

    /// Says what went wrong, if the files cannot be read or written. They are then left alone, and
    /// the change lasts for this process.
    pub fn set(&mut self, key: &str, value: Option<&Object>) -> Option<String> {
        put(&mut self.domain, key, value);
        let saved = match self.add_to_journal(key, value) {
            Ok(true) => Ok(()),
            _ => self.rewrite(|domain| put(domain, key, value)),
        };
        self.report(saved)
    }

    /// As `set`, for the whole domain.
    pub fn replace(&mut self, values: Domain) -> Option<String> {
        self.domain.clone_from(&values);
        let saved = self.rewrite(|domain| *domain = values);
        self.report(saved)
    }

    /// Picks up what other processes have written.
    pub fn reload(&mut self) -> io::Result<()> {
        self.fold()?;
        let _lock = File::open(folder()).and_then(locked);
        self.domain = self.read()?.0;
        Ok(())
    }
}
