//! A hash table of words. An entry whose weak key or value is gone counts as absent.

use std::cell::Cell;
use std::mem::replace;

use super::rules::{Item, Loaded, Rules, Word};
use crate::collection::NSArray;
use crate::collection::element::ObjectBuffer;
use crate::collection::enumeration::{EnumerationState, NSEnumerator};
use crate::collection::storage::Storage;
use crate::collection::table::{Entry, Table};
use crate::prelude::*;

#[derive(Default)]
pub struct WordTable {
    pub keys: Cell<Rules>,
    pub values: Cell<Rules>,
    storage: Storage<Table<Item, Item>>,
    /// The length at which dead entries are next swept out.
    sweep_at: Cell<usize>,
}

#[inline(always)]
fn is_dead(entry: &Entry<Item, Item>) -> bool {
    entry.key.is_gone() || entry.value.is_gone()
}

#[inline(always)]
fn key_of(entry: &Entry<Item, Item>) -> Option<Owned<Object>> {
    match &entry.key {
        _ if entry.value.is_gone() => None,
        Item::Held(word, _) => word.as_object().map(Object::retain),
        Item::Weak(weak) => weak.get(),
    }
}

#[inline(always)]
fn held_key(entry: &Entry<Item, Item>) -> Option<Id> {
    entry.value.held().and(entry.key.held())?.as_id()
}

impl WordTable {
    pub fn new(keys: Rules, values: Rules) -> Self {
        Self {
            keys: keys.into(),
            values: values.into(),
            storage: Storage::default(),
            sweep_at: Cell::new(0),
        }
    }

    fn is_weak(&self) -> bool {
        self.keys.get().is_weak || self.values.get().is_weak
    }

    fn load(&self, entry: &Entry<Item, Item>) -> Option<[Loaded; 2]> {
        Some([self.keys.get().load(&entry.key)?, self.values.get().load(&entry.value)?])
    }

    /// Each key with its value.
    pub fn pairs(&self) -> Vec<[Loaded; 2]> {
        let table = self.storage.read();
        let mut pairs = Vec::with_capacity(table.len());
        pairs.extend(table.entries().iter().filter_map(|entry| self.load(entry)));
        pairs
    }

    pub fn count(&self) -> usize {
        if !self.is_weak() {
            return self.storage.peek(Table::len);
        }
        self.storage.read().entries().iter().filter(|entry| !is_dead(entry)).count()
    }

    #[inline(always)]
    fn position(&self, hash: usize, key: Word) -> Option<usize> {
        let first = |table: &Table<_, _>| {
            table
                .find(hash, |_| true)
                .map(|(position, entry): (_, &Entry<Item, _>)| (position, entry.key.is(key)))
        };
        let (position, is_it) = self.storage.peek(first)?;
        if is_it { Some(position) } else { self.position_of_equal(hash, key) }
    }

    #[inline(never)]
    fn position_of_equal(&self, hash: usize, key: Word) -> Option<usize> {
        let rules = self.keys.get();
        let matches = |item: &Item| match item {
            Item::Held(found, _) => rules.equal(*found, key),
            Item::Weak(_) => rules.load(item).is_some_and(|found| rules.equal(found.0, key)),
        };
        self.storage.read().find(hash, matches).map(|(position, _)| position)
    }

    /// The key that is held, and its value.
    pub fn get(&self, key: Word) -> Option<[Word; 2]> {
        let position = self.position(self.keys.get().hash(key), key)?;
        let table = self.storage.read();
        let entry = &table.entries()[position];
        let value = entry.value.lend();
        (value.0 != 0 || !self.values.get().is_weak).then(|| [entry.key.lend(), value])
    }

    /// Zero if there is none. Unlike `get`, leaves no weak key in the pool.
    #[inline]
    pub fn value_for(&self, key: Word) -> Word {
        let Some(position) = self.position(self.keys.get().hash(key), key) else { return Word(0) };
        let held = self.storage.peek(|table| table.entries()[position].value.held());
        held.unwrap_or_else(|| self.storage.read().entries()[position].value.lend())
    }

    /// An equal key that is here already stays.
    pub fn set(&self, key: Word, value: Word) {
        self.sweep();
        let (hash, value) = (self.keys.get().hash(key), self.values.get().hold(value));
        match self.position(hash, key) {
            Some(position) => {
                drop(self.storage.edit(|table| replace(table.value_mut(position), value)))
            }
            None => {
                let key = self.keys.get().hold(key);
                self.storage.edit(|table| table.push(hash, key, value));
            }
        }
    }

    /// If an equal key is here, changes nothing and gives that key.
    pub fn add(&self, key: Word, value: Word) -> Option<Word> {
        let held = self.get(key).map(|[key, _]| key);
        if held.is_none() {
            self.set(key, value);
        }
        held
    }

    pub fn add_absent(&self, function: &str, key: Word, value: Word) {
        if self.add(key, value).is_some() {
            raise!(
                NSInvalidArgumentException,
                "*** {function}(): item {:#x} already in table",
                key.0
            );
        }
    }

    /// Unlike `get`, leaves no weak key in the pool.
    #[inline]
    pub fn has_key(&self, key: Word) -> bool {
        self.position(self.keys.get().hash(key), key).is_some()
    }

    pub fn has_same_pairs(&self, other: &Self) -> bool {
        let is_in_other = |[key, value]: &[Loaded; 2]| {
            other.get(key.0).is_some_and(|[_, found]| self.values.get().equal(value.0, found))
        };
        self.count() == other.count() && self.pairs().iter().all(is_in_other)
    }

    pub fn remove(&self, key: Word) {
        if let Some(position) = self.position(self.keys.get().hash(key), key) {
            self.storage.edit(|table| table.remove(position));
        }
    }

    pub fn clear(&self) {
        self.storage.set(Table::default());
    }

    /// Runs each time that the table has doubled, so its cost is constant for each insertion.
    fn sweep(&self) {
        if self.storage.peek(Table::len) < self.sweep_at.get() || !self.is_weak() {
            return;
        }
        let table = self.storage.read();
        let dead = table.entries().iter().enumerate().filter(|(_, entry)| is_dead(entry));
        let dead: Vec<_> = dead.map(|(position, _)| position).collect();
        self.sweep_at.set(2 * (table.len() - dead.len()) + 8);
        drop(table);
        let _removed: Vec<_> =
            self.storage.edit(|table| dead.iter().rev().map(|&at| table.remove(at)).collect());
    }

    /// For a table that is still empty.
    pub fn copy_from(&self, other: &Self) {
        self.keys.set(other.keys.get());
        self.values.set(other.values.get());
        other.pairs().iter().for_each(|[key, value]| self.set(key.0, value.0));
    }

    /// The keys (0) or the values (1), as they are now.
    pub fn enumerator(&self, side: usize) -> Owned<NSEnumerator> {
        let (table, rules) = (self.storage.read(), [&self.keys, &self.values][side].get());
        let mut words = Vec::with_capacity(table.len());
        words.extend(table.entries().iter().filter_map(|entry| {
            let items = [&entry.key, &entry.value];
            rules.load(items[side]).filter(|_| !items[1 - side].is_gone())
        }));
        NSEnumerator::from_fn(move |index| words.get(index)?.0.as_id())
    }

    /// The first key, unless its entry is weak.
    #[inline(always)]
    pub fn first_held_key(&self) -> Option<Id> {
        self.storage.peek(|table| held_key(table.entries().first()?))
    }

    pub fn first_key(&self) -> Option<Owned<Object>> {
        self.storage.read().entries().iter().find_map(key_of)
    }

    pub fn all_keys(&self) -> Owned<NSArray> {
        let table = self.storage.read();
        let mut all = Vec::with_capacity(table.len());
        all.extend(table.entries().iter().filter_map(key_of));
        NSArray::from_vec(all)
    }

    pub fn enumerate(&self, state: &mut EnumerationState, buffer: (ObjectBuffer, usize)) -> usize {
        let table = self.storage.read();
        while let Some([entry, rest @ ..]) = table.entries().get(state.given..) {
            if !entry.value.is_gone()
                && let Some(key) = entry.key.lend().as_id()
            {
                // A weak entry is looked at just before its turn.
                let more = rest.iter().map_while(held_key);
                return state.give_through(
                    buffer,
                    [key].into_iter().chain(more),
                    Some(self.storage.mutations()),
                );
            }
            state.given += 1;
        }
        0
    }
}
