//! NSProxy: a second root class, which forwards even the questions that NSObject would answer.

use runtime::memory::instance;

use super::{Forwarding, NSInvocation, NSMethodSignature, signature_in};
use crate::base::description::class_and_address;
use crate::prelude::*;

#[class]
pub struct NSProxy;

root::root_counting!(NSProxy);
root::root_identity!(NSProxy);

impl NSProxy {
    /// Hands a question to `-forwardInvocation:`. The proxy is not asked for the signature.
    fn ask(&self, selector: Sel, types: &[u8], mut argument: usize) -> bool {
        let invocation = NSInvocation::with_signature(Some(&NSMethodSignature::of_encoding(types)));
        invocation.set_target(Some(self.id()));
        invocation.set_selector(Some(selector));
        invocation.set_argument((&raw mut argument).cast(), 2);
        self.forward_invocation(Some(&invocation));
        let mut answer = 0_i8;
        invocation.get_result((&raw mut answer).cast());
        answer != 0
    }

    fn needs_subclass(&self, selector: impl std::fmt::Display) -> ! {
        raise!(NSInvalidArgumentException, "*** -[NSProxy {selector}] called!")
    }
}

#[methods]
impl NSProxy {
    #[sel("+alloc")]
    fn alloc(class: Class) -> Option<Id> {
        instance::alloc_with_zone(class)
    }

    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, _: Zone) -> Option<Id> {
        instance::create_or_halt(class)
    }

    #[sel("+initialize")]
    fn initialize() {}

    #[sel("+description")]
    #[sel("+debugDescription")]
    fn class_description(class: Class) -> Owned<NSString> {
        ns_format!("{class}")
    }

    #[sel("+methodSignatureForSelector:")]
    fn class_method_signature(
        class: Class,
        selector: Option<Sel>,
    ) -> Option<Owned<NSMethodSignature>> {
        signature_in(class.meta(), selector)
    }

    #[sel("+instanceMethodSignatureForSelector:")]
    fn signature_for_instances(
        class: Class,
        selector: Option<Sel>,
    ) -> Option<Owned<NSMethodSignature>> {
        signature_in(class, selector)
    }

    #[sel("+instancesRespondToSelector:")]
    fn instances_respond(class: Class, selector: Option<Sel>) -> bool {
        runtime::api::messages::instances_respond(Some(class), selector)
    }

    #[sel("description")]
    #[sel("debugDescription")]
    fn description(&self) -> Owned<NSString> {
        class_and_address(self)
    }

    #[sel("isProxy")]
    fn is_proxy(&self) -> bool {
        true
    }

    #[sel("isKindOfClass:")]
    fn is_kind_of_class(&self, class: Option<Class>) -> bool {
        self.ask(sel!(c"isKindOfClass:"), b"c@:#", class.map_or(0, Class::address))
    }

    #[sel("isMemberOfClass:")]
    fn is_member_of_class(&self, class: Option<Class>) -> bool {
        self.ask(sel!(c"isMemberOfClass:"), b"c@:#", class.map_or(0, Class::address))
    }

    #[sel("respondsToSelector:")]
    fn responds_to(&self, selector: Option<Sel>) -> bool {
        self.ask(sel!(c"respondsToSelector:"), b"c@::", selector.map_or(0, Sel::address))
    }

    #[sel("conformsToProtocol:")]
    fn conforms_to(&self, protocol: Option<Protocol>) -> bool {
        self.ask(
            sel!(c"conformsToProtocol:"),
            b"c@:@",
            protocol.map_or(0, |protocol| protocol.as_object().address()),
        )
    }

    #[sel("methodSignatureForSelector:")]
    fn refuse_signature(&self, _: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
        self.needs_subclass("methodSignatureForSelector:")
    }

    #[sel("forwardInvocation:")]
    fn refuse_invocation(&self, _: Option<&NSInvocation>) {
        self.needs_subclass("forwardInvocation:")
    }

    #[sel("doesNotRecognizeSelector:")]
    fn refuse_selector(&self, selector: Option<Sel>) {
        self.needs_subclass(format_args!(
            "doesNotRecognizeSelector:{}",
            selector.map_or(Text::EMPTY, Sel::name)
        ))
    }
}
