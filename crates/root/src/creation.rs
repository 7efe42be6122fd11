//! NSObject: making and copying instances.

use bridge::fault::{self, Fault};
use bridge::{Class, Id, Object, Owned, Zone, methods};
use runtime::api::messages;
use runtime::memory::instance;

/// The messages that make an object.
#[methods]
impl Creation for Object {
    #[sel("+load")]
    #[sel("+initialize")]
    fn prepare() {}

    #[sel("+alloc")]
    fn alloc(class: Class) -> Option<Id> {
        messages::_objc_rootAlloc(class)
    }

    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        instance::create_or_halt(class)
    }

    #[sel("+new")]
    fn new_instance(class: Class) -> Option<Id> {
        messages::alloc_init(class)
    }

    #[sel("init")]
    pub fn init(this: Owned<Self>) -> Option<Owned<Self>> {
        Some(this)
    }

    #[sel("copy")]
    pub fn copy(&self) -> Option<Owned<Object>> {
        self.copy_with_zone(Zone::default())
    }

    #[sel("mutableCopy")]
    pub fn mutable_copy(&self) -> Option<Owned<Object>> {
        self.mutable_copy_with_zone(Zone::default())
    }

    #[sel("copyWithZone:")]
    pub fn copy_with_zone(&self, zone: Zone) -> Option<Owned<Object>>;

    #[sel("mutableCopyWithZone:")]
    pub fn mutable_copy_with_zone(&self, zone: Zone) -> Option<Owned<Object>>;

    #[sel("+init")]
    fn class_init(class: Class) -> Id {
        let reason =
            format!("*** +[{class}<{:p}> init]: cannot init a class object.", class.as_object());
        fault::raise(Fault::InvalidArgument, &reason)
    }

    #[sel("+copy")]
    #[sel("+mutableCopy")]
    fn class_itself(class: Class) -> Id {
        class.as_object()
    }

    #[sel("+copyWithZone:")]
    #[sel("+mutableCopyWithZone:")]
    fn class_with_zone(class: Class, _: Zone) -> Id {
        class.as_object()
    }
}
