//! What the class clusters have in common: placeholders and subclasses.

use crate::base::singleton::Singleton;
use crate::prelude::*;

/// The two objects that a cluster's `+alloc` gives: the immutable one, then the mutable one.
pub struct Placeholders([Singleton; 2]);

impl Placeholders {
    pub const fn of<T: ClassType<State = ()>>() -> Self {
        Self([const { Singleton::of::<T>() }; 2])
    }

    /// What `+allocWithZone:` gives for `class`, in the cluster whose mutable class is `mutable`.
    #[inline]
    pub fn allocate(&'static self, class: Class, mutable: Class) -> Option<Id> {
        if !class.has(runtime::class::state::BUILTIN) {
            return runtime::memory::instance::create_or_halt(class);
        }
        Some(self.0[usize::from(class.is_subclass_of(mutable))].get::<Object>().id())
    }

    #[inline]
    pub fn is_mutable(&'static self, placeholder: &Object) -> bool {
        placeholder.is(self.0[1].get::<Object>())
    }
}

/// A capacity is a hint, and a wild one must not exhaust memory.
pub fn sane_capacity(capacity: usize) -> usize {
    capacity.min(1 << 16)
}

#[methods]
impl Capacity for Object {
    #[sel("initWithCapacity:")]
    pub fn init_with_capacity(this: Owned<Self>, capacity: usize) -> Option<Owned<Self>>;
}

/// Initializes an instance of `mutable` or a subclass as empty, through whichever of
/// `-initWithCapacity:` and `-init` its class has written.
pub fn init_empty<T: ClassType>(this: Owned<T>, capacity: usize) -> Option<Owned<T>> {
    let this = this.into_type::<Object>();
    let method_of =
        |class| runtime::send::lookup::for_send(class, sel!(c"initWithCapacity:")).imp();
    let address_in = |class| method_of(class).map(|imp| imp as usize);
    let initialized = if address_in(this.isa()) == address_in(T::CLASS) {
        Object::init(this)
    } else {
        Object::init_with_capacity(this, capacity)
    };
    initialized.map(Owned::into_type)
}

/// A method's result: `lent`, which needs no reference, or else what `make` gives, autoreleased.
#[inline(always)]
pub fn lent_or<T: ObjectType>(
    lent: Option<Id>,
    make: impl FnOnce() -> Option<Owned<T>>,
) -> Option<Id> {
    // SAFETY: unless the method returns it at once, the object just goes to the pool.
    lent.or_else(|| unsafe { bridge::glue::give(false, make) })
}

/// An object that another holds, for as long as an Objective-C caller would have it.
#[inline(always)]
pub fn lend<'a, T: ObjectType>(object: &Owned<T>) -> &'a T {
    // SAFETY: by the bridge's rule, a borrowed result is retained before its owner is changed.
    unsafe { &*std::ptr::from_ref::<T>(object) }
}
