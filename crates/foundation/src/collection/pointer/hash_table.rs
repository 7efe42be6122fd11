//! NSHashTable, and its C functions.

use super::rules::option::{OPAQUE, OPAQUE_MEMORY, WEAK};
use super::rules::{Rules, Word};
use super::table::WordTable;
use crate::collection::cluster::lent_or;
use crate::collection::element::ObjectBuffer;
use crate::collection::{EnumerationState, NSArray, NSEnumerator, NSFastEnumeration, NSSet};
use crate::prelude::*;

#[class(extends = Object, state = WordTable)]
pub struct NSHashTable;

#[class(extends = NSHashTable)]
struct NSConcreteHashTable;

impl NSHashTable {
    /// Calls `test` with each member until it is true.
    fn any(&self, mut test: impl FnMut(Word) -> bool) -> bool {
        self.state().pairs().iter().any(|[member, _]| test(member.0))
    }

    fn each(&self, mut visit: impl FnMut(Word)) {
        self.state().pairs().iter().for_each(|[member, _]| visit(member.0));
    }
}

#[methods(adopts(NSCopying, NSFastEnumeration))]
impl NSHashTable {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        runtime::memory::instance::create_or_halt(if class == Self::CLASS {
            NSConcreteHashTable::CLASS
        } else {
            class
        })
    }

    #[sel("initWithOptions:capacity:")]
    fn init_with_options(this: Owned<Self>, options: usize, _: usize) -> Owned<Self> {
        this.state().keys.set(Rules::from_options(options));
        this.state().values.set(Rules::from_options(OPAQUE_MEMORY | OPAQUE));
        this
    }

    #[sel("+hashTableWithOptions:")]
    fn with_options(class: Class, options: usize) -> Owned<Self> {
        Self::init_with_options(alloc(class), options, 0)
    }

    #[sel("+weakObjectsHashTable")]
    fn weak(class: Class) -> Owned<Self> {
        Self::with_options(class, WEAK)
    }

    #[sel("count")]
    #[sel("hash")]
    fn count(&self) -> usize {
        self.state().count()
    }

    #[sel("member:")]
    fn member(&self, object: Word) -> Word {
        self.state().get(object).unwrap_or_default()[0]
    }

    #[sel("containsObject:")]
    fn contains(&self, object: Word) -> bool {
        self.state().has_key(object)
    }

    #[sel("addObject:")]
    fn add(&self, object: Word) {
        if object.0 != 0 && !self.state().has_key(object) {
            self.state().set(object, Word(0));
        }
    }

    #[sel("removeObject:")]
    fn remove(&self, object: Word) {
        self.state().remove(object);
    }

    #[sel("removeAllObjects")]
    fn remove_all(&self) {
        self.state().clear();
    }

    #[sel("allObjects")]
    fn all_objects(&self) -> Owned<NSArray> {
        self.state().all_keys()
    }

    #[sel("anyObject")]
    fn any_object(&self) -> Option<Id> {
        lent_or(self.state().first_held_key(), || self.state().first_key())
    }

    #[sel("setRepresentation")]
    fn as_set(&self) -> Owned<NSSet> {
        NSSet::from_vec(self.enumerator().to_vec())
    }

    #[sel("objectEnumerator")]
    fn enumerator(&self) -> Owned<NSEnumerator> {
        self.state().enumerator(0)
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        self.state().enumerate(state, (buffer, room))
    }

    #[sel("intersectsHashTable:")]
    fn intersects(&self, other: &NSHashTable) -> bool {
        self.any(|member| other.contains(member))
    }

    #[sel("isSubsetOfHashTable:")]
    fn is_subset_of(&self, other: &NSHashTable) -> bool {
        !self.any(|member| !other.contains(member))
    }

    #[sel("isEqual:")]
    #[sel("isEqualToHashTable:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| self.state().has_same_pairs(other.state()))
    }

    #[sel("unionHashTable:")]
    fn union(&self, other: &NSHashTable) {
        other.each(|member| self.add(member));
    }

    #[sel("minusHashTable:")]
    fn minus(&self, other: &NSHashTable) {
        other.each(|member| self.remove(member));
    }

    #[sel("intersectHashTable:")]
    fn intersect(&self, other: &NSHashTable) {
        self.each(|member| {
            if !other.contains(member) {
                self.remove(member)
            }
        });
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        let copy = alloc::<Self>(Self::CLASS);
        copy.state().copy_from(self.state());
        copy
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let mut text = StringBuilder::new();
        for (index, [member, _]) in self.state().pairs().iter().enumerate() {
            writeln!(text, "[{index}] {}", *self.state().keys.get().describe(member.0));
        }
        ns_format!("NSHashTable {{\n{}}}\n", *text.finish())
    }
}

#[export("NSHashGet")]
fn get(table: Option<&NSHashTable>, word: Word) -> Word {
    table.map(|table| table.member(word)).unwrap_or_default()
}

/// Replaces an equal member.
#[export("NSHashInsert")]
fn insert(table: &NSHashTable, word: Word) {
    if table.member(word) != word {
        table.remove(word);
        table.add(word);
    }
}

#[export("NSHashInsertKnownAbsent")]
fn insert_known_absent(table: &NSHashTable, word: Word) {
    table.state().add_absent("NSHashInsertKnownAbsent", word, Word(0));
}

#[export("NSHashInsertIfAbsent")]
fn insert_if_absent(table: &NSHashTable, word: Word) -> Word {
    table.state().add(word, Word(0)).unwrap_or_default()
}

#[export("NSHashRemove")]
fn remove(table: &NSHashTable, word: Word) {
    table.remove(word);
}

#[export("NSCountHashTable")]
fn count(table: &NSHashTable) -> usize {
    table.count()
}

#[export("NSResetHashTable")]
fn reset(table: &NSHashTable) {
    table.remove_all();
}
