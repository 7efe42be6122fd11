//! Making arrays. Every way ends in `-initWithObjects:count:` or `-initWithCapacity:`.

use super::{NSArray, NSMutableArray};
use crate::collection::cluster::{Placeholders, init_empty, sane_capacity};
use crate::collection::element::{self, ObjectList};
use crate::collection::failure::Method;
use crate::collection::{NSMutableOrderedSet, NSMutableSet, NSOrderedSet, NSSet};
use crate::prelude::*;

#[class(extends = NSMutableArray, name = "__NSPlaceholderArray")]
struct Placeholder;

root::immortal!("__NSPlaceholderArray", Placeholder);

static PLACEHOLDERS: Placeholders = Placeholders::of::<Placeholder>();

impl NSArray {
    /// What an initializer returns for these objects.
    pub fn adopt(this: Owned<Self>, objects: &[Owned<Object>]) -> Option<Owned<Self>> {
        Self::init_with_list(this, ObjectList::of(objects), objects.len())
    }
}

#[methods]
impl NSArray {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        PLACEHOLDERS.allocate(class, NSMutableArray::CLASS)
    }

    #[sel("+array")]
    fn empty(class: Class) -> Option<Owned<Object>> {
        Object::init(alloc(class))
    }

    #[sel("+arrayWithObject:")]
    fn with_object(class: Class, object: Option<Id>) -> Option<Owned<Self>> {
        Self::init_with_list(alloc(class), ObjectList::of_one(&object), 1)
    }

    #[sel("+arrayWithObjects:count:")]
    fn with_list(class: Class, objects: ObjectList, count: usize) -> Option<Owned<Self>> {
        Self::init_with_list(alloc(class), objects, count)
    }

    #[sel("+arrayWithObjects:")]
    fn with_objects(class: Class, first: Option<&Object>, rest: Varargs) -> Option<Owned<Self>> {
        Self::adopt(alloc(class), &element::listed(first, rest))
    }

    #[sel("+arrayWithArray:")]
    fn with_array(class: Class, array: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_array(alloc(class), array)
    }

    #[sel("initWithArray:")]
    fn init_with_array(this: Owned<Self>, array: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_copying(this, array, false)
    }

    #[sel("initWithArray:copyItems:")]
    fn init_copying(
        this: Owned<Self>,
        array: Option<&Object>,
        copies: bool,
    ) -> Option<Owned<Self>> {
        let objects = Self::argument(Method(&this, "initWithArray:range:copyItems:"), array);
        Self::adopt(this, &element::copied_if(copies, objects))
    }
}

#[methods(also(NSSet, NSOrderedSet))]
impl NSArray {
    #[sel("initWithObjects:count:")]
    fn init_with_list(this: Owned<Self>, _: ObjectList, count: usize) -> Option<Owned<Self>> {
        if count > 0 {
            needs_subclass(&this, "initWithObjects:count:");
        }
        Some(this)
    }

    #[sel("initWithObjects:")]
    fn init_with_objects(
        this: Owned<Self>,
        first: Option<&Object>,
        rest: Varargs,
    ) -> Option<Owned<Self>> {
        Self::adopt(this, &element::listed(first, rest))
    }
}

#[methods]
impl NSMutableArray {
    #[sel("+arrayWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Option<Owned<Self>> {
        init_empty(alloc(class), capacity)
    }
}

#[methods(also(NSMutableSet, NSMutableOrderedSet))]
impl NSMutableArray {
    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, _: usize) -> Owned<Self> {
        this
    }

    #[sel("initWithObjects:count:")]
    fn init_with_list(this: Owned<Self>, objects: ObjectList, count: usize) -> Option<Owned<Self>> {
        // SAFETY: the sender has that many.
        let objects = unsafe { objects.checked(count, &this, "initWithObjects:count:") };
        init_empty(this, count).inspect(|array| objects.iter().for_each(|object| array.add(object)))
    }
}

#[methods("__NSPlaceholderArray")]
impl Placeholder {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<NSArray> {
        this.filled(&[])
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, capacity: usize) -> Owned<NSMutableArray> {
        drop(this);
        NSMutableArray::from_vec(Vec::with_capacity(sane_capacity(capacity)))
    }

    #[sel("initWithObjects:count:")]
    fn init_with_list(this: Owned<Self>, objects: ObjectList, count: usize) -> Owned<NSArray> {
        // SAFETY: the sender has that many.
        this.filled(unsafe { objects.checked(count, &this, "initWithObjects:count:") })
    }
}

impl Placeholder {
    #[inline]
    fn filled(&self, objects: &[Owned<Object>]) -> Owned<NSArray> {
        if PLACEHOLDERS.is_mutable(self) {
            NSMutableArray::from_vec(objects.to_vec()).into_type()
        } else {
            NSArray::from_slice(objects)
        }
    }
}
