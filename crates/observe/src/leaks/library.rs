//! Which objects the library keeps for itself, found by following every word that could be a pointer
//! from its statics and this thread's storage.
//!
//! That finds too much, so it only ever excuses instances of the library's own classes.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::slice;

use runtime::Id;
use runtime::memory::pool;
use rustc_hash::FxHashSet;

use super::QUANTUM;
use super::census::Census;
use crate::memory::{Memory, WORD};

const THREAD_KEYS: u32 = 1024;

pub struct Claims {
    /// The objects that a static points to.
    direct: FxHashSet<usize>,
    reached: FxHashSet<usize>,
}

impl Claims {
    pub fn is_singleton(&self, object: Id) -> bool {
        self.direct.contains(&object.address())
    }

    /// Whether the library surely has no hold on it. Another allocator's blocks cannot be searched.
    pub fn disowns(&self, object: Id) -> bool {
        !self.reached.contains(&object.address()) && heap::own_size(object.field(0)).is_some()
    }
}

pub fn claims(census: &Census) -> Claims {
    let is_object = |word| census.rank(word).is_some();
    let memory = Memory::open();
    let mut waiting: Vec<_> = statics().into_iter().flat_map(|range| memory.words(range)).collect();
    // SAFETY: glibc gives null for a key that is not in use.
    waiting.extend((0..THREAD_KEYS).map(|key| unsafe { libc::pthread_getspecific(key) }.addr()));
    let direct = waiting.iter().copied().filter(|&word| is_object(word)).collect();

    // What waits in a pool is the program's, and so are the stale words above it.
    let (mut reached, mut searched) = (FxHashSet::default(), Searched::default());
    let pool = pool::stack_address();
    searched.claim(pool..pool + heap::own_size(pool as *mut u8).unwrap_or(0));
    while let Some(word) = waiting.pop() {
        let Some(block) = block_around(word).filter(|_| reached.insert(word)) else { continue };
        if is_object(word) {
            // SAFETY: the object is alive, so its block can be read with no system call.
            let words =
                unsafe { slice::from_raw_parts(word as *const usize, (block.end - word) / WORD) };
            waiting.extend(words.iter().filter(|&&word| word != 0));
        } else {
            let words = searched.claim(block).into_iter().flat_map(|part| memory.words(part));
            waiting.extend(words.filter(|&word| word != 0));
        }
    }
    Claims { direct, reached }
}

/// The memory that has been read, which keeps the search linear where blocks overlap.
#[derive(Default)]
struct Searched(std::collections::BTreeMap<usize, usize>);

impl Searched {
    /// Gives the parts of the range that are new.
    fn claim(&mut self, range: Range<usize>) -> Vec<Range<usize>> {
        let (mut parts, mut whole, mut end) = (Vec::new(), range.clone(), range.end);
        while let Some((&old_start, &old_end)) =
            self.0.range(..=range.end).next_back().filter(|old| *old.1 >= range.start)
        {
            self.0.remove(&old_start);
            parts.push(old_end..end);
            end = old_start;
            whole = whole.start.min(old_start)..whole.end.max(old_end);
        }
        self.0.insert(whole.start, whole.end);
        parts.push(range.start..end);
        parts.retain(|part| !part.is_empty());
        parts
    }
}

/// Addresses that cover the live block at `address`. A hash table points into the middle of its
/// block, and of a large block the heap knows the size but not the start.
fn block_around(address: usize) -> Option<Range<usize>> {
    if !address.is_multiple_of(QUANTUM) {
        return None;
    }
    heap::small_block_around(address).or_else(|| {
        let size = heap::own_size(address as *mut u8)?;
        Some(address.saturating_sub(size - QUANTUM)..address + size)
    })
}

/// The writable segments of the image that holds this code, and its thread-local storage.
fn statics() -> Vec<Range<usize>> {
    unsafe extern "C" fn visit(
        info: *mut libc::dl_phdr_info,
        _: usize,
        found: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader's description is valid during the call, and the context is the list.
        let (info, headers, found) = unsafe {
            let headers = slice::from_raw_parts((*info).dlpi_phdr, (*info).dlpi_phnum.into());
            (&*info, headers, &mut *found.cast::<Vec<Range<usize>>>())
        };
        let range = |header: &libc::Elf64_Phdr| {
            let start = match header.p_type {
                libc::PT_TLS => info.dlpi_tls_data.addr(),
                _ => info.dlpi_addr.wrapping_add(header.p_vaddr) as usize,
            };
            start.next_multiple_of(WORD)..start + header.p_memsz as usize
        };
        let holds_data = |header: &&libc::Elf64_Phdr| {
            header.p_type == libc::PT_TLS
                || header.p_type == libc::PT_LOAD && header.p_flags & libc::PF_W != 0
        };
        *found = headers.iter().filter(holds_data).map(range).collect();
        found.iter().any(|range| range.contains(&(&raw const super::CENSUS).addr())).into()
    }
    let mut found = Vec::new();
    // SAFETY: the context is what `visit` expects.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut found).cast()) };
    found
}
