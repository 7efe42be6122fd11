//! Ivars and properties.

use std::ffi::{c_char, c_uint};
use std::{ptr, slice};

use abi::property;

use super::{Count, copy_array, copy_text, hand_over};
use crate::{Class, Ivar, Property, Text, registry};

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceVariable(
    class: Option<Class>,
    name: Option<Text>,
) -> Option<&'static Ivar> {
    class?.find_ivar(name?.bytes())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getClassVariable(
    class: Option<Class>,
    name: Option<Text>,
) -> Option<&'static Ivar> {
    class?.meta().find_ivar(name?.bytes())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyIvarList(class: Option<Class>, count: Count) -> *mut &'static Ivar {
    copy_array(class.into_iter().flat_map(Class::ivars), count)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getName(ivar: Option<&Ivar>) -> Option<Text> {
    ivar?.name
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getTypeEncoding(ivar: Option<&Ivar>) -> Option<Text> {
    ivar?.types
}

#[unsafe(no_mangle)]
extern "C-unwind" fn ivar_getOffset(ivar: Option<&Ivar>) -> usize {
    ivar.and_then(Ivar::offset).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getProperty(
    class: Option<Class>,
    name: Option<Text>,
) -> Option<&'static Property> {
    let class = class?;
    Some(registry::lock_for(class).find_property(class, name?)?.1)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyPropertyList(
    class: Option<Class>,
    count: Count,
) -> *mut &'static Property {
    let Some(class) = class else { return copy_array([], count) };
    copy_array(registry::lock_for(class).properties(class), count)
}

/// An `objc_property_attribute_t`.
#[repr(C)]
pub(super) struct Attribute {
    name: Option<Text>,
    value: Option<Text>,
}

/// An attribute with no value is left out.
pub(super) unsafe fn join_attributes(attributes: *const Attribute, count: c_uint) -> Vec<u8> {
    if attributes.is_null() {
        return Vec::new();
    }
    // SAFETY: the caller's duty.
    let attributes = unsafe { slice::from_raw_parts(attributes, count as usize) };
    property::join(
        attributes.iter().filter_map(|pair| Some((pair.name?.bytes(), pair.value?.bytes()))),
    )
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_addProperty(
    class: Option<Class>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
) -> bool {
    let Some((class, name)) = class.zip(name) else { return false };
    let mut registry = registry::lock_for(class);
    let is_new = registry.find_property(class, name).is_none();
    if is_new {
        // SAFETY: the caller's duty.
        registry.set_property(class, name, &unsafe { join_attributes(attributes, count) });
    }
    is_new
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn class_replaceProperty(
    class: Option<Class>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
) {
    if let Some((class, name)) = class.zip(name) {
        // SAFETY: the caller's duty.
        registry::lock_for(class)
            .set_property(class, name, &unsafe { join_attributes(attributes, count) });
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_getName(property: &Property) -> Text {
    property.name
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_getAttributes(property: &Property) -> Text {
    property.attributes()
}

fn attributes_of(
    property: Option<&Property>,
) -> impl Iterator<Item = (&'static [u8], &'static [u8])> {
    property::attributes(property.map_or(&[], |property| property.attributes().bytes()))
}

/// The strings follow the array in the same block, so that one `free` serves.
#[unsafe(no_mangle)]
extern "C-unwind" fn property_copyAttributeList(
    property: Option<&Property>,
    count: Count,
) -> *mut Attribute {
    let strings: Vec<_> = attributes_of(property).flat_map(|(name, value)| [name, value]).collect();
    if let Some(count) = count {
        *count = (strings.len() / 2) as c_uint;
    }
    if strings.is_empty() {
        return ptr::null_mut();
    }
    let mut offset = (strings.len() / 2 + 1) * size_of::<Attribute>();
    let block = hand_over([vec![0; offset], strings.join(&0)].concat());
    for (index, string) in strings.iter().enumerate() {
        // SAFETY: the block starts with a word for each string, and the string lies at `offset`.
        unsafe { block.cast::<*mut u8>().add(index).write(block.add(offset)) };
        offset += string.len() + 1;
    }
    block.cast()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_copyAttributeValue(
    property: Option<&Property>,
    name: Option<Text>,
) -> *mut c_char {
    let name = name.map(Text::bytes);
    copy_text(attributes_of(property).find(|pair| Some(pair.0) == name).map(|pair| pair.1))
}
