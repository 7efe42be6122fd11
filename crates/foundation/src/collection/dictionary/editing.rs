//! Changing a dictionary.

use super::{NSDictionary, NSMutableDictionary};
use crate::collection::NSArray;
use crate::collection::failure::Method;
use crate::prelude::*;

#[methods]
impl NSMutableDictionary {
    #[sel("setObject:forKey:")]
    pub fn set(&self, _: &Object, _: &Object) {
        needs_subclass(self, "setObject:forKey:")
    }

    #[sel("removeObjectForKey:")]
    pub fn remove(&self, _: &Object) {
        needs_subclass(self, "removeObjectForKey:")
    }

    #[sel("setObject:forKeyedSubscript:")]
    fn set_subscript(&self, object: Option<&Object>, key: &Object) {
        match object {
            Some(object) => self.set(object, key),
            None => self.remove(key),
        }
    }

    #[sel("addEntriesFromDictionary:")]
    pub fn add_entries(&self, other: Option<&Object>) {
        for (key, object) in
            NSDictionary::argument(Method(self, "addEntriesFromDictionary:"), other)
        {
            self.set(&object, &key);
        }
    }

    #[sel("setDictionary:")]
    fn set_dictionary(&self, other: Option<&Object>) {
        let pairs = NSDictionary::argument(Method(self, "setDictionary:"), other);
        self.remove_all();
        pairs.iter().for_each(|(key, object)| self.set(object, key));
    }

    #[sel("removeObjectsForKeys:")]
    fn remove_keys(&self, keys: Option<&Object>) {
        NSArray::argument(Method(self, "removeObjectsForKeys:"), keys)
            .iter()
            .for_each(|key| self.remove(key));
    }

    #[sel("removeAllObjects")]
    pub fn remove_all(&self) {
        self.remove_keys(Some(&self.all_keys()));
    }
}
