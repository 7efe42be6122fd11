//! Tables keyed by address, split over many locks so that threads seldom meet.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use sys::{Mutex, MutexGuard};

pub(crate) const STRIPES: usize = 64;

#[inline(always)]
pub(crate) fn stripe_of(address: usize) -> usize {
    (address >> 4 ^ address >> 10 ^ address >> 16) % STRIPES
}

#[repr(align(64))]
struct Stripe<T>(Mutex<T>);

pub(crate) struct Striped<T>([Stripe<T>; STRIPES]);

pub(crate) type Table<V> = Striped<AddressMap<V>>;

impl Striped<()> {
    pub(crate) const fn locks() -> Self {
        Self([const { Stripe(Mutex::new(())) }; STRIPES])
    }
}

impl<V> Table<V> {
    pub(crate) const fn new() -> Self {
        Self([const { Stripe(Mutex::new(AddressMap::new())) }; STRIPES])
    }
}

impl<T> Striped<T> {
    #[inline(always)]
    pub(crate) fn lock(&self, address: usize) -> MutexGuard<'_, T> {
        self.0[stripe_of(address)].0.lock()
    }

    /// Locks the stripes of both addresses, lowest first. The second guard is `None` if they share one.
    #[inline(always)]
    pub(crate) fn lock_both(
        &self,
        first: usize,
        second: usize,
    ) -> (MutexGuard<'_, T>, Option<MutexGuard<'_, T>>) {
        match stripe_of(first).cmp(&stripe_of(second)) {
            Ordering::Equal => (self.lock(first), None),
            Ordering::Less => (self.lock(first), Some(self.lock(second))),
            Ordering::Greater => {
                let second = self.lock(second);
                (self.lock(first), Some(second))
            }
        }
    }

    pub(crate) fn stripes(&self) -> impl Iterator<Item = &Mutex<T>> {
        self.0.iter().map(|stripe| &stripe.0)
    }
}

/// A map that holds its first entry inline, because most stripes and objects have just one.
pub(crate) struct AddressMap<V> {
    first: Option<(usize, V)>,
    rest: Option<Box<FxHashMap<usize, V>>>,
}

impl<V> AddressMap<V> {
    /// An emptied table is freed if it has grown past this.
    const KEPT_CAPACITY: usize = 64;

    pub(crate) const fn new() -> Self {
        Self { first: None, rest: None }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_none() && self.rest.as_ref().is_none_or(|rest| rest.is_empty())
    }

    #[inline(always)]
    pub(crate) fn get(&mut self, address: usize) -> Option<&mut V> {
        match &mut self.first {
            Some((key, value)) if *key == address => Some(value),
            _ => self.rest.as_mut()?.get_mut(&address),
        }
    }

    #[inline(always)]
    pub(crate) fn get_or_insert_with(
        &mut self,
        address: usize,
        make: impl FnOnce() -> V,
    ) -> &mut V {
        let belongs_first = match &self.first {
            Some((key, _)) => *key == address,
            None => self.rest.as_ref().is_none_or(|rest| !rest.contains_key(&address)),
        };
        if belongs_first {
            &mut self.first.get_or_insert_with(|| (address, make())).1
        } else {
            self.rest.get_or_insert_default().entry(address).or_insert_with(make)
        }
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, address: usize) -> Option<V> {
        if let Some((_, value)) = self.first.take_if(|(key, _)| *key == address) {
            return Some(value);
        }
        let rest = self.rest.as_mut()?;
        let value = rest.remove(&address);
        if rest.is_empty() && rest.capacity() > Self::KEPT_CAPACITY {
            self.rest = None;
        }
        value
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &V)> {
        let rest = self.rest.iter().flat_map(|rest| rest.iter());
        let first = self.first.iter().map(|(address, value)| (address, value));
        first.chain(rest).map(|(&address, value)| (address, value))
    }

    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize, V)) {
        if let Some((address, value)) = self.first {
            visit(address, value);
        }
        if let Some(rest) = self.rest {
            rest.into_iter().for_each(|(address, value)| visit(address, value));
        }
    }
}
