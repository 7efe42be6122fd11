//! Each bucket's partly used pages, which all threads share.
//!
//! A bucket's lock guards its list and the records of all its pages. A page is in the list exactly
//! when it has both blocks that are out and blocks to give. Blocks are linked and sorted outside
//! the lock, so that it is held for a few instructions a page.

use std::mem::{self, MaybeUninit};

use sys::ReentrantMutex;

use crate::bucket::{self, Bucket};
use crate::free_list::{FreeList, Run};
use crate::page::{Page, PageList};
use crate::region::PAGE_SIZE;
use crate::{mark, pool};

/// New blocks are linked about a system page at a time, so that no memory is touched before its time.
const CARVED_BYTES: usize = 4096;
const RUNS_PER_LOCK: usize = 64;

/// Has its cache lines to itself.
#[repr(align(128))]
struct Central(ReentrantMutex<PageList>);

static BUCKETS: [Central; bucket::COUNT] =
    [const { Central(ReentrantMutex::new(PageList::new())) }; bucket::COUNT];

/// Gives some free blocks, all from one page, and their number.
pub fn take(bucket: Bucket) -> Option<(FreeList, u16)> {
    let pages = BUCKETS[bucket.index()].0.lock();
    let page = pages.pop().or_else(|| pool::take(bucket))?;
    let record = page.record();
    let size = bucket.size();

    let carved = record.carved();
    let blocks = record.free.take();
    let is_carving = blocks.is_empty();
    // A page that is already in memory is carved all at once.
    let bytes = if record.is_resident.get() { PAGE_SIZE } else { CARVED_BYTES };
    let count = match is_carving {
        true => (bytes / size).min(PAGE_SIZE / size - usize::from(carved)) as u16,
        false => carved - record.out.get(),
    };
    record.out.set(record.out.get() + count);
    if is_carving {
        record.set_carved(carved + count);
    }
    if page.has_blocks_to_give(bucket) {
        pages.push(page);
    }
    drop(pages);

    if is_carving {
        for index in (carved..carved + count).rev() {
            // SAFETY: these blocks lie in the page, and were counted as ours under the lock.
            unsafe {
                let block = page.start().add(usize::from(index) * size);
                mark::set(block.as_ptr());
                blocks.push(block);
            }
        }
    }
    Some((blocks, count))
}

/// Returns blocks to their pages, and pages that become empty to the pool. Gives the number of runs
/// of blocks from one page that the list held.
///
/// # Safety
/// All the blocks are of `bucket`.
pub unsafe fn give_back(bucket: Bucket, blocks: FreeList) -> usize {
    let mut total = 0;
    while !blocks.is_empty() {
        let mut runs = [MaybeUninit::<Run>::uninit(); RUNS_PER_LOCK];
        let mut count = 0;
        while count < RUNS_PER_LOCK
            && let Some(run) = blocks.pop_run(PAGE_SIZE)
        {
            runs[count].write(run);
            count += 1;
        }

        let emptied = PageList::new();
        let pages = BUCKETS[bucket.index()].0.lock();
        for run in &runs[..count] {
            // SAFETY: the first `count` runs were written above, and each lies in one page of `bucket`.
            unsafe { give_back_run(&pages, bucket, run.assume_init(), &emptied) };
        }
        drop(pages);
        while let Some(page) = emptied.pop() {
            pool::give_back(page);
        }
        total += count;
    }
    total
}

/// # Safety
/// `run` is newly popped and lies in one page of `bucket`, whose locked list is `pages`.
unsafe fn give_back_run(pages: &PageList, bucket: Bucket, run: Run, emptied: &PageList) {
    // SAFETY: the run lies in a page.
    let page = unsafe { Page::containing(run.first.as_ptr()) };
    let record = page.record();
    let was_listed = page.has_blocks_to_give(bucket);
    // SAFETY: the run is pushed only here.
    unsafe { record.free.push_run(run) };
    record.out.set(record.out.get() - run.count);
    if record.out.get() == 0 {
        if was_listed {
            pages.remove(page);
        }
        emptied.push(page);
    } else if !was_listed {
        pages.push(page);
    }
}

pub extern "C" fn lock_all() {
    if sys::fork::note_threads() {
        BUCKETS.iter().for_each(|central| mem::forget(central.0.lock()));
        mem::forget(pool::POOL.lock());
    }
}

/// # Safety
/// This thread has called `lock_all`, or is the child of one that has.
pub unsafe extern "C" fn unlock_all() {
    if !sys::fork::parent_is_threaded() {
        return;
    }
    // SAFETY: `lock_all` forgot a guard of each lock.
    unsafe {
        pool::POOL.force_unlock();
        BUCKETS.iter().for_each(|central| central.0.force_unlock());
    }
}
