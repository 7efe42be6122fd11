//! Storage whose objects can be lent to the user's callbacks, with no reference taken for each.
//!
//! A callback may change the collection. What that takes out is kept until the last loan ends.

use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::storage::Storage;

/// By the address of their lender.
static KEPT: sys::Mutex<Vec<(usize, Box<dyn Send>)>> = sys::Mutex::new(Vec::new());

#[derive(Default)]
pub struct Lender<T: Default + 'static> {
    storage: Storage<T>,
    loans: AtomicU32,
    /// A loan has been made since the contents were last copied for one.
    is_lent_whole: AtomicBool,
    has_kept: AtomicBool,
}

pub struct Loan<'a, T: Default + 'static>(&'a Lender<T>);

impl<T: Default + Send> Lender<T> {
    #[inline]
    pub fn new(contents: T) -> Self {
        let (loans, is_lent_whole, has_kept) = Default::default();
        Self { storage: Storage::new(contents), loans, is_lent_whole, has_kept }
    }

    #[inline(always)]
    pub fn lend(&self) -> Loan<'_, T> {
        self.add_loans(1);
        self.is_lent_whole.store(true, Relaxed);
        Loan(self)
    }

    /// Drops what a change has taken out, now or after the loans.
    #[inline(always)]
    pub fn discard(&self, removed: impl Send + 'static) {
        if self.loans.load(Relaxed) != 0 {
            self.keep(Box::new(removed));
        }
    }

    #[cold]
    fn keep(&self, removed: Box<dyn Send>) {
        self.has_kept.store(true, Relaxed);
        KEPT.lock().push((std::ptr::from_ref(self).addr(), removed));
    }

    /// Comes before each change, if borrowers are to go on seeing the contents as they were.
    #[inline(always)]
    pub fn detach(&self) -> &Storage<T>
    where
        T: Clone,
    {
        if self.loans.load(Relaxed) != 0 && self.is_lent_whole.swap(false, Relaxed) {
            let copy = self.storage.read().clone();
            self.keep(Box::new(self.storage.replace(copy)));
        }
        &self.storage
    }
}

impl<T: Default> Lender<T> {
    /// Gives the new count.
    #[inline(always)]
    fn add_loans(&self, more: i32) -> u32 {
        let loans = &self.loans;
        let add = || {
            let count = loans.load(Relaxed).wrapping_add_signed(more);
            loans.store(count, Relaxed);
            count
        };
        sys::if_exclusive(loans, add)
            .unwrap_or_else(|| loans.fetch_add(more as u32, Relaxed).wrapping_add_signed(more))
    }

    #[cold]
    fn release_kept(&self) {
        self.has_kept.store(false, Relaxed);
        let address = std::ptr::from_ref(self).addr();
        let _own: Vec<_> = KEPT.lock().extract_if(.., |kept| kept.0 == address).collect();
    }
}

impl<T: Default> Deref for Lender<T> {
    type Target = Storage<T>;

    #[inline(always)]
    fn deref(&self) -> &Storage<T> {
        &self.storage
    }
}

impl<T: Default> Drop for Loan<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0.add_loans(-1) == 0 && self.0.has_kept.load(Relaxed) {
            self.0.release_kept();
        }
    }
}
