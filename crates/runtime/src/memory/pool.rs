//! Autorelease pools, and the hand-off that lets a returned object skip them.
//!
//! Each thread has one stack of words. An even word is an object to release. An odd one starts a
//! pool and is also its token: it holds its own index and a serial number, so a stale token is caught.
//!
//! A method that returns an object parks it here with the return address. If the caller's very
//! next call claims it, neither an autorelease nor a retain happens. Otherwise the next pool
//! operation autoreleases it first, so the order is as if it had been autoreleased at once.
//!
//! A class that does its own counting could tell that the autorelease came late. Its objects are
//! parked only when the caller's code shows that it will claim them, as on a Mac.

use std::alloc::{Layout, handle_alloc_error};
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::count;
use crate::api::arc::is_claimer;
use crate::arch::{self, HAND_OFF_DISTANCES};
use crate::diagnostics::breakpoint;
use crate::switches::Switch;
use crate::{Id, fatal, inform};

/// Small enough for a bucket of the heap, so that a short-lived thread need not start mimalloc.
const FIRST_CAPACITY: usize = 128;
/// A stack that has grown past this shrinks when most of it is popped.
const KEPT_CAPACITY: usize = 1 << 20;
const INDEX_BITS: u32 = 40;

struct Stack {
    words: Cell<*mut usize>,
    length: Cell<usize>,
    /// Zero until the thread first needs the stack, and has asked to be told of its own exit.
    capacity: Cell<usize>,
    serial: Cell<usize>,
    parked: Cell<Option<Id>>,
    parked_for: Cell<usize>,
}

sys::thread_static! {
    unsafe fn pool_stack() -> &Stack;
}

static EXIT_KEY: AtomicU32 = AtomicU32::new(0);

pub(crate) fn prepare_for_thread_exits() {
    unsafe extern "C" fn drain_all(_: *mut c_void) {
        let stack = pool_stack();
        // SAFETY: the thread is ending, and so are its pools.
        unsafe {
            stack.drain_to(0);
            libc::free(stack.words.replace(std::ptr::null_mut()).cast());
        }
        stack.capacity.set(0);
    }
    // SAFETY: the key is written once, before any other thread uses the runtime.
    unsafe { libc::pthread_key_create(EXIT_KEY.as_ptr(), Some(drain_all)) };
}

impl Stack {
    #[inline(always)]
    fn push(&self, word: usize) {
        let length = self.length.get();
        if length == self.capacity.get() {
            self.resize(FIRST_CAPACITY.max(length * 2));
        }
        // SAFETY: the index is under the capacity.
        unsafe { self.words.get().add(length).write(word) };
        self.length.set(length + 1);
    }

    #[cold]
    fn resize(&self, capacity: usize) {
        // SAFETY: the words are null or came from `realloc`; the key exists since start-up.
        unsafe {
            self.words
                .set(libc::realloc(self.words.get().cast(), capacity * size_of::<usize>()).cast());
            libc::pthread_setspecific(EXIT_KEY.load(Relaxed), std::ptr::dangling());
        }
        if self.words.get().is_null() {
            handle_alloc_error(Layout::new::<usize>());
        }
        self.capacity.set(capacity);
    }

    #[inline(always)]
    fn word(&self, index: usize) -> Option<usize> {
        // SAFETY: the words under the length are set.
        (index < self.length.get()).then(|| unsafe { self.words.get().add(index).read() })
    }

    #[inline(always)]
    fn can_park(&self) -> bool {
        self.parked.get().is_none() && self.capacity.get() > 0
    }

    /// Pushes the object, if that is all that NSObject's `-autorelease` has to do.
    #[inline(always)]
    fn try_push(&self, object: Id) -> bool {
        let has_room = self.length.get() > 0 && self.length.get() < self.capacity.get();
        (has_room && object.isa().inline_count() > 0).then(|| self.push(object.address())).is_some()
    }

    /// Says whether an object may be parked now. Code without ARC never claims the one before.
    #[inline(always)]
    fn try_make_way(&self) -> bool {
        match self.parked.get() {
            Some(unclaimed) => unclaimed.counts_directly() && self.try_push(unclaimed),
            None => self.capacity.get() > 0,
        }
    }

    #[inline(always)]
    fn park(&self, object: Id, return_address: usize) -> Option<Id> {
        self.parked.set(Some(object));
        self.parked_for.set(return_address);
        Some(object)
    }

    #[inline(always)]
    fn settle(&self) {
        if self.parked.get().is_some() {
            self.autorelease_parked();
        }
    }

    #[inline(never)]
    fn autorelease_parked(&self) {
        while let Some(object) = self.parked.take() {
            // SAFETY: a parked object holds a reference for the pool.
            unsafe { object.autorelease() };
        }
    }

    /// Releases objects, and those that their `-dealloc`s add, until `length` words are left.
    #[inline(always)]
    unsafe fn drain_to(&self, length: usize) {
        self.settle();
        while self.length.get() > length {
            let top = self.length.get() - 1;
            // SAFETY: the word is set, and an even one holds a reference.
            unsafe {
                let word = self.words.get().add(top).read();
                self.length.set(top);
                if word & 1 == 0 {
                    Id::from_address(word).unwrap_unchecked().release();
                    self.settle();
                }
            }
        }
    }
}

/// NSObject's `-autorelease`. A deallocating object is left out, since it will be gone by the drain.
///
/// # Safety
/// The caller gives a reference to the pool.
#[inline(always)]
pub unsafe fn add(object: Id) -> Id {
    #[inline(never)]
    fn slowly(stack: &Stack, object: Id) -> Id {
        if count::is_deallocating(object) {
            return object;
        }
        stack.settle();
        if stack.length.get() == 0 && Switch::DebugMissingPools.is_on() {
            report_missing_pool(object);
        } else {
            stack.push(object.address());
        }
        object
    }

    if object.is_tagged() {
        return object;
    }
    let stack = pool_stack();
    if stack.parked.get().is_some() || !stack.try_push(object) {
        return slowly(stack, object);
    }
    object
}

breakpoint!(objc_autoreleaseNoPool);
breakpoint!(objc_autoreleasePoolInvalid);

#[cold]
fn report_missing_pool(object: Id) {
    inform!(
        "MISSING POOLS: ({:#x}) Object {object:p} of class {} autoreleased with no pool in place - just \
         leaking - break on objc_autoreleaseNoPool() to debug",
        sys::thread_id(),
        object.class(),
    );
    objc_autoreleaseNoPool();
    if Switch::DebugMissingPools.is_fatal() {
        fatal!("Missing pools are a fatal error");
    }
}

/// Where this thread's stack of words lies.
pub fn stack_address() -> usize {
    pool_stack().words.get().addr()
}

/// Starts a pool, and gives its token.
#[inline(always)]
pub fn push() -> usize {
    let stack = pool_stack();
    stack.settle();
    stack.serial.set(stack.serial.get().wrapping_add(1));
    // The stack's own address keeps two threads' tokens apart.
    let serial = stack.serial.get().wrapping_add(std::ptr::from_ref(stack) as usize >> 8);
    let token = serial << INDEX_BITS | stack.length.get() << 1 | 1;
    stack.push(token);
    token
}

/// Ends a pool, and any inside it.
///
/// # Safety
/// Nothing relies on those pools to keep an object alive.
#[inline(always)]
pub unsafe fn pop(token: usize) {
    let stack = pool_stack();
    let index = (token & ((1 << INDEX_BITS) - 1)) >> 1;
    if stack.word(index) != Some(token) || token & 1 == 0 {
        invalid_pool(token);
    }
    // SAFETY: the caller's duty.
    unsafe { stack.drain_to(index) };
    if stack.capacity.get() > KEPT_CAPACITY && index < stack.capacity.get() / 4 {
        stack.resize(KEPT_CAPACITY.max(index * 2));
    }
}

#[cold]
fn invalid_pool(token: usize) -> ! {
    inform!(
        "Invalid or prematurely-freed autorelease pool {token:#x}. Set a breakpoint on objc_autoreleasePoolInvalid to debug."
    );
    objc_autoreleasePoolInvalid();
    fatal!("Invalid autorelease pools are a fatal error")
}

/// Autoreleases an object that is about to be returned to `return_address`, unless it is claimed.
///
/// # Safety
/// The caller gives up a reference, and `return_address` is real.
#[inline(always)]
pub unsafe extern "C-unwind" fn hand_off(object: Option<Id>, return_address: usize) -> Option<Id> {
    #[inline(never)]
    unsafe fn slowly(stack: &Stack, object: Id, return_address: usize) -> Option<Id> {
        // SAFETY: the caller's duty.
        unsafe {
            let must_be_claimed = !object.counts_directly() || count::is_deallocating(object);
            if must_be_claimed && !will_claim(return_address) {
                return Some(object.autorelease());
            }
        }
        stack.settle();
        if stack.capacity.get() == 0 {
            stack.resize(FIRST_CAPACITY);
        }
        stack.park(object, return_address)
    }

    let Some(counted) = object.filter(|object| !object.is_tagged()) else { return object };
    let stack = pool_stack();
    let is_ordinary = counted.isa().inline_count() > 0 && counted.counts_directly();
    if !is_ordinary || !stack.try_make_way() {
        if counted.is_immortal() {
            return object;
        }
        // SAFETY: the caller's duty.
        return unsafe { slowly(stack, counted, return_address) };
    }
    stack.park(counted, return_address)
}

/// As `hand_off`, for an object that the caller does not own.
///
/// # Safety
/// `return_address` is real.
#[inline(always)]
pub unsafe extern "C-unwind" fn retain_and_hand_off(
    object: Option<Id>,
    return_address: usize,
) -> Option<Id> {
    #[inline(never)]
    unsafe fn slowly(object: Id, return_address: usize) -> Option<Id> {
        // SAFETY: the caller's duty, and it is the reference just taken that is given up.
        unsafe {
            // A claim that finds nothing parked retains the object if it needs to.
            if !object.counts_directly() && (object.is_immortal() || will_claim(return_address)) {
                return Some(object);
            }
            hand_off(Some(object.retain()), return_address)
        }
    }

    let Some(counted) = object.filter(|object| !object.is_tagged()) else { return object };
    let stack = pool_stack();
    if stack.can_park() && counted.counts_directly() && count::try_retain_inline(counted) {
        return stack.park(counted, return_address);
    }
    // SAFETY: the caller's duty.
    unsafe { slowly(counted, return_address) }
}

/// Autoreleases the object. Code without ARC may be returning it by a tail call, and then a caller
/// that will claim it has it handed off instead.
///
/// # Safety
/// As for `hand_off`.
#[inline(always)]
pub unsafe extern "C-unwind" fn autorelease_for(
    object: Option<Id>,
    return_address: usize,
) -> Option<Id> {
    #[inline(never)]
    unsafe fn maybe_hand_off(object: Id, return_address: usize) -> Option<Id> {
        // SAFETY: the caller's duty.
        unsafe {
            if !object.is_tagged() && object.counts_directly() && will_claim(return_address) {
                return hand_off(Some(object), return_address);
            }
            Some(object.autorelease())
        }
    }

    // SAFETY: the caller's duty.
    unsafe {
        match arch::passes_result_on(return_address) {
            true => maybe_hand_off(object?, return_address),
            false => Some(object?.autorelease()),
        }
    }
}

#[inline(never)]
unsafe fn will_claim(return_address: usize) -> bool {
    // SAFETY: the caller's duty.
    unsafe { arch::next_callee(return_address) }.is_some_and(is_claimer)
}

/// Says whether `object` has just been handed off to the code before `return_address`. If so, the
/// caller now owns a reference.
#[inline(always)]
pub fn claim(object: Id, return_address: usize) -> bool {
    let stack = pool_stack();
    let distance = return_address.wrapping_sub(stack.parked_for.get());
    let is_claimed = stack.parked.get() == Some(object) && HAND_OFF_DISTANCES.contains(&distance);
    if is_claimed {
        stack.parked.set(None);
    }
    is_claimed
}
