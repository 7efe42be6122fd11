//! The sizes of small blocks: each multiple of 16 up to 256, and then mimalloc's own steps up to 1,024.

use std::num::NonZeroU8;

/// Every block's size and address is a multiple of this.
pub const QUANTUM: usize = 16;
/// Up to here, each multiple of the quantum has a bucket.
const LARGEST_EXACT: usize = 256;
pub const LARGEST: usize = 1024;
pub const COUNT: usize = step_for(LARGEST).0 + 1;

static SIZES: [u16; COUNT] = {
    let (mut sizes, mut size) = ([0; COUNT], QUANTUM);
    while size <= LARGEST {
        sizes[step_for(size).0] = size as u16;
        size += QUANTUM;
    }
    sizes
};

/// The index and the size of the smallest step that holds `size` bytes, which is not zero. Past the
/// exact sizes there are four steps for each power of two.
#[inline(always)]
pub const fn step_for(size: usize) -> (usize, usize) {
    const STEPS_LOG: u32 = 2;
    let last_byte = size - 1;
    if last_byte < LARGEST_EXACT {
        return (last_byte / QUANTUM, size.next_multiple_of(QUANTUM));
    }
    let shift = last_byte.ilog2() - STEPS_LOG;
    let steps = last_byte >> shift;
    let powers = (last_byte.ilog2() - LARGEST_EXACT.ilog2()) as usize;
    let index = LARGEST_EXACT / QUANTUM + (powers << STEPS_LOG) + steps % (1 << STEPS_LOG);
    (index, (steps + 1) << shift)
}

/// The size of the block that holds `size` bytes. One too large to round stays too large to allocate.
#[inline(always)]
pub fn round_up(size: usize) -> usize {
    size.max(1).saturating_add(QUANTUM - 1) & !(QUANTUM - 1)
}

/// The index of a size, plus one. As an `Option` it is one byte, and `None` is zero.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bucket(NonZeroU8);

impl Bucket {
    /// The bucket for 1 to `LARGEST` bytes.
    #[inline(always)]
    pub fn for_size(size: usize) -> Option<Self> {
        Self::up_to(LARGEST, size)
    }

    /// The bucket for 1 to `LARGEST_EXACT` bytes, which is quicker to find.
    #[inline(always)]
    pub fn for_exact_size(size: usize) -> Option<Self> {
        Self::up_to(LARGEST_EXACT, size)
    }

    #[inline(always)]
    fn up_to(limit: usize, size: usize) -> Option<Self> {
        if size.wrapping_sub(1) < limit {
            NonZeroU8::new(step_for(size).0 as u8 + 1).map(Self)
        } else {
            None
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        SIZES.into_iter().filter_map(|size| Self::for_size(size.into()))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        let index = usize::from(self.0.get()) - 1;
        // SAFETY: `for_size` makes no larger bucket.
        unsafe { std::hint::assert_unchecked(index < COUNT) };
        index
    }

    #[inline(always)]
    pub fn size(self) -> usize {
        SIZES[self.index()].into()
    }

    /// Whether `offset` is a multiple of the size, by Lemire's test, which needs no division.
    #[inline(always)]
    pub fn divides(self, offset: u16) -> bool {
        const RECIPROCALS: [u32; COUNT] = {
            let mut reciprocals = [0; COUNT];
            let mut index = 0;
            while index < COUNT {
                reciprocals[index] = u32::MAX / SIZES[index] as u32 + 1;
                index += 1;
            }
            reciprocals
        };
        let reciprocal = RECIPROCALS[self.index()];
        u32::from(offset).wrapping_mul(reciprocal) < reciprocal
    }

    /// Zeroes a block from both ends, by stores that may overlap. A loop would compile to a call to
    /// `memset`, which costs more than the rest of an allocation.
    ///
    /// # Safety
    /// The bucket is for an exact size, and that many bytes are writable at `block`.
    #[inline(always)]
    pub unsafe fn zero(self, block: *mut u8) {
        let size = usize::from(self.0.get()) * QUANTUM;
        // SAFETY: each `length` below is at most `size`.
        let zero_ends = |length: usize| unsafe {
            block.write_bytes(0, length);
            block.add(size - length).write_bytes(0, length);
        };
        if size <= 32 {
            zero_ends(16);
        } else if size <= 64 {
            zero_ends(32);
        } else if size <= 128 {
            zero_ends(64);
        } else {
            zero_ends(128);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divides_agrees_with_division() {
        for bucket in Bucket::all() {
            for offset in 0..=u16::MAX {
                assert_eq!(
                    bucket.divides(offset),
                    usize::from(offset).is_multiple_of(bucket.size())
                );
            }
        }
    }

    #[test]
    fn zero_clears_the_block_and_no_more() {
        for bucket in Bucket::all().filter(|bucket| bucket.size() <= LARGEST_EXACT) {
            let size = bucket.size();
            let mut bytes = [1; LARGEST_EXACT + QUANTUM];
            // SAFETY: the array is longer than any bucket's size.
            unsafe { bucket.zero(bytes.as_mut_ptr()) };
            assert!(bytes.iter().enumerate().all(|(index, &byte)| (byte == 0) == (index < size)));
        }
    }
}
