//! The first word of an object, as on an Intel Mac.
//!
//! | Bits | Field |
//! |---|---|
//! | 0 | packed; when clear, the word is a plain class pointer |
//! | 1 | has associated objects |
//! | 2 | has a C++ or ARC destructor |
//! | 3-46 | class |
//! | 47-52 | magic, `0x3b` |
//! | 53 | weakly referenced |
//! | 55 | part of the count is in the side table |
//! | 56-63 | inline retain count |

pub const PACKED: usize = 1;
pub const HAS_ASSOCIATIONS: usize = 1 << 1;
pub const HAS_DESTRUCTOR: usize = 1 << 2;
pub const CLASS_MASK: usize = 0x0000_7fff_ffff_fff8;
pub const MAGIC_MASK: usize = 0x3f << 47;
pub const MAGIC: usize = 0x3b << 47;
pub const WEAKLY_REFERENCED: usize = 1 << 53;
pub const HAS_SIDE_COUNT: usize = 1 << 55;
pub const COUNT_SHIFT: u32 = 56;
pub const COUNT_ONE: usize = 1 << COUNT_SHIFT;
pub const COUNT_MAX: usize = 0xff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isa(pub usize);

impl Isa {
    /// The isa of a new object, which has a count of one.
    pub const fn fresh(class: usize, has_destructor: bool) -> Self {
        Self(class | PACKED | MAGIC | COUNT_ONE | if has_destructor { HAS_DESTRUCTOR } else { 0 })
    }

    /// Whether any of `bits` is set.
    pub const fn has(self, bits: usize) -> bool {
        self.0 & bits != 0
    }

    pub const fn is_packed(self) -> bool {
        self.has(PACKED)
    }

    pub const fn class(self) -> usize {
        self.0 & CLASS_MASK
    }

    pub const fn inline_count(self) -> usize {
        self.0 >> COUNT_SHIFT
    }

    pub const fn with_inline_count(self, count: usize) -> Self {
        Self(self.0 & (COUNT_ONE - 1) | count << COUNT_SHIFT)
    }

    /// With the other's class and destructor bit, and its own count and marks.
    pub const fn with_class_of(self, other: Self) -> Self {
        const FROM_CLASS: usize = CLASS_MASK | HAS_DESTRUCTOR;
        Self(self.0 & !FROM_CLASS | other.0 & FROM_CLASS)
    }

    /// Whether the last release has happened. Meaningful for a packed isa only.
    pub const fn is_deallocating(self) -> bool {
        self.0 < HAS_SIDE_COUNT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fresh_isa_is_the_word_read_on_a_mac() {
        let isa = Isa::fresh(0x7fff_8060_5088, false);
        assert_eq!(isa.0, 0x011d_ffff_8060_5089);
        assert_eq!(isa.inline_count(), 1);
        assert!(!isa.is_deallocating());
        assert!(isa.with_inline_count(0).is_deallocating());
    }
}
