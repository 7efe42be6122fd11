//! The mutable array: a ring buffer, which is O(1) at both ends.

use std::collections::VecDeque;
use std::mem::replace;
use std::ops::Range;

use super::{NSArray, NSMutableArray, concrete};
use crate::collection::cluster::lend;
use crate::collection::element::ObjectBuffer;
use crate::collection::enumeration::{EnumerationState, NSEnumerator};
use crate::collection::failure::Method;
use crate::collection::lender::{Lender, ObjectLoan};
use crate::prelude::*;

type Objects = VecDeque<Owned<Object>>;

#[class(extends = NSMutableArray, name = "__NSArrayM", state = Lender<Objects>)]
pub struct DequeArray;

#[inline(always)]
fn remove(objects: &mut Objects, index: usize) -> Option<Owned<Object>> {
    match index {
        0 => objects.pop_front(),
        _ if index + 1 == objects.len() => objects.pop_back(),
        _ => objects.remove(index),
    }
}

impl DequeArray {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.state().peek(VecDeque::len)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Object> {
        self.state().peek(|objects| objects.get(index).map(lend))
    }

    /// Where the objects lie until the next change.
    #[inline(always)]
    pub fn runs(&self) -> [*const [Owned<Object>]; 2] {
        self.state().peek(|objects| {
            let (front, back) = objects.as_slices();
            [&raw const *front, &raw const *back]
        })
    }

    /// As `get`, and quicker for as long as the array has not changed.
    #[inline(always)]
    pub fn getter<'a>(&'a self) -> impl Fn(usize) -> Option<&'a Object> {
        #[cold]
        fn afresh(array: &DequeArray, index: usize) -> Option<&Object> {
            array.get(index)
        }

        let mutations = self.state().mutations();
        let seen = mutations.get();
        let [front, back] = self.runs();
        move |index| {
            if mutations.get() == seen {
                // SAFETY: with no change, the objects are where they were.
                let (front, back) = unsafe { (&*front, &*back) };
                return front.get(index).or_else(|| back.get(index - front.len())).map(lend);
            }
            afresh(self, index)
        }
    }

    /// `None` if another has the loan.
    #[inline(always)]
    pub fn with_loan(&self) -> Option<(&Self, ObjectLoan<'_>)> {
        Some((self, self.state().lend_objects()?))
    }

    #[inline(always)]
    fn element(&self, selector: &str, index: usize) -> &Object {
        self.get(index).unwrap_or_else(|| Method(self, selector).bad_index(index, self.len()))
    }

    /// Makes a change that takes objects out, which it returns.
    #[inline(always)]
    fn take_out<R>(&self, change: impl FnOnce(&mut Objects) -> R) {
        let _removed = self.state().edit(change);
        self.state().save_lent_object();
    }

    /// Gives `change` the objects in the range. Those that it pushes take their place.
    fn edit_range<R>(&self, range: Range<usize>, change: impl FnOnce(Objects, &mut Objects) -> R) {
        // A search's `-isEqual:` may have shortened the array.
        let range = Method(self, "removeObjectsInRange:").range(range.into(), self.len());
        self.take_out(|objects| {
            // Turning the ring moves only the shorter side.
            let tail = objects.len() - range.end;
            objects.rotate_right(tail);
            let removed = change(objects.split_off(tail + range.start), objects);
            objects.rotate_left(tail);
            removed
        });
    }

    pub fn remove_ascending(&self, indices: &[usize]) {
        let Some((&first, &last)) = indices.first().zip(indices.last()) else { return };
        if let [_, _] = indices
            && last < self.len()
        {
            return self.take_out(|objects| {
                let later = remove(objects, last);
                [remove(objects, first), later]
            });
        }
        self.edit_range(first..last + 1, |old, objects| {
            let (mut doomed, mut removed) =
                (indices.iter().peekable(), Vec::with_capacity(indices.len()));
            for (index, object) in (first..).zip(old) {
                match doomed.next_if_eq(&&index) {
                    Some(_) => removed.push(object),
                    None => objects.push_back(object),
                }
            }
            removed
        });
    }

    /// Each index is the one that its object is to have.
    pub fn insert_ascending(&self, pairs: Vec<(usize, Owned<Object>)>) {
        let Some((&(first, _), &(last, _))) = pairs.first().zip(pairs.last()) else { return };
        self.edit_range(first..last + 1 - pairs.len(), |old, objects| {
            let (mut old, mut next) = (old.into_iter(), first);
            for (index, object) in pairs {
                objects.extend(old.by_ref().take(index - next));
                objects.push_back(object);
                next = index + 1;
            }
        });
    }

    pub fn replace_range(&self, range: Range<usize>, new: Vec<Owned<Object>>) {
        self.edit_range(range, |old, objects| {
            objects.extend(new);
            old
        });
    }

    pub fn replace_all(&self, new: Vec<Owned<Object>>) {
        self.take_out(|objects| replace(objects, new.into()));
    }

    /// Replaces the object at `index`, or if `may_append`, adds one just past the end.
    fn store(&self, selector: &str, index: usize, object: Option<&Object>, may_append: bool) {
        let method = Method(self, selector);
        let object = method.required(object, "object").retain();
        match self.len() {
            count if index < count => {
                self.take_out(|objects| replace(&mut objects[index], object));
            }
            count if index == count && may_append => {
                self.state().edit(|objects| objects.push_back(object));
            }
            count => method.bad_index(index, count),
        }
    }
}

#[methods("__NSArrayM")]
impl DequeArray {
    #[sel("count")]
    fn count(&self) -> usize {
        self.len()
    }

    #[sel("objectAtIndex:")]
    fn object_at(&self, index: usize) -> &Object {
        self.element("objectAtIndex:", index)
    }

    #[sel("objectAtIndexedSubscript:")]
    fn subscript(&self, index: usize) -> &Object {
        self.element("objectAtIndexedSubscript:", index)
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, _: ObjectBuffer, _: usize) -> usize {
        self.state().peek(|objects| state.give_deque(objects, self.state().mutations()))
    }

    #[sel("objectEnumerator")]
    fn enumerator(&self) -> Owned<NSEnumerator> {
        NSEnumerator::watching(self, |it| it.state(), true, VecDeque::get)
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSArray> {
        concrete::immutable(self.state().read().iter().cloned())
    }

    #[sel("addObject:")]
    fn append(&self, object: Option<&Object>) {
        match object.filter(|_| self.direct::<Self>().is_some()).map(Object::retain) {
            Some(object) => self.state().edit(|objects| objects.push_back(object)),
            None => self.insert(object, self.len()),
        }
    }

    #[sel("insertObject:atIndex:")]
    fn insert(&self, object: Option<&Object>, index: usize) {
        let method = Method(self, "insertObject:atIndex:");
        let object = method.required(object, "object").retain();
        match self.len() {
            count if index > count => method.bad_index(index, count),
            _ if index == 0 => self.state().edit(|objects| objects.push_front(object)),
            _ => self.state().edit(|objects| objects.insert(index, object)),
        }
    }

    #[sel("replaceObjectAtIndex:withObject:")]
    fn replace_at(&self, index: usize, object: Option<&Object>) {
        self.store("replaceObjectAtIndex:withObject:", index, object, false);
    }

    #[sel("setObject:atIndexedSubscript:")]
    fn set_subscript(&self, object: Option<&Object>, index: usize) {
        self.store("setObject:atIndexedSubscript:", index, object, true);
    }

    #[sel("exchangeObjectAtIndex:withObjectAtIndex:")]
    fn exchange(&self, first: usize, second: usize) {
        for index in [first, second] {
            self.element("exchangeObjectAtIndex:withObjectAtIndex:", index);
        }
        self.state().edit(|objects| objects.swap(first, second));
    }

    #[sel("removeObjectAtIndex:")]
    fn remove_at(&self, index: usize) {
        match self.len() {
            count if index >= count => self.remove_range(NSRange { location: index, length: 1 }),
            _ => self.take_out(|objects| remove(objects, index)),
        }
    }

    #[sel("removeLastObject")]
    fn remove_last(&self) {
        self.take_out(VecDeque::pop_back);
    }

    #[sel("removeObjectsInRange:")]
    fn remove_range(&self, range: NSRange) {
        let range = Method(self, "removeObjectsInRange:").range(range, self.len());
        self.take_out(|objects| objects.drain(range).collect::<Vec<_>>());
    }

    #[sel("setArray:")]
    fn set_array(&self, array: Option<&Object>) {
        self.replace_all(NSArray::argument(Method(self, "setArray:"), array).into_owned());
    }

    #[sel("removeAllObjects")]
    fn remove_all(&self) {
        self.take_out(std::mem::take);
    }
}
