//! The sorting methods. A sort in place changes nothing until its last comparison has returned.

use std::ffi::c_void;

use bridge::Imp;

use super::deque::DequeArray;
use super::{NSArray, NSMutableArray};
use crate::collection::sort::{self, Comparator};
use crate::collection::{NSDictionary, NSOrderedSet, NSSortDescriptor};
use crate::prelude::*;
use crate::value::NSData;

#[methods(also(NSOrderedSet))]
impl NSArray {
    #[sel("sortedArrayUsingComparator:")]
    pub fn sorted_by(&self, comparator: &Comparator) -> Owned<NSArray> {
        sort::by(&self.objects(), |first, second| comparator.call(first, second))
    }

    #[sel("sortedArrayWithOptions:usingComparator:")]
    fn sorted_with_options(&self, _: usize, comparator: &Comparator) -> Owned<NSArray> {
        self.sorted_by(comparator)
    }
}

#[methods]
impl NSArray {
    #[sel("sortedArrayUsingSelector:")]
    pub fn sorted_by_selector(&self, selector: Sel) -> Owned<NSArray> {
        sort::by_selector(&self.objects(), selector)
    }

    #[sel("sortedArrayUsingFunction:context:")]
    fn sorted_by_function(&self, function: Imp, context: *mut c_void) -> Owned<NSArray> {
        type Function = extern "C-unwind" fn(Id, Id, *mut c_void) -> isize;
        // SAFETY: the header gives the function this type.
        let function = unsafe { std::mem::transmute::<Imp, Function>(function) };
        sort::by(&self.objects(), |first, second| {
            NSComparisonResult(function(first.id(), second.id(), context))
        })
    }

    /// A hint is opaque, and ours holds nothing.
    #[sel("sortedArrayHint")]
    fn sorting_hint(&self) -> Owned<NSData> {
        NSData::from_vec(Vec::new())
    }

    #[sel("sortedArrayUsingFunction:context:hint:")]
    fn sorted_with_hint(
        &self,
        function: Imp,
        context: *mut c_void,
        _: Option<&NSData>,
    ) -> Owned<NSArray> {
        self.sorted_by_function(function, context)
    }
}

#[methods]
impl NSMutableArray {
    #[sel("sortUsingComparator:")]
    fn sort_by(&self, comparator: &Comparator) {
        match self.direct::<DequeArray>() {
            Some(array) => array.replace_all(sort::rearranged(self.to_vec(), |first, second| {
                comparator.call(first, second)
            })),
            None => self.set_array(Some(&self.sorted_by(comparator))),
        }
    }

    #[sel("sortWithOptions:usingComparator:")]
    fn sort_with_options(&self, _: usize, comparator: &Comparator) {
        self.sort_by(comparator);
    }

    #[sel("sortUsingSelector:")]
    fn sort_by_selector(&self, selector: Sel) {
        self.set_array(Some(&self.sorted_by_selector(selector)));
    }

    #[sel("sortUsingFunction:context:")]
    fn sort_by_function(&self, function: Imp, context: *mut c_void) {
        self.set_array(Some(&self.sorted_by_function(function, context)));
    }

    #[sel("sortUsingDescriptors:")]
    fn sort_by_descriptors(&self, descriptors: Option<&NSArray>) {
        self.set_array(Some(&NSSortDescriptor::sort(self, descriptors)));
    }
}

impl NSDictionary {
    fn keys_by(&self, compare: impl Fn(&Object, &Object) -> NSComparisonResult) -> Owned<NSArray> {
        let pairs = self.to_pairs();
        let sorted =
            sort::sorted(pairs.iter(), |first, second| compare(&first.1, &second.1).into());
        sort::array_of(sorted.into_iter().map(|(key, _)| &**key))
    }
}

#[methods]
impl NSDictionary {
    #[sel("keysSortedByValueUsingSelector:")]
    fn keys_by_selector(&self, selector: Sel) -> Owned<NSArray> {
        self.keys_by(|first, second| sort::compare_with(selector, first, second))
    }

    #[sel("keysSortedByValueUsingComparator:")]
    fn keys_by_comparator(&self, comparator: &Comparator) -> Owned<NSArray> {
        self.keys_by(|first, second| comparator.call(first, second))
    }

    #[sel("keysSortedByValueWithOptions:usingComparator:")]
    fn keys_with_options(&self, _: usize, comparator: &Comparator) -> Owned<NSArray> {
        self.keys_by_comparator(comparator)
    }
}
