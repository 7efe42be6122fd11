//! Comparing and combining with a set, for sets and ordered sets alike.

use super::{NSMutableSet, NSSet};
use crate::collection::failure::Method;
use crate::collection::{NSMutableOrderedSet, NSOrderedSet, objects_of};
use crate::prelude::*;

#[methods(also(NSOrderedSet))]
impl NSSet {
    #[sel("isSubsetOfSet:")]
    pub fn is_subset_of(&self, other: Option<&NSSet>) -> bool {
        objects_of(self)
            .iter()
            .all(|object| other.is_some_and(|other| other.contains(Some(object))))
    }

    #[sel("intersectsSet:")]
    pub fn intersects(&self, other: Option<&NSSet>) -> bool {
        let Some(other) = other else { return false };
        let (small, large) =
            if self.count() < other.count() { (self, other) } else { (other, self) };
        objects_of(small).iter().any(|object| large.contains(Some(object)))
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
        for object in self.to_vec() {
            let kept = other.map_or(0, |other| other.occurrences(&object));
            (kept..self.occurrences(&object)).for_each(|_| self.remove(&object));
        }
    }
}
