//! What the macros' output calls. Nothing else should.

use std::ffi::CStr;
use std::marker::PhantomPinned;
use std::mem::{needs_drop, transmute_copy};
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicU16, AtomicU32};

pub use runtime::abi::metadata;
use runtime::abi::metadata::{
    Category, Class, ClassRo, Ivar, IvarOffset, Link, List, Method, ProtocolList,
};
use runtime::api::arc::{objc_autoreleaseReturnValue, objc_retainAutoreleasedReturnValue};
pub use runtime::arch::Frame;
use runtime::arch::Returns;
use runtime::memory::pool;
use runtime::send::cache;
pub use runtime::{Id, Imp, Sel, Text, intercept_with, keep_distinct, sel};

pub use crate::encoding::Signature;
use crate::{ClassType, Encoding, ObjectType, Ownership, Value};

pub type Raw<T> = <T as Value>::Raw;

/// The contents of a type that stands for an object. Without the cell, the optimizer takes a
/// reference to be read-only, and drops writes to the object's state.
#[repr(C)]
pub struct Opaque(std::cell::UnsafeCell<[u8; 0]>, PhantomPinned);

// SAFETY: the cell is empty, and each class says which threads may use its state.
unsafe impl Sync for Opaque {}

/// A `struct objc_super`.
#[repr(C)]
pub struct Super(pub Id, pub runtime::Class);

/// A class's place in the hierarchy, and its state's place in an instance.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) class: &'static Class,
    meta: &'static Class,
    root_meta: &'static Class,
    parent: Option<(&'static Class, &'static Class)>,
    pub start: usize,
    pub(crate) size: usize,
    pub(crate) inherits_state: bool,
}

impl Shape {
    pub const fn of<S>(class: &'static Class, meta: &'static Class, parent: Option<Self>) -> Self {
        let Some(parent) = parent else {
            assert!(size_of::<S>() == 0, "a root class has no state");
            return Self {
                class,
                meta,
                root_meta: meta,
                parent: None,
                start: 0,
                size: size_of::<usize>(),
                inherits_state: false,
            };
        };
        assert!(align_of::<S>() <= 16, "the heap aligns an object to 16");
        let start = parent.size.next_multiple_of(align_of::<S>());
        Self {
            class,
            meta,
            root_meta: parent.root_meta,
            parent: Some((parent.class, parent.meta)),
            start,
            size: start + size_of::<S>(),
            inherits_state: parent.has_state(),
        }
    }

    /// Its own or inherited.
    pub(crate) const fn has_state(&self) -> bool {
        self.size > size_of::<usize>()
    }

    const fn flags(&self) -> u32 {
        ClassRo::BUILTIN | if self.parent.is_none() { ClassRo::ROOT } else { 0 }
    }
}

pub const fn isa_ivar(offset: &'static IvarOffset) -> Ivar {
    ivar::<usize>(offset, c"isa", c"#")
}

pub const fn state_ivar<T: ClassType>(offset: &'static IvarOffset) -> Ivar {
    ivar::<T::State>(offset, c"_state", c"{State}")
}

const fn ivar<V>(offset: &'static IvarOffset, name: &'static CStr, types: &'static CStr) -> Ivar {
    Ivar {
        offset: Some(offset),
        name: Some(Text::new(name)),
        types: Some(Text::new(types)),
        alignment_log2: align_of::<V>().ilog2(),
        size: size_of::<V>() as u32,
    }
}

/// The state is made and dropped as a C++ ivar would be.
pub const fn structors<T: ClassType>() -> [Method; 2] {
    unsafe extern "C-unwind" fn construct<T: ClassType>(object: Id) -> Id {
        // SAFETY: the runtime passes a new instance.
        unsafe { object.field::<T::State>(T::SHAPE.start).write(T::State::default()) };
        object
    }
    unsafe extern "C-unwind" fn destruct<T: ClassType>(object: Id) {
        // SAFETY: the runtime passes an instance that is done with.
        unsafe { object.field::<T::State>(T::SHAPE.start).drop_in_place() }
    }
    [
        method(c".cxx_construct", b"@16@0:8\0", construct::<T> as *const ()),
        method(c".cxx_destruct", b"v16@0:8\0", destruct::<T> as *const ()),
    ]
}

pub const fn class_ro<T: ClassType>(
    ivars: List<Ivar>,
    structors: List<Method>,
    has_state: bool,
) -> ClassRo {
    let flags = match (has_state, needs_drop::<T::State>()) {
        (false, _) => 0,
        (true, false) => ClassRo::HAS_STRUCTORS | ClassRo::CONSTRUCTOR_ONLY,
        (true, true) => ClassRo::HAS_STRUCTORS,
    };
    ClassRo {
        ivars,
        methods: structors,
        ..ClassRo::new(Text::new(T::NAME), flags | T::SHAPE.flags(), T::SHAPE.start, T::SHAPE.size)
    }
}

pub const fn metaclass_ro<T: ClassType>() -> ClassRo {
    ClassRo::new(
        Text::new(T::NAME),
        ClassRo::META | T::SHAPE.flags(),
        size_of::<Class>(),
        size_of::<Class>(),
    )
}

const fn unrealized(isa: &'static Class, superclass: Link<Class>, ro: &'static ClassRo) -> Class {
    Class {
        isa: Link::to(isa),
        superclass,
        cache: AtomicPtr::new(cache::empty()),
        cache_mask: AtomicU32::new(0),
        shortcuts: AtomicU16::new(0),
        quick_size: AtomicU16::new(0),
        data: AtomicPtr::new(ptr::from_ref(ro).cast_mut().cast()),
    }
}

pub const fn class<T: ClassType>(ro: &'static ClassRo) -> Class {
    let superclass = match T::SHAPE.parent {
        Some((parent, _)) => Link::to(parent),
        None => Link::null(),
    };
    unrealized(T::SHAPE.meta, superclass, ro)
}

pub const fn metaclass<T: ClassType>(ro: &'static ClassRo) -> Class {
    let superclass = match T::SHAPE.parent {
        Some((_, parent_meta)) => parent_meta,
        None => T::SHAPE.class,
    };
    unrealized(T::SHAPE.root_meta, Link::to(superclass), ro)
}

pub const fn category<T: ClassType>(
    class_name: &CStr,
    instance_methods: List<Method>,
    class_methods: List<Method>,
    protocols: ProtocolList,
) -> Category {
    assert!(
        class_name.to_bytes().eq_ignore_ascii_case(T::NAME.to_bytes()),
        "give the class's name, as in `#[methods(\"__NSArrayM\")]`"
    );
    Category {
        name: Text::EMPTY,
        class: Link::to(T::SHAPE.class),
        instance_methods,
        class_methods,
        protocols,
        instance_properties: List::empty(),
        class_properties: List::empty(),
    }
}

/// Gives `T` methods whose bodies take their receiver for an `Owner`.
pub const fn shared_category<Owner: ClassType, T: ClassType>(
    instance_methods: List<Method>,
    class_methods: List<Method>,
    protocols: ProtocolList,
) -> Category {
    assert!(!Owner::SHAPE.has_state(), "only a class with no state can share its methods");
    category::<T>(T::NAME, instance_methods, class_methods, protocols)
}

pub const fn parameter<T: Value>() -> (Encoding, usize) {
    (T::ENCODING, size_of::<T::Raw>())
}

pub const fn method(name: &'static CStr, types: &'static [u8], imp: *const ()) -> Method {
    // SAFETY: a `Signature` ends in its only zero.
    Method::new(
        Text::new(name),
        Some(Text::new(unsafe { CStr::from_bytes_with_nul_unchecked(types) })),
        imp,
    )
}

/// # Safety
/// The object may stand for `T`, and outlives the result.
#[inline(always)]
pub unsafe fn borrow<'a, T: ObjectType>(object: Id) -> &'a T {
    // SAFETY: the caller's duty.
    unsafe { object.as_non_null().cast().as_ref() }
}

#[inline(always)]
pub fn upcast<T: ObjectType, Super: ObjectType>(object: &T) -> &Super {
    // SAFETY: only `Deref` to a superclass calls this.
    unsafe { borrow(object.id()) }
}

#[inline(always)]
pub fn state<T: ClassType>(object: &T) -> &T::State {
    // SAFETY: a reference to a type with state has been checked to be an instance.
    unsafe { &*object.id().field(T::SHAPE.start) }
}

#[inline(always)]
pub const fn returns<R: Value>() -> Returns {
    Returns::for_size(size_of::<R::Raw>())
}

/// An argument on its way out.
#[inline(always)]
pub fn pass<A: Value>(argument: A) -> A::Raw {
    const { assert!(!matches!(A::OWNERSHIP, Ownership::OwnedObject), "an argument is borrowed") };
    argument.into_raw()
}

/// An argument on its way in.
///
/// # Safety
/// It is used only during the call.
#[inline(always)]
pub unsafe fn receive<A: Value>(raw: A::Raw, place: &str) -> A {
    const { assert!(!matches!(A::OWNERSHIP, Ownership::OwnedObject), "an argument is borrowed") };
    // SAFETY: the caller's duty.
    unsafe { A::from_raw(raw, place) }
}

/// Applies `change` to a raw value that is an object.
#[inline(always)]
unsafe fn map_object<Raw>(raw: Raw, change: impl FnOnce(Option<Id>) -> Option<Id>) -> Raw {
    // SAFETY: the caller knows that `Raw` is `Option<Id>`.
    unsafe { transmute_copy(&change(transmute_copy(&raw))) }
}

/// A result on its way in, which `is_retained` if its method's family says so.
///
/// # Safety
/// `raw` has just been returned by a method or block of this type.
#[inline(always)]
pub unsafe fn take<R: Value>(raw: R::Raw, is_retained: bool, place: &str) -> R {
    // SAFETY: the caller's duty; an object's raw form is `Option<Id>`.
    unsafe {
        let raw = match (R::OWNERSHIP, is_retained) {
            (Ownership::OwnedObject, false) => {
                map_object(raw, |object| objc_retainAutoreleasedReturnValue(object))
            }
            (Ownership::BorrowedObject, true) => {
                map_object(raw, |object| Some(object?.autorelease()))
            }
            _ => raw,
        };
        R::from_raw(raw, place)
    }
}

/// Runs a method's body, and readies its result for the way out.
///
/// # Safety
/// The result is returned at once.
#[inline(always)]
pub unsafe fn give<R: Value>(is_retained: bool, body: impl FnOnce() -> R) -> R::Raw {
    /// With the body's locals in another frame, the hand-off is a tail call, and so sees the
    /// caller's return address. Were it not, the object would just go to the pool.
    #[inline(never)]
    fn apart<R: Value>(body: impl FnOnce() -> R) -> R::Raw {
        body().into_raw()
    }

    // SAFETY: an object's raw form is `Option<Id>`.
    unsafe {
        match (R::OWNERSHIP, is_retained) {
            (Ownership::OwnedObject, false) => {
                map_object(apart(body), |object| objc_autoreleaseReturnValue(object))
            }
            (Ownership::BorrowedObject, true) => {
                map_object(body().into_raw(), |object| object.map(Id::retain))
            }
            _ => body().into_raw(),
        }
    }
}

/// As `give`, for a variadic function, whose result is nothing or a word.
///
/// # Safety
/// `frame` is the call's own.
#[inline(always)]
pub unsafe fn give_from_variadic<R: Value>(
    result: R,
    is_retained: bool,
    frame: &mut Frame,
) -> Option<Imp> {
    const { assert!(size_of::<R::Raw>() <= size_of::<usize>()) };
    let mut word = 0_usize;
    // SAFETY: the raw form fits, and an object's is `Option<Id>`.
    unsafe {
        let raw = match (R::OWNERSHIP, is_retained) {
            (Ownership::OwnedObject, false) => map_object(result.into_raw(), |object| {
                pool::hand_off(object, frame.return_address())
            }),
            _ => give(is_retained, || result),
        };
        (&raw mut word).cast::<R::Raw>().write(raw);
    }
    frame.set_result(word);
    None
}
