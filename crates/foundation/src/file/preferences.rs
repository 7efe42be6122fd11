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
use std::convert::identity;
use std::fmt::Display;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
use std::mem::{replace, take};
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

#[derive(Default)]
pub struct Stored {
    pub domain: Domain,
    name: String,
    has_written: bool,
    journal: Option<Journal>,
    /// The keys whose changes are not yet stored, and the process that made them.
    unsaved: BTreeSet<String>,
    changer: u32,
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
    let result = action(stored);
    let problems = take(&mut stored.problems);
    drop(all);
    problems.iter().for_each(|problem| log(problem));
    result
}

fn fold_at_exit() {
    extern "C" fn fold_all() {
        for stored in ALL.try_lock().iter_mut().flat_map(|all| all.values_mut()) {
            stored.fold();
            stored.problems.drain(..).for_each(|problem| log(&problem));
        }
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

    /// A forked child leaves what its parent has not saved to the parent.
    fn unsaved(&mut self) -> &mut BTreeSet<String> {
        let process = std::process::id();
        if replace(&mut self.changer, process) != process {
            self.unsaved.clear();
        }
        &mut self.unsaved
    }

    /// Writes the list: what `kept` leaves of all that is stored, and then what is unsaved.
    fn rewrite(&mut self, kept: fn(Domain) -> Domain) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder())?;
        let _lock = lock_folder()?;
        if_found(journal::seal(&self.path("journal")))?;
        let stored = self.read()?;
        if stored.is_none() {
            self.mark_all_unsaved();
            self.set_aside()?;
        }
        let mut domain = kept(stored.unwrap_or_default());
        for key in &self.unsaved {
            put(&mut domain, key, self.domain.get(key).map(|it| &**it));
        }
        contents::write_atomically(&self.path("plist"), &encode(&to_dictionary(domain))?, 0o600)?;
        if_found(fs::remove_file(self.path("journal")))?;
        self.has_written = true;
        self.unsaved.clear();
        Ok(())
    }

    fn mark_all_unsaved(&mut self) {
        let keys: Vec<_> = self.domain.keys().cloned().collect();
        self.unsaved().extend(keys);
    }

    /// Says whether it worked.
    fn save(&mut self, kept: fn(Domain) -> Domain) -> bool {
        self.journal = None;
        let Err(error) = self.rewrite(kept) else { return true };
        self.report("save", error);
        fold_at_exit();
        false
    }

    /// Saves what is unsaved, and folds the journal if this process has added to it and it is still there.
    fn fold(&mut self) -> bool {
        let has_journal = self.journal.take().is_some() && self.path("journal").exists();
        self.unsaved().is_empty() && !has_journal || self.save(identity)
    }

    /// False if the list must be rewritten instead.
    fn add_to_journal(&mut self, key: &str, value: Option<&Object>) -> io::Result<bool> {
        if !self.has_written || !self.unsaved.is_empty() {
            return Ok(false);
        }
        let items = [Some(NSString::from_str(key).into_type()), value.map(Object::retain)];
        let record = encode(&NSArray::from_vec(items.into_iter().flatten().collect()))?;
        if let Some(journal) = &mut self.journal {
            return journal.add(&record);
        }
        fold_at_exit();
        let _lock = lock_folder()?;
        self.journal.insert(Journal::start(self.path("journal"), self.path("plist"))?).add(&record)
    }

    pub fn set(&mut self, key: &str, value: Option<&Object>) {
        put(&mut self.domain, key, value);
        if self.add_to_journal(key, value).unwrap_or(false) {
            return;
        }
        self.unsaved().insert(key.into());
        self.save(identity);
    }

    pub fn replace(&mut self, values: Domain) {
        self.mark_all_unsaved();
        self.domain = values;
        self.mark_all_unsaved();
        self.save(|_| Domain::new());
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
