//! CFArray.

use bridge::Imp;

use super::{Applier, ValueCallbacks, Words};
use crate::base::core_foundation::{Allocator, CFRange, type_ids};
use crate::collection::element::ObjectBuffer;
use crate::collection::failure::Method;
use crate::collection::pointer::array::WordList;
use crate::collection::pointer::rules::{Rules, Word};
use crate::collection::{EnumerationState, NSArray, NSMutableArray, sort};
use crate::prelude::*;

#[class(extends = NSMutableArray, name = "__NSCFArray", state = WordList)]
struct WordArray;

#[methods("__NSCFArray")]
impl WordArray {
    #[sel("count")]
    fn len(&self) -> usize {
        self.state().len()
    }

    #[sel("objectAtIndex:")]
    fn get_word(&self, index: usize) -> Word {
        self.state().get(Method(self, "objectAtIndex:"), index)
    }

    #[sel("insertObject:atIndex:")]
    fn put_word(&self, word: Word, index: usize) {
        self.state().insert(Method(self, "insertObject:atIndex:"), word, index);
    }

    #[sel("removeObjectAtIndex:")]
    fn remove_word(&self, index: usize) {
        self.state().remove(Method(self, "removeObjectAtIndex:"), index);
    }

    #[sel("replaceObjectAtIndex:withObject:")]
    fn change_word(&self, index: usize, word: Word) {
        self.state().replace(Method(self, "replaceObjectAtIndex:withObject:"), index, word);
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        self.state().enumerate(state, (buffer, room))
    }
}

#[methods]
impl NSArray {
    #[sel("objectAtIndex:")]
    fn word_at(&self, index: usize) -> Word;

    #[sel("insertObject:atIndex:")]
    fn insert_word(&self, word: Word, index: usize);

    #[sel("replaceObjectAtIndex:withObject:")]
    fn replace_word(&self, index: usize, word: Word);
}

impl NSArray {
    fn rules(&self) -> Rules {
        self.downcast::<WordArray>().map(|array| array.state().rules.get()).unwrap_or_default()
    }

    fn words(&self, range: CFRange) -> impl Iterator<Item = Word> {
        Method(self, "getObjects:range:")
            .range(range.into(), self.count())
            .map(|index| self.word_at(index))
    }
}

fn make(rules: Rules, words: impl Iterator<Item = Word>) -> Owned<WordArray> {
    let array = WordArray::create(WordList::default());
    array.state().rules.set(rules);
    words.for_each(|word| array.put_word(word, array.len()));
    array
}

fn duplicate(array: &NSArray) -> Owned<WordArray> {
    make(array.rules(), (0..array.count()).map(|index| array.word_at(index)))
}

type_ids! {
    NSArray "NSArray": "CFArrayGetTypeID" = 19;
}

#[export("CFArrayCreate", retained)]
fn create(
    _: Allocator,
    values: Words,
    count: isize,
    callbacks: ValueCallbacks,
) -> Owned<WordArray> {
    make(callbacks.rules(), values.read(count))
}

#[export("CFArrayCreateMutable", retained)]
fn create_mutable(_: Allocator, _: isize, callbacks: ValueCallbacks) -> Owned<WordArray> {
    make(callbacks.rules(), std::iter::empty())
}

#[export("CFArrayCreateCopy", retained)]
fn create_copy(_: Allocator, array: &NSArray) -> Owned<WordArray> {
    duplicate(array)
}

#[export("CFArrayCreateMutableCopy", retained)]
fn create_mutable_copy(_: Allocator, _: isize, array: &NSArray) -> Owned<WordArray> {
    duplicate(array)
}

#[export("CFArrayGetCount")]
fn count(array: &NSArray) -> isize {
    array.count() as isize
}

#[export("CFArrayGetValueAtIndex")]
fn value_at(array: &NSArray, index: usize) -> Word {
    array.word_at(index)
}

#[export("CFArrayGetValues")]
fn get_values(array: &NSArray, range: CFRange, values: Words) {
    values.write(array.words(range));
}

#[export("CFArrayGetFirstIndexOfValue")]
fn first_index_of(array: &NSArray, range: CFRange, value: Word) -> isize {
    let rules = array.rules();
    array
        .words(range)
        .position(|word| rules.equal(value, word))
        .map_or(-1, |offset| range.location + offset as isize)
}

#[export("CFArrayContainsValue")]
fn contains(array: &NSArray, range: CFRange, value: Word) -> bool {
    first_index_of(array, range, value) >= 0
}

#[export("CFArrayApplyFunction")]
fn apply(array: &NSArray, range: CFRange, applier: Applier, context: Word) {
    array.words(range).for_each(|word| applier.0(word, context));
}

#[export("CFArrayAppendValue")]
fn append(array: &NSArray, value: Word) {
    array.insert_word(value, array.count());
}

#[export("CFArrayAppendArray")]
fn append_array(array: &NSArray, other: &NSArray, range: CFRange) {
    other.words(range).for_each(|word| append(array, word));
}

#[export("CFArrayExchangeValuesAtIndices")]
fn exchange(array: &NSArray, first: usize, second: usize) {
    let held = make(array.rules(), [second, first].into_iter().map(|index| array.word_at(index)));
    array.replace_word(first, held.get_word(0));
    array.replace_word(second, held.get_word(1));
}

#[export("CFArraySortValues")]
fn sort_values(array: &NSArray, range: CFRange, compare: Imp, context: Word) {
    // SAFETY: the header gives the function this type.
    let compare = unsafe {
        std::mem::transmute::<Imp, extern "C-unwind" fn(Word, Word, Word) -> isize>(compare)
    };
    let held = make(array.rules(), array.words(range));
    let words: Vec<_> = (0..held.len()).map(|index| held.get_word(index)).collect();
    let sorted =
        sort::sorted(words.into_iter(), |first, second| compare(first, second, context).cmp(&0));
    for (index, word) in (range.location as usize..).zip(sorted) {
        array.replace_word(index, word);
    }
}

#[export("CFArrayInsertValueAtIndex")]
fn insert(array: &NSArray, index: usize, value: Word) {
    array.insert_word(value, index);
}

#[export("CFArraySetValueAtIndex")]
fn set(array: &NSArray, index: usize, value: Word) {
    if index == array.count() { append(array, value) } else { array.replace_word(index, value) }
}

#[export("CFArrayRemoveValueAtIndex")]
fn remove(array: &NSMutableArray, index: usize) {
    array.remove_at(index);
}

#[export("CFArrayRemoveAllValues")]
fn remove_all(array: &NSMutableArray) {
    array.remove_all();
}
