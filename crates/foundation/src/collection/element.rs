//! The messages that a collection sends to its elements, skipped where the answer is known.

use std::borrow::Cow;

use crate::prelude::*;
use crate::value::NSNumber;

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
    if let Some(left) = NSNumber::direct_scalar_of(left) {
        return Some(left.compare(NSNumber::direct_scalar_of(right)?).is_eq());
    }
    let (left, right) = (NSString::direct_contents_of(left)?, NSString::direct_contents_of(right)?);
    Some(left.chars() == right.chars())
}

/// `[object hash]`.
#[inline(always)]
pub fn hash(object: &Object) -> usize {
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
