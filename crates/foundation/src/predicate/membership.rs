//! `IN` a long array of plain strings and numbers, by a set that is made once it will pay.

use crate::collection::{NSArray, NSSet};
use crate::prelude::*;
use crate::value::NSNumber;

/// A shorter array is as quick to go through.
const LONG: usize = 16;

/// Making the set takes as long as going through the array about this many times.
const SEARCHES_FIRST: usize = 8;

#[derive(Default)]
struct Known {
    edition: usize,
    searches: usize,
    set: Option<Owned<NSSet>>,
}

/// It serves one array for as long as it lasts.
#[derive(Default)]
pub(super) struct Membership(sys::Mutex<Known>);

/// Its equality never changes, agrees with its hash, and runs none of the user's code.
fn is_plain(object: &Object) -> bool {
    NSNumber::direct_scalar_of(object).is_some() || object.cast::<NSString>().is_frozen()
}

impl Membership {
    /// `None` if the array must be gone through instead.
    pub(super) fn contains(&self, array: &NSArray, object: &Object) -> Option<bool> {
        let edition = array.edition().filter(|_| array.count() >= LONG)?;
        if NSNumber::direct_scalar_of(object).is_none()
            && NSString::direct_contents_of(object).is_none()
        {
            return None;
        }
        let mut known = self.0.lock();
        if known.edition != edition {
            *known = Known { edition, ..Known::default() };
        }
        known.searches += 1;
        if known.searches == SEARCHES_FIRST {
            let members = array.to_vec();
            known.set = members.iter().all(|it| is_plain(it)).then(|| NSSet::from_vec(members));
        }
        let set = known.set.clone()?;
        drop(known);
        Some(set.contains(Some(object)))
    }
}
