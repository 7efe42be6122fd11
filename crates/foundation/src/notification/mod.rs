//! Notifications, and the centers and queues that deliver them.

mod center;
mod observation;
mod queue;
mod registry;

pub use center::NSNotificationCenter;

use crate::base::description::describe;
use crate::collection::{NSDictionary, equal};
use crate::prelude::*;
use crate::string::concrete::ConstantString;

#[class(extends = Object)]
pub struct NSNotification;

#[derive(Default)]
pub struct Parts {
    name: Option<Owned<NSString>>,
    object: Option<Owned<Object>>,
    user_info: Option<Owned<NSDictionary>>,
}

#[class(extends = NSNotification, state = Parts)]
pub struct NSConcreteNotification;

#[inline]
fn is_literal(name: &NSString) -> bool {
    name.direct::<ConstantString>().is_some()
}

impl NSNotification {
    #[inline]
    fn new(
        name: &NSString,
        object: Option<&Object>,
        user_info: Option<&NSDictionary>,
    ) -> Owned<Self> {
        let (name, object) = (
            Some(if is_literal(name) { name.retain() } else { name.copied() }),
            object.map(Object::retain),
        );
        NSConcreteNotification::create(Parts {
            name,
            object,
            user_info: user_info.map(NSDictionary::retain),
        })
        .into_type()
    }

    fn parts(&self) -> [Option<&Object>; 3] {
        [self.name().map(|name| &**name), self.object(), self.user_info().map(|info| &**info)]
    }
}

#[methods(adopts(NSCopying))]
impl NSNotification {
    #[sel("+notificationWithName:object:")]
    fn with_name(name: &NSString, object: Option<&Object>) -> Owned<Self> {
        Self::new(name, object, None)
    }

    #[sel("+notificationWithName:object:userInfo:")]
    fn with_user_info(
        name: &NSString,
        object: Option<&Object>,
        user_info: Option<&NSDictionary>,
    ) -> Owned<Self> {
        Self::new(name, object, user_info)
    }

    #[sel("initWithName:object:userInfo:")]
    pub fn init_with_name(
        this: Owned<Self>,
        name: &NSString,
        object: Option<&Object>,
        user_info: Option<&NSDictionary>,
    ) -> Owned<Self> {
        if this.isa() != Self::CLASS {
            needs_subclass(&this, "initWithName:object:userInfo:");
        }
        Self::new(name, object, user_info)
    }

    #[sel("name")]
    pub fn name(&self) -> Option<&NSString> {
        needs_subclass(self, "name")
    }

    #[sel("object")]
    pub fn object(&self) -> Option<&Object> {
        needs_subclass(self, "object")
    }

    #[sel("userInfo")]
    pub fn user_info(&self) -> Option<&NSDictionary> {
        needs_subclass(self, "userInfo")
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.name().map_or(0, NSString::text_hash)
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let Some(other) = other.and_then(Object::downcast::<Self>) else { return false };
        self.parts().into_iter().zip(other.parts()).all(|pair| match pair {
            (Some(own), Some(other)) => equal(own, other),
            (own, other) => own.is_none() && other.is_none(),
        })
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let labelled = ["name", "object", "userInfo"].into_iter().zip(self.parts());
        let parts: Vec<_> = labelled
            .filter(|(_, part)| part.is_some())
            .map(|(label, part)| format!("{label} = {}", *describe(part)))
            .collect();
        ns_format!("{} {:p} {{{}}}", self.class(), self.id(), parts.join("; "))
    }
}

#[methods]
impl NSConcreteNotification {
    #[sel("name")]
    fn own_name(&self) -> Option<&NSString> {
        self.state().name.as_deref()
    }

    #[sel("object")]
    fn own_object(&self) -> Option<&Object> {
        self.state().object.as_deref()
    }

    #[sel("userInfo")]
    fn own_user_info(&self) -> Option<&NSDictionary> {
        self.state().user_info.as_deref()
    }
}
