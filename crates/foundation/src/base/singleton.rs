//! Objects that are no more than an isa in a static.

use std::ptr::NonNull;

use crate::prelude::*;

/// An instance of a class that has no ivars and is `root::immortal!`.
#[repr(transparent)]
pub struct Singleton(Class);

impl Singleton {
    pub const fn of<T: ClassType<State = ()>>() -> Self {
        Self(T::CLASS)
    }

    /// The instance, as its own type or a superclass's.
    #[inline(always)]
    pub const fn get<T: ClassType<State = ()>>(&'static self) -> &'static T {
        // SAFETY: it is laid out as an instance, and any object may stand for a type with no state.
        unsafe { NonNull::from_ref(self).cast().as_ref() }
    }

    #[inline(always)]
    pub fn owned<T: ClassType<State = ()> + 'static>(&'static self) -> Owned<T> {
        // SAFETY: an immortal object needs no reference.
        unsafe { Owned::from_id(self.get::<T>().id()) }
    }
}
