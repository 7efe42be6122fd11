//! Going through an array, or an ordered set, from its end.

use std::cell::Cell;

use super::NSArray;
use super::concrete::InlineArray;
use crate::collection::element::ObjectBuffer;
use crate::collection::enumeration::{EnumerationState, Latest, NSEnumerator};
use crate::prelude::*;

#[derive(Default)]
pub struct Rest {
    array: Option<Owned<NSArray>>,
    end: Cell<usize>,
    latest: Latest,
}

/// As on a Mac, a loop over this may remove the objects that it has reached.
#[class(extends = NSEnumerator, name = "__NSArrayReverseEnumerator", state = Rest)]
pub struct ReverseEnumerator;

impl ReverseEnumerator {
    pub fn of(array: &NSArray) -> Owned<NSEnumerator> {
        let latest = Latest::new(array.direct_slice().is_none());
        Self::create(Rest { array: Some(array.retain()), end: array.size().into(), latest })
            .into_type()
    }

    #[inline(always)]
    fn step(&self) -> Option<&Object> {
        let (array, end) = (self.state().array.as_deref()?, &self.state().end);
        let index = end.get().checked_sub(1)?;
        end.set(index);
        self.state().latest.hold(array.get(index).or_else(|| self.step_from_new_end(array)))
    }

    /// The next object's place in an array that never changes.
    #[inline(always)]
    fn step_in_fixed(&self) -> Option<&Owned<Object>> {
        let Rest { array, end, .. } = self.state();
        let index = end.get().wrapping_sub(1);
        let object = array.as_ref()?.direct::<InlineArray>()?.as_slice().get(index)?;
        end.set(index);
        Some(object)
    }

    #[inline(never)]
    fn give_next(&self, state: &mut EnumerationState, buffer: (ObjectBuffer, usize)) -> usize {
        let next = if self.direct::<Self>().is_some() { self.step() } else { self.next_object() };
        state.give_one(buffer, next.map(Object::id))
    }

    #[cold]
    fn step_from_new_end<'a>(&self, array: &'a NSArray) -> Option<&'a Object> {
        let last = array.size().checked_sub(1);
        self.state().end.set(last.unwrap_or(0));
        array.get(last?)
    }
}

#[methods("__NSArrayReverseEnumerator")]
impl ReverseEnumerator {
    #[sel("nextObject")]
    fn next_object(&self) -> Option<&Object> {
        self.step()
    }

    #[sel("countByEnumeratingWithState:objects:count:")]
    fn enumerate(&self, state: &mut EnumerationState, buffer: ObjectBuffer, room: usize) -> usize {
        match self.direct().and_then(Self::step_in_fixed) {
            Some(object) => state.give(std::slice::from_ref(object), None),
            None => self.give_next(state, (buffer, room)),
        }
    }
}
