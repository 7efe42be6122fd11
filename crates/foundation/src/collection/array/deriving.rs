//! Arrays and strings made from an array, and messages to all of its objects.

use std::borrow::Cow;

use super::NSArray;
use crate::base::description::describe;
use crate::collection::failure::Method;
use crate::collection::{NSIndexSet, NSOrderedSet, NSSet, objects_of};
use crate::prelude::*;

impl NSArray {
    fn picked(&self, indices: impl Iterator<Item = usize>) -> Owned<Self> {
        Self::from_vec(indices.map_while(|index| self.get(index)).map(Object::retain).collect())
    }
}

#[methods]
impl NSArray {
    #[sel("arrayByAddingObject:")]
    fn adding(&self, object: Option<&Object>) -> Owned<NSArray> {
        let object = Method(self, "arrayByAddingObject:").required(object, "object").retain();
        Self::from_vec([&*self.objects(), &[object]].concat())
    }

    #[sel("arrayByAddingObjectsFromArray:")]
    fn adding_array(&self, array: Option<&Object>) -> Owned<NSArray> {
        let more = Self::argument(Method(self, "arrayByAddingObjectsFromArray:"), array);
        Self::from_vec([&*self.objects(), &*more].concat())
    }

    #[sel("subarrayWithRange:")]
    pub fn subarray(&self, range: NSRange) -> Owned<NSArray> {
        self.picked(Method(self, "subarrayWithRange:").range(range, self.count()))
    }

    #[sel("componentsJoinedByString:")]
    fn joined(&self, separator: Option<&NSString>) -> Owned<NSString> {
        let mut text = StringBuilder::new();
        for (index, object) in self.objects().iter().enumerate() {
            separator.filter(|_| index > 0).inspect(|separator| text.push_string(separator));
            match NSString::direct_contents_of(object) {
                Some(contents) => text.push(contents.chars()),
                None => text.push_string(&describe(Some(object))),
            }
        }
        text.finish()
    }

    #[sel("firstObjectCommonWithArray:")]
    fn first_common(&self, array: Option<&Object>) -> Option<Owned<Object>> {
        let others = NSSet::from_vec(
            Self::argument(Method(self, "firstObjectCommonWithArray:"), array).into_owned(),
        );
        self.objects().iter().find(|object| others.contains(Some(object))).cloned()
    }
}

#[methods(also(NSOrderedSet))]
impl NSArray {
    #[sel("objectsAtIndexes:")]
    pub fn objects_at(&self, indices: &NSIndexSet) -> Owned<NSArray> {
        indices.check_within(Method(self, "objectsAtIndexes:"), self.count());
        self.picked(indices.indices())
    }
}

#[methods(also(NSSet))]
impl NSArray {
    #[sel("makeObjectsPerformSelector:")]
    fn perform_on_each(&self, selector: Sel) {
        self.perform_on_each_with(selector, None);
    }

    #[sel("makeObjectsPerformSelector:withObject:")]
    fn perform_on_each_with(&self, selector: Sel, argument: Option<&Object>) {
        let this = self.retain();
        let objects = this.direct_slice().map_or_else(|| objects_of(self).into(), Cow::Borrowed);
        for object in &*objects {
            object.perform_with(Some(selector), argument);
        }
    }
}
