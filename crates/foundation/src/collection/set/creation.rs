//! Making sets. Every way ends in `-initWithObjects:count:` or `-initWithCapacity:`.

use super::{Members, NSCountedSet, NSMutableSet, NSSet, concrete, members};
use crate::collection::NSArray;
use crate::collection::cluster::{Placeholders, init_empty, sane_capacity};
use crate::collection::element::{self, ObjectList};
use crate::collection::failure::Method;
use crate::prelude::*;

#[class(extends = NSMutableSet, name = "__NSPlaceholderSet")]
struct Placeholder;

root::immortal!("__NSPlaceholderSet", Placeholder);

static PLACEHOLDERS: Placeholders = Placeholders::of::<Placeholder>();

impl NSSet {
    /// What an initializer returns for these objects.
    pub fn adopt(this: Owned<Self>, objects: &[Owned<Object>]) -> Option<Owned<Self>> {
        Self::init_with_list(this, ObjectList::of(objects), objects.len())
    }
}

#[methods]
impl NSSet {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        if class == NSCountedSet::CLASS {
            return runtime::memory::instance::create_or_halt(class);
        }
        PLACEHOLDERS.allocate(class, NSMutableSet::CLASS)
    }

    #[sel("+set")]
    fn empty(class: Class) -> Option<Owned<Object>> {
        Object::init(alloc(class))
    }

    #[sel("+setWithObject:")]
    fn with_object(class: Class, object: Option<Id>) -> Option<Owned<Self>> {
        Self::init_with_list(alloc(class), ObjectList::of_one(&object), 1)
    }

    #[sel("+setWithObjects:count:")]
    fn with_list(class: Class, objects: ObjectList, count: usize) -> Option<Owned<Self>> {
        Self::init_with_list(alloc(class), objects, count)
    }

    #[sel("+setWithObjects:")]
    fn with_objects(class: Class, first: Option<&Object>, rest: Varargs) -> Option<Owned<Self>> {
        Self::adopt(alloc(class), &element::listed(first, rest))
    }

    #[sel("+setWithArray:")]
    fn with_array(class: Class, array: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_array(alloc(class), array)
    }

    #[sel("+setWithSet:")]
    fn with_set(class: Class, set: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_set(alloc(class), set)
    }

    #[sel("initWithArray:")]
    fn init_with_array(this: Owned<Self>, array: Option<&Object>) -> Option<Owned<Self>> {
        let objects = NSArray::argument(Method(&this, "initWithArray:"), array);
        Self::adopt(this, &objects)
    }

    #[sel("initWithSet:")]
    fn init_with_set(this: Owned<Self>, set: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_copying(this, set, false)
    }

    #[sel("initWithSet:copyItems:")]
    fn init_copying(this: Owned<Self>, set: Option<&Object>, copies: bool) -> Option<Owned<Self>> {
        let objects = Self::argument(Method(&this, "initWithSet:copyItems:"), set);
        Self::adopt(this, &element::copied_if(copies, objects.into()))
    }

    #[sel("initWithObjects:count:")]
    fn init_with_list(this: Owned<Self>, objects: ObjectList, count: usize) -> Option<Owned<Self>>;
}

#[methods]
impl NSMutableSet {
    #[sel("+setWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Option<Owned<Self>> {
        init_empty(alloc(class), capacity)
    }
}

#[methods("__NSPlaceholderSet")]
impl Placeholder {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<NSSet> {
        this.filled(Members::default())
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, capacity: usize) -> Owned<NSSet> {
        this.filled(Members::with_capacity(sane_capacity(capacity)))
    }

    #[sel("initWithObjects:count:")]
    fn init_with_list(this: Owned<Self>, objects: ObjectList, count: usize) -> Owned<NSSet> {
        // SAFETY: the sender has that many.
        let objects = unsafe { objects.checked(count, &this, "initWithObjects:count:") };
        this.filled(members(objects.iter().cloned()))
    }
}

impl Placeholder {
    fn filled(&self, members: Members) -> Owned<NSSet> {
        if PLACEHOLDERS.is_mutable(self) {
            concrete::mutable(members).into_type()
        } else {
            concrete::immutable(members)
        }
    }
}
