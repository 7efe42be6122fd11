//! The live objects by address. Neighbours in the heap are neighbours here, so a program that fills
//! memory in order costs no cache miss for each object.
//!
//! No address is stored whole, so a search for the library's own pointers does not find ours.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::QUANTUM;

const SLOTS: usize = 256;
const PAGE: usize = SLOTS * QUANTUM;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Its place in the order of birth. That may wrap, since it only steadies the report.
    rank: u32,
    /// Its size, or zero for no object.
    quanta: u32,
}

pub struct Census {
    pages: FxHashMap<usize, Box<[Slot; SLOTS]>>,
    births: u32,
}

impl Census {
    pub const fn new() -> Self {
        Self { pages: FxHashMap::with_hasher(FxBuildHasher), births: 0 }
    }

    pub fn add(&mut self, address: usize, size: usize) {
        let (rank, quanta) = (self.births, size.div_ceil(QUANTUM) as u32);
        self.births = rank.wrapping_add(1);
        *self.slot_mut(address) = Slot { rank, quanta };
    }

    pub fn remove(&mut self, address: usize) {
        *self.slot_mut(address) = Slot::default();
    }

    /// Keeps only the addresses that pass, and gives them, oldest first. Ranks then count from zero.
    pub fn settle(&mut self, mut passes: impl FnMut(usize) -> bool) -> Vec<usize> {
        let mut kept = Vec::new();
        for (page, slots) in &mut self.pages {
            for (place, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.quanta != 0) {
                let address = page * PAGE + place * QUANTUM;
                if passes(address) {
                    kept.push((slot.rank, address));
                } else {
                    *slot = Slot::default();
                }
            }
        }
        kept.sort_unstable_by_key(|&(rank, _)| rank);
        let renumber = |(rank, (_, address))| {
            self.slot_mut(address).rank = rank as u32;
            address
        };
        kept.into_iter().enumerate().map(renumber).collect()
    }

    /// There is none unless an object starts at the address.
    pub fn rank(&self, address: usize) -> Option<u32> {
        self.slot(address).map(|slot| slot.rank)
    }

    pub fn size(&self, address: usize) -> Option<usize> {
        self.slot(address).map(|slot| slot.quanta as usize * QUANTUM)
    }

    fn slot(&self, address: usize) -> Option<Slot> {
        let slot = self.pages.get(&(address / PAGE))?[address % PAGE / QUANTUM];
        (slot.quanta != 0 && address.is_multiple_of(QUANTUM)).then_some(slot)
    }

    fn slot_mut(&mut self, address: usize) -> &mut Slot {
        let empty = || Box::new([Slot::default(); SLOTS]);
        &mut self.pages.entry(address / PAGE).or_insert_with(empty)[address % PAGE / QUANTUM]
    }
}
