//! The Rust types that may be passed to and from Objective-C.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

use runtime::arch::{Frame, VaList};
use runtime::{Class, Id, Imp, Protocol, Sel, Text};

use crate::{Encoding, Object, ObjectType, Owned, fault, glue};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    Plain,
    BorrowedObject,
    OwnedObject,
}

/// # Safety
/// `Raw` is the C type that `ENCODING` names. For an object it is `Option<Id>`.
pub unsafe trait Value: Sized {
    type Raw: Copy;
    const ENCODING: Encoding;
    const OWNERSHIP: Ownership = Ownership::Plain;

    /// An owned object's reference goes with it.
    fn into_raw(self) -> Self::Raw;

    /// Raises, naming `place`, if `raw` is not a valid `Self`.
    ///
    /// # Safety
    /// What `raw` points to outlives the result. An owned object's reference comes with it.
    unsafe fn from_raw(raw: Self::Raw, place: &str) -> Self;
}

/// Lets types whose every bit pattern is valid, and that C lays out the same way, be passed as they are.
#[macro_export]
macro_rules! plain_values {
    ($($type:ty => $encoding:expr),* $(,)?) => {$(
        // SAFETY: the macro's user vouches for the layout and the encoding.
        unsafe impl $crate::Value for $type {
            type Raw = Self;
            const ENCODING: $crate::Encoding = $crate::Encoding::new($encoding);

            #[inline(always)]
            fn into_raw(self) -> Self {
                self
            }

            #[inline(always)]
            unsafe fn from_raw(raw: Self, _: &str) -> Self {
                raw
            }
        }
    )*};
}

/// An `NSZone *`, which nothing looks at.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Zone(pub usize);

plain_values! {
    () => "v", i8 => "c", u8 => "C", i16 => "s", u16 => "S", i32 => "i", u32 => "I", i64 => "q", u64 => "Q",
    isize => "q", usize => "Q", f32 => "f", f64 => "d", Zone => "^{_NSZone=}",
}

/// Defines how a type converts to and from its raw form.
macro_rules! value {
    (<$($generic:ident: $bound:path),*> $type:ty as $raw:ty, $encoding:expr, $ownership:ident, |$value:pat_param| $into:expr, |$from_raw:pat_param, $place:pat_param| $from:expr) => {
        // SAFETY: each use gives a raw type with its encoding.
        unsafe impl<$($generic: $bound),*> Value for $type {
            type Raw = $raw;
            const ENCODING: Encoding = $encoding;
            const OWNERSHIP: Ownership = Ownership::$ownership;

            #[inline(always)]
            fn into_raw(self) -> $raw {
                let $value = self;
                $into
            }

            #[inline(always)]
            #[allow(unused_unsafe)]
            unsafe fn from_raw($from_raw: $raw, $place: &str) -> Self {
                // SAFETY: the caller's duty.
                unsafe { $from }
            }
        }
    };
}

/// Given `Option<T>`, defines `T`, for which nil raises.
macro_rules! required {
    (<$($generic:ident: $bound:path),*> $type:ty, $ownership:ident) => {
        value!(<$($generic: $bound),*> $type as <Option<Self> as Value>::Raw, <Option<Self> as Value>::ENCODING, $ownership,
            |value| Some(value).into_raw(),
            |raw, place| Option::from_raw(raw, place).unwrap_or_else(|| fault::nil(place)));
    };
}

macro_rules! handles {
    ($($type:ty => $encoding:literal),*) => {$(
        plain_values!(Option<$type> => $encoding);
        required!(<> $type, Plain);
    )*};
}

handles!(Class => "#", Sel => ":", Text => "r*", Imp => "^?", Protocol => "@", Id => "@");

value!(<> bool as i8, Encoding::new("c"), Plain, |value| value.into(), |raw, _| raw != 0);
value!(<> c_void as (), Encoding::new("v"), Plain, |_| (), |_, _| unreachable!("only pointers to void are passed"));

value!(<T: ObjectType> Option<&T> as Option<Id>, T::ENCODING, BorrowedObject,
    |value| value.map(T::id),
    |raw, place| raw.inspect(|&object| T::check(object, place)).map(|object| glue::borrow(object)));
required!(<T: ObjectType> &T, BorrowedObject);

value!(<T: ObjectType> Option<Owned<T>> as Option<Id>, T::ENCODING, OwnedObject,
    |value| value.map(Owned::into_id),
    |raw, place| raw.map(|object| Owned::<T>::from_id(object)).inspect(|object| T::check(object.id(), place)));
required!(<T: ObjectType> Owned<T>, OwnedObject);

value!(<T: Value> *const T as *const c_void, Encoding::pointer(&T::ENCODING, true), Plain, |value| value.cast(), |raw, _| raw.cast());
value!(<T: Value> *mut T as *mut c_void, Encoding::pointer(&T::ENCODING, false), Plain, |value| value.cast(), |raw, _| raw.cast());

value!(<T: Value<Raw = T>> Option<&mut T> as *mut c_void, Encoding::pointer(&T::ENCODING, false), Plain,
    |value| value.map_or(ptr::null_mut(), |target| ptr::from_mut(target).cast()),
    |raw, _| raw.cast::<T>().as_mut());
required!(<T: Value<Raw = T>> &mut T, Plain);

value!(<> &mut VaList as NonNull<VaList>, Encoding::new("[1{__va_list_tag=II^v^v}]"), Plain,
    |value| NonNull::from_mut(value),
    |mut raw, _| raw.as_mut());

value!(<T: ObjectType> Out<T> as *mut Option<Id>, Encoding::new("^@"), Plain, |value| value.0, |raw, _| Out(raw, PhantomData));

/// Where a caller wants an autoreleased object put, if anywhere. It lasts only for the call.
pub struct Out<T>(*mut Option<Id>, PhantomData<T>);

impl<T> Clone for Out<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Out<T> {}

impl<T: ObjectType> Out<T> {
    pub const IGNORED: Self = Self(ptr::null_mut(), PhantomData);

    /// Gives what `call` returns, and what it put here.
    pub fn capture<R>(call: impl FnOnce(Self) -> R) -> (R, Option<Owned<T>>) {
        let mut slot = None;
        let result = call(Self(&raw mut slot, PhantomData));
        // SAFETY: what was stored is autoreleased, and so still alive.
        (result, unsafe { Option::<&T>::from_raw(slot, "an out parameter") }.map(T::retain))
    }

    pub fn is_wanted(self) -> bool {
        !self.0.is_null()
    }

    /// For a parameter that is read as well as written.
    pub fn get(&self) -> Option<&T> {
        // SAFETY: the pointer is null or the caller's variable.
        unsafe { Value::from_raw(*self.0.as_ref()?, "an out parameter") }
    }

    pub fn set(self, value: Option<Owned<T>>) {
        if self.is_wanted() {
            // SAFETY: the pointer is the caller's variable.
            unsafe { self.0.write(value.map(|value| value.autorelease().id())) }
        }
    }

    /// Cocoa's convention: gives the value, or puts the error here.
    pub fn report<V>(self, result: Result<V, Owned<T>>) -> Option<V> {
        result.map_err(|error| self.set(Some(error))).ok()
    }
}

/// The arguments after the named ones. It lasts only for the call.
pub struct Varargs(VaList);

impl Varargs {
    #[doc(hidden)]
    #[inline]
    pub fn of(frame: &Frame) -> Self {
        Self(VaList::of(frame))
    }

    /// `first`, and the arguments up to nil, for a method marked `NS_REQUIRES_NIL_TERMINATION`.
    pub fn objects(mut self, first: Option<&Object>) -> impl Iterator<Item = &Object> {
        // SAFETY: the method's declaration says that objects follow, and then nil.
        std::iter::successors(first, move |_| unsafe { self.next_word() })
    }
}

impl Deref for Varargs {
    type Target = VaList;

    fn deref(&self) -> &VaList {
        &self.0
    }
}

impl DerefMut for Varargs {
    fn deref_mut(&mut self) -> &mut VaList {
        &mut self.0
    }
}
