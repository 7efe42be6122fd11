//! A replaceable function.

use std::marker::PhantomData;
use std::mem::transmute_copy;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

/// Holds a function pointer or nothing. Assembly may jump through it.
#[repr(transparent)]
pub struct Hook<F>(AtomicUsize, PhantomData<fn(F) -> F>);

impl<F: Copy> Hook<F> {
    pub const fn unset() -> Self {
        assert!(size_of::<Option<F>>() == size_of::<usize>(), "a hook holds a function pointer");
        Self(AtomicUsize::new(0), PhantomData)
    }

    #[inline]
    pub fn get(&self) -> Option<F> {
        // SAFETY: the word is zero or an `F`.
        unsafe { transmute_copy(&self.0.load(Acquire)) }
    }

    pub fn replace(&self, function: Option<F>) -> Option<F> {
        // SAFETY: `Option<F>` is one word.
        unsafe { transmute_copy(&self.0.swap(transmute_copy(&function), AcqRel)) }
    }

    /// Installs `new`, having first stored in `old` the function that it is to fall back on.
    ///
    /// # Safety
    /// `old` may be written.
    pub(crate) unsafe fn chain(&self, new: F, default: F, old: *mut F) {
        // SAFETY: the caller's duty, and `Option<F>` is one word.
        self.0.update(AcqRel, Acquire, |current| unsafe {
            old.write(transmute_copy::<_, Option<F>>(&current).unwrap_or(default));
            transmute_copy(&new)
        });
    }

    pub fn set(&self, function: F) {
        self.replace(Some(function));
    }
}
