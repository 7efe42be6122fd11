//! An array's primitives, and what follows from them at once: its ends, enumerators and equality.

use super::enumerator::ReverseEnumerator;
use super::{NSArray, NSMutableArray};
use crate::collection::NSOrderedSet;
use crate::collection::element::{ObjectBuffer, direct_equal};
use crate::collection::enumeration::{EnumerationState, Latest, NSEnumerator, NSFastEnumeration};
use crate::collection::failure::Method;
use crate::prelude::*;

#[methods(adopts(NSCopying, NSMutableCopying, NSFastEnumeration), also(NSOrderedSet))]
impl NSArray {
    #[sel("count")]
    pub fn count(&self) -> usize {
        needs_subclass(self, "count")
    }

    #[sel("objectAtIndex:")]
    pub fn object_at(&self, _: usize) -> &Object {
        needs_subclass(self, "objectAtIndex:")
    }

    #[sel("objectAtIndexedSubscript:")]
    fn subscript(&self, index: usize) -> &Object {
        self.object_at(index)
    }

    #[sel("firstObject")]
    pub fn first(&self) -> Option<&Object> {
        self.get(0)
    }

    #[sel("lastObject")]
    pub fn last(&self) -> Option<&Object> {
        self.get(self.size().checked_sub(1)?)
    }

    #[sel("getObjects:range:")]
    fn get_objects(&self, buffer: ObjectBuffer, range: NSRange) {
        let indices = Method(self, "getObjects:range:").range(range, self.size());
        // SAFETY: the sender has room for the range.
        unsafe {
            if self.peek(indices.clone(), |runs| buffer.fill_with_runs(runs)).is_none() {
                buffer.fill(indices.map_while(|index| self.get(index)).map(Object::id));
            }
        }
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        // Nothing tells of a subclass's changes, so an object is fetched just before its turn.
        state.give_one((buffer, room), self.get(state.given).map(Object::id))
    }

    #[sel("objectEnumerator")]
    pub fn enumerator(&self) -> Owned<NSEnumerator> {
        let (array, latest) = (self.retain(), Latest::new(self.direct_slice().is_none()));
        NSEnumerator::from_fn(move |index| latest.hold(array.get(index)).map(Object::id))
    }

    #[sel("reverseObjectEnumerator")]
    fn reverse_enumerator(&self) -> Owned<NSEnumerator> {
        ReverseEnumerator::of(self)
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.count()
    }
}

#[methods]
impl NSArray {
    #[sel("getObjects:")]
    fn get_all_objects(&self, buffer: ObjectBuffer) {
        self.get_objects(buffer, (0..self.count()).into());
    }

    #[sel("isEqualToArray:")]
    fn is_equal_to_array(&self, other: Option<&NSArray>) -> bool {
        other.is_some_and(|other| self.has_same_objects(other))
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        self.is_equal_to_array(other.and_then(Object::downcast))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<NSArray> {
        Self::from_vec(self.to_vec())
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<NSMutableArray> {
        NSMutableArray::from_vec(self.to_vec())
    }
}

impl NSArray {
    pub(in crate::collection) fn has_same_objects(&self, other: &Self) -> bool {
        let is_same_at = |index| match (self.get(index), other.get(index)) {
            (Some(left), Some(right)) => direct_equal(left, right)
                .unwrap_or_else(|| left.retain().is_equal(Some(&right.retain()))),
            _ => false,
        };
        let count = self.size();
        if self.is(other) || count != other.size() {
            return self.is(other);
        }
        let identical = self.peek(0..count, |[left, _]| {
            other.peek(0..count, |[right, _]| {
                left.iter().zip(right).take_while(|(left, right)| left.is(right)).count()
            })
        });
        (identical.flatten().unwrap_or(0)..count).all(is_same_at)
    }
}
