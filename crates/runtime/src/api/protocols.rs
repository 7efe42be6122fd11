//! Protocols.

use std::ffi::c_uint;

use super::members::{Attribute, join_attributes};
use super::{Count, bytes_or_empty, copy_array};
use crate::protocol::Part;
use crate::recent::Recent;
use crate::{Class, Method, Property, Protocol, Sel, Text, registry};

/// A `struct objc_method_description`.
#[derive(Default)]
#[repr(C)]
struct Description {
    name: Option<Sel>,
    types: Option<Text>,
}

fn describe(method: &Method) -> Description {
    Description { name: Some(method.selector()), types: method.types }
}

fn part(is_required: i8, is_instance: i8) -> Part {
    Part { is_required: is_required != 0, is_instance: is_instance != 0 }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_getProtocol(name: Option<Text>) -> Option<Protocol> {
    static RECENT: Recent<Protocol> = Recent::new();
    RECENT.get_or_find(name?, Protocol::name, |name| registry::lock().protocol_named(name))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_copyProtocolList(count: Count) -> *mut Protocol {
    copy_array(registry::lock().protocols.values().copied(), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_conformsToProtocol(
    class: Option<Class>,
    protocol: Option<Protocol>,
) -> bool {
    class
        .zip(protocol)
        .is_some_and(|(class, protocol)| registry::lock_for(class).conforms(class, protocol))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyProtocolList(class: Option<Class>, count: Count) -> *mut Protocol {
    let Some(class) = class else { return copy_array([], count) };
    copy_array(registry::lock_for(class).adopted_protocols(class), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_addProtocol(class: Option<Class>, protocol: Option<Protocol>) -> bool {
    class.zip(protocol).is_some_and(|(class, protocol)| {
        registry::lock_for(class).add_protocol_to_class(class, protocol)
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getName(protocol: Option<Protocol>) -> Text {
    protocol.map_or(Text::new(c"nil"), Protocol::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_conformsToProtocol(
    protocol: Option<Protocol>,
    other: Option<Protocol>,
) -> bool {
    protocol.zip(other).is_some_and(|(protocol, other)| protocol.conforms_to(other))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_isEqual(protocol: Option<Protocol>, other: Option<Protocol>) -> bool {
    protocol.map(Protocol::name) == other.map(Protocol::name)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getMethodDescription(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    is_required: i8,
    is_instance: i8,
) -> Description {
    let find =
        || protocol?.find_method(selector?, part(is_required, is_instance), &registry::lock());
    find().map(describe).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _protocol_getMethodTypeEncoding(
    protocol: Option<Protocol>,
    selector: Option<Sel>,
    is_required: i8,
    is_instance: i8,
) -> Option<Text> {
    protocol?.extended_types(selector?, part(is_required, is_instance), &registry::lock())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyMethodDescriptionList(
    protocol: Option<Protocol>,
    is_required: i8,
    is_instance: i8,
    count: Count,
) -> *mut Description {
    let methods = protocol
        .map(|protocol| protocol.methods(part(is_required, is_instance), &registry::lock()));
    copy_array(methods.unwrap_or_default().iter().map(describe), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_getProperty(
    protocol: Option<Protocol>,
    name: Option<Text>,
    is_required: i8,
    is_instance: i8,
) -> Option<&'static Property> {
    protocol?.find_property(name?, part(is_required, is_instance))
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyPropertyList(
    protocol: Option<Protocol>,
    count: Count,
) -> *mut &'static Property {
    protocol_copyPropertyList2(protocol, count, 1, 1)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyPropertyList2(
    protocol: Option<Protocol>,
    count: Count,
    is_required: i8,
    is_instance: i8,
) -> *mut &'static Property {
    copy_array(
        protocol
            .into_iter()
            .flat_map(|protocol| protocol.properties(part(is_required, is_instance))),
        count,
    )
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_copyProtocolList(
    protocol: Option<Protocol>,
    count: Count,
) -> *mut Protocol {
    copy_array(protocol.into_iter().flat_map(Protocol::adopted), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocateProtocol(name: Option<Text>) -> Option<Protocol> {
    registry::lock().allocate_protocol(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_registerProtocol(protocol: Option<Protocol>) {
    protocol.inspect(|&protocol| registry::lock().register_protocol(protocol));
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_addProtocol(protocol: Option<Protocol>, adopted: Option<Protocol>) {
    if let Some((protocol, adopted)) = protocol.zip(adopted) {
        registry::lock().add_adopted_protocol(protocol, adopted);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn protocol_addMethodDescription(
    protocol: Option<Protocol>,
    name: Option<Sel>,
    types: Option<Text>,
    is_required: i8,
    is_instance: i8,
) {
    if let Some((protocol, name)) = protocol.zip(name) {
        registry::lock().add_protocol_method(
            protocol,
            name,
            bytes_or_empty(types),
            part(is_required, is_instance),
        );
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn protocol_addProperty(
    protocol: Option<Protocol>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
    is_required: i8,
    is_instance: i8,
) {
    if let Some((protocol, name)) = protocol.zip(name) {
        // SAFETY: the caller's duty.
        let attributes = unsafe { join_attributes(attributes, count) };
        registry::lock().add_protocol_property(
            protocol,
            name,
            &attributes,
            part(is_required, is_instance),
        );
    }
}
