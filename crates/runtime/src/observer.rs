//! Lets one tool watch the runtime, at no cost while there is none.
//!
//! Every hook lies on a slow path, and installing an observer keeps the program on those paths:
//! no class gets a recipe, and no object is freed without a full teardown. One that hears messages
//! also has caches filled but never shown to the messengers, and the counting shortcut kept shut.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use abi::image::Descriptor;
use abi::isa;
use abi::metadata::Method;
use abi::{Sel, Text};

use crate::send::lookup;
use crate::{Class, Id};

/// A send that has reached the lookup.
pub struct Message {
    pub receiver: Option<Id>,
    /// Where the search starts, which for `super` is not the receiver's class.
    pub class: Class,
    pub selector: Sel,
    pub return_address: usize,
    /// The sender's, as it will be on return.
    pub stack_pointer: usize,
}

/// Each default does what the runtime would have done. None is called under the runtime lock.
pub trait Observer: Sync {
    /// The image's classes are known, and its `+load`s come next.
    fn loaded(&self, _path: Text, _contents: &Descriptor) {}

    fn call_load(&self, _class: Class, _category: Option<Text>, call: &dyn Fn()) {
        call();
    }

    /// An instance has its isa, or a block has been copied to the heap.
    fn allocated(&self, _object: Id, _size: usize) {}

    /// # Safety
    /// The object is on the heap, and has been torn down.
    unsafe fn free(&self, object: Id) {
        // SAFETY: the caller's duty.
        unsafe { heap::free(object.field(0)) }
    }

    /// Whether [`Self::look_up`] is to hear of every send and every change of a count.
    fn hears_messages(&self) -> bool {
        false
    }

    /// The method that the message is to run.
    fn look_up(&self, message: &Message) -> &'static Method {
        lookup::after_cache_miss(message.class, message.selector)
    }
}

static OBSERVER: OnceLock<&dyn Observer> = OnceLock::new();
static HEARS_MESSAGES: AtomicBool = AtomicBool::new(false);
static SIMPLE_TEARDOWN: AtomicUsize = AtomicUsize::new(isa::PACKED);

/// Called before any class is realized.
pub fn install(observer: &'static dyn Observer) {
    OBSERVER.get_or_init(|| observer);
    HEARS_MESSAGES.store(observer.hears_messages(), Relaxed);
    SIMPLE_TEARDOWN.store(usize::MAX, Relaxed);
}

#[inline(always)]
pub(crate) fn get() -> Option<&'static dyn Observer> {
    OBSERVER.get().copied()
}

#[inline(always)]
pub(crate) fn hears_messages() -> bool {
    HEARS_MESSAGES.load(Relaxed)
}

/// The teardown bits of an isa whose object can just be freed. Under an observer, no isa has them.
#[inline(always)]
pub(crate) fn simple_teardown() -> usize {
    // SAFETY: it is written only before any object exists. Unlike an atomic load, a plain one folds
    // into the comparison.
    unsafe { SIMPLE_TEARDOWN.as_ptr().read() }
}

#[inline(always)]
pub(crate) fn allocated(object: Id, size: usize) {
    if let Some(observer) = get() {
        observer.allocated(object, size);
    }
}
