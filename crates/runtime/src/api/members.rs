//! Ivars and properties.

use std::ffi::{c_char, c_uint};
use std::{ptr, slice};

use abi::property;

use super::{Count, bytes_or_empty, copy_addresses, copy_array, copy_text};
use crate::{Class, Ivar, Property, Text, registry};

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getInstanceVariable(
    class: Option<Class>,
    name: Option<Text>,
) -> Option<&'static Ivar> {
    class?.ivar_named(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_getClassVariable(
    class: Option<Class>,
    name: Option<Text>,
) -> Option<&'static Ivar> {
    class?.meta().ivar_named(name?)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn class_copyIvarList(class: Option<Class>, count: Count) -> *mut &'static Ivar {
    let Some(class) = class else { return copy_array([], count) };
    copy_addresses(class.ivar_runs(), class.ro().ivars.get().len(), count)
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
    let registry = registry::lock_for(class);
    let total = registry.property_lists(class).map(<[_]>::len).sum();
    copy_addresses(registry.property_lists(class), total, count)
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

/// The strings follow the array in the same block, so that one `free` serves.
#[unsafe(no_mangle)]
extern "C-unwind" fn property_copyAttributeList(
    property: Option<&Property>,
    count: Count,
) -> *mut Attribute {
    let text = bytes_or_empty(property.map(Property::attributes));
    let most = text.iter().filter(|&&byte| byte == b',').count() + 1;
    let array_size = (most + 1) * size_of::<Attribute>();
    // The text follows the array twice, to be cut into the names and into the values.
    let copies = [array_size, array_size + text.len() + 1];
    let mut block = vec![0_u8; copies[1] + text.len() + 1];
    copies.iter().for_each(|&copy| block[copy..][..text.len()].copy_from_slice(text));
    let (start, mut words) = (block.as_ptr().expose_provenance(), 0);
    for (name, value) in property::attributes(text) {
        for (copy, string) in copies.into_iter().zip([name, value]) {
            let place = copy + (string.as_ptr().addr() - text.as_ptr().addr());
            block.as_chunks_mut().0[words] = (start + place).to_ne_bytes();
            (block[place + string.len()], words) = (0, words + 1);
        }
    }
    if let Some(count) = count {
        *count = (words / 2) as c_uint;
    }
    if words == 0 { ptr::null_mut() } else { block.leak().as_mut_ptr().cast() }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn property_copyAttributeValue(
    property: Option<&Property>,
    name: Option<Text>,
) -> *mut c_char {
    let is_wanted = |pair: &(&[u8], _)| name.is_some_and(|name| name.is(pair.0));
    let text = bytes_or_empty(property.map(Property::attributes));
    copy_text(property::attributes(text).find(is_wanted).map(|pair| pair.1))
}
