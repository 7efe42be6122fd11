//! Instances: their classes, ivars and associated objects.

use std::ffi::c_void;
use std::ptr;

use crate::class::ivars::{self, Ownership};
use crate::memory::association::{self, Policy};
use crate::memory::instance;
use crate::{Class, Id, Ivar, Text};

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getClass(object: Option<Id>) -> Option<Class> {
    object.map(Id::class)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_setClass(object: Option<Id>, class: Option<Class>) -> Option<Class> {
    object?.set_class(class?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_isClass(object: Option<Id>) -> bool {
    object.and_then(Id::as_class).is_some()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getClassName(object: Option<Id>) -> Text {
    object.map_or(Text::new(c"nil"), |object| object.class().name())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn object_getIndexedIvars(object: Option<Id>) -> *mut c_void {
    counted(object).map_or(ptr::null_mut(), |object| object.field(object.class().instance_size()))
}

fn counted(object: Option<Id>) -> Option<Id> {
    object.filter(|object| !object.is_tagged())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_createInstance(class: Option<Class>, extra: usize) -> Option<Id> {
    instance::create(class?, extra)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_constructInstance(
    class: Option<Class>,
    memory: Option<Id>,
) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { instance::construct_in(class?, memory?) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_destructInstance(object: Option<Id>) -> Option<Id> {
    if let Some(object) = counted(object) {
        // SAFETY: the caller's duty.
        unsafe { instance::destruct(object) }
    }
    object
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_copy(object: Option<Id>, extra: usize) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { instance::copy(object?, extra) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_dispose(object: Option<Id>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { instance::dispose(object?) };
    None
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_getIvar(object: Option<Id>, ivar: Option<&Ivar>) -> Option<Id> {
    // SAFETY: the caller's duty.
    unsafe { ivars::load(counted(object)?, ivar?) }
}

unsafe fn set_ivar(object: Option<Id>, ivar: Option<&Ivar>, value: Option<Id>, default: Ownership) {
    if let Some((object, ivar)) = counted(object).zip(ivar) {
        // SAFETY: the caller's duty.
        unsafe { ivars::store(object, ivar, value, default) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_setIvar(
    object: Option<Id>,
    ivar: Option<&Ivar>,
    value: Option<Id>,
) {
    // SAFETY: the caller's duty.
    unsafe { set_ivar(object, ivar, value, Ownership::Unretained) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_setIvarWithStrongDefault(
    object: Option<Id>,
    ivar: Option<&Ivar>,
    value: Option<Id>,
) {
    // SAFETY: the caller's duty.
    unsafe { set_ivar(object, ivar, value, Ownership::Strong) }
}

fn ivar_named(object: Option<Id>, name: Option<Text>) -> Option<&'static Ivar> {
    counted(object)?.class().ivar_named(name?)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_getInstanceVariable(
    object: Option<Id>,
    name: Option<Text>,
    value: Option<&mut Option<Id>>,
) -> Option<&'static Ivar> {
    let ivar = ivar_named(object, name);
    if let Some(value) = value {
        // SAFETY: the ivar is the object's.
        *value = unsafe { object_getIvar(object, ivar) };
    }
    ivar
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_setInstanceVariable(
    object: Option<Id>,
    name: Option<Text>,
    value: Option<Id>,
) -> Option<&'static Ivar> {
    let ivar = ivar_named(object, name);
    // SAFETY: the caller's duty.
    unsafe { object_setIvar(object, ivar, value) };
    ivar
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn object_setInstanceVariableWithStrongDefault(
    object: Option<Id>,
    name: Option<Text>,
    value: Option<Id>,
) -> Option<&'static Ivar> {
    let ivar = ivar_named(object, name);
    // SAFETY: the caller's duty.
    unsafe { object_setIvarWithStrongDefault(object, ivar, value) };
    ivar
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setAssociatedObject(
    object: Option<Id>,
    key: usize,
    value: Option<Id>,
    policy: Policy,
) {
    if let Some(object) = object {
        association::set(object, key, value, policy);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getAssociatedObject(object: Option<Id>, key: usize) -> Option<Id> {
    association::get(object?, key)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_removeAssociatedObjects(object: Option<Id>) {
    object.map(association::remove_all);
}
