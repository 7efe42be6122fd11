//! A page of blocks of one size, and its record, which lies outside it.
//!
//! A record is guarded by the lock of the page's bucket, or by the pool's while the page is empty.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use crate::bucket::Bucket;
use crate::free_list::FreeList;
use crate::mark;
use crate::region::{self, PAGE_SIZE};

/// A mapped page of the region, by its index plus one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Page(NonZeroU32);

/// Zero bytes are the record of a page that has never been used.
pub struct Record {
    /// The blocks that have come back.
    pub free: FreeList,
    /// How many blocks are live or in a thread's cache.
    pub out: Cell<u16>,
    /// How many blocks, from the start of the page, have ever been out. Also read without the lock.
    carved: AtomicU16,
    /// Whether the page was in memory when its bucket took it.
    pub is_resident: Cell<bool>,
    previous: Cell<Option<Page>>,
    next: Cell<Option<Page>>,
}

impl Record {
    pub fn carved(&self) -> u16 {
        self.carved.load(Relaxed)
    }

    pub fn set_carved(&self, count: u16) {
        self.carved.store(count, Relaxed);
    }
}

impl Page {
    /// # Safety
    /// The region has grown past `index`.
    pub unsafe fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// # Safety
    /// `pointer` lies in the region.
    pub unsafe fn containing(pointer: *mut u8) -> Self {
        // SAFETY: the caller's duty.
        unsafe { Self::at((pointer.addr() - region::start().addr()) / PAGE_SIZE) }
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub fn start(self) -> NonNull<u8> {
        // SAFETY: the page is mapped.
        unsafe { NonNull::new_unchecked(region::start().add(self.index() * PAGE_SIZE)) }
    }

    pub fn record(self) -> &'static Record {
        // SAFETY: a mapped page's record is mapped, and never unmapped.
        unsafe { &*region::records().add(self.index()) }
    }

    pub fn has_blocks_to_give(self, bucket: Bucket) -> bool {
        (usize::from(self.record().out.get()) + 1) * bucket.size() <= PAGE_SIZE
    }
}

/// Whether a block starts at `pointer`, which lies in a page of `bucket`.
#[inline(always)]
pub fn is_block_start(pointer: *mut u8, bucket: Bucket) -> bool {
    bucket.divides((pointer.addr() % PAGE_SIZE) as u16)
}

/// Whether an allocated block starts at `pointer`, which lies in a page of `bucket`.
#[inline]
pub fn is_live_block(pointer: *mut u8, bucket: Bucket) -> bool {
    // SAFETY: the pointer lies in a page, and a block that starts there has two words.
    unsafe {
        let carved = usize::from(Page::containing(pointer).record().carved());
        is_block_start(pointer, bucket)
            && pointer.addr() % PAGE_SIZE < carved * bucket.size()
            && !mark::is_set(pointer)
    }
}

/// A stack of pages, doubly linked through their records. A page is in at most one.
pub struct PageList(Cell<Option<Page>>);

impl PageList {
    pub const fn new() -> Self {
        Self(Cell::new(None))
    }

    pub fn push(&self, page: Page) {
        let next = self.0.replace(Some(page));
        page.record().previous.set(None);
        page.record().next.set(next);
        if let Some(next) = next {
            next.record().previous.set(Some(page));
        }
    }

    pub fn pop(&self) -> Option<Page> {
        self.0.get().inspect(|&page| self.remove(page))
    }

    pub fn remove(&self, page: Page) {
        let (previous, next) = (page.record().previous.get(), page.record().next.get());
        previous.map_or(&self.0, |previous| &previous.record().next).set(next);
        if let Some(next) = next {
            next.record().previous.set(previous);
        }
    }
}
