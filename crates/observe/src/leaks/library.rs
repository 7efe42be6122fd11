//! Which objects the library keeps for itself, found by following every word that could be a pointer
//! from its statics and this thread's storage.
//!
//! That finds too much, so it only ever excuses instances of the library's own classes.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::slice;

use runtime::Id;
use runtime::memory::pool;
use rustc_hash::FxHashMap;

use super::QUANTUM;
use super::census::Census;
use crate::memory::{Memory, WORD};

const THREAD_KEYS: u32 = 1024;

pub struct Claims {
    /// The objects that a static points to.
    direct: Marks,
    reached: Marks,
}

impl Claims {
    pub fn is_in_static(&self, object: Id) -> bool {
        self.direct.has(object.address())
    }

    /// Whether the library surely has no hold on it. Another allocator's blocks cannot be searched.
    pub fn disowns(&self, object: Id) -> bool {
        !self.reached.has(object.address()) && heap::own_size(object.field(0)).is_some()
    }
}

pub fn claims(census: &Census) -> Claims {
    let is_object = |word| census.rank(word).is_some();
    let memory = Memory::open();
    let mut waiting: Vec<_> = statics().into_iter().flat_map(|range| memory.words(range)).collect();
    // SAFETY: glibc gives null for a key that is not in use.
    waiting.extend((0..THREAD_KEYS).map(|key| unsafe { libc::pthread_getspecific(key) }.addr()));
    let [mut direct, mut reached, mut small_blocks]: [Marks; 3] = Default::default();
    waiting.iter().filter(|&&word| is_object(word)).for_each(|&word| _ = direct.add(word));

    // What waits in a pool is the program's, and so are the stale words above it.
    let (pool, mut searched) = (pool::stack_address(), Searched::default());
    small_blocks.add(pool);
    searched.claim(pool..pool + heap::own_size(pool as *mut u8).unwrap_or(0));
    while let Some(word) = waiting.pop() {
        if !word.is_multiple_of(QUANTUM) || reached.has(word) {
            continue;
        }
        if let Some(block) = heap::small_block_around(word) {
            reached.add(word);
            if small_blocks.add(block.start) {
                // SAFETY: the block is live, so it can be read with no system call.
                let words = unsafe {
                    slice::from_raw_parts(block.start as *const usize, block.len() / WORD)
                };
                waiting.extend(words.iter().filter(|&&word| word != 0));
            }
        } else if let Some(size) = heap::own_size(word as *mut u8) {
            reached.add(word);
            // A hash table points into the middle of its block, whose start the heap does not know.
            let start = if is_object(word) { word } else { word.saturating_sub(size - QUANTUM) };
            let words =
                searched.claim(start..word + size).into_iter().flat_map(|part| memory.words(part));
            waiting.extend(words.filter(|&word| word != 0));
        }
    }
    Claims { direct, reached }
}

/// A set of addresses that are multiples of the quantum, with a bit for each.
#[derive(Default)]
struct Marks(FxHashMap<usize, u128>);

impl Marks {
    fn place(address: usize) -> (usize, u128) {
        let (quantum, width) = (address / QUANTUM, u128::BITS as usize);
        (quantum / width, 1 << (quantum % width))
    }

    fn has(&self, address: usize) -> bool {
        let (key, bit) = Self::place(address);
        self.0.get(&key).is_some_and(|bits| bits & bit != 0)
    }

    /// Says whether it is new.
    fn add(&mut self, address: usize) -> bool {
        let (key, bit) = Self::place(address);
        let bits = self.0.entry(key).or_default();
        std::mem::replace(bits, *bits | bit) & bit == 0
    }
}

/// The memory that has been read, which keeps the search linear where large blocks overlap.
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
