//! The messages that a collection sends to its elements, skipped where the answer is known.

use std::borrow::Cow;
use std::mem::transmute;
use std::ops::{Deref, Range};

use runtime::class::shortcuts::Shortcut;
use runtime::send::lookup;
use runtime::{Imp, Method, registry};

use crate::prelude::*;
use crate::string::Contents;
use crate::value::{NSNumber, Scalar};

/// Whether its class is the user's, of which nothing is known. It is the quickest thing to rule out.
#[inline(always)]
pub(super) fn is_foreign(object: &Object) -> bool {
    !object.id().is_tagged() && !object.isa().allows(Shortcut::Builtin)
}

/// `[left isEqual:right]`, taking identity for equality.
#[inline(always)]
pub fn equal(left: &Object, right: &Object) -> bool {
    direct_equal(left, right).unwrap_or_else(|| left.is_equal(Some(right)))
}

/// The answer of [`equal`], if it can be had without running the user's code.
#[inline(always)]
pub(super) fn direct_equal(left: &Object, right: &Object) -> Option<bool> {
    if left.is(right) {
        return Some(true);
    }
    if is_foreign(left) {
        return None;
    }
    match NSString::direct_contents_of(left) {
        Some(left) => Some(left.chars() == NSString::direct_contents_of(right)?.chars()),
        None => Some(
            NSNumber::direct_scalar_of(left)?.compare(NSNumber::direct_scalar_of(right)?).is_eq(),
        ),
    }
}

/// An object that is to be compared with many others, and what its `-isEqual:` is known to do.
pub(super) enum Sought<'a> {
    Identical(&'a Object),
    Number(&'a Object, Scalar),
    Text(&'a Object, Contents<'a>),
    Known(Asked<'a>),
    Other(&'a Object),
}

/// An untagged object with its `-isEqual:`, which is called for as long as a send would find it.
#[derive(Clone, Copy)]
pub(super) struct Asked<'a> {
    object: &'a Object,
    class: Class,
    generation: usize,
    method: &'static Method,
}

impl Asked<'_> {
    #[inline(always)]
    fn is_equal(self, other: &Object) -> bool {
        #[cold]
        #[inline(never)]
        fn by_message(object: &Object, other: &Object) -> bool {
            object.is_equal(Some(other))
        }

        type IsEqual = unsafe extern "C-unwind" fn(Id, Sel, Id) -> i8;
        let Self { object, class, generation, method } = self;
        let is_current =
            object.id().isa().class() == class.address() && registry::generation() == generation;
        match method.imp() {
            // SAFETY: that is the method's type.
            Some(imp) if is_current => unsafe {
                transmute::<Imp, IsEqual>(imp)(object.id(), method.selector(), other.id()) != 0
            },
            _ => by_message(object, other),
        }
    }
}

impl<'a> Sought<'a> {
    #[inline(always)]
    pub fn equal_to(object: &'a Object) -> Self {
        if !is_foreign(object) {
            if let Some(number) = NSNumber::direct_scalar_of(object) {
                return Self::Number(object, number);
            }
            if object.cast::<NSString>().is_frozen() {
                return Self::Text(object, object.cast::<NSString>().contents());
            }
        }
        let method_of = |class| lookup::for_send(class, sel!(c"isEqual:"));
        let (class, generation) = (object.isa(), registry::generation());
        let method = method_of(class);
        if Object::CLASS.allows(Shortcut::Builtin) && std::ptr::eq(method, method_of(Object::CLASS))
        {
            return Self::Identical(object);
        }
        // A trace, which must hear each send, closes this shortcut.
        if object.id().is_tagged() || !Object::CLASS.allows(Shortcut::Counting) {
            return Self::Other(object);
        }
        Self::Known(Asked { object, class, generation, method })
    }

    /// The first index whose object matches. What `get` gives must keep it through any message.
    #[inline(always)]
    pub fn position<T: Deref<Target = Object>>(
        &self,
        indices: Range<usize>,
        get: impl Fn(usize) -> Option<T>,
    ) -> Option<usize> {
        let ask =
            |object: &Object, found: &Object| object.is(found) || object.is_equal(Some(found));
        match self {
            Self::Identical(object) => first_match(
                indices,
                get,
                #[inline(always)]
                |found| object.is(found),
            ),
            Self::Number(object, number) => first_match(
                indices,
                get,
                #[inline(always)]
                |found| match NSNumber::direct_scalar_of(found) {
                    Some(found) => number.compare(found).is_eq(),
                    None => ask(object, found),
                },
            ),
            Self::Text(object, text) => first_match(
                indices,
                get,
                #[inline(always)]
                |found| match NSString::direct_contents_of(found) {
                    Some(found) => text.chars() == found.chars(),
                    None => ask(object, found),
                },
            ),
            Self::Other(object) => first_match(
                indices,
                get,
                #[inline(always)]
                |found| ask(object, found),
            ),
            &Self::Known(asked) => first_match(
                indices,
                get,
                #[inline(always)]
                |found| asked.object.is(found) || asked.is_equal(found),
            ),
        }
    }
}

/// A plain loop, since iterators' adapters would keep their state in memory across each message.
#[inline(always)]
fn first_match<T: Deref<Target = Object>>(
    indices: Range<usize>,
    get: impl Fn(usize) -> Option<T>,
    matches: impl Fn(&Object) -> bool,
) -> Option<usize> {
    for index in indices {
        if matches(&*get(index)?) {
            return Some(index);
        }
    }
    None
}

/// `[object hash]`.
#[inline(always)]
pub fn hash(object: &Object) -> usize {
    if is_foreign(object) {
        return object.hash();
    }
    NSString::direct_hash_of(object).unwrap_or_else(|| match NSNumber::direct_scalar_of(object) {
        Some(number) => number.hash(),
        None => object.hash(),
    })
}

/// `[object copyWithZone:nil]`, which must not be nil.
#[inline(always)]
pub(super) fn copy(object: &Object) -> Owned<Object> {
    if object.id().is_tagged() {
        return object.retain();
    }
    object.copy_with_zone(Zone::default()).unwrap_or_else(|| {
        raise!(NSInvalidArgumentException, "*** -[{} copyWithZone:] returned nil", object.class())
    })
}

/// Copies of the objects if `copies`, for a `copyItems:` parameter.
pub(super) fn copied_if(copies: bool, objects: Cow<[Owned<Object>]>) -> Cow<[Owned<Object>]> {
    if copies { objects.iter().map(|object| copy(object)).collect() } else { objects }
}

/// The arguments of a method that takes objects up to nil.
pub(super) fn listed(first: Option<&Object>, rest: Varargs) -> Vec<Owned<Object>> {
    rest.objects(first).map(Object::retain).collect()
}

/// A C array of objects that a sender has passed.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ObjectList(*const Option<Id>);

/// A C array that a sender wants filled with objects, which it does not own.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ObjectBuffer(pub(super) *mut Option<Id>);

bridge::plain_values!(ObjectList => "r^@", ObjectBuffer => "^@");

impl ObjectList {
    pub(super) fn of(objects: &[Owned<Object>]) -> Self {
        Self(objects.as_ptr().cast())
    }

    pub(super) fn of_one(object: &Option<Id>) -> Self {
        Self(object)
    }

    /// The objects. Raises, naming the receiver's method, if one is nil.
    ///
    /// # Safety
    /// The list is null or has `count` items, and outlives the result.
    #[inline]
    pub(super) unsafe fn checked<'a>(
        self,
        count: usize,
        receiver: &Object,
        selector: &str,
    ) -> &'a [Owned<Object>] {
        if count == 0 {
            return &[];
        }
        let method = super::failure::Method(receiver, selector);
        if self.0.is_null() {
            method.invalid(format_args!("pointer to objects array is NULL but length is {count}"));
        }
        if count > isize::MAX as usize / size_of::<Id>() {
            method.invalid(format_args!("count ({count}) of objects array is ridiculous"));
        }
        // SAFETY: the caller's duty.
        let objects = unsafe { std::slice::from_raw_parts(self.0, count) };
        if let Some(index) = objects.iter().position(Option::is_none) {
            method.invalid(format_args!("attempt to insert nil object from objects[{index}]"));
        }
        // SAFETY: none is nil, and a borrowed `Owned` releases nothing.
        unsafe { std::slice::from_raw_parts(self.0.cast(), count) }
    }
}

impl ObjectBuffer {
    /// # Safety
    /// As for [`Self::fill`].
    #[inline]
    pub(super) unsafe fn fill_with_runs(self, [front, back]: [&[Owned<Object>]; 2]) {
        // SAFETY: the caller's duty, and an `Owned` is laid out as an `Id`.
        unsafe {
            for (start, run) in [(0, front), (front.len(), back)] {
                if !self.0.is_null() && !run.is_empty() {
                    self.0.add(start).copy_from_nonoverlapping(run.as_ptr().cast(), run.len());
                }
            }
        }
    }

    /// Gives how many were written. A null buffer takes none.
    ///
    /// # Safety
    /// The buffer is null or has room for them all.
    #[inline]
    pub(super) unsafe fn fill(self, objects: impl Iterator<Item = impl Into<Option<Id>>>) -> usize {
        if self.0.is_null() {
            return 0;
        }
        objects.fold(0, |index, object| {
            // SAFETY: the caller's duty.
            unsafe { self.0.add(index).write(object.into()) };
            index + 1
        })
    }
}
