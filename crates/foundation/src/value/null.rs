//! NSNull.

use crate::base::singleton::Singleton;
use crate::prelude::*;

#[class(extends = Object)]
pub struct NSNull;

root::immortal!("NSNull", NSNull);

static NULL: Singleton = Singleton::of::<NSNull>();

#[unsafe(no_mangle)]
static kCFNull: &NSNull = NULL.get();

impl NSNull {
    #[inline(always)]
    pub fn shared() -> &'static Self {
        NULL.get()
    }
}

#[methods(adopts(NSCopying))]
impl NSNull {
    #[sel("+null")]
    fn null() -> &'static Self {
        Self::shared()
    }

    #[sel("+allocWithZone:")]
    fn alloc_with_zone(_: Zone) -> Owned<Self> {
        NULL.owned()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        NULL.owned()
    }

    #[sel("description")]
    fn description(&self) -> &NSString {
        ns!("<null>")
    }
}
