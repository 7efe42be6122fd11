//! What a name was last found to mean, by the name's address, for lookups that take no lock.

use std::marker::PhantomData;
use std::mem::transmute_copy;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

use abi::Text;

const SLOTS: usize = 1024;

/// A slot's high bits tell most other addresses from its own, which saves comparing their names.
const VALUE_BITS: u32 = 48;
const VALUE_MASK: usize = (1 << VALUE_BITS) - 1;

/// `T` is a word that is never zero. An address may hold another name by now, so each hit is
/// checked.
pub(crate) struct Recent<T>([AtomicUsize; SLOTS], PhantomData<T>);

impl<T: Copy> Recent<T> {
    pub(crate) const fn new() -> Self {
        assert!(size_of::<Option<T>>() == size_of::<usize>());
        Self([const { AtomicUsize::new(0) }; SLOTS], PhantomData)
    }

    #[inline(always)]
    fn mark(name: Text) -> usize {
        (name.as_ptr().addr() / SLOTS) << VALUE_BITS
    }

    #[inline(always)]
    fn slot(&self, name: Text) -> &AtomicUsize {
        let address = name.as_ptr().addr();
        &self.0[(address ^ address >> SLOTS.ilog2()) % SLOTS]
    }

    /// What was last remembered for this address or another.
    #[inline(always)]
    pub(crate) fn guess(&self, name: Text) -> Option<T> {
        let word = self.slot(name).load(Acquire) ^ Self::mark(name);
        // SAFETY: under its mark, a slot is zero or a `T`.
        (word <= VALUE_MASK).then(|| unsafe { transmute_copy(&word) })?
    }

    #[inline(always)]
    pub(crate) fn get(&self, name: Text, name_of: impl FnOnce(T) -> Text) -> Option<T> {
        self.guess(name).filter(|&found| name_of(found) == name)
    }

    /// For values that all keep their names, and stay allocated, for good.
    #[inline(always)]
    pub(crate) fn get_or_find(
        &self,
        name: Text,
        name_of: impl FnOnce(T) -> Text,
        find: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        self.get(name, name_of)
            .or_else(|| find(name.bytes()).inspect(|&found| self.remember(name, found)))
    }

    pub(crate) fn forget(&self, value: T) {
        // SAFETY: a `T` is one word.
        let word: usize = unsafe { transmute_copy(&value) };
        self.0
            .iter()
            .filter(|slot| slot.load(Acquire) & VALUE_MASK == word)
            .for_each(|slot| slot.store(0, Release));
    }

    /// For `get`, `value` must keep the name, and stay allocated, until it is forgotten.
    pub(crate) fn remember(&self, name: Text, value: T) {
        // SAFETY: a `T` is one word.
        let word: usize = unsafe { transmute_copy(&value) };
        if word <= VALUE_MASK {
            self.slot(name).store(word | Self::mark(name), Release);
        }
    }
}
