//! Implementations that call a block.
//!
//! Trampolines come a page at a time, with their blocks in the page after. The code is written
//! once and then made executable, so no memory is writable and executable at once.

use std::mem::transmute;
use std::ptr;

use abi::metadata::Imp;
use rustc_hash::{FxBuildHasher, FxHashSet};
use sys::Mutex;

use crate::arch::trampoline::{CODE, PAGE_SIZE, SIZE, STRET_ENTRY};
use crate::{Id, block, fatal, sanitizer};

pub(crate) struct Pool {
    pages: FxHashSet<usize>,
    unused: Vec<usize>,
}

pub(crate) static POOL: Mutex<Pool> =
    Mutex::new(Pool { pages: FxHashSet::with_hasher(FxBuildHasher), unused: Vec::new() });

impl Pool {
    fn add_page(&mut self) {
        let (read_write, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: the mapping is new, and the writes stay in its first page.
        let page = unsafe {
            let page = libc::mmap(ptr::null_mut(), 2 * PAGE_SIZE, read_write, flags, -1, 0);
            if page != libc::MAP_FAILED {
                std::slice::from_raw_parts_mut(page.cast(), PAGE_SIZE / SIZE).fill(CODE);
            }
            if libc::mprotect(page, PAGE_SIZE, libc::PROT_READ | libc::PROT_EXEC) != 0 {
                fatal!(
                    "imp_implementationWithBlock cannot map code: {}",
                    std::io::Error::last_os_error()
                );
            }
            page as usize
        };
        sanitizer::add_roots(page + PAGE_SIZE, PAGE_SIZE);
        self.pages.insert(page);
        self.unused.extend((page..page + PAGE_SIZE).step_by(SIZE).rev());
    }

    /// Where the block of the trampoline at `address` is kept, if that is a trampoline.
    fn block_slot(&mut self, address: usize) -> Option<&mut Option<Id>> {
        let slot = (address / SIZE * SIZE + PAGE_SIZE) as *mut Option<Id>;
        // SAFETY: the page after a page of trampolines is theirs, and starts as zero.
        self.pages.contains(&(address / PAGE_SIZE * PAGE_SIZE)).then(|| unsafe { &mut *slot })
    }
}

/// # Safety
/// `block` is a block.
pub unsafe fn make(block: Id) -> Imp {
    // SAFETY: the caller's duty.
    let (copy, uses_stret) = unsafe { (block::copy(block), block::layout(block).uses_stret()) };
    let mut pool = POOL.lock();
    if pool.unused.is_empty() {
        pool.add_page();
    }
    let address = pool.unused.pop().expect("a page has just been added");
    *pool.block_slot(address).expect("the pool holds only trampolines") = Some(copy);
    // SAFETY: both entries are executable code.
    unsafe { transmute::<usize, Imp>(address + if uses_stret { STRET_ENTRY } else { 0 }) }
}

pub(crate) fn block_of(imp: Imp) -> Option<Id> {
    *POOL.lock().block_slot(imp as usize)?
}

/// Releases the block, and says whether `imp` had one.
pub(crate) fn remove(imp: Imp) -> bool {
    let mut pool = POOL.lock();
    let Some(block) = pool.block_slot(imp as usize).and_then(Option::take) else { return false };
    pool.unused.push(imp as usize / SIZE * SIZE);
    drop(pool);
    // SAFETY: the trampoline owned this copy.
    unsafe { block::release(block) };
    true
}
