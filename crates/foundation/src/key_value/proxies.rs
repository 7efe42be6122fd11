//! What `-mutableArrayValueForKey:` and its kin give.
//!
//! A change goes through the owner's own to-many method if it has one. Otherwise it is made to a
//! copy that goes to the setter, or failing that to the ivar's collection; and is announced here.

use super::KeyValueCoding;
use super::accessor::Accessor;
use super::change::{self, Change, kind};
use super::coding::{implemented, send};
use super::key::Key;
use super::notifying::quiet_class;
use crate::collection::{
    NSArray, NSIndexSet, NSMutableArray, NSMutableOrderedSet, NSMutableSet, NSSet, objects_of,
};
use crate::prelude::*;

#[methods]
impl Collection for Object {
    #[sel("count")]
    fn member_count(&self) -> usize;
    #[sel("objectAtIndex:")]
    fn item_at(&self, index: usize) -> Option<&Object>;
    #[sel("indexOfObject:")]
    fn item_index(&self, item: Option<&Object>) -> usize;
    #[sel("member:")]
    fn equal_member(&self, item: Option<&Object>) -> Option<&Object>;
    #[sel("objectEnumerator")]
    fn members(&self) -> Option<Owned<Object>>;
    #[sel("insertObjects:atIndexes:")]
    fn insert_items(&self, items: &NSArray, indexes: &NSIndexSet);
    #[sel("removeObjectsAtIndexes:")]
    fn remove_items(&self, indexes: &NSIndexSet);
    #[sel("replaceObjectsAtIndexes:withObjects:")]
    fn replace_items(&self, indexes: &NSIndexSet, items: &NSArray);
    #[sel("unionSet:")]
    fn add_members(&self, set: &NSSet);
    #[sel("minusSet:")]
    fn remove_members(&self, set: &NSSet);
    #[sel("indexSetWithIndexesInRange:")]
    fn indexes_in(&self, range: NSRange) -> Owned<NSIndexSet>;
    #[sel("firstIndex")]
    fn first_index(&self) -> usize;
    #[sel("indexGreaterThanIndex:")]
    fn index_after(&self, index: usize) -> usize;
}

pub fn index_set(location: usize, length: usize) -> Owned<NSIndexSet> {
    Object::from_class(NSIndexSet::CLASS).indexes_in(NSRange { location, length })
}

fn each_index(indexes: &Object) -> Vec<usize> {
    let next = |&index: &usize| (index != NOT_FOUND).then(|| indexes.index_after(index));
    std::iter::successors(Some(indexes.first_index()), next)
        .filter(|&index| index != NOT_FOUND)
        .collect()
}

fn word(object: &Object) -> usize {
    object.id().address()
}

#[derive(Default)]
pub struct Property {
    owner_and_key: Option<(Owned<Object>, &'static Key)>,
    is_ordered_set: bool,
}

impl Property {
    fn new(owner: &Object, key: &'static Key) -> Self {
        Self { owner_and_key: Some((owner.retain(), key)), is_ordered_set: false }
    }

    fn parts(&self) -> (&Object, &'static Key) {
        let Some((owner, key)) = &self.owner_and_key else {
            raise!(NSInvalidArgumentException, "*** This collection stands for no key")
        };
        (owner, key)
    }

    fn value(&self) -> Option<Owned<Object>> {
        let (owner, key) = self.parts();
        owner.value_for_key(&key.string)
    }

    fn count(&self) -> usize {
        match self.method("countOf*") {
            // SAFETY: key-value coding fixes the type of a method so named.
            Some(count) => unsafe { send(self.parts().0, count, 0, 0) },
            None => self.value().map_or(0, |value| value.member_count()),
        }
    }

    fn method(&self, pattern: &str) -> Option<Sel> {
        let (owner, key) = self.parts();
        implemented(owner, key, pattern)
    }

    /// Sends the owner's method once for each pair of arguments, and says whether it has one.
    fn try_each(&self, pattern: &str, calls: impl IntoIterator<Item = (usize, usize)>) -> bool {
        let call_all = |selector| {
            // SAFETY: key-value coding fixes the types of a method so named.
            calls.into_iter().for_each(|(first, second)| unsafe {
                send::<()>(self.parts().0, selector, first, second)
            })
        };
        self.method(pattern).map(call_all).is_some()
    }

    /// `empty` makes the collection when there is none yet.
    fn edit(
        &self,
        change: Change,
        empty: impl FnOnce() -> Owned<Object>,
        edit: impl FnOnce(&Object),
    ) {
        let (owner, key) = self.parts();
        change::around(owner, key, change, || {
            let setter = Accessor::setter(quiet_class(owner), key);
            let ivar = setter.is_none().then(|| Accessor::ivar(owner, key)).flatten();
            let current = ivar.as_ref().map_or_else(
                || self.value().and_then(|value| value.mutable_copy()),
                |ivar| ivar.get(owner),
            );
            let collection = current.unwrap_or_else(empty);
            edit(&collection);
            match setter.or(ivar) {
                Some(accessor) => _ = accessor.set(owner, Some(&collection)),
                None => owner.set_value_for_key(Some(&collection), &key.string),
            }
        });
    }
}

#[class(extends = NSMutableArray, name = "NSKeyValueMutableArray", state = Property)]
struct ArrayProxy;

pub fn array(owner: &Object, key: &'static Key) -> Owned<Object> {
    ArrayProxy::create(Property::new(owner, key)).into_type()
}

impl ArrayProxy {
    fn edit(&self, kind: usize, indexes: &NSIndexSet, edit: impl FnOnce(&Object)) {
        let empty = || match self.state().is_ordered_set {
            true => NSMutableOrderedSet::from_vec(Vec::new()).into_type(),
            false => NSMutableArray::from_vec(Vec::new()).into_type(),
        };
        self.state().edit(Change::Indexed(kind, indexes.retain()), empty, edit);
    }
}

#[methods("NSKeyValueMutableArray")]
impl ArrayProxy {
    #[sel("count")]
    fn count(&self) -> usize {
        self.state().count()
    }

    #[sel("objectAtIndex:")]
    fn object_at(&self, index: usize) -> Option<Owned<Object>> {
        match self.state().method("objectIn*AtIndex:") {
            Some(item) => {
                // SAFETY: key-value coding fixes the type of a method so named.
                unsafe { send::<Option<&Object>>(self.state().parts().0, item, index, 0) }
                    .map(Object::retain)
            }
            None => self
                .state()
                .value()
                .unwrap_or_else(|| NSArray::from_vec(Vec::new()).into_type())
                .item_at(index)
                .map(Object::retain),
        }
    }

    #[sel("insertObjects:atIndexes:")]
    fn insert_all(&self, items: &NSArray, indexes: &NSIndexSet) {
        let (property, each) = (self.state(), items.to_vec());
        if !property.try_each("insert*:atIndexes:", [(word(items), word(indexes))])
            && !property.try_each(
                "insertObject:in*AtIndex:",
                each.iter().map(|item| word(item)).zip(each_index(indexes)),
            )
        {
            self.edit(kind::INSERTION, indexes, |array| array.insert_items(items, indexes));
        }
    }

    #[sel("removeObjectsAtIndexes:")]
    fn remove_all_at(&self, indexes: &NSIndexSet) {
        let property = self.state();
        if !property.try_each("remove*AtIndexes:", [(word(indexes), 0)])
            && !property.try_each(
                "removeObjectFrom*AtIndex:",
                each_index(indexes).into_iter().rev().map(|index| (index, 0)),
            )
        {
            self.edit(kind::REMOVAL, indexes, |array| array.remove_items(indexes));
        }
    }

    #[sel("replaceObjectsAtIndexes:withObjects:")]
    fn replace_all_at(&self, indexes: &NSIndexSet, items: &NSArray) {
        let (property, each) = (self.state(), items.to_vec());
        if property.try_each("replace*AtIndexes:with*:", [(word(indexes), word(items))])
            || property.try_each(
                "replaceObjectIn*AtIndex:withObject:",
                each_index(indexes).into_iter().zip(each.iter().map(|item| word(item))),
            )
        {
            return;
        }
        if property
            .method("insertObject:in*AtIndex:")
            .or(property.method("insert*:atIndexes:"))
            .is_some()
        {
            self.remove_all_at(indexes);
            return self.insert_all(items, indexes);
        }
        self.edit(kind::REPLACEMENT, indexes, |array| array.replace_items(indexes, items));
    }

    #[sel("insertObject:atIndex:")]
    fn insert_one(&self, item: &Object, index: usize) {
        self.insert_all(&NSArray::from_vec(vec![item.retain()]), &index_set(index, 1));
    }

    #[sel("addObject:")]
    fn add_one(&self, item: &Object) {
        self.insert_one(item, self.count());
    }

    #[sel("addObjectsFromArray:")]
    fn add_all(&self, items: Option<&NSArray>) {
        items
            .filter(|items| items.count() > 0)
            .inspect(|items| self.insert_all(items, &index_set(self.count(), items.count())));
    }

    #[sel("removeObjectAtIndex:")]
    fn remove_one(&self, index: usize) {
        self.remove_all_at(&index_set(index, 1));
    }

    #[sel("removeLastObject")]
    fn remove_last(&self) {
        self.count().checked_sub(1).inspect(|&last| self.remove_one(last));
    }

    #[sel("removeAllObjects")]
    fn remove_everything(&self) {
        Some(self.count())
            .filter(|&count| count > 0)
            .inspect(|&count| self.remove_all_at(&index_set(0, count)));
    }

    #[sel("replaceObjectAtIndex:withObject:")]
    fn replace_one(&self, index: usize, item: &Object) {
        self.replace_all_at(&index_set(index, 1), &NSArray::from_vec(vec![item.retain()]));
    }
}

/// An ordered set has the same to-many methods as an array, so this leaves them to an array's proxy.
#[class(extends = NSMutableOrderedSet, name = "NSKeyValueMutableOrderedSet", state = Option<Owned<ArrayProxy>>)]
struct OrderedSetProxy;

pub fn ordered_set(owner: &Object, key: &'static Key) -> Owned<Object> {
    let list = ArrayProxy::create(Property { is_ordered_set: true, ..Property::new(owner, key) });
    OrderedSetProxy::create(Some(list)).into_type()
}

impl OrderedSetProxy {
    fn list(&self) -> Owned<ArrayProxy> {
        self.state().clone().unwrap_or_else(|| ArrayProxy::create(Property::default()))
    }
}

#[methods("NSKeyValueMutableOrderedSet")]
impl OrderedSetProxy {
    #[sel("count")]
    fn count(&self) -> usize {
        self.list().count()
    }

    #[sel("objectAtIndex:")]
    fn object_at(&self, index: usize) -> Option<Owned<Object>> {
        self.list().object_at(index)
    }

    #[sel("indexOfObject:")]
    fn position_of(&self, item: Option<&Object>) -> usize {
        self.list().state().value().map_or(NOT_FOUND, |value| value.item_index(item))
    }

    #[sel("insertObject:atIndex:")]
    fn insert_one(&self, item: &Object, index: usize) {
        if self.position_of(Some(item)) == NOT_FOUND {
            self.list().insert_one(item, index);
        }
    }

    #[sel("removeObjectAtIndex:")]
    fn remove_one(&self, index: usize) {
        self.list().remove_one(index);
    }

    #[sel("replaceObjectAtIndex:withObject:")]
    fn replace_one(&self, index: usize, item: &Object) {
        self.list().replace_one(index, item);
    }
}

#[class(extends = NSMutableSet, name = "NSKeyValueMutableSet", state = Property)]
struct SetProxy;

pub fn set(owner: &Object, key: &'static Key) -> Owned<Object> {
    SetProxy::create(Property::new(owner, key)).into_type()
}

impl SetProxy {
    /// `verb` is `add` or `remove`.
    fn change(&self, verb: &str, mutation: usize, set: &NSSet, edit: fn(&Object, &NSSet)) {
        let (property, each) = (self.state(), objects_of(set));
        if !property.try_each(&format!("{verb}*:"), [(word(set), 0)])
            && !property
                .try_each(&format!("{verb}*Object:"), each.iter().map(|item| (word(item), 0)))
        {
            let empty = || NSMutableSet::from_vec(Vec::new()).into_type();
            property
                .edit(Change::Members(mutation, set.retain()), empty, |current| edit(current, set));
        }
    }
}

#[methods("NSKeyValueMutableSet")]
impl SetProxy {
    #[sel("count")]
    fn count(&self) -> usize {
        self.state().count()
    }

    #[sel("member:")]
    fn member(&self, item: Option<&Object>) -> Option<Owned<Object>> {
        self.state().value()?.equal_member(item).map(Object::retain)
    }

    #[sel("objectEnumerator")]
    fn enumerator(&self) -> Option<Owned<Object>> {
        self.state().value().unwrap_or_else(|| NSSet::from_vec(Vec::new()).into_type()).members()
    }

    #[sel("unionSet:")]
    fn add_all(&self, set: &NSSet) {
        self.change("add", kind::UNION, set, Object::add_members);
    }

    #[sel("minusSet:")]
    fn remove_all(&self, set: &NSSet) {
        self.change("remove", kind::MINUS, set, Object::remove_members);
    }

    #[sel("addObject:")]
    fn add_one(&self, item: &Object) {
        self.add_all(&NSSet::from_vec(vec![item.retain()]));
    }

    #[sel("removeObject:")]
    fn remove_one(&self, item: &Object) {
        self.remove_all(&NSSet::from_vec(vec![item.retain()]));
    }
}
