//! CFSet.

use super::{Applier, KeyCallbacks, Words};
use crate::base::core_foundation::{Allocator, type_ids};
use crate::collection::element::ObjectBuffer;
use crate::collection::pointer::rules::{Callbacks, Loaded, Rules, Word};
use crate::collection::pointer::table::WordTable;
use crate::collection::{EnumerationState, NSEnumerator, NSMutableSet, NSSet};
use crate::prelude::*;

#[class(extends = NSMutableSet, name = "__NSCFSet", state = WordTable)]
struct WordSet;

#[methods("__NSCFSet")]
impl WordSet {
    #[sel("count")]
    fn len(&self) -> usize {
        self.state().count()
    }

    #[sel("member:")]
    fn find(&self, word: Word) -> Word {
        self.state().get(word).unwrap_or_default()[0]
    }

    #[sel("containsObject:")]
    fn has(&self, word: Word) -> bool {
        self.state().has_key(word)
    }

    #[sel("objectEnumerator")]
    fn enumerator(&self) -> Owned<NSEnumerator> {
        self.state().enumerator(0)
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        self.state().enumerate(state, (buffer, room))
    }

    #[sel("addObject:")]
    fn put(&self, word: Word) {
        self.state().add(word, Word(0));
    }

    #[sel("removeObject:")]
    fn take(&self, word: Word) {
        self.state().remove(word);
    }

    #[sel("removeAllObjects")]
    fn clear(&self) {
        self.state().clear();
    }
}

#[methods]
impl NSSet {
    #[sel("member:")]
    fn member_word(&self, word: Word) -> Word;

    #[sel("containsObject:")]
    fn contains_word(&self, word: Word) -> bool;

    #[sel("addObject:")]
    fn add_word(&self, word: Word);

    #[sel("removeObject:")]
    fn remove_word(&self, word: Word);
}

fn members(set: &NSSet) -> Vec<Loaded> {
    match set.downcast::<WordSet>() {
        Some(set) => set.state().pairs().into_iter().map(|[member, _]| member).collect(),
        None => set.to_vec().into_iter().map(Loaded::from).collect(),
    }
}

fn make(rules: Rules, words: impl Iterator<Item = Word>) -> Owned<WordSet> {
    let set = WordSet::create(WordTable::new(rules, Rules::from_callbacks(Callbacks::default())));
    words.for_each(|word| set.put(word));
    set
}

type_ids! {
    NSSet "NSSet": "CFSetGetTypeID" = 17;
}

#[export("CFSetCreate", retained)]
fn create(_: Allocator, values: Words, count: isize, callbacks: KeyCallbacks) -> Owned<WordSet> {
    make(callbacks.rules(), values.read(count))
}

#[export("CFSetCreateMutable", retained)]
fn create_mutable(_: Allocator, _: isize, callbacks: KeyCallbacks) -> Owned<WordSet> {
    make(callbacks.rules(), std::iter::empty())
}

#[export("CFSetCreateCopy", retained)]
fn create_copy(_: Allocator, set: &NSSet) -> Owned<WordSet> {
    let rules = set.downcast::<WordSet>().map(|set| set.state().keys.get()).unwrap_or_default();
    make(rules, members(set).iter().map(|member| member.0))
}

#[export("CFSetCreateMutableCopy", retained)]
fn create_mutable_copy(allocator: Allocator, _: isize, set: &NSSet) -> Owned<WordSet> {
    create_copy(allocator, set)
}

#[export("CFSetGetCount")]
fn count(set: &NSSet) -> isize {
    set.count() as isize
}

#[export("CFSetGetValue")]
fn get_value(set: &NSSet, value: Word) -> Word {
    set.member_word(value)
}

#[export("CFSetContainsValue")]
fn contains(set: &NSSet, value: Word) -> bool {
    set.contains_word(value)
}

#[export("CFSetGetValues")]
fn get_values(set: &NSSet, values: Words) {
    values.write(members(set).iter().map(|member| member.0));
}

#[export("CFSetApplyFunction")]
fn apply(set: &NSSet, applier: Applier, context: Word) {
    members(set).iter().for_each(|member| applier.0(member.0, context));
}

#[export("CFSetAddValue")]
fn add(set: &NSSet, value: Word) {
    set.add_word(value);
}

#[export("CFSetSetValue")]
fn set_value(set: &NSSet, value: Word) {
    if set.member_word(value) != value {
        set.remove_word(value);
    }
    set.add_word(value);
}

#[export("CFSetRemoveValue")]
fn remove(set: &NSSet, value: Word) {
    set.remove_word(value);
}

#[export("CFSetRemoveAllValues")]
fn remove_all(set: &NSMutableSet) {
    set.remove_all();
}
