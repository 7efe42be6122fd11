//! Types that stand for objects. A reference to one is the object's address; the type has no bytes.

use std::ffi::CStr;
use std::ptr::NonNull;

use runtime::api::messages;
use runtime::class::shortcuts::Shortcut;
use runtime::memory::instance;
use runtime::{Class, Id};

use crate::glue::{self, Shape};
use crate::{Encoding, Owned, class, fault};

/// Any object, and also the class NSObject.
#[class(name = "NSObject")]
pub struct Object;

/// A class's type, or a block's.
///
/// # Safety
/// The type has no size and an alignment of one, so that a tagged pointer is a valid reference.
pub unsafe trait ObjectType: Sized {
    const ENCODING: Encoding;

    /// Raises, naming `place`, unless the object may stand for this type.
    fn check(object: Id, place: &str);

    #[inline(always)]
    fn id(&self) -> Id {
        // SAFETY: a reference to this type is an object.
        unsafe { Id::new(NonNull::from_ref(self).cast()) }
    }

    /// A reference of the caller's own.
    #[inline(always)]
    fn retain(&self) -> Owned<Self> {
        // SAFETY: that is the reference just taken.
        unsafe { Owned::from_id(self.id().retain()) }
    }
}

/// # Safety
/// Implemented only by `#[class]`.
pub unsafe trait ClassType: Sized {
    type State: Default;
    const NAME: &'static CStr;
    #[doc(hidden)]
    const SHAPE: Shape;
    const CLASS: Class = Class::new(Self::SHAPE.class);

    /// An instance of exactly this class, with no message sent.
    #[inline(always)]
    fn create(state: Self::State) -> Owned<Self> {
        Self::CLASS.initialize();
        // SAFETY: the memory is new.
        unsafe { fill(instance::allocate_or_halt(Self::CLASS), state) }
    }

    /// As `create`, with `extra` zero bytes at [`Self::extra_bytes`], or `None` if that is too many.
    #[inline(always)]
    fn create_with_extra(state: Self::State, extra: usize) -> Option<Owned<Self>> {
        Self::CLASS.initialize();
        // SAFETY: the memory is new.
        Some(unsafe { fill(instance::allocate_with_extra(Self::CLASS, extra)?, state) })
    }

    /// As `create_with_extra`, for a caller that writes all of the extra bytes before any is read.
    #[inline(always)]
    fn create_with_unset_extra(state: Self::State, extra: usize) -> Option<Owned<Self>> {
        Self::CLASS.initialize();
        // SAFETY: the memory is new.
        Some(unsafe { fill(instance::allocate_with_unset_extra(Self::CLASS, extra)?, state) })
    }

    /// Where the ivars end, rounded up to a word.
    #[inline(always)]
    fn extra_bytes(&self) -> *mut u8 {
        self.id().field(Self::SHAPE.size.next_multiple_of(size_of::<usize>()))
    }
}

#[inline(always)]
unsafe fn fill<T: ClassType>(object: Id, state: T::State) -> Owned<T> {
    const { assert!(!T::SHAPE.inherits_state, "a superclass has state too: use `alloc`") };
    // SAFETY: the object is a new `T`, and no other state needs setting.
    unsafe {
        object.field::<T::State>(T::SHAPE.start).write(state);
        Owned::from_id(object)
    }
}

// SAFETY: `#[class]` makes such a type.
unsafe impl<T: ClassType> ObjectType for T {
    const ENCODING: Encoding = Encoding::new("@");

    #[inline(always)]
    fn check(object: Id, place: &str) {
        if T::SHAPE.has_state() && !object.class().is_subclass_of(T::CLASS) {
            fault::wrong_class(place, object.class(), T::CLASS);
        }
    }
}

/// `[class alloc]`, for an initializer of `T`.
#[inline]
pub fn alloc<T: ClassType>(class: Class) -> Owned<T> {
    // SAFETY: `+alloc` gives a reference.
    unsafe { crate::Value::from_raw(instance::alloc(class), "+alloc") }
}

impl Object {
    /// # Safety
    /// The object outlives the result.
    #[inline(always)]
    pub unsafe fn from_id<'a>(object: Id) -> &'a Self {
        // SAFETY: the caller's duty.
        unsafe { glue::borrow(object) }
    }

    #[inline(always)]
    pub fn from_class(class: Class) -> &'static Self {
        // SAFETY: a class is an object for as long as it is in use.
        unsafe { Self::from_id(class.as_object()) }
    }

    /// The class that the isa names, as `object_getClass` gives it.
    #[inline(always)]
    pub fn isa(&self) -> Class {
        self.id().class()
    }

    /// `[self class]`, which hides the subclasses that observing makes.
    #[inline]
    pub fn class(&self) -> Class {
        messages::class_of(self.id()).unwrap_or_else(|| self.isa())
    }

    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        self.id() == other.id()
    }

    /// `[self isKindOfClass:]`.
    #[inline]
    pub fn is_kind_of(&self, class: Class) -> bool {
        messages::is_kind_of(self.id(), Some(class))
    }

    /// This object as a `T`, if it says that it is one. A proxy passes only for a type with no state.
    #[inline]
    pub fn downcast<T: ClassType>(&self) -> Option<&T> {
        let is_one = if T::SHAPE.has_state() {
            self.isa().is_subclass_of(T::CLASS)
        } else {
            self.is_kind_of(T::CLASS)
        };
        // SAFETY: checked above.
        is_one.then(|| unsafe { glue::borrow(self.id()) })
    }

    /// This object as a `T`, on trust if that type has no state.
    #[inline(always)]
    pub fn cast<T: ObjectType>(&self) -> &T {
        T::check(self.id(), "cast");
        // SAFETY: checked above.
        unsafe { glue::borrow(self.id()) }
    }

    /// This object as a `T`, if that is exactly its class and nothing has overridden its methods.
    /// Its state may then be used in place of a message.
    #[inline(always)]
    pub fn direct<T: ClassType>(&self) -> Option<&T> {
        let is_direct = !self.id().is_tagged()
            && self.id().isa().class() == T::CLASS.address()
            && T::CLASS.allows(Shortcut::Builtin);
        // SAFETY: checked above.
        is_direct.then(|| unsafe { glue::borrow(self.id()) })
    }
}
