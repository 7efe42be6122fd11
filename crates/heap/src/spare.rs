//! The large blocks that a thread freed last, kept for its next requests.
//!
//! mimalloc takes a page apart when its only block is freed, and builds it again for the next. A
//! spare block serves only the sizes that are rounded up to its own, so `malloc_size` is the same.

use std::cell::Cell;
use std::ptr::NonNull;

use crate::free_list::FreeList;
use crate::{bucket, cache, large, mark, os};

pub const LARGEST: usize = 256 << 10;
const COUNT: usize = bucket::step_for(LARGEST).0 + 1 - bucket::COUNT;
/// A shelf takes no more blocks once it holds this much.
const FULL_BYTES: usize = 16 << 10;

struct Shelf {
    blocks: FreeList,
    bytes: Cell<usize>,
}

/// Null until a block is kept. The shelves are on the heap, since a library that is loaded late gets
/// little thread-local room.
pub struct Spares(Cell<Option<NonNull<[Shelf; COUNT]>>>);

/// The index of the shelf that serves `size`, and the size of its blocks.
#[inline(always)]
fn class_of(size: usize) -> Option<(usize, usize)> {
    (bucket::LARGEST + 1..=LARGEST).contains(&size).then(|| {
        let (index, size) = bucket::step_for(size);
        (index - bucket::COUNT, size)
    })
}

/// The size to ask mimalloc for. Its own steps are finer for blocks that have a page to themselves.
#[inline(always)]
pub fn round_up(size: usize) -> usize {
    class_of(size).map_or(size, |class| class.1)
}

impl Spares {
    #[inline(always)]
    fn shelves(&self) -> Option<&[Shelf; COUNT]> {
        // SAFETY: they are this thread's, and stay until it calls `empty`.
        self.0.get().map(|shelves| unsafe { shelves.as_ref() })
    }

    #[inline(always)]
    pub fn pop(&self, size: usize) -> Option<NonNull<u8>> {
        let (index, size) = class_of(size)?;
        let shelf = self.shelves()?.get(index)?;
        let block = shelf.blocks.pop()?;
        shelf.bytes.set(shelf.bytes.get() - size);
        // SAFETY: the block has just left the list.
        unsafe { mark::clear(block.as_ptr()) };
        Some(block)
    }

    /// Says whether the block was kept.
    ///
    /// # Safety
    /// `block` is a marked block of mimalloc's with `size` bytes, which nothing else uses.
    #[inline(always)]
    pub unsafe fn push(&self, block: NonNull<u8>, size: usize) -> bool {
        if let Some((index, _)) = class_of(size).filter(|class| class.1 == size)
            && let Some(shelves) = self.shelves().or_else(|| self.make_shelves())
            && let Some(shelf) = shelves.get(index).filter(|shelf| shelf.bytes.get() < FULL_BYTES)
        {
            shelf.bytes.set(shelf.bytes.get() + size);
            // SAFETY: the caller's duty.
            unsafe { shelf.blocks.push(block) };
            return true;
        }
        false
    }

    #[cold]
    fn make_shelves(&self) -> Option<&[Shelf; COUNT]> {
        os::keeping_errno(|| {
            if cache::open() && self.0.get().is_none() {
                self.0
                    .set(NonNull::new(large::allocate_zeroed(size_of::<[Shelf; COUNT]>()).cast()));
            }
        });
        self.shelves()
    }

    /// Hands all the blocks back to mimalloc, and the shelves too.
    pub fn empty(&self) {
        let Some(shelves) = self.0.take() else { return };
        // SAFETY: nothing else reaches the shelves or their blocks now.
        unsafe {
            for shelf in shelves.as_ref() {
                std::iter::from_fn(|| shelf.blocks.pop())
                    .for_each(|block| large::give_back(block.as_ptr()));
            }
            large::give_back(shelves.as_ptr().cast());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shelf_has_one_of_mimallocs_sizes() {
        let sizes = (bucket::LARGEST + bucket::QUANTUM..=LARGEST).step_by(bucket::QUANTUM);
        let mut classes = Vec::new();
        for size in sizes {
            let class = class_of(size).unwrap();
            assert!(class.1 >= size);
            assert_eq!(class.1, large::good_size(size), "for {size} bytes");
            classes.push(class);
        }
        classes.dedup();
        assert!(classes.iter().map(|class| class.0).eq(0..COUNT));
    }
}
