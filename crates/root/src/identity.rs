//! NSObject: what an object is, and what it answers.

use bridge::{
    Class, Id, Imp, Object, ObjectType, Owned, Protocol, Sel, Zone, methods, protocol, sel,
};
use runtime::api::messages::instances_respond;
use runtime::send::lookup;

/// The messages that every object answers.
#[protocol("NSObject")]
pub trait NSObjectProtocol {
    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool;
    #[sel("hash", property = "TQ,R")]
    fn hash(&self) -> usize;
    #[sel("self")]
    fn itself(&self) -> Option<&Object>;
    #[sel("class")]
    fn stated_class(&self) -> Option<Class>;
    #[sel("superclass", property = "T#,R")]
    fn superclass(&self) -> Option<Class>;
    #[sel("isMemberOfClass:")]
    fn is_member_of_class(&self, class: Option<Class>) -> bool;
    #[sel("isKindOfClass:")]
    fn is_kind_of_class(&self, class: Option<Class>) -> bool;
    #[sel("isProxy")]
    fn is_proxy(&self) -> bool;
    #[sel("respondsToSelector:")]
    fn responds_to(&self, selector: Option<Sel>) -> bool;
    #[sel("conformsToProtocol:")]
    fn conforms_to(&self, protocol: Option<Protocol>) -> bool;
    /// The result is whatever the method left in the register.
    #[sel("performSelector:")]
    fn perform(&self, selector: Option<Sel>) -> Option<Id>;
    #[sel("performSelector:withObject:")]
    fn perform_with(&self, selector: Option<Sel>, object: Option<&Object>) -> Option<Id>;
    #[sel("performSelector:withObject:withObject:")]
    fn perform_with_two(
        &self,
        selector: Option<Sel>,
        first: Option<&Object>,
        second: Option<&Object>,
    ) -> Option<Id>;
    #[sel("retain")]
    fn send_retain(&self) -> Id;
    #[sel("release")]
    fn send_release(&self);
    #[sel("autorelease")]
    fn send_autorelease(&self) -> Id;
    #[sel("retainCount")]
    fn retain_count(&self) -> usize;
    #[sel("zone")]
    fn zone(&self) -> Zone;
    #[sel("description", property = "T@\"NSString\",R,C")]
    fn description_object(&self) -> Option<Owned<Object>>;
    #[sel("debugDescription", optional, property = "T@\"NSString\",?,R,C")]
    fn debug_description_object(&self) -> Option<Owned<Object>>;
}

/// Gives a root class the methods that need no class to answer.
#[macro_export]
macro_rules! root_identity {
    ($type:ident) => {
        #[::bridge::methods(adopts($crate::NSObjectProtocol))]
        impl RootIdentity for $type {
            #[sel("self")]
            fn root_self(&self) -> &::bridge::Object {
                self
            }

            #[sel("class")]
            fn root_class(&self) -> ::bridge::Class {
                self.isa()
            }

            #[sel("superclass")]
            fn root_superclass(&self) -> Option<::bridge::Class> {
                self.class().superclass()
            }

            #[sel("isEqual:")]
            fn root_is_equal(&self, other: Option<&::bridge::Object>) -> bool {
                other.is_some_and(|other| self.is(other))
            }

            #[sel("hash")]
            fn root_hash(&self) -> usize {
                ::bridge::ObjectType::id(self).address()
            }

            #[sel("zone")]
            fn root_zone(&self) -> ::bridge::Zone {
                ::bridge::Zone::default()
            }

            #[sel("performSelector:")]
            fn root_perform(&self, selector: Option<::bridge::Sel>) -> Option<::bridge::Id> {
                $crate::perform(self, selector, None, None)
            }

            #[sel("performSelector:withObject:")]
            fn root_perform_with(
                &self,
                selector: Option<::bridge::Sel>,
                object: Option<&::bridge::Object>,
            ) -> Option<::bridge::Id> {
                $crate::perform(self, selector, object, None)
            }

            #[sel("performSelector:withObject:withObject:")]
            fn root_perform_with_two(
                &self,
                selector: Option<::bridge::Sel>,
                first: Option<&::bridge::Object>,
                second: Option<&::bridge::Object>,
            ) -> Option<::bridge::Id> {
                $crate::perform(self, selector, first, second)
            }

            #[sel("+self")]
            fn class_self(class: ::bridge::Class) -> ::bridge::Id {
                class.as_object()
            }

            #[sel("+class")]
            fn class_class(class: ::bridge::Class) -> ::bridge::Class {
                class
            }

            #[sel("+superclass")]
            fn class_superclass(class: ::bridge::Class) -> Option<::bridge::Class> {
                class.superclass()
            }

            #[sel("+hash")]
            fn class_hash(class: ::bridge::Class) -> usize {
                class.address()
            }

            #[sel("+isMemberOfClass:")]
            fn class_is_member(class: ::bridge::Class, other: Option<::bridge::Class>) -> bool {
                Some(class.meta()) == other
            }

            #[sel("+isKindOfClass:")]
            fn class_is_kind(class: ::bridge::Class, other: Option<::bridge::Class>) -> bool {
                other.is_some_and(|other| class.meta().is_subclass_of(other))
            }

            #[sel("+isSubclassOfClass:")]
            fn class_is_subclass(class: ::bridge::Class, other: Option<::bridge::Class>) -> bool {
                other.is_some_and(|other| class.is_subclass_of(other))
            }

            #[sel("+respondsToSelector:")]
            fn class_responds(class: ::bridge::Class, selector: Option<::bridge::Sel>) -> bool {
                ::runtime::api::messages::instances_respond(Some(class.meta()), selector)
            }

            #[sel("+conformsToProtocol:")]
            fn class_conforms(
                class: ::bridge::Class,
                protocol: Option<::bridge::Protocol>,
            ) -> bool {
                protocol.is_some_and(|protocol| class.adopts(protocol))
            }
        }
    };
}

root_identity!(Object);

fn required(receiver: &Object, selector: Option<Sel>) -> Sel {
    selector.unwrap_or_else(|| {
        receiver.does_not_recognize(None);
        sel!(c"self")
    })
}

/// Sends a message with two words, of which the method may ignore either.
#[inline]
pub fn perform(
    receiver: &Object,
    selector: Option<Sel>,
    first: Option<&Object>,
    second: Option<&Object>,
) -> Option<Id> {
    type Send = unsafe extern "C-unwind" fn(Id, Sel, Option<Id>, Option<Id>) -> Option<Id>;
    let selector = required(receiver, selector);
    // SAFETY: the sender vouches for the method's types.
    unsafe {
        std::mem::transmute::<Imp, Send>(runtime::arch::objc_msgSend)(
            receiver.id(),
            selector,
            first.map(Object::id),
            second.map(Object::id),
        )
    }
}

/// The rest of NSObject's questions.
#[methods]
impl Introspection for Object {
    #[sel("isMemberOfClass:")]
    fn is_member(&self, class: Option<Class>) -> bool {
        Some(self.class()) == class
    }

    #[sel("isKindOfClass:")]
    fn is_kind(&self, class: Option<Class>) -> bool {
        class.is_some_and(|class| self.class().is_subclass_of(class))
    }

    #[sel("isProxy")]
    fn is_a_proxy(&self) -> bool {
        false
    }

    #[sel("respondsToSelector:")]
    fn responds(&self, selector: Option<Sel>) -> bool {
        instances_respond(Some(self.class()), selector)
    }

    #[sel("conformsToProtocol:")]
    fn conforms(&self, protocol: Option<Protocol>) -> bool {
        protocol.is_some_and(|protocol| self.class().adopts(protocol))
    }

    #[sel("+instancesRespondToSelector:")]
    pub fn instances_respond_to(class: Class, selector: Option<Sel>) -> bool {
        instances_respond(Some(class), selector)
    }

    #[sel("methodForSelector:")]
    pub fn method_for(&self, selector: Option<Sel>) -> Option<Imp> {
        lookup::for_send(self.isa(), required(self, selector)).imp()
    }

    #[sel("+instanceMethodForSelector:")]
    fn instance_method_for(class: Class, selector: Option<Sel>) -> Option<Imp> {
        lookup::for_send(class, required(Object::from_class(class), selector)).imp()
    }

    #[sel("+resolveClassMethod:")]
    #[sel("+resolveInstanceMethod:")]
    fn resolve(_: Option<Sel>) -> bool {
        false
    }

    #[sel("forwardingTargetForSelector:")]
    pub fn forwarding_target(&self, _: Option<Sel>) -> Option<&Object> {
        None
    }

    #[sel("doesNotRecognizeSelector:")]
    pub fn does_not_recognize(&self, selector: Option<Sel>);
}
