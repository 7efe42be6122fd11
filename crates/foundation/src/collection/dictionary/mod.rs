//! Dictionaries.

mod concrete;
mod creation;
mod editing;
mod reading;

use super::failure::Method;
use super::table::ObjectTable;
use crate::prelude::*;

/// A key and its object.
pub type Pair = (Owned<Object>, Owned<Object>);

type Contents = ObjectTable<Owned<Object>>;

#[class(extends = Object)]
pub struct NSDictionary;

#[class(extends = NSDictionary)]
pub struct NSMutableDictionary;

impl NSDictionary {
    /// The keys are not copied. Of equal keys, the last one's object wins.
    pub fn from_pairs(pairs: impl IntoIterator<Item = Pair>) -> Owned<Self> {
        concrete::immutable(pairs.into_iter().collect())
    }

    pub fn to_pairs(&self) -> Vec<Pair> {
        if let Some(storage) = concrete::direct_storage(self) {
            let table = storage.read();
            return table
                .entries()
                .iter()
                .map(|entry| (entry.key.clone(), entry.value.clone()))
                .collect();
        }
        let keys = self.key_enumerator().map(|keys| keys.to_vec()).unwrap_or_default();
        let pair = |key: Owned<Object>| {
            self.object_for(Some(&key)).map(Object::retain).map(|object| (key, object))
        };
        keys.into_iter().filter_map(pair).collect()
    }

    /// The pairs of an argument that must be a dictionary or nil.
    fn argument(method: Method, other: Option<&Object>) -> Vec<Pair> {
        other
            .map(|other| method.of_class::<Self>(other, "dictionary").to_pairs())
            .unwrap_or_default()
    }

    fn to_contents(&self) -> Contents {
        match concrete::direct_storage(self) {
            Some(storage) => storage.read().clone(),
            None => self.to_pairs().into_iter().collect(),
        }
    }
}

impl NSMutableDictionary {
    /// As [`NSDictionary::from_pairs`].
    pub fn from_pairs(pairs: impl IntoIterator<Item = Pair>) -> Owned<Self> {
        concrete::mutable(pairs.into_iter().collect())
    }
}
