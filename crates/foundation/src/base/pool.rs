//! NSAutoreleasePool, and memory that lasts as long as a pool.

use std::cell::Cell;

use runtime::memory::pool;

use crate::prelude::*;

/// Its state is its pool's token. A marker in the pool frees it, so popping an outer pool does too.
#[class(extends = Object, state = Cell<usize>)]
pub struct NSAutoreleasePool;

#[methods]
impl NSAutoreleasePool {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<Self> {
        this.state().set(pool::push());
        let marker = PoolMarker::create(Cell::new(Some(this.id())));
        marker.autorelease();
        this
    }

    #[sel("release")]
    #[sel("drain")]
    fn drain(&self) {
        // SAFETY: the sender is done with the pool, whose marker frees this object.
        unsafe {
            match self.state().get() {
                0 => runtime::memory::count::release(self.id()),
                token => pool::pop(token),
            }
        }
    }

    #[sel("retain")]
    fn refuse_retain(&self) -> Id {
        raise!(
            NSInvalidArgumentException,
            "*** -[NSAutoreleasePool retain]: Cannot retain an autorelease pool"
        )
    }

    #[sel("autorelease")]
    fn refuse_autorelease(&self) -> Id {
        raise!(
            NSInvalidArgumentException,
            "*** -[NSAutoreleasePool autorelease]: Cannot autorelease an autorelease pool"
        )
    }

    #[sel("addObject:")]
    fn add(&self, object: Option<Id>) {
        Self::add_to_current(object);
    }

    #[sel("+addObject:")]
    fn add_to_current(object: Option<Id>) {
        // SAFETY: the sender gives up a reference.
        object.map(|object| unsafe { pool::add(object) });
    }
}

/// The first object in an NSAutoreleasePool's pool, and so the last to be released.
#[class(extends = Object, name = "__NSAutoreleasePoolMarker", state = Cell<Option<Id>>)]
struct PoolMarker;

#[methods("__NSAutoreleasePoolMarker")]
impl PoolMarker {
    #[sel("dealloc")]
    fn dealloc(&self) {
        // SAFETY: the pool is gone, and its object with it; then so is this one.
        unsafe {
            self.state().get().inspect(|&owner| runtime::memory::count::release(owner));
            runtime::memory::instance::dispose(self.id());
        }
    }
}

#[class(extends = Object, name = "__NSAutoreleasedBytes")]
struct AutoreleasedBytes;

/// A copy of `bytes` with four zero bytes after it, which lasts until the current pool is popped.
pub fn autoreleased_bytes(bytes: &[u8]) -> *const u8 {
    autoreleased_bytes_with(bytes.len(), |copy| copy.copy_from_slice(bytes))
}

/// The same for `length` bytes that `fill` writes.
#[inline]
pub fn autoreleased_bytes_with(length: usize, fill: impl FnOnce(&mut [u8])) -> *const u8 {
    let holder = AutoreleasedBytes::create_with_extra((), length + 4)
        .unwrap_or_else(|| crate::base::exception::out_of_memory());
    let start = holder.autorelease().extra_bytes();
    // SAFETY: the object has that many bytes, all zero.
    fill(unsafe { std::slice::from_raw_parts_mut(start, length) });
    start
}
