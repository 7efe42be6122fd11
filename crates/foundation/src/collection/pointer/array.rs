//! A list of words, and NSPointerArray.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ffi::c_void;

use super::rules::option::{STRONG, WEAK};
use super::rules::{Item, Loaded, Rules, Word};
use crate::collection::element::ObjectBuffer;
use crate::collection::failure::Method;
use crate::collection::storage::Storage;
use crate::collection::{EnumerationState, NSArray, NSFastEnumeration};
use crate::prelude::*;

#[derive(Default)]
pub struct WordList {
    pub rules: Cell<Rules>,
    items: Storage<VecDeque<Item>>,
}

impl WordList {
    pub fn len(&self) -> usize {
        self.items.peek(VecDeque::len)
    }

    fn check(&self, method: Method, index: usize, end: usize) {
        if index >= end {
            method.bad_index(index, self.len());
        }
    }

    #[inline(always)]
    pub fn get(&self, method: Method, index: usize) -> Word {
        let held = self.items.peek(|items| items.get(index)?.held());
        held.unwrap_or_else(|| self.load(method, index))
    }

    #[inline(never)]
    fn load(&self, method: Method, index: usize) -> Word {
        self.check(method, index, self.len());
        self.items.read()[index].lend()
    }

    pub fn insert(&self, method: Method, word: Word, index: usize) {
        let item = self.rules.get().hold(word);
        self.check(method, index, self.len() + 1);
        self.items.edit(|items| {
            if index == items.len() { items.push_back(item) } else { items.insert(index, item) }
        });
    }

    pub fn replace(&self, method: Method, index: usize, word: Word) {
        let item = self.rules.get().hold(word);
        self.check(method, index, self.len());
        self.items.edit(|items| std::mem::replace(&mut items[index], item));
    }

    pub fn remove(&self, method: Method, index: usize) {
        self.check(method, index, self.len());
        self.items.edit(|items| items.remove(index));
    }

    fn loaded(&self) -> Vec<Loaded> {
        self.items
            .read()
            .iter()
            .map(|item| self.rules.get().load(item).unwrap_or(Loaded(Word(0), None)))
            .collect()
    }

    pub fn enumerate(&self, state: &mut EnumerationState, buffer: (ObjectBuffer, usize)) -> usize {
        let next = self.items.read().get(state.given).map(|item| item.lend().as_id());
        state.give_through(buffer, next.into_iter(), Some(self.items.mutations()))
    }
}

#[class(extends = Object, state = WordList)]
pub struct NSPointerArray;

#[class(extends = NSPointerArray)]
struct NSConcretePointerArray;

#[methods(adopts(NSCopying, NSFastEnumeration))]
impl NSPointerArray {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        runtime::memory::instance::create_or_halt(if class == Self::CLASS {
            NSConcretePointerArray::CLASS
        } else {
            class
        })
    }

    #[sel("initWithOptions:")]
    fn init_with_options(this: Owned<Self>, options: usize) -> Owned<Self> {
        this.state().rules.set(Rules::from_options(options));
        this
    }

    #[sel("+pointerArrayWithOptions:")]
    fn with_options(class: Class, options: usize) -> Owned<Self> {
        Self::init_with_options(alloc(class), options)
    }

    #[sel("+strongObjectsPointerArray")]
    fn strong(class: Class) -> Owned<Self> {
        Self::with_options(class, STRONG)
    }

    #[sel("+weakObjectsPointerArray")]
    fn weak(class: Class) -> Owned<Self> {
        Self::with_options(class, WEAK)
    }

    #[sel("count")]
    fn count(&self) -> usize {
        self.state().len()
    }

    #[sel("setCount:")]
    fn set_count(&self, count: usize) {
        let resized = self.state().items.edit(|items| {
            let removed = items.split_off(count.min(items.len()));
            items.try_reserve(count - items.len()).ok()?;
            items.resize_with(count, || Item::Held(Word(0), None));
            Some(removed)
        });
        resized.unwrap_or_else(|| crate::base::exception::out_of_memory());
    }

    #[sel("pointerAtIndex:")]
    fn pointer_at(&self, index: usize) -> *mut c_void {
        self.state().get(Method(self, "pointerAtIndex:"), index).0 as *mut c_void
    }

    #[sel("addPointer:")]
    fn add(&self, pointer: *mut c_void) {
        self.insert(pointer, self.count());
    }

    #[sel("insertPointer:atIndex:")]
    fn insert(&self, pointer: *mut c_void, index: usize) {
        self.state().insert(Method(self, "insertPointer:atIndex:"), Word(pointer as usize), index);
    }

    #[sel("replacePointerAtIndex:withPointer:")]
    fn replace_at(&self, index: usize, pointer: *mut c_void) {
        self.state().replace(
            Method(self, "replacePointerAtIndex:withPointer:"),
            index,
            Word(pointer as usize),
        );
    }

    #[sel("removePointerAtIndex:")]
    fn remove_at(&self, index: usize) {
        self.state().remove(Method(self, "removePointerAtIndex:"), index);
    }

    #[sel("compact")]
    fn compact(&self) {
        let loaded = self.state().loaded();
        let mut words = loaded.iter();
        self.state().items.edit(|items| {
            let (kept, removed): (_, VecDeque<_>) =
                items.drain(..).partition(|_| words.next().is_some_and(|word| word.0 != Word(0)));
            *items = kept;
            removed
        });
    }

    #[sel("allObjects")]
    fn all_objects(&self) -> Owned<NSArray> {
        NSArray::from_vec(
            self.state()
                .loaded()
                .iter()
                .filter_map(|word| word.0.as_object())
                .map(Object::retain)
                .collect(),
        )
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        self.state().enumerate(state, (buffer, room))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        let copy = alloc::<Self>(Self::CLASS);
        copy.state().rules.set(self.state().rules.get());
        self.state().loaded().iter().for_each(|word| copy.add(word.0.0 as *mut c_void));
        copy
    }
}
