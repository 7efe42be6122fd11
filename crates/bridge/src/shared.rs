//! The cell for an object's mutable state.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::fault;

const WRITING: isize = isize::MIN / 2;

/// Like a `RefCell`, with two differences: many threads may read at once, and a callback that
/// changes the object while it is borrowed gets NSGenericException instead of a panic.
///
/// It is not a lock. Let go of a write guard before releasing or messaging anything.
#[derive(Default)]
pub struct Shared<T> {
    /// The number of read guards, or `WRITING`.
    borrows: AtomicIsize,
    value: UnsafeCell<T>,
}

impl<T> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self { borrows: AtomicIsize::new(0), value: UnsafeCell::new(value) }
    }

    /// A read that leaves no trace, and so costs no atomic instruction. `look` must not run the
    /// user's code, which could change the value under it.
    #[inline(always)]
    pub fn peek<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        if self.borrows.load(Relaxed) < 0 {
            fault::mutated_while_in_use();
        }
        // SAFETY: there is no writer, and `look` starts none.
        look(unsafe { &*self.value.get() })
    }

    /// A read during which messages may be sent.
    #[inline(always)]
    pub fn read(&self) -> ReadGuard<'_, T> {
        self.peek(|_| self.add_readers(1));
        ReadGuard(self)
    }

    #[inline(always)]
    pub fn write(&self) -> WriteGuard<'_, T> {
        if self.borrows.load(Relaxed) != 0 {
            fault::mutated_while_in_use();
        }
        self.borrows.store(WRITING, Relaxed);
        WriteGuard(self)
    }

    /// Gives the old value, to be dropped once the cell is free again.
    #[inline]
    pub fn replace(&self, value: T) -> T {
        std::mem::replace(&mut self.write(), value)
    }

    #[inline(always)]
    fn add_readers(&self, count: isize) {
        let borrows = &self.borrows;
        if sys::if_exclusive(borrows, || borrows.store(borrows.load(Relaxed) + count, Relaxed))
            .is_none()
        {
            borrows.fetch_add(count, Relaxed);
        }
    }
}

pub struct ReadGuard<'a, T>(&'a Shared<T>);

impl<T> Deref for ReadGuard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the count keeps writers out.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> Drop for ReadGuard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.add_readers(-1);
    }
}

pub struct WriteGuard<'a, T>(&'a Shared<T>);

impl<T> Deref for WriteGuard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the mark keeps all others out.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for WriteGuard<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as above.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for WriteGuard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.borrows.store(0, Relaxed);
    }
}
