//! The class of protocols.

use bridge::{Object, ObjectType, Protocol, Text, class, methods};

#[class(extends = Object, name = "Protocol")]
pub struct ProtocolObject;

crate::immortal!("Protocol", ProtocolObject);

impl ProtocolObject {
    fn protocol(&self) -> Protocol {
        // SAFETY: only the loader makes instances of this class.
        Protocol::new(unsafe { self.id().as_non_null().cast().as_ref() })
    }
}

#[methods("Protocol")]
impl ProtocolObject {
    #[sel("name")]
    fn name(&self) -> Text {
        self.protocol().name()
    }
}
