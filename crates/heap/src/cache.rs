//! Each thread's own free lists: the fast paths.
//!
//! A list's capacity grows by what each refill brings, so a thread that allocates and frees in waves
//! soon takes no lock at all. It shrinks when the list overflows with blocks from scattered pages,
//! since each block that is kept stops its page from going back to the system.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;

use crate::bucket::{self, Bucket};
use crate::free_list::FreeList;
use crate::spare::Spares;
use crate::{central, mark};

const LEAST_BLOCKS: i32 = 128;
const MOST_BYTES: usize = 128 << 10;
/// A full list that changes pages more often than this is scattered.
const MOST_RUNS: usize = 64;

struct Shelf {
    blocks: FreeList,
    /// The capacity less the number of blocks.
    room: Cell<i32>,
    capacity: Cell<i32>,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum State {
    /// No shelf has blocks or room, so the first use of any takes a slow path.
    Unused = 0,
    /// The shelves will be emptied when the thread ends.
    Open,
    /// They have been emptied, and stay so.
    Closed,
}

struct Cache {
    shelves: [Shelf; bucket::COUNT],
    spares: Spares,
    state: Cell<State>,
}

sys::thread_static! {
    unsafe fn heap_cache() -> &Cache;
}

#[inline(always)]
fn shelf(bucket: Bucket) -> &'static Shelf {
    &heap_cache().shelves[bucket.index()]
}

#[inline(always)]
pub fn spares() -> &'static Spares {
    &heap_cache().spares
}

#[inline(always)]
pub fn pop(bucket: Bucket) -> Option<NonNull<u8>> {
    let shelf = shelf(bucket);
    let block = shelf.blocks.pop()?;
    shelf.room.set(shelf.room.get() + 1);
    // SAFETY: the block has just left the list.
    unsafe { mark::clear(block.as_ptr()) };
    Some(block)
}

/// Fails only if the region cannot grow.
#[inline(never)]
pub fn pop_or_refill(bucket: Bucket) -> Option<NonNull<u8>> {
    let is_open = open();
    let shelf = shelf(bucket);
    if shelf.blocks.is_empty() {
        let (blocks, count) = central::take(bucket)?;
        let capacity = limit(bucket, shelf.capacity.get().max(LEAST_BLOCKS) + i32::from(count));
        shelf.blocks.fill(blocks);
        shelf.capacity.set(capacity);
        shelf.room.set(capacity - i32::from(count));
    }
    let block = pop(bucket);
    if !is_open {
        empty(bucket);
    }
    block
}

/// # Safety
/// `block` is a block of `bucket`, and is not used again.
#[inline(always)]
pub unsafe fn push(bucket: Bucket, block: *mut u8) {
    let shelf = shelf(bucket);
    // SAFETY: the caller gives up the block.
    unsafe {
        mark::set_once(block);
        shelf.blocks.push(NonNull::new_unchecked(block));
    }
    let room = shelf.room.get() - 1;
    shelf.room.set(room);
    if room < 0 {
        overflow(bucket);
    }
}

#[cold]
fn overflow(bucket: Bucket) {
    let is_open = open();
    let shelf = shelf(bucket);
    let capacity = shelf.capacity.get();
    let is_scattered = empty(bucket) > MOST_RUNS;
    if is_open {
        shelf.capacity.set(limit(bucket, if is_scattered { capacity / 2 } else { capacity * 2 }));
        shelf.room.set(shelf.capacity.get());
    }
}

fn limit(bucket: Bucket, capacity: i32) -> i32 {
    capacity.clamp(LEAST_BLOCKS, (MOST_BYTES / bucket.size()) as i32)
}

/// Leaves a shelf with no blocks and no room, and gives the number of runs that the blocks were in.
fn empty(bucket: Bucket) -> usize {
    let shelf = shelf(bucket);
    shelf.capacity.set(0);
    shelf.room.set(0);
    // SAFETY: a shelf holds only blocks of its bucket.
    unsafe { central::give_back(bucket, shelf.blocks.take()) }
}

/// Hands back all of this thread's free blocks.
pub fn empty_all() {
    Bucket::all().for_each(|bucket| _ = empty(bucket));
    spares().empty();
}

/// Whether this thread may keep blocks.
pub fn open() -> bool {
    let state = &heap_cache().state;
    if state.get() == State::Unused {
        // Set first, since glibc allocates for all but its first 32 keys.
        state.set(State::Open);
        if !close_at_thread_exit() {
            close();
        }
    }
    state.get() == State::Open
}

/// Hands back this thread's free blocks, and stops it from keeping more.
pub fn close() {
    heap_cache().state.set(State::Closed);
    empty_all();
}

/// Uses a pthread key, because registering a `thread_local!`'s destructor allocates.
fn close_at_thread_exit() -> bool {
    static KEY: OnceLock<Option<libc::pthread_key_t>> = OnceLock::new();

    extern "C" fn destructor(_: *mut c_void) {
        close();
    }

    let key = KEY.get_or_init(|| {
        let mut key = 0;
        // SAFETY: `key` is writable.
        (unsafe { libc::pthread_key_create(&mut key, Some(destructor)) } == 0).then_some(key)
    });
    // SAFETY: the key is never deleted, and its value is never read.
    key.is_some_and(|key| unsafe { libc::pthread_setspecific(key, ptr::dangling()) } == 0)
}
