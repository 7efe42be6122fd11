//! The blocks of `dispatch_block_create`, which can be cancelled and waited for.

use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bridge::{Block, ObjectType, Owned};
use runtime::abi::block as layout;

use crate::group::Group;
use crate::queue::Order;

pub(crate) struct Controls {
    body: Owned<Block<()>>,
    order: Order,
    is_cancelled: AtomicBool,
    has_run: AtomicBool,
    /// It has one entry until the block has run, or has been skipped, for the first time.
    pub completion: Owned<Group>,
}

/// The function that all these blocks have, and no other has.
static INVOKE: AtomicUsize = AtomicUsize::new(0);

fn invoke_of(block: &Block<()>) -> usize {
    // SAFETY: it is a block.
    unsafe { runtime::block::layout(block.id()) }.invoke as usize
}

pub(crate) fn create(body: &Block<()>, order: Order) -> Owned<Block<()>> {
    let controls = Arc::new(Controls {
        body: body.retain(),
        order,
        is_cancelled: AtomicBool::new(false),
        has_run: AtomicBool::new(false),
        completion: Group::new(),
    });
    controls.completion.enter();
    let block = Block::<()>::new(move || controls.run());
    INVOKE.store(invoke_of(&block), Relaxed);
    block
}

/// A block made with `DISPATCH_BLOCK_BARRIER` is a barrier however it is submitted.
#[inline]
pub(crate) fn order_of(block: &Block<()>) -> Order {
    Controls::find(block).map_or(Order::Shared, |controls| controls.order)
}

impl Controls {
    #[inline]
    fn find(block: &Block<()>) -> Option<&Self> {
        // SAFETY: such a block's closure, which follows its header, is nothing but the `Arc`.
        (invoke_of(block) == INVOKE.load(Relaxed))
            .then(|| unsafe { &**block.id().field::<Arc<Self>>(size_of::<layout::Block>()) })
    }

    pub fn of<'a>(block: &'a Block<()>, caller: &str) -> &'a Self {
        Self::find(block).unwrap_or_else(|| {
            crate::client_bug(format_args!("Invalid block object passed to {caller}()"))
        })
    }

    fn run(&self) {
        if !self.is_cancelled() {
            self.body.call();
        }
        self.complete();
    }

    fn complete(&self) {
        if !self.has_run.swap(true, AcqRel) {
            self.completion.leave();
        }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Release);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Acquire)
    }
}

impl Drop for Controls {
    fn drop(&mut self) {
        self.complete();
    }
}
