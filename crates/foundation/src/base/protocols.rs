//! The copying protocols. `root::Creation` sends their messages.

use crate::prelude::{Object, Owned, Zone, protocol};

#[protocol]
pub trait NSCopying {
    #[sel("copyWithZone:")]
    fn send_copy(&self, zone: Zone) -> Option<Owned<Object>>;
}

#[protocol]
pub trait NSMutableCopying {
    #[sel("mutableCopyWithZone:")]
    fn send_mutable_copy(&self, zone: Zone) -> Option<Owned<Object>>;
}
