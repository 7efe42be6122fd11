//! The coding protocols, and the messages by which any object may steer its own archiving.

use super::NSCoder;
use crate::prelude::*;

#[protocol]
pub trait NSCoding {
    #[sel("encodeWithCoder:")]
    fn send_encode(&self, coder: &NSCoder);
    #[sel("initWithCoder:")]
    fn send_init(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Object>>;
}

#[protocol(adopts(NSCoding))]
pub trait NSSecureCoding {
    #[sel("+supportsSecureCoding")]
    fn supports_secure_coding(class: Class) -> bool;
}

pub fn is_securely_coded(class: Class) -> bool {
    Object::from_class(class).responds_to(Some(sel!(c"supportsSecureCoding")))
        && Object::supports_secure_coding(class)
}

/// Stand-ins for an object, or for its class, on the way into an archive and out.
#[methods]
impl Archiving for Object {
    #[sel("+version")]
    pub fn class_version(class: Class) -> isize {
        class.version() as isize
    }

    #[sel("+setVersion:")]
    fn set_class_version(class: Class, version: isize) {
        class.set_version(version as i32);
    }

    #[sel("classForCoder")]
    pub fn class_for_coder(&self) -> Option<Class> {
        Some(self.class())
    }

    #[sel("replacementObjectForCoder:")]
    pub fn replacement_for_coder(&self, _: Option<&NSCoder>) -> Option<&Object> {
        Some(self)
    }

    #[sel("classForKeyedArchiver")]
    pub fn class_for_archiver(&self) -> Option<Class> {
        self.class_for_coder()
    }

    #[sel("replacementObjectForKeyedArchiver:")]
    pub fn replacement_for_archiver(&self, archiver: Option<&NSCoder>) -> Option<&Object> {
        self.replacement_for_coder(archiver)
    }

    #[sel("+classForKeyedUnarchiver")]
    pub fn class_for_unarchiver(class: Class) -> Option<Class> {
        Some(class)
    }

    /// Like an initializer, it takes a reference and gives one.
    #[sel("awakeAfterUsingCoder:")]
    pub fn awake_after_decoding(this: Owned<Self>, _: Option<&NSCoder>) -> Option<Id> {
        Some(this.into_id())
    }
}
