//! NSObject's key-value observing.

use std::ffi::c_void;

use super::change::{self, Change};
use super::coding::send;
use super::key::Key;
use super::observation::{self, Watchers};
use crate::base::description::describe;
use crate::collection::{NSArray, NSDictionary, NSIndexSet, NSSet};
use crate::prelude::*;

constants! {
    NSKeyValueChangeKindKey = "kind",
    NSKeyValueChangeNewKey = "new",
    NSKeyValueChangeOldKey = "old",
    NSKeyValueChangeIndexesKey = "indexes",
    NSKeyValueChangeNotificationIsPriorKey = "notificationIsPrior",
}

/// The answer of the class method that `pattern` spells for this key, if there is one.
///
/// # Safety
/// Such a method returns an `R`.
unsafe fn ask_class<R>(class: Class, key: &NSString, pattern: &str) -> Option<R> {
    let class = Object::from_class(class);
    // SAFETY: the caller's duty.
    super::coding::implemented(class, Key::of(key), pattern)
        .map(|selector| unsafe { send(class, selector, 0, 0) })
}

fn remove(object: &Object, observer: Option<&Object>, path: &NSString, context: Option<usize>) {
    if let Some(observer) =
        observer.filter(|observer| !observation::remove(object, observer, path, context))
    {
        let (observer, object) = (
            format!("<{} {:p}>", observer.class(), observer.id()),
            format!("<{} {:p}>", object.class(), object.id()),
        );
        raise!(
            NSRangeException,
            "Cannot remove an observer {observer} for the key path \"{path}\" from {object} because it is not registered as an observer."
        );
    }
}

/// Hearing of changes to properties.
#[methods]
impl KeyValueObserving for Object {
    #[sel("addObserver:forKeyPath:options:context:")]
    pub fn add_observer(
        &self,
        observer: &Object,
        path: &NSString,
        options: usize,
        context: *mut c_void,
    ) {
        observation::add(self, observer, path, options, context);
    }

    #[sel("removeObserver:forKeyPath:")]
    pub fn remove_observer(&self, observer: Option<&Object>, path: &NSString) {
        remove(self, observer, path, None);
    }

    #[sel("removeObserver:forKeyPath:context:")]
    fn remove_observer_with_context(
        &self,
        observer: Option<&Object>,
        path: &NSString,
        context: *mut c_void,
    ) {
        remove(self, observer, path, Some(context as usize));
    }

    #[sel("observeValueForKeyPath:ofObject:change:context:")]
    pub fn observe_value(
        &self,
        path: Option<&NSString>,
        object: Option<&Object>,
        change: Option<&NSDictionary>,
        context: *mut c_void,
    ) {
        let [observer, path, object, change] =
            [Some(self), path.map(|path| &**path), object, change.map(|change| &**change)]
                .map(describe);
        raise!(
            NSInternalInconsistencyException,
            "{}: An -observeValueForKeyPath:ofObject:change:context: message was received but not handled.\n\
             Key path: {}\nObserved object: {}\nChange: {}\nContext: {context:p}",
            *observer,
            *path,
            *object,
            *change,
        )
    }

    #[sel("willChangeValueForKey:")]
    pub fn will_change_value(&self, key: &NSString) {
        change::announce(self, Key::of(key), &Change::Setting);
    }

    #[sel("didChangeValueForKey:")]
    pub fn did_change_value(&self, key: &NSString) {
        change::finish(self, Key::of(key));
    }

    #[sel("willChange:valuesAtIndexes:forKey:")]
    pub fn will_change_at(&self, kind: usize, indexes: &NSIndexSet, key: &NSString) {
        change::announce(
            self,
            Key::of(key),
            &Change::Indexed(
                kind,
                indexes.copy().map_or_else(|| indexes.retain(), Owned::into_type),
            ),
        );
    }

    #[sel("didChange:valuesAtIndexes:forKey:")]
    pub fn did_change_at(&self, _: usize, _: &NSIndexSet, key: &NSString) {
        change::finish(self, Key::of(key));
    }

    #[sel("willChangeValueForKey:withSetMutation:usingObjects:")]
    pub fn will_change_members(&self, key: &NSString, mutation: usize, objects: &NSSet) {
        change::announce(self, Key::of(key), &Change::Members(mutation, objects.retain()));
    }

    #[sel("didChangeValueForKey:withSetMutation:usingObjects:")]
    pub fn did_change_members(&self, key: &NSString, _: usize, _: &NSSet) {
        change::finish(self, Key::of(key));
    }

    #[sel("+automaticallyNotifiesObserversForKey:")]
    pub fn notifies_automatically(class: Class, key: &NSString) -> bool {
        // SAFETY: key-value observing fixes the type of a method so named.
        unsafe { ask_class::<i8>(class, key, "automaticallyNotifiesObserversOf*") }
            .is_none_or(|answer| answer != 0)
    }

    #[sel("+keyPathsForValuesAffectingValueForKey:")]
    pub fn paths_affecting(class: Class, key: &NSString) -> Option<Owned<NSSet>> {
        // SAFETY: as above.
        let paths =
            unsafe { ask_class::<Option<&NSSet>>(class, key, "keyPathsForValuesAffecting*") }
                .flatten();
        Some(paths.map_or_else(|| NSSet::from_vec(Vec::new()), ObjectType::retain))
    }

    #[sel("observationInfo")]
    pub fn observation_info(&self) -> *mut c_void {
        Watchers::of(self)
            .filter(|watchers| !watchers.is_empty())
            .map_or(std::ptr::null_mut(), |watchers| watchers.id().field(0))
    }
}

#[methods]
impl NSArray {
    #[sel("addObserver:toObjectsAtIndexes:forKeyPath:options:context:")]
    fn add_observer_to_items(
        &self,
        observer: &Object,
        indexes: &NSIndexSet,
        path: &NSString,
        options: usize,
        context: *mut c_void,
    ) {
        change::items_of(self, indexes)
            .iter()
            .for_each(|item| item.add_observer(observer, path, options, context));
    }

    #[sel("removeObserver:fromObjectsAtIndexes:forKeyPath:")]
    fn remove_observer_from_items(
        &self,
        observer: Option<&Object>,
        indexes: &NSIndexSet,
        path: &NSString,
    ) {
        change::items_of(self, indexes)
            .iter()
            .for_each(|item| item.remove_observer(observer, path));
    }

    #[sel("removeObserver:fromObjectsAtIndexes:forKeyPath:context:")]
    fn remove_observer_from_items_with_context(
        &self,
        observer: Option<&Object>,
        indexes: &NSIndexSet,
        path: &NSString,
        context: *mut c_void,
    ) {
        change::items_of(self, indexes)
            .iter()
            .for_each(|item| item.remove_observer_with_context(observer, path, context));
    }
}
