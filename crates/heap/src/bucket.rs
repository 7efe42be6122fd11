//! The sixteen sizes of small blocks.

use std::num::NonZeroU8;

/// Every block's size and address is a multiple of this.
pub const QUANTUM: usize = 16;
pub const COUNT: usize = 16;
pub const LARGEST: usize = COUNT * QUANTUM;

/// The size of the block that holds `size` bytes. One too large to round stays too large to allocate.
#[inline(always)]
pub fn round_up(size: usize) -> usize {
    size.max(1).saturating_add(QUANTUM - 1) & !(QUANTUM - 1)
}

/// A block size in quanta, from 1 to `COUNT`. As an `Option` it is one byte, and `None` is zero.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bucket(NonZeroU8);

impl Bucket {
    /// The bucket for 1 to `LARGEST` bytes.
    #[inline(always)]
    pub fn for_size(size: usize) -> Option<Self> {
        let last_byte = size.wrapping_sub(1);
        if last_byte < LARGEST {
            NonZeroU8::new((last_byte / QUANTUM + 1) as u8).map(Self)
        } else {
            None
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=COUNT).filter_map(|quanta| Self::for_size(quanta * QUANTUM))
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
        usize::from(self.0.get()) * QUANTUM
    }

    /// Whether `offset` is a multiple of the size, by Lemire's test, which needs no division.
    #[inline(always)]
    pub fn divides(self, offset: u16) -> bool {
        const RECIPROCALS: [u32; COUNT] = {
            let mut reciprocals = [0; COUNT];
            let mut index = 0;
            while index < COUNT {
                reciprocals[index] = u32::MAX / ((index + 1) * QUANTUM) as u32 + 1;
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
    /// This bucket's size in bytes is writable at `block`.
    #[inline(always)]
    pub unsafe fn zero(self, block: *mut u8) {
        let size = self.size();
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
        for bucket in Bucket::all() {
            let size = bucket.size();
            let mut bytes = [1; LARGEST + QUANTUM];
            // SAFETY: the array is longer than any bucket's size.
            unsafe { bucket.zero(bytes.as_mut_ptr()) };
            assert!(bytes.iter().enumerate().all(|(index, &byte)| (byte == 0) == (index < size)));
        }
    }
}
