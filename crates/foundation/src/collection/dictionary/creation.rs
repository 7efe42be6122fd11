//! Making dictionaries. Every way ends in `-initWithObjects:forKeys:count:` or `-initWithCapacity:`.

use super::{Contents, NSDictionary, NSMutableDictionary, Pair, concrete};
use crate::collection::NSArray;
use crate::collection::cluster::{Placeholders, init_empty, sane_capacity};
use crate::collection::element::{self, ObjectList};
use crate::collection::failure::Method;
use crate::prelude::*;

#[class(extends = NSMutableDictionary, name = "__NSPlaceholderDictionary")]
struct Placeholder;

root::immortal!("__NSPlaceholderDictionary", Placeholder);

static PLACEHOLDERS: Placeholders = Placeholders::of::<Placeholder>();

impl NSDictionary {
    /// What an initializer returns for these keys and objects.
    pub fn adopt(this: Owned<Self>, pairs: impl IntoIterator<Item = Pair>) -> Option<Owned<Self>> {
        let (keys, objects): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        Self::init_with_lists(this, ObjectList::of(&objects), ObjectList::of(&keys), keys.len())
    }

    fn adopt_alternating(
        this: Owned<Self>,
        first: Option<&Object>,
        rest: Varargs,
    ) -> Option<Owned<Self>> {
        let arguments = element::listed(first, rest);
        let (pairs, []) = arguments.as_chunks() else {
            Method(&this, "initWithObjectsAndKeys:").invalid(format_args!(
                "second object of each pair must be non-nil.  Or, did you forget to nil-terminate your parameter list?"
            ))
        };
        Self::adopt(this, pairs.iter().map(|[object, key]| (key.clone(), object.clone())))
    }
}

/// Each key with its object.
///
/// # Safety
/// Both lists have `count` items, and outlive the result.
#[inline]
unsafe fn checked_pairs<'a>(
    receiver: &Object,
    objects: ObjectList,
    keys: ObjectList,
    count: usize,
) -> impl DoubleEndedIterator<Item = (&'a Owned<Object>, &'a Owned<Object>)> + use<'a> {
    // SAFETY: the caller's duty.
    let checked = |list: ObjectList| unsafe {
        list.checked(count, receiver, "initWithObjects:forKeys:count:")
    };
    checked(keys).iter().zip(checked(objects))
}

#[methods]
impl NSDictionary {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        PLACEHOLDERS.allocate(class, NSMutableDictionary::CLASS)
    }

    #[sel("+dictionary")]
    fn empty(class: Class) -> Option<Owned<Object>> {
        Object::init(alloc(class))
    }

    #[sel("+dictionaryWithObject:forKey:")]
    fn with_object(class: Class, object: Option<Id>, key: Option<Id>) -> Option<Owned<Self>> {
        Self::init_with_lists(
            alloc(class),
            ObjectList::of_one(&object),
            ObjectList::of_one(&key),
            1,
        )
    }

    #[sel("+dictionaryWithObjects:forKeys:count:")]
    fn with_lists(
        class: Class,
        objects: ObjectList,
        keys: ObjectList,
        count: usize,
    ) -> Option<Owned<Self>> {
        Self::init_with_lists(alloc(class), objects, keys, count)
    }

    #[sel("+dictionaryWithObjects:forKeys:")]
    fn with_arrays(
        class: Class,
        objects: Option<&Object>,
        keys: Option<&Object>,
    ) -> Option<Owned<Self>> {
        Self::init_with_arrays(alloc(class), objects, keys)
    }

    #[sel("+dictionaryWithObjectsAndKeys:")]
    fn with_alternating(
        class: Class,
        first: Option<&Object>,
        rest: Varargs,
    ) -> Option<Owned<Self>> {
        Self::adopt_alternating(alloc(class), first, rest)
    }

    #[sel("+dictionaryWithDictionary:")]
    fn with_dictionary(class: Class, other: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_dictionary(alloc(class), other)
    }

    #[sel("initWithObjects:forKeys:count:")]
    fn init_with_lists(
        this: Owned<Self>,
        _: ObjectList,
        _: ObjectList,
        count: usize,
    ) -> Option<Owned<Self>> {
        if count > 0 {
            needs_subclass(&this, "initWithObjects:forKeys:count:");
        }
        Some(this)
    }

    #[sel("initWithObjects:forKeys:")]
    fn init_with_arrays(
        this: Owned<Self>,
        objects: Option<&Object>,
        keys: Option<&Object>,
    ) -> Option<Owned<Self>> {
        let method = Method(&this, "initWithObjects:forKeys:");
        let [objects, keys] = [objects, keys].map(|array| NSArray::argument(method, array));
        if objects.len() != keys.len() {
            method.invalid(format_args!(
                "count of objects ({}) differs from count of keys ({})",
                objects.len(),
                keys.len()
            ));
        }
        Self::init_with_lists(this, ObjectList::of(&objects), ObjectList::of(&keys), keys.len())
    }

    #[sel("initWithObjectsAndKeys:")]
    fn init_with_alternating(
        this: Owned<Self>,
        first: Option<&Object>,
        rest: Varargs,
    ) -> Option<Owned<Self>> {
        Self::adopt_alternating(this, first, rest)
    }

    #[sel("initWithDictionary:")]
    fn init_with_dictionary(this: Owned<Self>, other: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_copying(this, other, false)
    }

    #[sel("initWithDictionary:copyItems:")]
    fn init_copying(
        this: Owned<Self>,
        other: Option<&Object>,
        copies: bool,
    ) -> Option<Owned<Self>> {
        let pairs = Self::argument(Method(&this, "initWithDictionary:copyItems:"), other);
        let copied = |object: Owned<Object>| if copies { element::copy(&object) } else { object };
        Self::adopt(this, pairs.into_iter().map(|(key, object)| (key, copied(object))))
    }
}

#[methods]
impl NSMutableDictionary {
    #[sel("+dictionaryWithCapacity:")]
    fn with_capacity(class: Class, capacity: usize) -> Option<Owned<Self>> {
        init_empty(alloc(class), capacity)
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, _: usize) -> Owned<Self> {
        this
    }

    #[sel("initWithObjects:forKeys:count:")]
    fn init_with_lists(
        this: Owned<Self>,
        objects: ObjectList,
        keys: ObjectList,
        count: usize,
    ) -> Option<Owned<Self>> {
        // SAFETY: the sender has that many.
        let pairs = unsafe { checked_pairs(&this, objects, keys, count) };
        init_empty(this, count)
            .inspect(|this| pairs.for_each(|(key, object)| this.set(object, key)))
    }
}

#[methods("__NSPlaceholderDictionary")]
impl Placeholder {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<NSDictionary> {
        this.filled(Contents::default())
    }

    #[sel("initWithCapacity:")]
    fn init_with_capacity(this: Owned<Self>, capacity: usize) -> Owned<NSDictionary> {
        this.filled(Contents::with_capacity(sane_capacity(capacity)))
    }

    /// As on a Mac, an immutable dictionary keeps the first object of a key that is repeated, and a
    /// mutable one the last.
    #[sel("initWithObjects:forKeys:count:")]
    fn init_with_lists(
        this: Owned<Self>,
        objects: ObjectList,
        keys: ObjectList,
        count: usize,
    ) -> Owned<NSDictionary> {
        // SAFETY: the sender has that many.
        let pairs = unsafe { checked_pairs(&this, objects, keys, count) };
        let mut contents = Contents::with_capacity(count);
        for (key, object) in pairs {
            if let Some((kept, object)) = contents.try_insert(element::copy(key), object.clone())
                && PLACEHOLDERS.is_mutable(&this)
            {
                *kept = object;
            }
        }
        this.filled(contents)
    }
}

impl Placeholder {
    #[inline]
    fn filled(&self, contents: Contents) -> Owned<NSDictionary> {
        if PLACEHOLDERS.is_mutable(self) {
            concrete::mutable(contents).into_type()
        } else {
            concrete::immutable(contents)
        }
    }
}

/// A shared key set is only a hint of the keys to come.
#[methods]
impl NSDictionary {
    #[sel("+sharedKeySetForKeys:")]
    fn shared_key_set(keys: &NSArray) -> Owned<Object> {
        crate::collection::NSSet::from_vec(keys.to_vec()).into_type()
    }
}

#[methods]
impl NSMutableDictionary {
    #[sel("+dictionaryWithSharedKeySet:")]
    fn with_shared_key_set(_: &Object) -> Owned<Self> {
        Self::from_pairs([])
    }
}
