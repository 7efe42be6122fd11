//! What compilers call in place of the commonest messages, and what NSObject does for them.

use std::ffi::c_void;

use crate::class::shortcuts::Shortcut;
use crate::memory::instance;
use crate::send::{self, lookup};
use crate::{Class, Id, Sel, keep_distinct, sel};

#[inline(always)]
fn init(object: Option<Id>) -> Option<Id> {
    // SAFETY: `-init` returns an object.
    unsafe { send::message(object?, sel!(c"init")) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc(class: Option<Class>) -> Option<Id> {
    instance::alloc(class?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocWithZone(class: Option<Class>) -> Option<Id> {
    instance::alloc_with_zone(class?)
}

#[inline(always)]
pub fn alloc_init(class: Class) -> Option<Id> {
    init(instance::alloc(class))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc_init(class: Option<Class>) -> Option<Id> {
    alloc_init(class?)
}

/// Never inlined, since people stop here on their way through `+alloc`.
#[inline(never)]
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAlloc(class: Class) -> Option<Id> {
    keep_distinct!("_objc_rootAlloc");
    instance::alloc_with_zone(class)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootAllocWithZone(class: Class, _zone: *mut c_void) -> Option<Id> {
    instance::create_or_halt(class)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_rootInit(object: Id) -> Id {
    object
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _objc_rootDealloc(object: Id) {
    // SAFETY: the caller's duty.
    unsafe { instance::dispose(object) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_new(class: Option<Class>) -> Option<Id> {
    let class = class?;
    if class.meta().allows(Shortcut::Identity) {
        alloc_init(class)
    } else {
        // SAFETY: `+new` returns an object.
        unsafe { send::message(class.as_object(), sel!(c"new")) }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_self(object: Option<Id>) -> Option<Id> {
    let object = object?;
    if object.class().allows(Shortcut::Identity) {
        Some(object)
    } else {
        // SAFETY: `-self` returns an object.
        unsafe { send::message(object, sel!(c"self")) }
    }
}

/// `[object class]`.
#[inline(always)]
pub fn class_of(object: Id) -> Option<Class> {
    let class = object.class();
    if class.allows(Shortcut::Identity) {
        return Some(if class.is_meta() { class_object(object) } else { class });
    }
    // SAFETY: `-class` returns a class.
    unsafe { send::message(object, sel!(c"class")) }
}

fn class_object(object: Id) -> Class {
    // SAFETY: the caller has seen that its class is a metaclass.
    unsafe { Class::from_object(object) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_class(object: Option<Id>) -> Option<Class> {
    class_of(object?)
}

/// `[object isKindOfClass:class]`.
#[inline(always)]
pub fn is_kind_of(object: Id, class: Option<Class>) -> bool {
    if object.class().allows(Shortcut::Identity) {
        return class.is_some_and(|class| object.class().is_subclass_of(class));
    }
    // SAFETY: the method takes a class and returns a BOOL.
    unsafe { send::message_with::<_, i8>(object, sel!(c"isKindOfClass:"), class) != 0 }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_isKindOfClass(object: Option<Id>, class: Option<Class>) -> bool {
    object.is_some_and(|object| is_kind_of(object, class))
}

#[inline(always)]
pub fn instances_respond(class: Option<Class>, selector: Option<Sel>) -> bool {
    class.zip(selector).is_some_and(|(class, selector)| lookup::method(class, selector).is_some())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_opt_respondsToSelector(
    object: Option<Id>,
    selector: Option<Sel>,
) -> bool {
    let Some(object) = object else { return false };
    if object.class().allows(Shortcut::Identity) {
        return instances_respond(Some(object.class()), selector);
    }
    // SAFETY: the method takes a selector and returns a BOOL.
    unsafe { send::message_with::<_, i8>(object, sel!(c"respondsToSelector:"), selector) != 0 }
}
