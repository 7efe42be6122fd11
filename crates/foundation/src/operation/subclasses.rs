//! NSBlockOperation and NSInvocationOperation.

use std::ffi::CStr;
use std::sync::OnceLock;

use dispatch::{Deadline, Group, Qos, Queue, Work};

use smallvec::SmallVec;
use sys::Mutex;

use super::NSOperation;

use crate::collection::NSArray;
use crate::forwarding::Forwarding as _;
use crate::forwarding::NSInvocation;
use crate::prelude::*;
use crate::value::NSValue;

constants!(NSInvocationOperationVoidResultException, NSInvocationOperationCancelledException);

type Blocks = SmallVec<Owned<Block<()>>, 1>;

#[class(extends = NSOperation, state = Mutex<Blocks>)]
pub struct NSBlockOperation;

#[methods]
impl NSBlockOperation {
    #[sel("+blockOperationWithBlock:")]
    pub fn with_block(class: Class, block: &Block<()>) -> Owned<Self> {
        let operation = Self::init(alloc(class));
        operation.add_block(block);
        operation
    }

    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<Self>;

    #[sel("addExecutionBlock:")]
    fn add_block(&self, block: &Block<()>) {
        if self.is_executing() || self.is_finished() {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} addExecutionBlock:]: blocks cannot be added after the operation has started executing or finished",
                self.class()
            );
        }
        let block = block.retain();
        self.state().lock().push(block);
    }

    #[sel("executionBlocks")]
    fn blocks(&self) -> Owned<NSArray> {
        let blocks = self.state().lock().clone();
        NSArray::from_vec(blocks.into_iter().map(Owned::into_type).collect())
    }

    #[sel("main")]
    fn run_blocks(&self) {
        let blocks = self.state().lock().clone();
        let Some((first, others)) = blocks.split_first() else { return };
        if others.is_empty() {
            return first.call();
        }
        // Not `apply`, since the blocks may wait for each other, and outnumber the processors.
        let group = Group::new();
        for block in others {
            group.submit(Queue::global(Qos::DEFAULT), Work::Block(block.clone()));
        }
        first.call();
        group.wait(Deadline::NEVER);
    }
}

#[derive(Default)]
pub struct Call {
    invocation: OnceLock<Owned<NSInvocation>>,
    thrown: OnceLock<Option<Owned<Object>>>,
}

#[class(extends = NSOperation, state = Call)]
pub struct NSInvocationOperation;

#[methods]
impl NSInvocationOperation {
    #[sel("initWithTarget:selector:object:")]
    fn init_with_target(
        this: Owned<Self>,
        target: Option<&Object>,
        selector: Option<Sel>,
        argument: Option<&Object>,
    ) -> Option<Owned<Self>> {
        let signature = target?.method_signature(selector)?;
        let invocation = NSInvocation::with_signature(Some(&signature));
        invocation.set_target(target.map(Object::id));
        invocation.set_selector(selector);
        if signature.argument_count() > 2 {
            let mut argument = argument.map(Object::id);
            invocation.set_argument((&raw mut argument).cast(), 2);
        }
        Self::init_with_invocation(this, &invocation)
    }

    #[sel("initWithInvocation:")]
    fn init_with_invocation(this: Owned<Self>, invocation: &NSInvocation) -> Option<Owned<Self>> {
        invocation.retain_arguments();
        this.state().invocation.get_or_init(|| invocation.retain());
        Some(this)
    }

    #[sel("invocation")]
    fn invocation(&self) -> Option<&NSInvocation> {
        self.state().invocation.get().map(|invocation| &**invocation)
    }

    /// What the invocation throws is kept for `-result` to throw.
    #[sel("main")]
    fn invoke(&self) {
        if let Some(Err(thrown)) =
            self.invocation().map(|invocation| bridge::catch(|| invocation.invoke()))
        {
            self.state().thrown.get_or_init(|| thrown);
        }
    }

    #[sel("result")]
    fn result(&self) -> Option<Owned<Object>> {
        if let Some(thrown) = self.state().thrown.get() {
            runtime::exception::throw(thrown.as_deref().map(Object::id));
        } else if self.is_cancelled() {
            raise!(
                NSInvocationOperationCancelledException,
                "*** -[NSInvocationOperation result]: operation was cancelled"
            );
        }
        let invocation = self.invocation().filter(|_| self.is_finished())?;
        let signature = invocation.method_signature();
        if signature.return_length() == 0 {
            raise!(
                NSInvocationOperationVoidResultException,
                "*** -[NSInvocationOperation result]: void result"
            );
        }
        let mut bytes = vec![0_u8; signature.return_length()];
        invocation.get_result(bytes.as_mut_ptr().cast());
        // SAFETY: the type is a C string, and says whether the bytes are an object, which the invocation keeps.
        unsafe {
            match CStr::from_ptr(signature.return_type().cast()).to_bytes() {
                [b'@' | b'#', ..] => {
                    bytes.as_ptr().cast::<Option<&Object>>().read_unaligned().map(Object::retain)
                }
                encoding => Some(NSValue::from_bytes(&bytes, encoding).into_type()),
            }
        }
    }
}
