//! A domain of the user's defaults, as it is stored: a property list in `isakit/preferences` in the
//! user's folder for settings.
//!
//! Every change is written at once, on top of what is then stored. A process's first change rewrites
//! the list. Later ones are added to a journal beside it, which takes no longer for a large domain.
//! The journal is folded into the list when it is long, at `-synchronize` and at exit.
//!
//! A journal's record is a binary property list: an array of a key, and its value unless it was removed.
//!
//! Reading, rewriting and starting a journal hold the folder's lock.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use super::contents;
use super::journal::{self, Journal};
use crate::collection::{NSArray, NSDictionary};
use crate::plist::{self, Format, Mutability};
use crate::prelude::*;
use crate::string::folders;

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

fn lock_folder() -> io::Result<File> {
    let folder = File::open(folder())?;
    folder.lock().map(|()| folder)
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

fn replay(domain: &mut Domain, record: &[u8]) -> Option<()> {
    let record = decode::<NSArray>(record)?;
    put(domain, &record.get(0)?.downcast::<NSString>()?.to_string(), record.get(1));
    Some(())
}

pub struct Stored {
    pub domain: Domain,
    name: String,
    has_written: bool,
    journal: Option<Journal>,
}

/// Calls `action` with a domain, which is read at its first use.
pub fn with<T>(name: &str, action: impl FnOnce(&mut Stored) -> T) -> T {
    let mut all = ALL.lock();
    if let Some(stored) = all.get_mut(name) {
        return action(stored);
    }
    let mut stored =
        Stored { domain: Domain::new(), name: name.into(), has_written: false, journal: None };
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

    /// What is stored. The caller has the folder's lock.
    fn read(&self) -> io::Result<Domain> {
        let Some(list) = if_found(fs::read(self.path("plist")))? else { return Ok(Domain::new()) };
        let mut domain = to_domain(&*decode(&list).ok_or(ErrorKind::InvalidData)?);
        let journal = if_found(fs::read(self.path("journal")))?;
        if let Some(journal) = journal {
            journal::records(&journal, &list).try_for_each(|record| replay(&mut domain, record));
        }
        Ok(domain)
    }

    /// Writes the list, with the journal folded in and then `edit` applied.
    fn rewrite(&mut self, edit: impl FnOnce(&mut Domain)) -> io::Result<()> {
        self.journal = None;
        DirBuilder::new().recursive(true).mode(0o700).create(folder())?;
        let _lock = lock_folder()?;
        if_found(journal::seal(&self.path("journal")))?;
        let mut domain = self.read()?;
        edit(&mut domain);
        contents::write_atomically(&self.path("plist"), &encode(&to_dictionary(domain))?, 0o600)?;
        if_found(fs::remove_file(self.path("journal")))?;
        self.has_written = true;
        Ok(())
    }

    /// Folds the journal, if this process has added to it and it is still there.
    fn fold(&mut self) -> io::Result<()> {
        match self.journal.take() {
            Some(_) if self.path("journal").exists() => self.rewrite(|_| ()),
            _ => Ok(()),
        }
    }

    /// False if the list must be rewritten instead.
    fn add_to_journal(&mut self, key: &str, value: Option<&Object>) -> io::Result<bool> {
        static FOLDS_AT_EXIT: std::sync::Once = std::sync::Once::new();
        if !self.has_written {
            return Ok(false);
        }
        let items = [Some(NSString::from_str(key).into_type()), value.map(Object::retain)];
        let record = encode(&NSArray::from_vec(items.into_iter().flatten().collect()))?;
        if let Some(journal) = &mut self.journal {
            return journal.add(&record);
        }
        // SAFETY: it takes any function.
        FOLDS_AT_EXIT.call_once(|| _ = unsafe { libc::atexit(fold_all) });
        let _lock = lock_folder()?;
        self.journal.insert(Journal::start(&self.path("journal"), self.path("plist"))?).add(&record)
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
        let _lock = lock_folder();
        self.domain = self.read()?;
        Ok(())
    }
}
