//! Classes, selectors and protocols to and from strings, and the other functions over the runtime.

use std::ffi::CString;

use runtime::abi::encoding::Type;
use runtime::memory::instance;
use runtime::{registry, selector};

use crate::prelude::*;
use crate::string::Chars;

fn string(name: Text) -> Owned<NSString> {
    match name.bytes() {
        bytes if bytes.is_ascii() => NSString::from_chars(Chars::Ascii(bytes)),
        _ => NSString::from_str(&name.to_str()),
    }
}

#[export("NSStringFromClass")]
fn string_from_class(class: Option<Class>) -> Option<Owned<NSString>> {
    Some(string(class?.name()))
}

#[export("NSClassFromString")]
pub fn class_from_string(name: Option<&NSString>) -> Option<Class> {
    let contents = name?.contents();
    let name = contents.chars().to_str();
    registry::find_class(name.as_bytes()).or_else(|| {
        let name = CString::new(&*name).ok()?;
        // SAFETY: the name outlives the lookup, which asks the user's hook.
        registry::class_named(unsafe { Text::from_ptr(name.as_ptr()) }?)
    })
}

#[export("NSStringFromSelector")]
fn string_from_selector(selector: Option<Sel>) -> Option<Owned<NSString>> {
    Some(string(selector?.name()))
}

#[export("NSSelectorFromString")]
pub fn selector_from_string(name: Option<&NSString>) -> Option<Sel> {
    Some(selector::register(name?.contents().chars().to_str().as_bytes()))
}

#[export("NSStringFromProtocol")]
fn string_from_protocol(protocol: Option<Protocol>) -> Option<Owned<NSString>> {
    Some(string(protocol?.name()))
}

#[export("NSProtocolFromString")]
fn protocol_from_string(name: Option<&NSString>) -> Option<Protocol> {
    let name = name?.to_string();
    registry::lock().protocol_named(name.as_bytes())
}

#[export("NSGetSizeAndAlignment")]
fn size_and_alignment(
    encoding: Text,
    size: Option<&mut usize>,
    alignment: Option<&mut usize>,
) -> *const u8 {
    let parsed = Type::parse(encoding.bytes()).unwrap_or_else(|error| {
        raise!(
            NSInvalidArgumentException,
            "NSGetSizeAndAlignment(): unsupported type encoding spec in '{encoding:.200}': {error}"
        )
    });
    for (place, value) in [(size, parsed.size), (alignment, parsed.alignment)] {
        if let Some(place) = place {
            *place = value;
        }
    }
    parsed.text.as_ptr_range().end
}

#[export("NSAllocateObject")]
fn allocate_object(class: Class, extra: usize, _: Zone) -> Option<Id> {
    instance::create(class, extra)
}

#[export("NSDeallocateObject")]
fn deallocate_object(object: Id) {
    // SAFETY: the caller is done with the object.
    unsafe { instance::dispose(object) }
}
