//! Filtering collections.

use super::{NSPredicate, Scope};
use crate::collection::{
    NSArray, NSMutableArray, NSMutableOrderedSet, NSMutableSet, NSOrderedSet, NSSet, objects_of,
};
use crate::prelude::*;

/// A pool is drained after this many objects.
const BATCH: usize = 256;

fn matching(objects: &[Owned<Object>], predicate: Option<&NSPredicate>) -> Vec<Owned<Object>> {
    let Some(predicate) = predicate else {
        raise!(NSInvalidArgumentException, "*** nil is not a valid predicate for filtering")
    };
    let holds = |object: &&Owned<Object>| predicate.holds_for(Some(object), &Scope::Given(None));
    let mut kept = Vec::new();
    for batch in objects.chunks(BATCH) {
        autorelease_pool(|| kept.extend(batch.iter().filter(holds).cloned()));
    }
    kept
}

#[methods]
impl NSArray {
    #[sel("filteredArrayUsingPredicate:")]
    fn filtered(&self, predicate: Option<&NSPredicate>) -> Owned<NSArray> {
        NSArray::from_vec(matching(&self.objects(), predicate))
    }
}

#[methods]
impl NSSet {
    #[sel("filteredSetUsingPredicate:")]
    fn filtered(&self, predicate: Option<&NSPredicate>) -> Owned<NSSet> {
        NSSet::from_vec(matching(&objects_of(self), predicate))
    }
}

#[methods]
impl NSOrderedSet {
    #[sel("filteredOrderedSetUsingPredicate:")]
    fn filtered(&self, predicate: Option<&NSPredicate>) -> Owned<NSOrderedSet> {
        NSOrderedSet::from_vec(matching(&objects_of(self), predicate))
    }
}

#[methods(also(NSMutableOrderedSet))]
impl NSMutableArray {
    #[sel("filterUsingPredicate:")]
    fn keep_matching(&self, predicate: Option<&NSPredicate>) {
        let kept = matching(&objects_of(self), predicate);
        self.remove_all();
        kept.iter().for_each(|object| self.add(object));
    }
}

#[methods]
impl NSMutableSet {
    #[sel("filterUsingPredicate:")]
    fn keep_matching(&self, predicate: Option<&NSPredicate>) {
        self.keep_members_of(&self.filtered(predicate));
    }

    #[sel("intersectSet:")]
    fn keep_members_of(&self, other: &NSSet);
}
