//! The base classes. Their instances have a plain isa, and keep their own count.

use std::mem::offset_of;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::{AcqRel, Relaxed, Release};

use bridge::{Class, ClassType, Id, Object, ObjectType, Owned, class, methods, protocol};
use root::NSObjectProtocol;
use runtime::memory::instance;
use sys::Mutex;

use crate::work::{Context, Function};
use crate::{Qos, Queue, Work};

/// The state is the number of references beyond the first, and is negative after the last release.
#[class(extends = Object, name = "OS_object", state = AtomicIsize)]
pub struct OsObject;

const DEALLOCATING: isize = isize::MIN / 2;

impl OsObject {
    /// Gives the old count.
    #[inline(always)]
    fn add_to_count(&self, change: isize) -> isize {
        let count = self.state();
        let add = || {
            let old = count.load(Relaxed);
            count.store(old + change, Release);
            old
        };
        sys::if_exclusive(count, add).unwrap_or_else(|| count.fetch_add(change, AcqRel))
    }

    /// `-retain`, with no message.
    #[inline(always)]
    pub(crate) fn hold(&self) {
        self.add_to_count(1);
    }

    /// `-release`, with no message.
    ///
    /// # Safety
    /// The caller gives up a reference.
    #[inline(always)]
    pub(crate) unsafe fn let_go(&self) {
        if self.add_to_count(-1) == 0 {
            self.state().store(DEALLOCATING, Relaxed);
            self.deallocate();
        }
    }
}

#[methods("OS_object")]
impl OsObject {
    #[sel("retain")]
    fn add_reference(&self) -> Id {
        self.hold();
        self.id()
    }

    #[sel("release")]
    fn drop_reference(&self) {
        // SAFETY: that is what the message means.
        unsafe { self.let_go() }
    }

    #[sel("retainCount")]
    fn reference_count(&self) -> usize {
        (self.state().load(Relaxed) + 1).max(0) as usize
    }

    #[sel("_tryRetain")]
    fn try_add_reference(&self) -> bool {
        let count = self.state();
        let add = |old: isize| (old >= 0).then(|| old + 1);
        sys::if_exclusive(count, || {
            add(count.load(Relaxed)).map(|new| count.store(new, Relaxed)).is_some()
        })
        .unwrap_or_else(|| count.try_update(Relaxed, Relaxed, add).is_ok())
    }

    #[sel("_isDeallocating")]
    fn is_deallocating(&self) -> bool {
        self.state().load(Relaxed) < 0
    }

    #[sel("dealloc")]
    fn deallocate(&self);
}

#[derive(Default)]
pub struct UserData {
    pub context: Context,
    pub finalizer: Function,
}

impl Drop for UserData {
    fn drop(&mut self) {
        if self.context != Context::NULL && !self.finalizer.is_null() {
            Queue::global(Qos::DEFAULT).submit(Work::Function(self.finalizer, self.context));
        }
    }
}

#[class(extends = OsObject, name = "OS_dispatch_object", state = Mutex<UserData>)]
pub struct DispatchObject;

impl DispatchObject {
    pub(crate) fn user_data(&self) -> sys::MutexGuard<'_, UserData> {
        self.state().lock()
    }
}

/// Defines the protocol that a class's C type is named by.
macro_rules! marker_protocol {
    ($protocol:ident: $parent:path, $name:literal, $class:ident) => {
        #[::bridge::protocol($name, adopts($parent))]
        pub trait $protocol {}

        #[::bridge::methods($name, adopts($protocol))]
        impl $class {}
    };
}
pub(crate) use marker_protocol;

#[protocol("OS_dispatch_object", adopts(NSObjectProtocol))]
pub trait ObjectProtocol {}

#[methods("OS_dispatch_object", adopts(ObjectProtocol))]
impl DispatchObject {}

/// An instance, in static memory, of a class whose only state beyond the base classes' is `T`.
#[repr(C)]
pub(crate) struct StaticObject<T> {
    isa: Class,
    count: AtomicIsize,
    user_data: Mutex<UserData>,
    state: T,
}

impl<T> StaticObject<T> {
    /// # Safety
    /// `class` is such a class, and ignores releases unless this is put on the heap.
    pub const unsafe fn new(class: Class, state: T) -> Self {
        let user_data = Mutex::new(UserData { context: Context::NULL, finalizer: Function::NULL });
        Self { isa: class, count: AtomicIsize::new(0), user_data, state }
    }

    /// # Safety
    /// The object may stand for `U`.
    pub unsafe fn as_object<U: ObjectType>(&'static self) -> &'static U {
        // SAFETY: the caller's duty. The reference has no size, so it comes from the address alone.
        unsafe { &*std::ptr::with_exposed_provenance(std::ptr::from_ref(self).expose_provenance()) }
    }
}

/// A new dispatch object, whose state is its default.
pub(crate) fn create<T: ClassType>() -> Owned<T> {
    const { assert!(T::SHAPE.start == offset_of!(StaticObject<T::State>, state)) };
    // SAFETY: only the base classes' states come before its own.
    unsafe { create_with(T::CLASS, T::State::default()) }
}

/// Writes a new object whole, which is quicker than running each class's constructor.
///
/// # Safety
/// The class's only state beyond the base classes' is `S`, and its instances may stand for `T`.
#[inline(always)]
pub(crate) unsafe fn create_with<T, S>(class: Class, state: S) -> Owned<T> {
    class.initialize();
    let object = instance::allocate_or_halt(class);
    // SAFETY: the caller's duty.
    unsafe {
        object.field::<StaticObject<S>>(0).write(StaticObject::new(class, state));
        Owned::from_id(object)
    }
}

/// Why a queue or a source is not to run its work.
#[derive(Default)]
pub(crate) struct Suspension {
    count: usize,
    is_inactive: bool,
}

impl Suspension {
    pub const NONE: Self = Self { count: 0, is_inactive: false };
    pub const INACTIVE: Self = Self { count: 0, is_inactive: true };

    #[inline]
    pub fn holds(&self) -> bool {
        self.count > 0 || self.is_inactive
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Suspend => self.count += 1,
            Change::Resume if self.count > 0 => self.count -= 1,
            Change::Resume if !self.is_inactive => crate::client_bug("Over-resume of an object"),
            Change::Resume | Change::Activate => self.is_inactive = false,
        }
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        if self.is_inactive {
            crate::client_bug("Release of an inactive object");
        } else if self.count > 0 {
            crate::client_bug("Release of a suspended object");
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Suspend,
    Resume,
    Activate,
}
