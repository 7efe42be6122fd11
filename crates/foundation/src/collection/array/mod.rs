//! Arrays. The methods that ordered sets have too are written here, once, for both.

mod concrete;
mod creation;
mod deque;
mod deriving;
mod editing;
mod enumerator;
mod reading;
mod searching;
mod sorting;

use std::borrow::Cow;
use std::ops::Range;
use std::ptr;

use concrete::{EmptyArray, InlineArray, SingleArray};
use deque::DequeArray;

use super::failure::Method;
use crate::prelude::*;

#[class(extends = Object)]
pub struct NSArray;

#[class(extends = NSArray)]
pub struct NSMutableArray;

impl NSArray {
    #[inline]
    pub fn from_vec(objects: Vec<Owned<Object>>) -> Owned<Self> {
        concrete::immutable(objects.into_iter())
    }

    #[inline]
    pub fn from_objects(objects: impl ExactSizeIterator<Item = Owned<Object>>) -> Owned<Self> {
        concrete::immutable(objects)
    }

    #[inline]
    pub fn from_slice(objects: &[Owned<Object>]) -> Owned<Self> {
        concrete::immutable(objects.iter().cloned())
    }

    pub fn to_vec(&self) -> Vec<Owned<Object>> {
        self.objects().into_owned()
    }

    /// The objects as they are now. Those of an immutable array are not copied.
    #[inline]
    pub fn objects(&self) -> Cow<'_, [Owned<Object>]> {
        self.direct_slice().map_or_else(|| self.snapshot().into(), Cow::Borrowed)
    }

    /// The objects of an argument that must be an array or nil.
    pub(super) fn argument<'a>(
        method: Method,
        array: Option<&'a Object>,
    ) -> Cow<'a, [Owned<Object>]> {
        array.map(|array| method.of_class::<Self>(array, "array").objects()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn whole(&self) -> NSRange {
        (0..self.size()).into()
    }

    fn snapshot(&self) -> Vec<Owned<Object>> {
        match self.direct::<DequeArray>() {
            Some(array) => array.state().read().iter().cloned().collect(),
            None => (0..self.count()).map(|index| self.object_at(index).retain()).collect(),
        }
    }

    #[inline(always)]
    fn direct_slice(&self) -> Option<&[Owned<Object>]> {
        (self.direct().map(InlineArray::as_slice))
            .or_else(|| self.direct().map(SingleArray::as_slice))
            .or_else(|| self.direct().map(EmptyArray::as_slice))
    }

    /// What `look` makes of the objects, as two runs, if this is one of our arrays. `look` must not
    /// run the user's code.
    #[inline(always)]
    fn peek_all<R>(&self, look: impl FnOnce([&[Owned<Object>]; 2]) -> R) -> Option<R> {
        let runs = match self.direct::<DequeArray>() {
            Some(array) => array.runs(),
            None => [ptr::from_ref(self.direct_slice()?), &[]],
        };
        // SAFETY: `look` changes nothing.
        Some(look(unsafe { [&*runs[0], &*runs[1]] }))
    }

    /// As `peek_all`, for the objects in the range, if the array is that long.
    #[inline(always)]
    fn peek<R>(
        &self,
        range: Range<usize>,
        look: impl FnOnce([&[Owned<Object>]; 2]) -> R,
    ) -> Option<R> {
        self.peek_all(
            #[inline(always)]
            |[front, back]| {
                let (start, end) = (range.start.min(front.len()), range.end.min(front.len()));
                Some(look([
                    front.get(start..end)?,
                    back.get(range.start - start..range.end - end)?,
                ]))
            },
        )?
    }

    /// Whether it is one of ours, none of whose methods has been replaced.
    #[inline(always)]
    fn is_direct(&self) -> bool {
        self.direct::<DequeArray>().is_some() || self.direct_slice().is_some()
    }

    /// For one of our arrays, a number that changes whenever it does.
    pub fn edition(&self) -> Option<usize> {
        let changes = self.direct::<DequeArray>().map(|array| array.state().mutations().get());
        changes.or_else(|| self.direct_slice().map(|_| 0))
    }

    /// `[self count]`.
    #[inline(always)]
    fn size(&self) -> usize {
        match self.direct::<DequeArray>() {
            Some(array) => array.len(),
            None => self.direct_slice().map_or_else(|| self.count(), <[_]>::len),
        }
    }

    /// The object at `index`, if the array is still that long.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&Object> {
        if let Some(array) = self.direct::<DequeArray>() {
            return array.get(index);
        }
        match self.direct_slice() {
            Some(objects) => objects.get(index).map(|object| &**object),
            None => (index < self.count()).then(|| self.object_at(index)),
        }
    }
}

impl NSMutableArray {
    #[inline]
    pub fn from_vec(objects: Vec<Owned<Object>>) -> Owned<Self> {
        DequeArray::create(super::lender::Lender::new(objects.into())).into_type()
    }
}
