//! NSInvocation. Its result and its arguments lie in one buffer after the object.

use std::cell::Cell;
use std::ffi::{CString, c_void};

use runtime::arch::Frame;
use runtime::{Imp, block};

use super::signature::Holds;
use super::{Forwarding, NSMethodSignature};
use crate::base::exception::out_of_memory;
use crate::prelude::*;

/// Something that an invocation owns for one of its values.
#[expect(dead_code, reason = "it is only held, to be dropped later")]
enum Kept {
    Object(Owned<Object>),
    Text(CString),
}

#[derive(Default)]
pub struct State {
    signature: Option<Owned<NSMethodSignature>>,
    retains_arguments: Cell<bool>,
    /// As on a Mac, a value that has been replaced stays until the invocation goes.
    kept: Shared<Vec<Kept>>,
}

#[class(extends = Object, state = State)]
pub struct NSInvocation;

const RESULT: usize = 0;
const ALIGNMENT: usize = 16;

impl NSInvocation {
    fn new(signature: Owned<NSMethodSignature>) -> Owned<Self> {
        let size = signature.convention().buffer_size() + ALIGNMENT;
        Self::create_with_extra(State { signature: Some(signature), ..State::default() }, size)
            .unwrap_or_else(|| out_of_memory())
    }

    /// Sends `-forwardInvocation:` for the call in `frame`, and puts the result there.
    ///
    /// # Safety
    /// The call has this signature.
    pub(super) unsafe fn forward(
        receiver: &Object,
        signature: Owned<NSMethodSignature>,
        frame: &mut Frame,
    ) {
        let invocation = Self::new(signature);
        let convention = invocation.signature().convention();
        // SAFETY: the caller's duty, and the buffer is the signature's.
        unsafe { convention.read_arguments(frame, invocation.buffer()) };
        receiver.forward_invocation(Some(&invocation));
        // SAFETY: as above.
        unsafe { convention.write_result(invocation.buffer(), frame) };
        if invocation.state().retains_arguments.get() {
            // It may own what it has just returned.
            invocation.autorelease();
        }
    }

    fn signature(&self) -> &NSMethodSignature {
        let signature = self.state().signature.as_deref();
        signature.unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "*** Make an NSInvocation with +invocationWithMethodSignature:"
            )
        })
    }

    fn buffer(&self) -> *mut u8 {
        self.extra_bytes().map_addr(|address| address.next_multiple_of(ALIGNMENT))
    }

    /// The place and size of a value: the result is value 0, and the arguments follow.
    fn place(&self, value: usize) -> (*mut u8, usize) {
        let convention = self.signature().convention();
        let (offset, size) =
            if value == RESULT { convention.result() } else { convention.arguments()[value - 1] };
        (self.buffer().wrapping_add(offset), size)
    }

    /// Argument -1 is the result.
    fn value_at(&self, index: isize, selector: &str) -> usize {
        let count = self.signature().convention().arguments().len() as isize;
        if !(-1..count).contains(&index) {
            raise!(
                NSInvalidArgumentException,
                "-[NSInvocation {selector}]: index ({index}) out of bounds [-1, {}]",
                count - 1
            );
        }
        (index + 1) as usize
    }

    /// An argument that is one word.
    fn word<T>(&self, index: usize) -> Option<T> {
        let &(offset, _) = self.signature().convention().arguments().get(index)?;
        // SAFETY: each value has at least a word, and the callers ask for pointers.
        unsafe { self.buffer().add(offset).cast::<Option<T>>().read() }
    }

    /// Takes ownership of a value, if the invocation retains its arguments.
    fn keep(&self, value: usize) {
        if !self.state().retains_arguments.get() {
            return;
        }
        let place = self.place(value).0;
        // SAFETY: the signature says what the word is.
        let kept = unsafe {
            match self.signature().holds(value) {
                Holds::Nothing => None,
                Holds::Object => place
                    .cast::<Option<&Object>>()
                    .read()
                    .map(|object| Kept::Object(object.retain())),
                // By a message, since mocking libraries pass matchers where blocks belong.
                Holds::Block => place.cast::<Option<&Object>>().read().and_then(|block| {
                    let copy = block.copy();
                    place.cast::<Option<Id>>().write(copy.as_deref().map(Object::id));
                    copy.map(Kept::Object)
                }),
                Holds::CString => place.cast::<Option<Text>>().read().map(|text| {
                    let copy = text.as_c_str().to_owned();
                    place.cast::<*const i8>().write(copy.as_ptr());
                    Kept::Text(copy)
                }),
            }
        };
        self.state().kept.write().extend(kept);
    }

    fn call(&self, imp: Imp) {
        // SAFETY: whoever made the invocation vouches for its signature and its arguments.
        unsafe { self.signature().convention().call(imp, self.buffer()) };
        self.keep(RESULT);
    }
}

#[methods]
impl NSInvocation {
    #[sel("+invocationWithMethodSignature:")]
    pub fn with_signature(signature: Option<&NSMethodSignature>) -> Owned<Self> {
        let Some(signature) = signature else {
            raise!(
                NSInvalidArgumentException,
                "+[NSInvocation _invocationWithMethodSignature:frame:]: method signature argument cannot be nil"
            )
        };
        Self::new(signature.retain())
    }

    #[sel("methodSignature")]
    pub fn method_signature(&self) -> &NSMethodSignature {
        self.signature()
    }

    #[sel("retainArguments")]
    pub fn retain_arguments(&self) {
        if !self.state().retains_arguments.replace(true) {
            (RESULT..=self.signature().convention().arguments().len())
                .for_each(|value| self.keep(value));
        }
    }

    #[sel("argumentsRetained")]
    fn arguments_retained(&self) -> bool {
        self.state().retains_arguments.get()
    }

    #[sel("getArgument:atIndex:")]
    pub fn get_argument(&self, target: *mut c_void, index: isize) {
        let (place, size) = self.place(self.value_at(index, "getArgument:atIndex:"));
        if size > 0 && target.is_null() {
            raise!(
                NSInvalidArgumentException,
                "-[NSInvocation getArgument:atIndex:]: NULL address argument"
            );
        }
        // SAFETY: the sender has room for the value.
        unsafe { target.cast::<u8>().copy_from(place, size) }
    }

    #[sel("setArgument:atIndex:")]
    pub fn set_argument(&self, source: *mut c_void, index: isize) {
        let value = self.value_at(index, "setArgument:atIndex:");
        let (place, size) = self.place(value);
        if size > 0 && source.is_null() {
            raise!(
                NSInvalidArgumentException,
                "-[NSInvocation setArgument:atIndex:]: NULL address argument"
            );
        }
        // SAFETY: the sender has a value of the signature's type.
        unsafe { place.copy_from(source.cast(), size) };
        self.keep(value);
    }

    #[sel("getReturnValue:")]
    pub fn get_result(&self, target: *mut c_void) {
        self.get_argument(target, -1);
    }

    #[sel("setReturnValue:")]
    pub fn set_result(&self, source: *mut c_void) {
        self.set_argument(source, -1);
    }

    #[sel("target")]
    pub fn target(&self) -> Option<Id> {
        self.word(0)
    }

    #[sel("setTarget:")]
    pub fn set_target(&self, mut target: Option<Id>) {
        self.set_argument((&raw mut target).cast(), 0);
    }

    #[sel("selector")]
    pub fn selector(&self) -> Option<Sel> {
        self.word(1)
    }

    #[sel("setSelector:")]
    pub fn set_selector(&self, mut selector: Option<Sel>) {
        self.set_argument((&raw mut selector).cast(), 1);
    }

    #[sel("invoke")]
    pub fn invoke(&self) {
        let Some(target) = self.target() else {
            let (place, size) = self.place(RESULT);
            // SAFETY: that is the result's place.
            return unsafe { place.write_bytes(0, size) };
        };
        if self.signature().holds(1) == Holds::Block {
            // SAFETY: the signature says that it is a block.
            return self.call(unsafe { block::layout(target) }.invoke);
        }
        if self.selector().is_none() {
            // SAFETY: whoever set the target keeps it alive.
            return unsafe { Object::from_id(target) }.does_not_recognize(None);
        }
        self.call(self.signature().convention().returns().messenger());
    }

    #[sel("invokeWithTarget:")]
    pub fn invoke_with_target(&self, target: Option<Id>) {
        self.set_target(target);
        self.invoke();
    }

    #[sel("invokeUsingIMP:")]
    fn invoke_using(&self, imp: Imp) {
        self.call(imp);
    }
}
