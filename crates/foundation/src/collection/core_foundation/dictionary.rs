//! CFDictionary.

use super::{KeyCallbacks, PairApplier, ValueCallbacks, Words};
use crate::base::core_foundation::{Allocator, type_ids};
use crate::collection::element::{self, ObjectBuffer};
use crate::collection::pointer::rules::{Loaded, Word};
use crate::collection::pointer::table::WordTable;
use crate::collection::{EnumerationState, NSDictionary, NSEnumerator, NSMutableDictionary};
use crate::prelude::*;

#[class(extends = NSMutableDictionary, name = "__NSCFDictionary", state = WordTable)]
struct WordDictionary;

#[methods("__NSCFDictionary")]
impl WordDictionary {
    #[sel("count")]
    fn len(&self) -> usize {
        self.state().count()
    }

    #[sel("objectForKey:")]
    fn word_for(&self, key: Word) -> Word {
        self.state().get(key).unwrap_or_default()[1]
    }

    #[sel("keyEnumerator")]
    fn key_enumerator(&self) -> Owned<NSEnumerator> {
        self.state().enumerator(0)
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        self.state().enumerate(state, (buffer, room))
    }

    /// Unlike `CFDictionarySetValue`, this copies a key that it is to own.
    #[sel("setObject:forKey:")]
    fn set_object(&self, object: &Object, key: &Object) {
        let copy = self.state().keys.get().owns_objects.then(|| element::copy(key));
        self.state().set(Word::of(copy.as_deref().unwrap_or(key)), Word::of(object));
    }

    #[sel("removeObjectForKey:")]
    fn remove_word(&self, key: Word) {
        self.state().remove(key);
    }

    #[sel("removeAllObjects")]
    fn clear(&self) {
        self.state().clear();
    }
}

#[methods]
impl NSDictionary {
    #[sel("setObject:forKey:")]
    fn set_word(&self, value: Word, key: Word);

    #[sel("removeObjectForKey:")]
    fn remove_key(&self, key: Word);
}

impl NSDictionary {
    fn word_table(&self) -> Option<&WordTable> {
        self.downcast().map(WordDictionary::state)
    }

    fn word_pairs(&self) -> Vec<[Loaded; 2]> {
        let loaded = |pair: (_, _)| <[Owned<Object>; 2]>::from(pair).map(Loaded::from);
        self.word_table()
            .map_or_else(|| self.to_pairs().into_iter().map(loaded).collect(), WordTable::pairs)
    }

    fn look_up_word(&self, key: Word) -> Option<Word> {
        match self.word_table() {
            Some(table) => table.get(key).map(|[_, value]| value),
            None => self.object_for(key.as_object()).map(Word::of),
        }
    }
}

type_ids! {
    NSDictionary "NSDictionary": "CFDictionaryGetTypeID" = 18;
}

#[export("CFDictionaryCreate", retained)]
fn create(
    _: Allocator,
    keys: Words,
    values: Words,
    count: isize,
    key_callbacks: KeyCallbacks,
    value_callbacks: ValueCallbacks,
) -> Owned<WordDictionary> {
    let table = WordTable::new(key_callbacks.rules(), value_callbacks.rules());
    for (key, value) in keys.read(count).zip(values.read(count)) {
        table.add(key, value);
    }
    WordDictionary::create(table)
}

#[export("CFDictionaryCreateMutable", retained)]
fn create_mutable(
    _: Allocator,
    _: isize,
    keys: KeyCallbacks,
    values: ValueCallbacks,
) -> Owned<WordDictionary> {
    WordDictionary::create(WordTable::new(keys.rules(), values.rules()))
}

#[export("CFDictionaryCreateCopy", retained)]
fn create_copy(_: Allocator, dictionary: &NSDictionary) -> Owned<WordDictionary> {
    let table = WordTable::default();
    match dictionary.word_table() {
        Some(original) => table.copy_from(original),
        None => dictionary.word_pairs().iter().for_each(|[key, value]| table.set(key.0, value.0)),
    }
    WordDictionary::create(table)
}

#[export("CFDictionaryCreateMutableCopy", retained)]
fn create_mutable_copy(
    allocator: Allocator,
    _: isize,
    dictionary: &NSDictionary,
) -> Owned<WordDictionary> {
    create_copy(allocator, dictionary)
}

#[export("CFDictionaryGetCount")]
fn count(dictionary: &NSDictionary) -> isize {
    dictionary.count() as isize
}

#[export("CFDictionaryGetValue")]
fn get_value(dictionary: &NSDictionary, key: Word) -> Word {
    dictionary.look_up_word(key).unwrap_or_default()
}

#[export("CFDictionaryGetValueIfPresent")]
fn get_value_if_present(dictionary: &NSDictionary, key: Word, value: Words) -> bool {
    dictionary.look_up_word(key).inspect(|&found| value.write([found])).is_some()
}

#[export("CFDictionaryContainsKey")]
fn contains_key(dictionary: &NSDictionary, key: Word) -> bool {
    dictionary.look_up_word(key).is_some()
}

#[export("CFDictionaryGetKeysAndValues")]
fn get_keys_and_values(dictionary: &NSDictionary, keys: Words, values: Words) {
    let pairs = dictionary.word_pairs();
    keys.write(pairs.iter().map(|[key, _]| key.0));
    values.write(pairs.iter().map(|[_, value]| value.0));
}

#[export("CFDictionaryApplyFunction")]
fn apply(dictionary: &NSDictionary, applier: PairApplier, context: Word) {
    dictionary.word_pairs().iter().for_each(|[key, value]| applier.0(key.0, value.0, context));
}

#[export("CFDictionarySetValue")]
fn set_value(dictionary: &NSDictionary, key: Word, value: Word) {
    dictionary
        .word_table()
        .map_or_else(|| dictionary.set_word(value, key), |table| table.set(key, value));
}

#[export("CFDictionaryAddValue")]
fn add_value(dictionary: &NSDictionary, key: Word, value: Word) {
    if !contains_key(dictionary, key) {
        set_value(dictionary, key, value);
    }
}

#[export("CFDictionaryReplaceValue")]
fn replace_value(dictionary: &NSDictionary, key: Word, value: Word) {
    if contains_key(dictionary, key) {
        set_value(dictionary, key, value);
    }
}

#[export("CFDictionaryRemoveValue")]
fn remove_value(dictionary: &NSDictionary, key: Word) {
    dictionary.remove_key(key);
}

#[export("CFDictionaryRemoveAllValues")]
fn remove_all(dictionary: &NSMutableDictionary) {
    dictionary.remove_all();
}
