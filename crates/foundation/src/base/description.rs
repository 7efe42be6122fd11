//! What NSObject says of itself.

use crate::prelude::*;

/// As in `<NSObject: 0x100605230>`.
pub fn class_and_address(object: &Object) -> Owned<NSString> {
    ns_format!("<{}: {:p}>", object.class(), object.id())
}

/// An object's text.
#[methods]
impl Description for Object {
    #[sel("description")]
    pub fn description(&self) -> Option<Owned<NSString>> {
        Some(class_and_address(self))
    }

    #[sel("debugDescription")]
    pub fn debug_description(&self) -> Option<Owned<NSString>> {
        self.description()
    }

    #[sel("className")]
    fn class_name(&self) -> Owned<NSString> {
        ns_format!("{}", self.class())
    }

    #[sel("+description")]
    fn class_description(class: Class) -> Owned<NSString> {
        ns_format!("{class}")
    }

    #[sel("+debugDescription")]
    fn class_debug_description(class: Class) -> Option<Owned<NSString>> {
        Object::from_class(class).description()
    }
}

/// What `%@` makes of an object.
pub fn describe(object: Option<&Object>) -> Owned<NSString> {
    object.and_then(Object::description).unwrap_or_else(|| ns!("(null)").retain())
}
