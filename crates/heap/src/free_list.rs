//! A stack of free blocks, linked through their first words.
//!
//! Each block in a list is marked, and belongs to that list alone.

use std::cell::Cell;
use std::ptr::NonNull;

/// Zero bytes are an empty list.
#[derive(Default)]
#[repr(transparent)]
pub struct FreeList(Cell<Option<NonNull<u8>>>);

/// Linked free blocks, from `first` to `last`, that are in no list.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: NonNull<u8>,
    pub last: NonNull<u8>,
    pub count: u16,
}

impl FreeList {
    pub fn is_empty(&self) -> bool {
        self.0.get().is_none()
    }

    /// Moves all the blocks into a new list.
    pub fn take(&self) -> Self {
        Self(Cell::new(self.0.take()))
    }

    /// Gives the blocks of `other` to this empty list.
    pub fn fill(&self, other: Self) {
        debug_assert!(self.is_empty());
        self.0.set(other.0.get());
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<NonNull<u8>> {
        let block = self.0.get()?;
        // SAFETY: the block is this list's, so its first word is the link.
        self.0.set(unsafe { block.cast().read() });
        Some(block)
    }

    /// Pops the first block, and all that follow it within the same aligned `span` of addresses.
    pub fn pop_run(&self, span: usize) -> Option<Run> {
        let first = self.pop()?;
        let mut run = Run { first, last: first, count: 1 };
        while let Some(next) = self.0.get()
            && next.addr().get() ^ first.addr().get() < span
        {
            self.pop();
            run.last = next;
            run.count += 1;
        }
        Some(run)
    }

    /// # Safety
    /// `block` is a marked block that nothing else uses.
    #[inline(always)]
    pub unsafe fn push(&self, block: NonNull<u8>) {
        // SAFETY: the block is now this list's.
        unsafe { block.cast().write(self.0.replace(Some(block))) }
    }

    /// # Safety
    /// `run` came from `pop_run`, and is pushed only once.
    pub unsafe fn push_run(&self, run: Run) {
        // SAFETY: the blocks are now this list's.
        unsafe { run.last.cast().write(self.0.replace(Some(run.first))) }
    }
}
