//! For-in, and NSEnumerator.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ptr;

use super::NSArray;
use super::cluster::lend;
use super::element::ObjectBuffer;
use super::storage::Storage;
use super::table::ObjectTable;
use crate::prelude::*;

/// An `NSFastEnumerationState`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct EnumerationState {
    /// Here, how many objects have been given.
    pub(super) given: usize,
    items: *const Option<Id>,
    mutations: *const usize,
    extra: [usize; 5],
}

bridge::plain_values!(EnumerationState => "{?=Q^@^Q[5Q]}");

#[protocol]
pub trait NSFastEnumeration {
    #[sel("countByEnumeratingWithState:objects:count:")]
    fn next_batch(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize;
}

impl EnumerationState {
    /// Gives objects that stay where they are until `mutations` changes.
    #[inline(always)]
    pub(super) fn give(
        &mut self,
        items: &[Owned<Object>],
        mutations: Option<&Cell<usize>>,
    ) -> usize {
        self.point_to(items.as_ptr().cast(), items.len(), mutations)
    }

    #[inline(always)]
    pub(super) fn give_deque(
        &mut self,
        objects: &VecDeque<Owned<Object>>,
        mutations: &Cell<usize>,
    ) -> usize {
        if self.is_cut_short(objects.len()) {
            return self.give_mutation(mutations);
        }
        let (front, back) = objects.as_slices();
        let rest = match self.given.checked_sub(front.len()) {
            Some(start) => back.get(start..).unwrap_or_default(),
            None => &front[self.given..],
        };
        self.give(rest, Some(mutations))
    }

    /// Whether the collection has shrunk between batches, so that the loop would end early.
    #[inline(always)]
    fn is_cut_short(&mut self, count: usize) -> bool {
        if self.given == 0 {
            self.extra[0] = count;
        }
        (count..self.extra[0]).contains(&self.given)
    }

    /// A loop looks for mutation only before an object, so this gives it a nil.
    #[cold]
    fn give_mutation(&mut self, mutations: &Cell<usize>) -> usize {
        self.point_to(const { &None }, 1, Some(mutations))
    }

    /// Gives as many of the objects as fit in the sender's buffer.
    #[inline]
    pub(super) fn give_through(
        &mut self,
        (buffer, room): (ObjectBuffer, usize),
        objects: impl Iterator<Item = impl Into<Option<Id>>>,
        mutations: Option<&Cell<usize>>,
    ) -> usize {
        // SAFETY: the sender has that much room.
        let count = unsafe { buffer.fill(objects.take(room)) };
        self.point_to(buffer.0, count, mutations)
    }

    #[inline(always)]
    pub(super) fn give_one(
        &mut self,
        (buffer, room): (ObjectBuffer, usize),
        object: Option<Id>,
    ) -> usize {
        let count = usize::from(object.is_some() && room > 0 && !buffer.0.is_null());
        if count > 0 {
            // SAFETY: the sender has that much room.
            unsafe { buffer.0.write(object) };
        }
        self.point_to(buffer.0, count, None)
    }

    #[inline(always)]
    fn point_to(
        &mut self,
        items: *const Option<Id>,
        count: usize,
        mutations: Option<&Cell<usize>>,
    ) -> usize {
        static UNCHANGING: usize = 0;
        self.items = items;
        self.mutations = mutations.map_or(&raw const UNCHANGING, |count| count.as_ptr());
        self.given += count;
        count
    }

    /// Gives the next object of an enumerator, which `start` makes for the first.
    pub(super) fn give_from(
        &mut self,
        buffer: (ObjectBuffer, usize),
        start: impl FnOnce() -> Option<Owned<NSEnumerator>>,
        mutations: Option<&Cell<usize>>,
    ) -> usize {
        if self.given == 0 {
            self.extra[0] = start().map_or(0, |enumerator| enumerator.autorelease().id().address());
        }
        // SAFETY: the pool outside the loop keeps the enumerator.
        let enumerator = unsafe { Id::from_address(self.extra[0]).map(|id| Object::from_id(id)) };
        let next = enumerator.and_then(|enumerator| enumerator.cast::<NSEnumerator>().next_word());
        self.give_through(buffer, next.into_iter(), mutations)
    }

    pub(super) fn give_keys<V>(
        &mut self,
        buffer: (ObjectBuffer, usize),
        storage: &Storage<ObjectTable<V>>,
    ) -> usize {
        storage.peek(|table| {
            if self.is_cut_short(table.len()) {
                return self.give_mutation(storage.mutations());
            }
            let rest = table.entries().get(self.given..).unwrap_or_default();
            let keys = rest.iter().map(|entry| entry.key.id());
            self.give_through(buffer, keys, Some(storage.mutations()))
        })
    }
}

/// What for-in over the collection gives, less any nil.
pub fn objects_of(collection: &Object) -> Vec<Owned<Object>> {
    let mut state =
        EnumerationState { given: 0, items: ptr::null(), mutations: ptr::null(), extra: [0; 5] };
    let (mut buffer, mut objects) = ([None; 16], Vec::new());
    loop {
        let count =
            collection.next_batch(&mut state, ObjectBuffer(buffer.as_mut_ptr()), buffer.len());
        if count == 0 {
            return objects;
        }
        // SAFETY: the collection has pointed to that many objects.
        let batch =
            unsafe { std::slice::from_raw_parts(state.items.cast::<Option<&Object>>(), count) };
        objects.reserve(count);
        objects.extend(batch.iter().flatten().map(|object| object.retain()));
    }
}

#[class(extends = Object)]
pub struct NSEnumerator;

#[methods(adopts(NSFastEnumeration))]
impl NSEnumerator {
    #[sel("nextObject")]
    pub fn next_object(&self) -> Option<Owned<Object>> {
        needs_subclass(self, "nextObject")
    }

    /// Leaves the result alone, since a table may hold words that are not objects.
    #[sel("nextObject")]
    fn next_word(&self) -> Option<Id>;

    #[sel("allObjects")]
    fn all_objects(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.to_vec())
    }

    /// One at a time, so that a loop that breaks leaves the rest.
    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        state.give_one((buffer, room), self.next_word())
    }
}

impl NSEnumerator {
    /// The objects that are left.
    pub fn to_vec(&self) -> Vec<Owned<Object>> {
        std::iter::from_fn(|| self.next_object()).collect()
    }

    /// Gives `object_at(0)`, `object_at(1)` and so on, up to the first `None`. As on a Mac, the
    /// objects are lent by their collection, which the closure keeps.
    pub fn from_fn(object_at: impl Fn(usize) -> Option<Id> + 'static) -> Owned<Self> {
        const SPENT: usize = usize::MAX;
        let given = Cell::new(0);
        let next = move || {
            let index = Some(given.get()).filter(|&index| index != SPENT)?;
            let object = object_at(index);
            given.set(if object.is_some() { index + 1 } else { SPENT });
            object
        };
        IndexedEnumerator::create(Some(Box::new(next))).into_type()
    }

    pub fn from_vec(objects: Vec<Owned<Object>>) -> Owned<Self> {
        Self::from_fn(move |index| objects.get(index).map(|object| object.id()))
    }

    /// Enumerates a collection's storage, and raises once that has changed.
    pub(super) fn watching<C: ClassType + 'static, T: Default + 'static>(
        collection: &C,
        storage_of: impl Fn(&C) -> &Storage<T> + 'static,
        is_mutable: bool,
        object_at: impl Fn(&T, usize) -> Option<&Owned<Object>> + 'static,
    ) -> Owned<Self> {
        let (mutations, collection) =
            (storage_of(collection).mutations().get(), collection.retain());
        if !is_mutable {
            return Self::from_fn(move |index| {
                storage_of(&collection).peek(|contents| Some(object_at(contents, index)?.id()))
            });
        }
        let latest = Latest::new(true);
        Self::from_fn(move |index| {
            let storage = storage_of(&collection);
            if storage.mutations().get() != mutations {
                crate::base::exception::report_mutation(collection.id());
            }
            latest
                .hold(storage.peek(|contents| object_at(contents, index).map(lend)))
                .map(Object::id)
        })
    }
}

/// The object that an enumerator gave last, kept in case the loop removes it from its collection.
#[derive(Default)]
pub(super) struct Latest {
    object: Cell<Option<Owned<Object>>>,
    is_needed: bool,
}

impl Latest {
    pub fn new(is_needed: bool) -> Self {
        Self { object: Cell::new(None), is_needed }
    }

    #[inline(always)]
    pub fn hold<'a>(&self, object: Option<&'a Object>) -> Option<&'a Object> {
        if self.is_needed && object.is_some() {
            self.object.set(object.map(Object::retain));
        }
        object
    }
}

type Source = Option<Box<dyn Fn() -> Option<Id>>>;

#[class(extends = NSEnumerator, name = "__NSFastEnumerationEnumerator", state = Source)]
struct IndexedEnumerator;

#[methods("__NSFastEnumerationEnumerator")]
impl IndexedEnumerator {
    #[sel("nextObject")]
    fn next_object(&self) -> Option<Id> {
        self.state().as_ref()?()
    }
}
