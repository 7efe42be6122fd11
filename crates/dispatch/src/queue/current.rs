//! Which queues the calling thread is running work for.

use std::cell::Cell;
use std::ptr;

use bridge::{ObjectType, Owned};

use super::{Order, Queue};
use crate::{Qos, thread};

/// A frame lies on the stack of a thread that is inside [`enter`], and is used only meanwhile.
struct Frame<'a> {
    queue: &'a Queue,
    order: Order,
    outer: Frames,
}

#[derive(Clone, Copy)]
pub(super) struct Frames(*const Frame<'static>);

thread_local! {
    static INNERMOST: Cell<Frames> = const { Cell::new(Frames(ptr::null())) };
}

impl Frames {
    pub fn of_this_thread() -> Self {
        INNERMOST.get()
    }

    /// Runs `body` with these as the thread's frames.
    #[inline]
    pub fn stand_in<R>(self, body: impl FnOnce() -> R) -> R {
        struct Restore(Frames);
        impl Drop for Restore {
            #[inline]
            fn drop(&mut self) {
                INNERMOST.set(self.0);
            }
        }
        let _restore = Restore(INNERMOST.replace(self));
        body()
    }

    fn iter<'a>(self) -> impl Iterator<Item = &'a Frame<'a>> {
        // SAFETY: frames outlive their use.
        std::iter::successors(unsafe { self.0.as_ref() }, |frame| unsafe { frame.outer.0.as_ref() })
    }
}

/// Runs `body` with `queue` as the current one.
#[inline(always)]
pub(crate) fn enter<R>(queue: &Queue, order: Order, body: impl FnOnce() -> R) -> R {
    let frame = Frame { queue, order, outer: INNERMOST.get() };
    Frames(ptr::from_ref(&frame).cast()).stand_in(body)
}

impl Queue {
    /// Outside any work, the main queue on the main thread, and the default global one elsewhere.
    pub fn with_current<R>(look: impl FnOnce(&Self) -> R) -> R {
        look(match INNERMOST.get().iter().next() {
            Some(frame) => frame.queue,
            None if thread::is_main() => Self::main(),
            None => Self::global(Qos::DEFAULT),
        })
    }

    pub fn current() -> Owned<Self> {
        Self::with_current(Self::retain)
    }

    /// The order in which the calling thread has been admitted to this queue, if it has been:
    /// directly, through a queue that targets it, or further out in a `dispatch_sync`.
    pub(crate) fn held_order(&self) -> Option<Order> {
        if self.is(Self::main()) && thread::is_main() {
            return Some(Order::Barrier);
        }
        INNERMOST.get().iter().find_map(|frame| {
            if frame.queue.is(self) {
                return Some(frame.order);
            }
            frame.queue.find_down(&mut |queue| queue.is(self).then_some(Order::Shared))
        })
    }
}
