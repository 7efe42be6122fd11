//! The empty pages, and when their memory goes back to the system.
//!
//! The pool keeps an allowance of empty pages in memory, and releases any more in batches. Having to
//! take a page back soon after releasing it raises the allowance, so a program that allocates in
//! waves pays for the first two only. Pages that then go unused for a whole period are released
//! after all, and lower it again. There is no timer: all this happens as pages come and go.

use std::cell::RefCell;
use std::time::Duration;

use sys::ReentrantMutex;

use crate::bucket::Bucket;
use crate::os;
use crate::page::{Page, PageList};
use crate::region::{self, PAGE_SIZE};

const LEAST_ALLOWANCE: usize = (1 << 20) / PAGE_SIZE;
const MOST_ALLOWANCE: usize = (64 << 20) / PAGE_SIZE;
const BATCH: usize = (1 << 20) / PAGE_SIZE;
const PERIOD: Duration = Duration::from_secs(1);

/// A heap past this many pages is growing in earnest, and asks for memory some pages at a time,
/// which is quicker than a fault for each 4 KiB.
const SMALL_HEAP: usize = (1 << 20) / PAGE_SIZE;
const POPULATED_PAGES: usize = 4;

pub struct Pool {
    resident: PageList,
    resident_count: usize,
    released: PageList,
    /// How many of the region's pages have ever been taken.
    used: usize,
    allowance: usize,
    period_end: Duration,
    /// The least that `resident_count` has been in this period.
    idle_count: usize,
    /// Until then, needing a released page shows that the allowance is too low.
    regret_end: Duration,
    /// Whether the region has failed to grow in this period.
    is_stuck: bool,
}

pub static POOL: ReentrantMutex<RefCell<Pool>> = ReentrantMutex::new(RefCell::new(Pool {
    resident: PageList::new(),
    resident_count: 0,
    released: PageList::new(),
    used: 0,
    allowance: LEAST_ALLOWANCE,
    period_end: Duration::ZERO,
    idle_count: 0,
    regret_end: Duration::ZERO,
    is_stuck: false,
}));

/// Gives an empty page to `bucket`.
pub fn take(bucket: Bucket) -> Option<Page> {
    let page = POOL.lock().borrow_mut().take()?;
    region::set_bucket(page, Some(bucket));
    Some(page)
}

/// Takes a page that has no block out, and is in no list.
pub fn give_back(page: Page) {
    region::set_bucket(page, None);
    page.record().free.take();
    page.record().set_carved(0);
    POOL.lock().borrow_mut().give_back(page);
}

/// Releases every empty page, and says whether there was any.
pub fn trim() -> bool {
    let pool = POOL.lock();
    let mut pool = pool.borrow_mut();
    let count = pool.resident_count;
    pool.release(count);
    pool.allowance = LEAST_ALLOWANCE;
    pool.regret_end = Duration::ZERO;
    count > 0
}

impl Pool {
    fn take(&mut self) -> Option<Page> {
        let now = self.tick();
        if let Some(page) = self.pop_resident() {
            page.record().is_resident.set(true);
            return Some(page);
        }
        if let Some(page) = self.released.pop() {
            if now < self.regret_end {
                self.allowance = MOST_ALLOWANCE.min(self.allowance + 1);
            }
            os::populate(page.start().as_ptr(), PAGE_SIZE);
            page.record().is_resident.set(true);
            return Some(page);
        }
        self.take_new()
    }

    fn take_new(&mut self) -> Option<Page> {
        if self.used == region::page_count() && (self.is_stuck || !region::grow()) {
            self.is_stuck = true;
            return None;
        }
        // SAFETY: the region has more than `used` pages.
        let page = unsafe { Page::at(self.used) };
        if self.used >= SMALL_HEAP {
            if self.used.is_multiple_of(POPULATED_PAGES) {
                os::populate(page.start().as_ptr(), POPULATED_PAGES * PAGE_SIZE);
            }
            page.record().is_resident.set(true);
        }
        self.used += 1;
        Some(page)
    }

    fn give_back(&mut self, page: Page) {
        let now = self.tick();
        self.resident.push(page);
        self.resident_count += 1;
        if self.resident_count >= self.allowance + BATCH {
            self.release(BATCH);
            self.regret_end = now + PERIOD;
        }
    }

    fn pop_resident(&mut self) -> Option<Page> {
        let page = self.resident.pop()?;
        self.resident_count -= 1;
        self.idle_count = self.idle_count.min(self.resident_count);
        Some(page)
    }

    /// Ends the period if it is over, and gives the time.
    fn tick(&mut self) -> Duration {
        let now = os::coarse_time();
        if now >= self.period_end {
            let surplus = self.idle_count.saturating_sub(LEAST_ALLOWANCE);
            self.release(surplus);
            self.allowance = LEAST_ALLOWANCE.max(self.allowance.saturating_sub(surplus));
            self.idle_count = self.resident_count;
            self.period_end = now + PERIOD;
            self.is_stuck = false;
        }
        now
    }

    /// Releases `count` of the resident pages, with one system call for each stretch of neighbours.
    fn release(&mut self, count: usize) {
        for done in (0..count).step_by(BATCH) {
            let mut batch = [None; BATCH];
            let batch = &mut batch[..BATCH.min(count - done)];
            batch.fill_with(|| self.pop_resident());
            batch.sort_unstable();
            let are_neighbours = |low: &Option<Page>, high: &Option<Page>| {
                low.zip(*high).is_some_and(|(low, high)| low.index() + 1 == high.index())
            };
            for stretch in batch.chunk_by(are_neighbours) {
                if let Some(first) = stretch[0] {
                    // SAFETY: the pages are empty, and only the pool knows of them.
                    unsafe { os::release(first.start().as_ptr(), stretch.len() * PAGE_SIZE) };
                }
            }
            batch.iter().rev().flatten().for_each(|&page| self.released.push(page));
        }
    }
}
