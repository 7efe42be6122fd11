//! How a queue is to be made. As on a Mac, attributes live for ever.

use bridge::{ClassType, class};
use sys::Mutex;

use crate::Qos;
use crate::object::{self, DispatchObject, ObjectProtocol, StaticObject, marker_protocol};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Options {
    pub is_concurrent: bool,
    pub is_inactive: bool,
    pub qos: Qos,
    pub relative_priority: i32,
}

impl Options {
    pub const SERIAL: Self = Self {
        is_concurrent: false,
        is_inactive: false,
        qos: Qos::UNSPECIFIED,
        relative_priority: 0,
    };
    pub const CONCURRENT: Self = Self { is_concurrent: true, ..Self::SERIAL };
}

#[class(extends = DispatchObject, name = "OS_dispatch_queue_attr", state = Mutex<Options>)]
pub struct Attribute;

marker_protocol!(AttributeProtocol: ObjectProtocol, "OS_dispatch_queue_attr", Attribute);
root::immortal!("OS_dispatch_queue_attr", Attribute);

#[unsafe(export_name = "_dispatch_queue_attr_concurrent")]
// SAFETY: that is the class's state, and it is immortal.
static CONCURRENT: StaticObject<Mutex<Options>> =
    unsafe { StaticObject::new(Attribute::CLASS, Mutex::new(Options::CONCURRENT)) };

impl Attribute {
    pub fn options(attribute: Option<&Self>) -> Options {
        attribute.map_or(Options::SERIAL, |attribute| *attribute.state().lock())
    }

    /// The one attribute with these options.
    pub fn with(options: Options) -> &'static Self {
        static MADE: Mutex<Vec<&Attribute>> = Mutex::new(Vec::new());
        let mut made = MADE.lock();
        made.iter().copied().find(|made| *made.state().lock() == options).unwrap_or_else(|| {
            let attribute = object::create::<Self>().leak();
            *attribute.state().lock() = options;
            made.push(attribute);
            attribute
        })
    }
}
