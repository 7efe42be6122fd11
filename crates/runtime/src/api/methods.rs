//! Selectors and methods.

use std::ffi::{c_char, c_uint};

use abi::encoding;

use super::messages::instances_respond;
use super::{Count, bytes_or_empty, copy_addresses, copy_array, copy_text};
use crate::arch::Returns;
use crate::recent::Recent;
use crate::send::lookup;
use crate::{Class, Imp, Method, Sel, Text, inform, registry, selector};

type MethodRef = Option<&'static Method>;

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getName(selector: Option<Sel>) -> Text {
    selector.map_or(Text::new(c"<null selector>"), Sel::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_registerName(name: Option<Text>) -> Option<Sel> {
    static RECENT: Recent<Sel> = Recent::new();
    RECENT.get_or_find(name?, Sel::name, |name| Some(selector::register(name)))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_getUid(name: Option<Text>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_isMapped(selector: Option<Sel>) -> bool {
    selector.is_some_and(|selector| selector::find(selector.name().bytes()) == Some(selector))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn sel_isEqual(left: Option<Sel>, right: Option<Sel>) -> bool {
    left == right
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceMethod(
    class: Option<Class>,
    selector: Option<Sel>,
) -> MethodRef {
    lookup::method(class?, selector?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getClassMethod(
    class: Option<Class>,
    selector: Option<Sel>,
) -> MethodRef {
    let class = class?;
    lookup::method(if class.is_meta() { class } else { class.meta() }, selector?)
}

fn implementation(class: Option<Class>, selector: Option<Sel>, returns: Returns) -> Option<Imp> {
    let method = lookup::for_send(class?, selector?);
    if lookup::is_miss(method) { Some(returns.forwarder()) } else { method.imp() }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getMethodImplementation(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<Imp> {
    implementation(class, selector, Returns::InRegisters)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getMethodImplementation_stret(
    class: Option<Class>,
    selector: Option<Sel>,
) -> Option<Imp> {
    implementation(class, selector, Returns::InMemory)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_respondsToSelector(class: Option<Class>, selector: Option<Sel>) -> bool {
    instances_respond(class, selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyMethodList(
    class: Option<Class>,
    count: Count,
) -> *mut &'static Method {
    let Some(class) = class else { return copy_array([], count) };
    let registry = registry::lock_for(class);
    let lists = registry.method_groups(class).map(|group| group.methods);
    copy_addresses(lists, registry.method_count(class), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addMethod(
    class: Option<Class>,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> bool {
    let Some((class, selector)) = class.zip(selector) else { return false };
    registry::lock_for(class).add_method(class, selector, imp, bytes_or_empty(types)).is_ok()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_replaceMethod(
    class: Option<Class>,
    selector: Option<Sel>,
    imp: Option<Imp>,
    types: Option<Text>,
) -> Option<Imp> {
    let class = class?;
    let mut registry = registry::lock_for(class);
    let existing = registry.add_method(class, selector?, imp, bytes_or_empty(types)).err()?;
    registry.set_implementation(existing, imp?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getName(method: MethodRef) -> Option<Sel> {
    method.map(Method::selector)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getImplementation(method: MethodRef) -> Option<Imp> {
    method?.imp()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getTypeEncoding(method: MethodRef) -> Option<Text> {
    method?.types
}

/// A method starts with its description.
#[unsafe(no_mangle)]
extern "C-unwind" fn method_getDescription(method: MethodRef) -> MethodRef {
    method
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_setImplementation(method: MethodRef, imp: Option<Imp>) -> Option<Imp> {
    registry::lock().set_implementation(method?, imp?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_exchangeImplementations(first: MethodRef, second: MethodRef) {
    let Some((first, second)) = first.zip(second) else { return };
    let mut registry = registry::lock();
    if let Some((first_imp, second_imp)) = first.imp().zip(second.imp()) {
        registry.set_implementation(first, second_imp);
        registry.set_implementation(second, first_imp);
    }
}

/// The number of types, with the return type, and the one at `index`. There are none if the
/// encoding is malformed.
#[inline]
fn count_and_find(method: MethodRef, index: usize) -> Option<(usize, Option<&'static [u8]>)> {
    let (method, mut count, mut found) = (method?, 0, None);
    let result = encoding::split_signature(method.types?.bytes(), |text| {
        if count == index {
            found = Some(text);
        }
        count += 1;
    });
    let report =
        |error| inform!("the type encoding of {} cannot be read: {error}", method.selector());
    result.map_err(report).ok().map(|()| (count, found))
}

fn type_at(method: MethodRef, index: usize) -> Option<&'static [u8]> {
    count_and_find(method, index)?.1
}

/// As `strncpy`.
unsafe fn write_text(text: Option<&[u8]>, buffer: *mut c_char, length: usize) {
    let text = text.unwrap_or_default();
    if !buffer.is_null() {
        // SAFETY: the caller's duty.
        unsafe {
            buffer.write_bytes(0, length);
            buffer.copy_from(text.as_ptr().cast(), text.len().min(length));
        }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_getNumberOfArguments(method: MethodRef) -> c_uint {
    count_and_find(method, 0).map_or(0, |(count, _)| count.saturating_sub(1) as c_uint)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_copyReturnType(method: MethodRef) -> *mut c_char {
    copy_text(type_at(method, 0))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn method_copyArgumentType(method: MethodRef, index: c_uint) -> *mut c_char {
    copy_text(type_at(method, index as usize + 1))
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn method_getReturnType(
    method: MethodRef,
    buffer: *mut c_char,
    length: usize,
) {
    // SAFETY: the caller's duty.
    unsafe { write_text(type_at(method, 0), buffer, length) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn method_getArgumentType(
    method: MethodRef,
    index: c_uint,
    buffer: *mut c_char,
    length: usize,
) {
    // SAFETY: the caller's duty.
    unsafe { write_text(type_at(method, index as usize + 1), buffer, length) }
}
