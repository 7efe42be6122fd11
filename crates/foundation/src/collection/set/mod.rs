//! Sets.

mod algebra;
mod concrete;
mod creation;
mod editing;
mod reading;

pub use concrete::NSCountedSet;

use super::failure::Method;
use super::table::ObjectTable;
use crate::prelude::*;

type Members = ObjectTable<()>;

#[class(extends = Object)]
pub struct NSSet;

#[class(extends = NSSet)]
pub struct NSMutableSet;

/// Of equal objects, the first stays.
fn members(objects: impl IntoIterator<Item = Owned<Object>>) -> Members {
    objects.into_iter().map(|object| (object, ())).collect()
}

impl NSSet {
    pub fn from_vec(objects: Vec<Owned<Object>>) -> Owned<Self> {
        concrete::immutable(members(objects))
    }

    pub fn to_vec(&self) -> Vec<Owned<Object>> {
        match concrete::direct_storage(self) {
            Some(storage) => storage.keys(),
            None => self.enumerator().map(|objects| objects.to_vec()).unwrap_or_default(),
        }
    }

    /// The objects of an argument that must be a set or nil, each as often as it has been counted.
    pub(super) fn argument(method: Method, set: Option<&Object>) -> Vec<Owned<Object>> {
        let Some(set) = set else { return Vec::new() };
        let objects = method.of_class::<Self>(set, "set").to_vec();
        let Some(counted) = set.downcast::<NSCountedSet>() else { return objects };
        let repeated = |object: Owned<Object>| {
            std::iter::repeat_n(object.clone(), counted.count_for(Some(&object)))
        };
        objects.into_iter().flat_map(repeated).collect()
    }

    /// How many times the object is here, which only in a counted set may be more than once.
    pub(super) fn occurrences(&self, object: &Object) -> usize {
        match self.downcast::<NSCountedSet>() {
            Some(counted) => counted.count_for(Some(object)),
            None => self.contains(Some(object)).into(),
        }
    }

    fn to_members(&self) -> Members {
        concrete::direct_storage(self)
            .map_or_else(|| members(self.to_vec()), |storage| storage.read().clone())
    }
}

impl NSMutableSet {
    pub fn from_vec(objects: Vec<Owned<Object>>) -> Owned<Self> {
        concrete::mutable(members(objects))
    }
}
