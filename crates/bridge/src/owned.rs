//! References that keep an object alive, and those that do not.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use runtime::Id;
use runtime::memory::pool;
use runtime::memory::weak::{self, IfDying};

use crate::{ObjectType, glue};

/// A strong reference. It has the layout of an `id`, and `Option<Owned<T>>` that of one that may be nil.
#[repr(transparent)]
pub struct Owned<T>(Id, PhantomData<fn() -> T>);

impl<T> Owned<T> {
    /// # Safety
    /// The object may stand for `T`, and the caller gives up a reference to it.
    #[inline(always)]
    pub unsafe fn from_id(object: Id) -> Self {
        Self(object, PhantomData)
    }

    /// The caller takes over the reference.
    #[inline(always)]
    pub fn into_id(self) -> Id {
        ManuallyDrop::new(self).0
    }
}

impl<T: ObjectType> Owned<T> {
    /// The same reference as another type; see `Object::cast`.
    #[inline(always)]
    pub fn into_type<U: ObjectType>(self) -> Owned<U> {
        U::check(self.0, "cast");
        // SAFETY: checked above.
        unsafe { Owned::from_id(self.into_id()) }
    }

    /// Keeps the object until the current pool is popped, which the result must not outlive.
    #[inline]
    pub fn autorelease<'a>(self) -> &'a T {
        // SAFETY: the pool takes over the reference.
        unsafe { glue::borrow(self.into_id().autorelease()) }
    }

    /// Keeps the object for good.
    pub fn leak(self) -> &'static T {
        // SAFETY: the reference is never given up.
        unsafe { glue::borrow(self.into_id()) }
    }
}

impl<T: ObjectType> Deref for Owned<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this reference keeps it alive.
        unsafe { glue::borrow(self.0) }
    }
}

impl<T> Clone for Owned<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0.retain(), PhantomData)
    }
}

impl<T> Drop for Owned<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this is our reference.
        unsafe { self.0.release() }
    }
}

/// A zeroing weak reference.
pub struct Weak<T>(Box<weak::Slot>, PhantomData<fn() -> T>);

impl<T> Default for Weak<T> {
    fn default() -> Self {
        Self(Box::default(), PhantomData)
    }
}

impl<T: ObjectType> Weak<T> {
    pub fn new(object: Option<&T>) -> Self {
        let weak = Self::default();
        weak.set(object);
        weak
    }

    /// An object that is being deallocated is stored as nil.
    pub fn set(&self, object: Option<&T>) {
        // SAFETY: the slot is boxed, and `drop` clears it.
        unsafe { weak::store(&self.0, object.map(T::id), IfDying::StoreNil) };
    }

    /// Whether it holds nil. One to an object that is still in its `-dealloc` does not yet.
    #[inline]
    pub fn is_cleared(&self) -> bool {
        self.0.peek().is_none()
    }

    pub fn is(&self, object: &T) -> bool {
        self.0.peek() == Some(object.id())
    }

    #[inline]
    pub fn get(&self) -> Option<Owned<T>> {
        // SAFETY: only a `T` is stored, and the load gives a reference.
        weak::load_retained(&self.0).map(|object| unsafe { Owned::from_id(object) })
    }
}

impl<T> Drop for Weak<T> {
    fn drop(&mut self) {
        weak::clear(&self.0);
    }
}

/// `@autoreleasepool`. As there, an exception leaves the pool for an outer one to pop.
#[inline]
pub fn autorelease_pool<R: 'static>(body: impl FnOnce() -> R) -> R {
    let token = pool::push();
    let result = body();
    // SAFETY: the pool is this function's own.
    unsafe { pool::pop(token) };
    result
}
