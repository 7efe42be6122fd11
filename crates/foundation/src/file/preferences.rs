//! A domain of the user's defaults, as it is stored: a property list in `isakit/preferences` in the
//! user's folder for settings.
//!
//! Every change is written at once, on top of what is then stored. A process's first change rewrites
//! the list. Later ones are added to a journal beside it, which takes no longer for a large domain.
//! The journal is folded into the list when it is long, at `-synchronize` and at exit.
//!
//! A journal's record is a binary property list: an array of a key, and its value unless it was removed.
//!
//! Reading, rewriting and starting a journal hold the folder's lock. A change that cannot be saved
//! is kept, and goes into the next rewrite.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
use std::mem::take;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use super::contents;
use super::journal::{self, Journal};
use crate::base::log::log;
use crate::collection::{NSArray, NSDictionary};
use crate::plist::{self, Format, Mutability};
use crate::prelude::*;
use crate::string::folders;
use crate::value::uuid;

/// Each takes one of the process's descriptors.
const MOST_OPEN_JOURNALS: usize = 16;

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

/// Closing the folder would not unlock it while a forked child has a copy of the descriptor.
fn lock_folder() -> io::Result<impl Drop> {
    let folder = File::open(folder())?;
    folder.lock().map(|()| scopeguard::guard(folder, |folder| drop(folder.unlock())))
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

/// What this process has changed and not yet saved.
#[derive(Default)]
enum Unsaved {
    #[default]
    Nothing,
    Keys(BTreeSet<String>),
    Everything,
}

#[derive(Default)]
pub struct Stored {
    pub domain: Domain,
    name: String,
    has_written: bool,
    journal: Option<Journal>,
    unsaved: Unsaved,
    /// They are logged once the lock of all domains is free.
    problems: Vec<String>,
}

static ALL: sys::Mutex<BTreeMap<String, Stored>> = sys::Mutex::new(BTreeMap::new());

/// Calls `action` with a domain, which is read at its first use.
pub fn with<T>(name: &str, action: impl FnOnce(&mut Stored) -> T) -> T {
    let mut all = ALL.lock();
    let stored = match all.get_mut(name) {
        Some(stored) => stored,
        None => {
            let mut stored = Stored { name: name.into(), ..Stored::default() };
            stored.reload();
            all.entry(name.into()).or_insert(stored)
        }
    };
    let had_journal = stored.journal.is_some();
    let result = action(stored);
    let mut problems = take(&mut stored.problems);
    if !had_journal
        && stored.journal.is_some()
        && all.values().filter(|stored| stored.journal.is_some()).count() > MOST_OPEN_JOURNALS
    {
        problems.extend(fold_each(all.values_mut().filter(|stored| stored.journal.is_some())));
    }
    drop(all);
    problems.iter().for_each(|problem| log(problem));
    result
}

/// Gives the problems.
fn fold_each<'a>(domains: impl Iterator<Item = &'a mut Stored>) -> Vec<String> {
    let fold = |stored: &mut Stored| {
        stored.fold();
        take(&mut stored.problems)
    };
    domains.flat_map(fold).collect()
}

fn fold_at_exit() {
    extern "C" fn fold_all() {
        let problems = ALL.try_lock().map(|mut all| fold_each(all.values_mut()));
        problems.iter().flatten().for_each(|problem| log(problem));
    }

    static ONCE: std::sync::Once = std::sync::Once::new();
    // SAFETY: it takes any function.
    ONCE.call_once(|| _ = unsafe { libc::atexit(fold_all) });
}

impl Stored {
    fn path(&self, extension: &str) -> PathBuf {
        folder().join(format!("{}.{extension}", self.name.replace('/', ":")))
    }

    fn report(&mut self, verb: &str, cause: impl Display) {
        let list = self.path("plist");
        self.problems.push(format!("Could not {verb} the defaults in {}: {cause}", list.display()));
    }

    /// What is stored, or `None` if the list is damaged. The caller has the folder's lock.
    fn read(&mut self) -> io::Result<Option<Domain>> {
        let Some(list) = if_found(fs::read(self.path("plist")))? else {
            return Ok(Some(Domain::new()));
        };
        let Some(dictionary) = decode(&list) else {
            self.report("read", "the file is not a property list of a dictionary");
            return Ok(None);
        };
        let mut domain = to_domain(&dictionary);
        let journal = if_found(fs::read(self.path("journal")))?.unwrap_or_default();
        let records = journal::records(&journal, &list);
        match records.filter(|record| replay(&mut domain, record).is_none()).count() {
            0 => {}
            count => {
                self.report("read all", format_args!("damaged changes in its journal: {count}"))
            }
        }
        Ok(Some(domain))
    }

    /// Renames a damaged list and its journal, so that they can be mended by hand.
    fn set_aside(&mut self) -> io::Result<()> {
        let suffix = format!("damaged-{:08x}", uuid::random() as u32);
        let [list, journal] = ["plist", "journal"].map(|it| self.path(&format!("{it}.{suffix}")));
        fs::rename(self.path("plist"), &list)?;
        self.problems.push(format!("The damaged defaults are kept in {}", list.display()));
        if_found(fs::rename(self.path("journal"), journal)).map(drop)
    }

    /// Writes the list, with the journal folded in and then what is unsaved.
    fn rewrite(&mut self) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder())?;
        let _lock = lock_folder()?;
        if_found(journal::seal(&self.path("journal")))?;
        let stored = self.read()?;
        if stored.is_none() {
            self.unsaved = Unsaved::Everything;
            self.set_aside()?;
        }
        let mut domain = stored.unwrap_or_default();
        match &self.unsaved {
            Unsaved::Nothing => {}
            Unsaved::Keys(keys) => {
                keys.iter()
                    .for_each(|key| put(&mut domain, key, self.domain.get(key).map(|it| &**it)));
            }
            Unsaved::Everything => domain.clone_from(&self.domain),
        }
        contents::write_atomically(&self.path("plist"), &encode(&to_dictionary(domain))?, 0o600)?;
        if_found(fs::remove_file(self.path("journal")))?;
        (self.has_written, self.unsaved) = (true, Unsaved::Nothing);
        Ok(())
    }

    /// Says whether it worked.
    fn save(&mut self) -> bool {
        self.journal = None;
        let Err(error) = self.rewrite() else { return true };
        self.report("save", error);
        fold_at_exit();
        false
    }

    /// Saves what is unsaved, and folds the journal if this process has added to it and it is still there.
    fn fold(&mut self) -> bool {
        let has_journal = self.journal.take().is_some() && self.path("journal").exists();
        !has_journal && matches!(self.unsaved, Unsaved::Nothing) || self.save()
    }

    /// False if the list must be rewritten instead.
    fn add_to_journal(&mut self, key: &str, value: Option<&Object>) -> io::Result<bool> {
        if !self.has_written || !matches!(self.unsaved, Unsaved::Nothing) {
            return Ok(false);
        }
        let items = [Some(NSString::from_str(key).into_type()), value.map(Object::retain)];
        let record = encode(&NSArray::from_vec(items.into_iter().flatten().collect()))?;
        if let Some(journal) = &mut self.journal {
            return journal.add(&record);
        }
        fold_at_exit();
        let _lock = lock_folder()?;
        self.journal.insert(Journal::start(&self.path("journal"), self.path("plist"))?).add(&record)
    }

    pub fn set(&mut self, key: &str, value: Option<&Object>) {
        put(&mut self.domain, key, value);
        if self.add_to_journal(key, value).unwrap_or(false) {
            return;
        }
        match &mut self.unsaved {
            Unsaved::Nothing => self.unsaved = Unsaved::Keys([key.into()].into()),
            Unsaved::Keys(keys) => drop(keys.insert(key.into())),
            Unsaved::Everything => {}
        }
        self.save();
    }

    pub fn replace(&mut self, values: Domain) {
        (self.domain, self.unsaved) = (values, Unsaved::Everything);
        self.save();
    }

    /// Saves, and picks up what other processes have written. Says whether both worked.
    pub fn reload(&mut self) -> bool {
        if !self.fold() {
            return false;
        }
        let _lock = lock_folder();
        let stored = self.read().map_err(|error| self.report("read", error));
        stored.ok().flatten().map(|domain| self.domain = domain).is_some()
    }
}
