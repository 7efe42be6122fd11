//! The hash table under every keyed collection.
//!
//! Entries lie in a vector, each with its key's hash, so growing sends no message. A few are just
//! scanned. More get an index, in which hashes are mixed with a seed of the process's own.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use hashbrown::HashTable;

use super::cluster::lend;
use super::element;
use super::lender::Lender;
use super::storage::Storage;
use crate::base::exception::out_of_memory;
use crate::prelude::*;

const MAX_SCANNED: usize = 12;

#[derive(Clone)]
pub struct Entry<K, V> {
    pub hash: usize,
    pub key: K,
    pub value: V,
}

#[derive(Clone)]
pub struct Table<K, V> {
    entries: Vec<Entry<K, V>>,
    /// Every entry's position, or none.
    index: HashTable<u32>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(always)]
fn mix(hash: usize) -> u64 {
    static MIXER: LazyLock<foldhash::quality::RandomState> = LazyLock::new(Default::default);
    MIXER.hash_one(hash)
}

impl<K, V> Table<K, V> {
    pub const fn new() -> Self {
        Self { entries: Vec::new(), index: HashTable::new() }
    }

    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self { entries: Vec::with_capacity(capacity), index: HashTable::new() }
    }

    #[inline(always)]
    pub fn entries(&self) -> &[Entry<K, V>] {
        &self.entries
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn value_mut(&mut self, position: usize) -> &mut V {
        &mut self.entries[position].value
    }

    /// The entry with this hash whose key `matches`, and its position.
    #[inline(always)]
    pub fn find(
        &self,
        hash: usize,
        mut matches: impl FnMut(&K) -> bool,
    ) -> Option<(usize, &Entry<K, V>)> {
        if self.index.is_empty() {
            let mut entries = self.entries.iter().enumerate();
            return entries.find(|(_, entry)| entry.hash == hash && matches(&entry.key));
        }
        for &position in self.index.iter_hash(mix(hash)) {
            let entry = self.entries.get(position as usize)?;
            if entry.hash == hash && matches(&entry.key) {
                return Some((position as usize, entry));
            }
        }
        None
    }

    /// Adds a key that is not here yet.
    #[inline(always)]
    pub fn push(&mut self, hash: usize, key: K, value: V) {
        let position = self.len();
        self.entries.push(Entry { hash, key, value });
        if self.index.is_empty() && position < MAX_SCANNED {
            return;
        }
        if self.index.len() == position && position < self.index.capacity() {
            self.note(position);
        } else {
            self.rebuild_index();
        }
    }

    #[inline(always)]
    fn note(&mut self, position: usize) {
        let Self { entries, index } = self;
        let hash_at = |&position: &u32| mix(entries[position as usize].hash);
        index.insert_unique(hash_at(&(position as u32)), position as u32, hash_at);
    }

    /// Reads the entries in order, which is quicker than the index's own way of growing.
    #[inline(never)]
    fn rebuild_index(&mut self) {
        let capacity = (self.len() * 2).max(self.entries.capacity().min(self.len() * 64));
        if u32::try_from(capacity).is_err() {
            std::mem::forget(self.entries.pop());
            out_of_memory();
        }
        self.index = HashTable::with_capacity(capacity);
        (0..self.len()).for_each(|position| self.note(position));
    }

    /// Moves the last entry into the gap.
    #[inline]
    pub fn remove(&mut self, position: usize) -> Entry<K, V> {
        self.remove_hashed(position, self.entries[position].hash)
    }

    /// With the entry's hash in hand, the search of the index need not wait for the entry.
    #[inline(always)]
    fn remove_hashed(&mut self, position: usize, hash: usize) -> Entry<K, V> {
        let removed = self.entries.swap_remove(position);
        if self.index.is_empty() {
            return removed;
        }
        let at = |wanted: usize| move |&found: &u32| found as usize == wanted;
        if let Ok(slot) = self.index.find_entry(mix(hash), at(position)) {
            slot.remove();
        }
        if let Some(moved) = self.entries.get(position)
            && let Some(slot) = self.index.find_mut(mix(moved.hash), at(self.entries.len()))
        {
            *slot = position as u32;
        }
        removed
    }
}

/// A table whose keys are objects, compared by `-isEqual:`.
pub type ObjectTable<V> = Table<Owned<Object>, V>;

impl<V> ObjectTable<V> {
    /// For a table that no other code can reach yet. If an equal key is here already, nothing changes,
    /// and the result is that key's value and the one that was refused.
    #[inline]
    pub fn try_insert(&mut self, key: Owned<Object>, value: V) -> Option<(&mut V, V)> {
        let hash = element::hash(&key);
        if let Some((position, _)) = self.find(hash, |found| element::equal(found, &key)) {
            return Some((self.value_mut(position), value));
        }
        self.push(hash, key, value);
        None
    }
}

/// Of equal keys, the first stays, with the last one's value.
impl<V> FromIterator<(Owned<Object>, V)> for ObjectTable<V> {
    fn from_iter<I: IntoIterator<Item = (Owned<Object>, V)>>(pairs: I) -> Self {
        let pairs = pairs.into_iter();
        let mut table = Self::with_capacity(pairs.size_hint().0);
        for (key, value) in pairs {
            if let Some((kept, value)) = table.try_insert(key, value) {
                *kept = value;
            }
        }
        table
    }
}

/// Out of line, so that a search for the user's own key needs only a small frame.
#[inline(never)]
fn direct_equal(left: &Object, right: &Object) -> Option<bool> {
    element::direct_equal(left, right)
}

impl<V> Storage<ObjectTable<V>> {
    /// What `pick` makes of the key's position and entry.
    #[inline(always)]
    pub fn find<R>(
        &self,
        hash: usize,
        key: &Object,
        pick: impl FnOnce(usize, &Entry<Owned<Object>, V>) -> R,
    ) -> Option<R> {
        self.peek(
            #[inline(always)]
            |table| {
                let (position, entry) = table.find(hash, |_| true)?;
                if entry.key.is(key) {
                    return Some(pick(position, entry));
                }
                let position = self.find_equal(hash, key, position)?;
                Some(pick(position, &table.entries[position]))
            },
        )
    }

    /// `first` is the first entry with this hash.
    #[inline(never)]
    fn find_equal(&self, hash: usize, key: &Object, first: usize) -> Option<usize> {
        let found = self.peek(|table| lend(&table.entries[first].key));
        let known = if element::is_foreign(key) { None } else { direct_equal(key, found) };
        let is_equal = known.unwrap_or_else(|| {
            let _unchanged = self.read();
            key.is_equal(Some(found))
        });
        if is_equal { Some(first) } else { self.find_other_equal(hash, key, found) }
    }

    #[inline(never)]
    fn find_other_equal(&self, hash: usize, key: &Object, unequal: &Object) -> Option<usize> {
        let is_equal = |it: &Owned<Object>| it.is(key) || !it.is(unequal) && key.is_equal(Some(it));
        Some(self.read().find(hash, is_equal)?.0)
    }

    /// Calls `test` with the entries of a table that nothing may change meanwhile, until it is true.
    #[inline]
    pub fn any(&self, test: impl FnMut(&Entry<Owned<Object>, V>) -> bool) -> bool {
        self.read().entries().iter().any(test)
    }

    #[inline(always)]
    pub fn position(&self, hash: usize, key: &Object) -> Option<usize> {
        self.find(hash, key, |position, _| position)
    }

    /// Whether the key of another table's entry is here. Its hash may have changed since it was noted.
    #[inline(always)]
    pub fn has_key_of(&self, Entry { hash, key, .. }: &Entry<Owned<Object>, V>) -> bool {
        self.position(*hash, key).is_some() || {
            let fresh = element::hash(key);
            fresh != *hash && self.position(fresh, key).is_some()
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.peek(Table::len)
    }

    pub fn keys(&self) -> Vec<Owned<Object>> {
        self.read().entries().iter().map(|entry| entry.key.clone()).collect()
    }
}

/// Every change to one of these goes through `detach`.
impl<V: Clone> Lender<ObjectTable<V>> {
    #[inline]
    pub fn remove(&self, key: &Object) -> Option<Entry<Owned<Object>, V>> {
        let hash = element::hash(key);
        let position = self.position(hash, key)?;
        Some(self.detach().edit(|table| table.remove_hashed(position, hash)))
    }

    /// Calls `test` with the entries as they are now, until it is true. It may change the table.
    #[inline]
    pub fn any(&self, test: impl FnMut(&Entry<Owned<Object>, V>) -> bool) -> bool {
        let Some(_loan) = self.lend_contents() else {
            let snapshot = self.read().entries.clone();
            return snapshot.iter().any(test);
        };
        // SAFETY: the loan keeps these entries where they are.
        unsafe { &*self.peek(|table| &raw const *table.entries) }.iter().any(test)
    }
}
