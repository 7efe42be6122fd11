//! The last steps of a lookup: another target, then an invocation, then an exception.

mod invocation;
mod proxy;
mod signature;

pub use invocation::NSInvocation;
pub use proxy::NSProxy;
use runtime::arch::Returns;
use runtime::send::forward::{self, Message, Outcome};
use runtime::send::lookup;
pub use signature::NSMethodSignature;

use crate::base::log::log;
use crate::prelude::*;

pub(crate) fn install() {
    forward::HANDLER.set(forward);
}

fn forward(Message { receiver, selector, returns, frame }: Message) -> Outcome {
    // SAFETY: the sender keeps the receiver alive.
    let receiver = unsafe { Object::from_id(receiver) };
    let implements = |selector| lookup::method(receiver.isa(), selector).is_some();
    if implements(sel!(c"forwardingTargetForSelector:")) {
        match receiver.forwarding_target(Some(selector)) {
            Some(target) if !target.is(receiver) => return Outcome::SendTo(target.id()),
            _ => {}
        }
    }
    let signature = implements(sel!(c"methodSignatureForSelector:"))
        .then(|| receiver.method_signature(Some(selector)));
    if let Some(signature) = signature.flatten().filter(|_| implements(sel!(c"forwardInvocation:")))
    {
        if signature.convention().returns() != returns {
            let verb = |returns| if returns == Returns::InMemory { "is" } else { "is not" };
            let (said, used) = (verb(signature.convention().returns()), verb(returns));
            raise!(
                NSInvalidArgumentException,
                "*** NSForwarding: method signature and compiler disagree on struct-return-edness of '{selector}'.  \
                 Signature thinks it {said} a struct return, and compiler thinks it {used}."
            );
        }
        // SAFETY: the receiver has said that this is the call's signature.
        unsafe { NSInvocation::forward(receiver, signature, frame) };
        return Outcome::Handled;
    }
    if implements(sel!(c"doesNotRecognizeSelector:")) {
        receiver.does_not_recognize(Some(selector));
    }
    runtime::fatal!("{}", unrecognized(receiver, Some(selector)))
}

fn unrecognized(receiver: &Object, selector: Option<Sel>) -> String {
    let class = receiver.isa();
    let selector = selector.map_or(Text::new(c"<null selector>"), Sel::name);
    let kind = if class.is_meta() { "class" } else { "instance" };
    format!(
        "{}[{class} {selector}]: unrecognized selector sent to {kind} {:p}",
        class.sign(),
        receiver.id()
    )
}

fn signature_in(class: Class, selector: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
    NSMethodSignature::of_method(lookup::method(class, selector?)?)
}

/// NSObject's part in forwarding.
#[methods]
impl Forwarding for Object {
    #[sel("methodSignatureForSelector:")]
    pub fn method_signature(&self, selector: Option<Sel>) -> Option<Owned<NSMethodSignature>> {
        signature_in(self.isa(), selector)
            .or_else(|| NSMethodSignature::from_protocols(self.isa(), selector?))
    }

    #[sel("+instanceMethodSignatureForSelector:")]
    pub fn instance_method_signature(
        class: Class,
        selector: Option<Sel>,
    ) -> Option<Owned<NSMethodSignature>> {
        signature_in(class, selector)
            .or_else(|| NSMethodSignature::from_protocols(class, selector?))
    }

    #[sel("forwardInvocation:")]
    pub fn forward_invocation(&self, invocation: Option<&NSInvocation>) {
        self.does_not_recognize(invocation.and_then(NSInvocation::selector));
    }

    #[sel("doesNotRecognizeSelector:")]
    fn refuse(&self, selector: Option<Sel>) {
        let reason = unrecognized(self, selector);
        log(&reason);
        raise!(NSInvalidArgumentException, "{reason}")
    }
}
