//! NSMapTable, and its C functions.

use super::rules::option::{STRONG, WEAK};
use super::rules::{Rules, Word};
use super::table::WordTable;
use crate::collection::element::ObjectBuffer;
use crate::collection::{EnumerationState, NSEnumerator, NSFastEnumeration, NSMutableDictionary};
use crate::prelude::*;

#[class(extends = Object, state = WordTable)]
pub struct NSMapTable;

#[class(extends = NSMapTable)]
struct NSConcreteMapTable;

#[methods(adopts(NSCopying, NSFastEnumeration))]
impl NSMapTable {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        runtime::memory::instance::create_or_halt(if class == Self::CLASS {
            NSConcreteMapTable::CLASS
        } else {
            class
        })
    }

    #[sel("initWithKeyOptions:valueOptions:capacity:")]
    fn init_with_options(this: Owned<Self>, keys: usize, values: usize, _: usize) -> Owned<Self> {
        this.state().keys.set(Rules::from_options(keys));
        this.state().values.set(Rules::from_options(values));
        this
    }

    #[sel("+mapTableWithKeyOptions:valueOptions:")]
    fn with_options(class: Class, keys: usize, values: usize) -> Owned<Self> {
        Self::init_with_options(alloc(class), keys, values, 0)
    }

    #[sel("+strongToStrongObjectsMapTable")]
    fn strong_to_strong(class: Class) -> Owned<Self> {
        Self::with_options(class, STRONG, STRONG)
    }

    #[sel("+weakToStrongObjectsMapTable")]
    fn weak_to_strong(class: Class) -> Owned<Self> {
        Self::with_options(class, WEAK, STRONG)
    }

    #[sel("+strongToWeakObjectsMapTable")]
    fn strong_to_weak(class: Class) -> Owned<Self> {
        Self::with_options(class, STRONG, WEAK)
    }

    #[sel("+weakToWeakObjectsMapTable")]
    fn weak_to_weak(class: Class) -> Owned<Self> {
        Self::with_options(class, WEAK, WEAK)
    }

    #[sel("count")]
    #[sel("hash")]
    fn count(&self) -> usize {
        self.state().count()
    }

    #[sel("objectForKey:")]
    fn object_for(&self, key: Word) -> Word {
        self.state().value_for(key)
    }

    /// As on a Mac, a nil object or key is ignored.
    #[sel("setObject:forKey:")]
    fn set(&self, object: Word, key: Word) {
        if object.0 != 0 && key.0 != 0 {
            self.state().set(key, object);
        }
    }

    #[sel("removeObjectForKey:")]
    fn remove(&self, key: Word) {
        self.state().remove(key);
    }

    #[sel("removeAllObjects")]
    fn remove_all(&self) {
        self.state().clear();
    }

    #[sel("keyEnumerator")]
    fn key_enumerator(&self) -> Owned<NSEnumerator> {
        self.state().enumerator(0)
    }

    #[sel("objectEnumerator")]
    fn object_enumerator(&self) -> Owned<NSEnumerator> {
        self.state().enumerator(1)
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        self.state().enumerate(state, (buffer, room))
    }

    #[sel("dictionaryRepresentation")]
    fn dictionary(&self) -> Owned<NSMutableDictionary> {
        let dictionary = NSMutableDictionary::from_pairs([]);
        for [key, value] in self.state().pairs() {
            value
                .0
                .as_object()
                .zip(key.0.as_object())
                .inspect(|(object, key)| dictionary.set(object, key));
        }
        dictionary
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| self.state().has_same_pairs(other.state()))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        let copy = alloc::<Self>(Self::CLASS);
        copy.state().copy_from(self.state());
        copy
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let (keys, values) = (self.state().keys.get(), self.state().values.get());
        let mut text = StringBuilder::new();
        for (index, [key, value]) in self.state().pairs().iter().enumerate() {
            writeln!(text, "[{index}] {} -> {}", *keys.describe(key.0), *values.describe(value.0));
        }
        ns_format!("NSMapTable {{\n{}}}\n", *text.finish())
    }
}

#[export("NSMapGet")]
fn get(table: Option<&NSMapTable>, key: Word) -> Word {
    table.map(|table| table.object_for(key)).unwrap_or_default()
}

#[export("NSMapInsert")]
fn insert(table: &NSMapTable, key: Word, value: Word) {
    table.state().set(key, value);
}

#[export("NSMapInsertKnownAbsent")]
fn insert_known_absent(table: &NSMapTable, key: Word, value: Word) {
    table.state().add_absent("NSMapInsertKnownAbsent", key, value);
}

#[export("NSMapInsertIfAbsent")]
fn insert_if_absent(table: &NSMapTable, key: Word, value: Word) -> Word {
    table.state().add(key, value).unwrap_or_default()
}

#[export("NSMapRemove")]
fn remove(table: &NSMapTable, key: Word) {
    table.state().remove(key);
}

#[export("NSCountMapTable")]
fn count(table: &NSMapTable) -> usize {
    table.count()
}

#[export("NSResetMapTable")]
fn reset(table: &NSMapTable) {
    table.remove_all();
}
