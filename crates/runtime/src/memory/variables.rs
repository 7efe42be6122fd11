//! The addresses of one object's weak variables. Few objects have more than are held inline.

use rustc_hash::FxHashSet;

use crate::striped::KEPT_CAPACITY;

/// An address is in only one place.
#[derive(Default)]
pub(crate) struct Variables {
    /// Zero where there is none.
    inline: [usize; 3],
    rest: Option<Box<FxHashSet<usize>>>,
}

impl Variables {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.inline.iter().all(|&it| it == 0)
            && self.rest.as_ref().is_none_or(|rest| rest.is_empty())
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, address: usize) {
        if self.inline.contains(&address) {
            return;
        }
        match self.inline.iter_mut().find(|it| **it == 0) {
            Some(free) if self.rest.is_none() => *free = address,
            _ => drop(self.rest.get_or_insert_default().insert(address)),
        }
    }

    /// Says whether it was there.
    #[inline(always)]
    pub(super) fn remove(&mut self, address: usize) -> bool {
        if let Some(found) = self.inline.iter_mut().find(|it| **it == address) {
            *found = 0;
            return true;
        }
        let Some(rest) = &mut self.rest else { return false };
        let was_there = rest.remove(&address);
        if rest.is_empty() && rest.capacity() > KEPT_CAPACITY {
            self.rest = None;
        }
        was_there
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        self.inline.into_iter().filter(|&it| it != 0).for_each(&mut visit);
        if let Some(rest) = self.rest {
            rest.into_iter().for_each(visit);
        }
    }
}
