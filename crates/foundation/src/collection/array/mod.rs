//! Arrays. The methods that ordered sets have too are written here, once, for both.

mod concrete;
mod creation;
mod deque;
mod deriving;
mod editing;
mod reading;
mod searching;
mod sorting;

use std::borrow::Cow;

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

    pub(super) fn whole(&self) -> NSRange {
        (0..self.count()).into()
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
        DequeArray::create(super::storage::Storage::new(objects.into())).into_type()
    }
}
