//! Making ordered sets. Every way ends in `-initWithObjects:count:` or `-initWithCapacity:`.

use super::{NSMutableOrderedSet, NSOrderedSet, concrete};
use crate::collection::cluster::{Placeholders, init_empty};
use crate::collection::element::{self, ObjectList};
use crate::collection::failure::Method;
use crate::collection::{NSArray, objects_of};
use crate::prelude::*;

#[class(extends = NSMutableOrderedSet, name = "__NSPlaceholderOrderedSet")]
struct Placeholder;

root::immortal!("__NSPlaceholderOrderedSet", Placeholder);

static PLACEHOLDERS: Placeholders = Placeholders::of::<Placeholder>();

impl NSOrderedSet {
    /// What an initializer returns for these objects.
    pub fn adopt(this: Owned<Self>, objects: &[Owned<Object>]) -> Option<Owned<Self>> {
        NSArray::adopt(this.into_type(), objects).map(Owned::into_type)
    }
}

#[methods]
impl NSOrderedSet {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        PLACEHOLDERS.allocate(class, NSMutableOrderedSet::CLASS)
    }

    #[sel("+orderedSet")]
    fn empty(class: Class) -> Option<Owned<Object>> {
        Object::init(alloc(class))
    }

    #[sel("+orderedSetWithObject:")]
    fn with_object(class: Class, object: &Object) -> Option<Owned<Self>> {
        Self::init_with_object(alloc(class), object)
    }

    #[sel("+orderedSetWithObjects:count:")]
    fn with_list(class: Class, objects: ObjectList, count: usize) -> Option<Owned<Self>> {
        Self::init_with_list(alloc(class), objects, count)
    }

    #[sel("+orderedSetWithObjects:")]
    fn with_objects(class: Class, first: Option<&Object>, rest: Varargs) -> Option<Owned<Self>> {
        Self::adopt(alloc(class), &element::listed(first, rest))
    }

    #[sel("+orderedSetWithArray:")]
    #[sel("+orderedSetWithSet:")]
    #[sel("+orderedSetWithOrderedSet:")]
    fn with_collection(class: Class, collection: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_collection(alloc(class), collection)
    }

    #[sel("+orderedSetWithSet:copyItems:")]
    fn with_copies(class: Class, set: Option<&Object>, copies: bool) -> Option<Owned<Self>> {
        Self::init_copying(alloc(class), set, copies)
    }

    #[sel("+orderedSetWithArray:range:copyItems:")]
    #[sel("+orderedSetWithOrderedSet:range:copyItems:")]
    fn with_part(
        class: Class,
        list: Option<&NSArray>,
        range: NSRange,
        copies: bool,
    ) -> Option<Owned<Self>> {
        Self::init_with_part(alloc(class), list, range, copies)
    }

    #[sel("initWithArray:range:copyItems:")]
    #[sel("initWithOrderedSet:range:copyItems:")]
    fn init_with_part(
        this: Owned<Self>,
        list: Option<&NSArray>,
        range: NSRange,
        copies: bool,
    ) -> Option<Owned<Self>> {
        let part = Method(&this, "initWithArray:range:copyItems:")
            .range(range, list.map_or(0, NSArray::count));
        let objects: Vec<_> =
            part.filter_map(|index| Some(list?.object_at(index).retain())).collect();
        Self::adopt(this, &element::copied_if(copies, objects.into()))
    }

    #[sel("initWithObjects:count:")]
    fn init_with_list(this: Owned<Self>, objects: ObjectList, count: usize) -> Option<Owned<Self>>;

    #[sel("initWithObject:")]
    fn init_with_object(this: Owned<Self>, object: &Object) -> Option<Owned<Self>> {
        Self::adopt(this, &[object.retain()])
    }

    #[sel("initWithArray:")]
    #[sel("initWithSet:")]
    #[sel("initWithOrderedSet:")]
    fn init_with_collection(this: Owned<Self>, collection: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_copying(this, collection, false)
    }

    #[sel("initWithArray:copyItems:")]
    #[sel("initWithSet:copyItems:")]
    #[sel("initWithOrderedSet:copyItems:")]
    fn init_copying(
        this: Owned<Self>,
        collection: Option<&Object>,
        copies: bool,
    ) -> Option<Owned<Self>> {
        Self::adopt(
            this,
            &element::copied_if(copies, collection.map(objects_of).unwrap_or_default().into()),
        )
    }
}

#[methods]
impl NSMutableOrderedSet {
    #[sel("+orderedSetWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Option<Owned<Self>> {
        init_empty(alloc(class), capacity)
    }

    #[sel("addObjects:count:")]
    fn add_list(&self, objects: ObjectList, count: usize) {
        // SAFETY: the sender has that many.
        let objects = unsafe { objects.checked(count, self, "addObjects:count:") };
        objects.iter().for_each(|object| self.as_list().add(object));
    }
}

#[methods("__NSPlaceholderOrderedSet")]
impl Placeholder {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<NSOrderedSet> {
        concrete::make(PLACEHOLDERS.is_mutable(&this), &[])
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, _: usize) -> Owned<NSOrderedSet> {
        Self::init(this)
    }

    #[sel("initWithObjects:count:")]
    fn init_with_list(this: Owned<Self>, objects: ObjectList, count: usize) -> Owned<NSOrderedSet> {
        // SAFETY: the sender has that many.
        let objects = unsafe { objects.checked(count, &this, "initWithObjects:count:") };
        concrete::make(PLACEHOLDERS.is_mutable(&this), objects)
    }
}
