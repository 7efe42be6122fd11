//! Storage whose objects can be lent to the user's callbacks, with no reference taken for each.
//!
//! A callback may change the collection. The change then saves what is on loan, and the borrower
//! lets go of that when it is done. There is one loan at a time: others must take references.

use std::ops::Deref;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::storage::Storage;
use crate::prelude::*;

const FREE: usize = 0;
/// No address, since it is neither aligned nor tagged.
const TAKEN: usize = 2;

#[derive(Default)]
pub struct Lender<T: Default + 'static> {
    storage: Storage<T>,
    /// `FREE`, `TAKEN`, or an address. A lender lends either objects or its whole contents: the
    /// address is that of the object that is yet to be saved, or of the contents that have been.
    loan: AtomicUsize,
}

impl<T: Default> Lender<T> {
    #[inline]
    pub fn new(contents: T) -> Self {
        Self { storage: Storage::new(contents), loan: AtomicUsize::new(FREE) }
    }

    #[inline(always)]
    fn claim(&self) -> bool {
        let loan = &self.loan;
        let take = || (loan.load(Acquire) == FREE).then(|| loan.store(TAKEN, Relaxed)).is_some();
        sys::if_exclusive(loan, take)
            .unwrap_or_else(|| loan.compare_exchange(FREE, TAKEN, Acquire, Relaxed).is_ok())
    }

    /// The right to borrow one object after another. Every removal must call `save_lent_object`.
    #[inline(always)]
    pub fn lend_objects(&self) -> Option<ObjectLoan<'_>> {
        self.claim().then(|| ObjectLoan(&self.loan))
    }

    /// Comes before the release of anything that a change has taken out.
    #[inline(always)]
    pub fn save_lent_object(&self) {
        #[cold]
        fn save(loan: &AtomicUsize) {
            // SAFETY: it is the lent object, of which nothing has let go yet.
            unsafe { Id::from_address(loan.swap(TAKEN, Relaxed)) }.map(Id::retain);
        }

        if self.loan.load(Relaxed) > TAKEN {
            save(&self.loan);
        }
    }

    /// Keeps what the contents own where it is. Every change must go through `detach`.
    #[inline(always)]
    pub fn lend_contents(&self) -> Option<ContentsLoan<'_, T>> {
        self.claim().then(|| ContentsLoan(self))
    }

    /// Leaves the borrower the contents as they are, and gives a copy to change.
    #[inline(always)]
    pub fn detach(&self) -> &Storage<T>
    where
        T: Clone,
    {
        #[cold]
        fn save<T: Clone + Default>(lender: &Lender<T>) {
            let copy = lender.storage.read().clone();
            let saved = Box::into_raw(Box::new(lender.storage.replace(copy)));
            lender.loan.store(saved.expose_provenance(), Relaxed);
        }

        if self.loan.load(Relaxed) == TAKEN {
            save(self);
        }
        &self.storage
    }
}

impl<T: Default> Deref for Lender<T> {
    type Target = Storage<T>;

    #[inline(always)]
    fn deref(&self) -> &Storage<T> {
        &self.storage
    }
}

pub struct ContentsLoan<'a, T: Default + 'static>(&'a Lender<T>);

impl<T: Default> Drop for ContentsLoan<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        let saved = self.0.loan.load(Relaxed);
        self.0.loan.store(FREE, Release);
        if saved != TAKEN {
            // SAFETY: `detach` has left it there.
            drop(unsafe { Box::from_raw(std::ptr::with_exposed_provenance_mut::<T>(saved)) });
        }
    }
}

pub struct ObjectLoan<'a>(&'a AtomicUsize);

impl ObjectLoan<'_> {
    /// For one of the collection's objects, once the one before has been dropped.
    #[inline(always)]
    pub fn borrow<'a>(&'a self, object: &'a Object) -> Lent<'a> {
        self.0.store(object.id().address(), Relaxed);
        Lent { loan: self.0, object }
    }
}

impl Drop for ObjectLoan<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(FREE, Release);
    }
}

/// An object that lasts as long as this does, whatever becomes of its place in the collection.
pub struct Lent<'a> {
    loan: &'a AtomicUsize,
    object: &'a Object,
}

impl Deref for Lent<'_> {
    type Target = Object;

    #[inline(always)]
    fn deref(&self) -> &Object {
        self.object
    }
}

impl Drop for Lent<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        fn give_back(object: &Object) {
            // SAFETY: a change has taken this reference for the borrower.
            unsafe { object.id().release() }
        }

        if self.loan.load(Relaxed) == TAKEN {
            give_back(self.object);
        }
    }
}
