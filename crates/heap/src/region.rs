//! The one range of addresses that holds all small blocks, and its two tables.
//!
//! ```text
//! | a record for each page ... | a bucket for each page ... | pages ...
//!                                                           ^ start
//! ```
//!
//! The three parts lie far from all other mappings, and each is mapped only as far as it is needed.
//! They never shrink. The buckets have a table of their own because every `free` reads it, and it
//! seldom changes.

use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU8, AtomicUsize};

use crate::bucket::Bucket;
use crate::page::{Page, Record};
use crate::{mark, os};

pub const PAGE_SIZE: usize = 16 << 10;
const MOST_PAGES: usize = (256 << 30) / PAGE_SIZE;
const GROWTH_PAGES: usize = (1 << 20) / PAGE_SIZE;
/// Mappings start and end at multiples of this, the largest size of a system page.
const GRANULE: usize = 64 << 10;
/// `start` is chosen at random from this many bytes.
const SPREAD: usize = 64 << 30;

/// Has its cache line to itself; `used` keeps the compiler from dropping the padding.
#[repr(align(64))]
struct Bounds {
    start: AtomicPtr<u8>,
    /// Zero until `start` is set for good.
    page_count: AtomicUsize,
}

#[used]
static BOUNDS: Bounds =
    Bounds { start: AtomicPtr::new(ptr::null_mut()), page_count: AtomicUsize::new(0) };

#[inline(always)]
pub fn start() -> *mut u8 {
    BOUNDS.start.load(Relaxed)
}

#[inline(always)]
pub fn page_count() -> usize {
    BOUNDS.page_count.load(Acquire)
}

#[inline(always)]
fn buckets(start: *mut u8) -> *mut AtomicU8 {
    start.wrapping_sub(MOST_PAGES).cast()
}

pub fn records() -> *mut Record {
    buckets(start()).cast::<Record>().wrapping_sub(MOST_PAGES)
}

/// The bucket of the page in use that `pointer` lies in, if there is one.
#[inline(always)]
pub fn bucket_of(pointer: *mut u8) -> Option<Bucket> {
    let page_count = page_count();
    let start = start();
    let index = pointer.addr().wrapping_sub(start.addr()) / PAGE_SIZE;
    if index >= page_count {
        return None;
    }
    // SAFETY: the table is mapped for every page, and holds what `set_bucket` stored, or zero.
    unsafe { std::mem::transmute::<u8, Option<Bucket>>((*buckets(start).add(index)).load(Relaxed)) }
}

pub fn set_bucket(page: Page, bucket: Option<Bucket>) {
    // SAFETY: the table is mapped for every page, and an optional bucket is one byte.
    unsafe {
        (*buckets(start()).add(page.index()))
            .store(std::mem::transmute::<Option<Bucket>, u8>(bucket), Relaxed);
    }
}

/// Maps more pages, unless memory is short or something is in the way. Needs the pool's lock.
pub fn grow() -> bool {
    let old_count = page_count();
    let new_count = old_count + GROWTH_PAGES;
    if new_count > MOST_PAGES {
        return false;
    }
    if old_count == 0 {
        mark::choose_key();
        BOUNDS.start.store(choose_start(), Relaxed);
    }
    let parts = [
        (records().cast(), size_of::<Record>()),
        (buckets(start()).cast(), 1),
        (start(), PAGE_SIZE),
    ];
    let additions = parts.map(|(part, bytes_per_page): (*mut u8, usize)| {
        let [old, new] =
            [old_count, new_count].map(|count| (count * bytes_per_page).next_multiple_of(GRANULE));
        (part.wrapping_add(old), new - old)
    });
    let is_grown = os::map_all(&additions);
    if is_grown {
        BOUNDS.page_count.store(new_count, Release);
    }
    is_grown
}

/// Three quarters of the way up the address space: well above the executable, and well below the
/// libraries and the stack. On x86-64 that is `0x600000000000`, where a Mac has its small blocks too.
fn choose_start() -> *mut u8 {
    let on_stack = 0;
    let top = ptr::from_ref(&on_stack).addr().next_power_of_two();
    ptr::with_exposed_provenance_mut(top / 4 * 3 + os::random() % SPREAD / GRANULE * GRANULE)
}
