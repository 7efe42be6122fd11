//! Changing a set.

use super::{NSMutableSet, NSSet};
use crate::collection::NSArray;
use crate::collection::failure::Method;
use crate::prelude::*;

#[methods]
impl NSMutableSet {
    #[sel("addObject:")]
    pub fn add(&self, _: &Object) {
        needs_subclass(self, "addObject:")
    }

    #[sel("removeObject:")]
    pub fn remove(&self, _: &Object) {
        needs_subclass(self, "removeObject:")
    }

    #[sel("addObjectsFromArray:")]
    fn add_array(&self, array: Option<&Object>) {
        NSArray::argument(Method(self, "addObjectsFromArray:"), array)
            .iter()
            .for_each(|object| self.add(object));
    }

    #[sel("setSet:")]
    fn set_set(&self, other: Option<&Object>) {
        let objects = NSSet::argument(Method(self, "setSet:"), other);
        self.remove_all();
        objects.iter().for_each(|object| self.add(object));
    }

    #[sel("removeAllObjects")]
    pub fn remove_all(&self) {
        self.to_vec().iter().for_each(|object| self.remove(object));
    }
}
