//! Comparing and combining with a set, for sets and ordered sets alike.

use super::concrete::direct_storage;
use super::{NSMutableSet, NSSet};
use crate::collection::failure::Method;
use crate::collection::{NSMutableOrderedSet, NSOrderedSet, objects_of};
use crate::prelude::*;

impl NSSet {
    /// Whether any of its objects is, or is not, in `other`.
    fn has_any(&self, other: &Self, is_in_other: bool) -> bool {
        match direct_storage(self).zip(direct_storage(other)) {
            Some((own, other)) => own.any(|entry| other.has_key_of(entry) == is_in_other),
            None => objects_of(self).iter().any(|it| other.contains(Some(it)) == is_in_other),
        }
    }
}

#[methods(also(NSOrderedSet))]
impl NSSet {
    #[sel("isSubsetOfSet:")]
    pub fn is_subset_of(&self, other: Option<&NSSet>) -> bool {
        other.map_or_else(|| self.count() == 0, |other| !self.has_any(other, false))
    }

    #[sel("intersectsSet:")]
    pub fn intersects(&self, other: Option<&NSSet>) -> bool {
        let Some(other) = other else { return false };
        let (small, large) =
            if self.count() < other.count() { (self, other) } else { (other, self) };
        small.has_any(large, true)
    }
}

#[methods(also(NSMutableOrderedSet))]
impl NSMutableSet {
    #[sel("unionSet:")]
    fn union(&self, other: Option<&Object>) {
        NSSet::argument(Method(self, "unionSet:"), other)
            .iter()
            .for_each(|object| self.add(object));
    }
}

#[methods]
impl NSMutableSet {
    #[sel("minusSet:")]
    fn minus(&self, other: Option<&Object>) {
        NSSet::argument(Method(self, "minusSet:"), other)
            .iter()
            .for_each(|object| self.remove(object));
    }

    #[sel("intersectSet:")]
    fn intersect(&self, other: Option<&NSSet>) {
        if let Some((own, other)) =
            direct_storage(self).zip(other.and_then(|it| direct_storage(it)))
        {
            let own = own.read();
            let doomed = own.entries().iter().filter(|it| !other.has_key_of(it));
            let doomed: Vec<_> = doomed.map(|entry| entry.key.clone()).collect();
            drop(own);
            return doomed.iter().for_each(|object| self.remove(object));
        }
        for object in self.to_vec() {
            let kept = other.map_or(0, |other| other.occurrences(&object));
            (kept..self.occurrences(&object)).for_each(|_| self.remove(&object));
        }
    }
}
