//! The classes of blocks, which clang names by the symbols here.

use bridge::{Block, Id, Object, ObjectType, Zone, class, methods};
use runtime::abi::block::flag;
use runtime::block;

#[class(extends = Object)]
pub struct NSBlock;

#[class(extends = NSBlock, name = "__NSStackBlock__", symbol = "_NSConcreteStackBlock")]
pub struct StackBlock;

#[class(extends = NSBlock, name = "__NSGlobalBlock__", symbol = "_NSConcreteGlobalBlock")]
pub struct GlobalBlock;

#[class(extends = NSBlock, name = "__NSMallocBlock__", symbol = "_NSConcreteMallocBlock")]
pub struct HeapBlock;

#[methods]
impl NSBlock {
    #[sel("copy")]
    fn copy(&self) -> Id {
        // SAFETY: every instance is a block.
        unsafe { block::copy(self.id()) }
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Id {
        self.copy()
    }

    #[sel("invoke")]
    fn invoke(&self) {
        self.cast::<Block<()>>().call();
    }
}

crate::immortal!("__NSStackBlock__", StackBlock);
crate::immortal!("__NSGlobalBlock__", GlobalBlock);

#[methods("__NSMallocBlock__")]
impl HeapBlock {
    #[sel("retain")]
    fn retain_block(&self) -> Id {
        // SAFETY: every instance is a block.
        unsafe { block::copy(self.id()) }
    }

    #[sel("release")]
    fn release_block(&self) {
        // SAFETY: the sender gives up a reference.
        unsafe { block::release(self.id()) }
    }

    /// As on a Mac, whatever the count in the flags.
    #[sel("retainCount")]
    fn retain_count(&self) -> usize {
        1
    }

    #[sel("_tryRetain")]
    fn try_retain(&self) -> bool {
        // SAFETY: every instance is a block.
        block::try_retain(unsafe { block::layout(self.id()) })
    }

    #[sel("_isDeallocating")]
    fn is_deallocating(&self) -> bool {
        // SAFETY: every instance is a block.
        unsafe { block::layout(self.id()) }.has(flag::DEALLOCATING)
    }
}
