//! Associated objects.
//!
//! A value is retained or copied before the stripe is taken, and released after it is let go. Only
//! an atomic getter's `-retain` runs under it.

use abi::isa;

use crate::striped::{AddressMap, Table};
use crate::{Id, sel, send};

/// An `objc_AssociationPolicy`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Policy(pub usize);

impl Policy {
    pub const RETAIN_NONATOMIC: Self = Self(1);

    fn owns(self) -> bool {
        self.0 & 1 != 0
    }

    fn copies(self) -> bool {
        self.0 & 3 == 3
    }

    fn is_atomic(self) -> bool {
        self.0 & 0x100 != 0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Association {
    value: Id,
    policy: Policy,
}

impl Association {
    fn release(self) {
        if self.policy.owns() {
            // SAFETY: it has left the table, with its reference.
            unsafe { self.value.release() }
        }
    }
}

/// By object, and then by key.
pub(crate) static TABLE: Table<AddressMap<Association>> = Table::new();

/// A nil value removes the key.
#[inline]
pub fn set(object: Id, key: usize, value: Option<Id>, policy: Policy) {
    let value = value.and_then(|value| match policy {
        // SAFETY: `-copy` returns an object.
        _ if policy.copies() => unsafe { send::message(value, sel!(c"copy")) },
        _ if policy.owns() => Some(value.retain()),
        _ => Some(value),
    });
    let old = match value {
        Some(value) => insert(object, key, Association { value, policy }),
        None => remove(object, key),
    };
    old.inspect(|old| old.release());
}

#[inline]
fn insert(object: Id, key: usize, new: Association) -> Option<Association> {
    if !object.is_tagged() {
        object.mark(isa::HAS_ASSOCIATIONS);
    }
    let mut table = TABLE.lock(object.address());
    let associations = table.get_or_insert_with(object.address(), AddressMap::new);
    if let Some(existing) = associations.get(key) {
        return Some(std::mem::replace(existing, new));
    }
    associations.get_or_insert_with(key, || new);
    None
}

fn remove(object: Id, key: usize) -> Option<Association> {
    let mut table = TABLE.lock(object.address());
    let associations = table.get(object.address())?;
    let old = associations.remove(key);
    if associations.is_empty() {
        table.remove(object.address());
    }
    old
}

#[inline]
pub fn get(object: Id, key: usize) -> Option<Id> {
    let mut table = TABLE.lock(object.address());
    let found = *table.get(object.address())?.get(key)?;
    if !found.policy.is_atomic() {
        return Some(found.value);
    }
    let value = found.value.retain();
    drop(table);
    // SAFETY: that is the reference just taken.
    Some(unsafe { value.autorelease() })
}

/// The key and the value of each association that keeps its value alive.
pub fn owned_by(object: Id) -> Vec<(usize, Id)> {
    let mut table = TABLE.lock(object.address());
    let entries = table.get(object.address()).into_iter().flat_map(|entries| entries.iter());
    entries.filter(|(_, held)| held.policy.owns()).map(|(key, held)| (key, held.value)).collect()
}

/// Says whether there were any.
pub fn remove_all(object: Id) -> bool {
    let removed = TABLE.lock(object.address()).remove(object.address());
    removed.map(|associations| associations.for_each(|_, old| old.release())).is_some()
}
