//! The variables that an evaluation can see.

use crate::base::description::describe;
use crate::collection::{NSDictionary, NSMutableDictionary, equal};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// The caller's bindings.
    Given(Option<&'a NSDictionary>),
    /// A subquery's variable, in front of the scope around it.
    Local { name: &'a NSString, value: &'a Object, outer: &'a Scope<'a> },
}

impl Scope<'_> {
    pub fn get(&self, wanted: &NSString) -> Owned<Object> {
        match *self {
            Self::Local { name, value, .. } if equal(name, wanted) => value.retain(),
            Self::Local { outer, .. } => outer.get(wanted),
            Self::Given(bindings) => match bindings.and_then(|all| all.object_for(Some(wanted))) {
                Some(value) => value.retain(),
                None => raise!(
                    NSInvalidArgumentException,
                    "Can't get value for '{wanted}' in bindings {}.",
                    *describe(bindings.map(|all| &**all))
                ),
            },
        }
    }

    pub fn set(&self, name: &NSString, value: Option<&Object>) {
        match *self {
            Self::Local { outer, .. } => outer.set(name, value),
            Self::Given(None) => raise!(
                NSInternalInconsistencyException,
                "Cannot evaluate variable assignment with nil bindings dictionary"
            ),
            Self::Given(Some(bindings)) => {
                let bindings = bindings.cast::<NSMutableDictionary>();
                value.map_or_else(|| bindings.remove(name), |value| bindings.set(value, name));
            }
        }
    }

    /// All of the variables, for the user's code.
    #[inline]
    pub fn dictionary(&self) -> Option<Owned<NSDictionary>> {
        match *self {
            Self::Given(bindings) => bindings.map(NSDictionary::retain),
            Self::Local { name, value, outer } => {
                let mut pairs = outer.dictionary().map(|all| all.to_pairs()).unwrap_or_default();
                pairs.push((Object::retain(name), value.retain()));
                Some(NSMutableDictionary::from_pairs(pairs).into_type())
            }
        }
    }
}
