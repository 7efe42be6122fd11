//! The form in which text is compared once some differences are set aside.
//!
//! Text is folded a cluster at a time: a code point, and the combining marks after it.

use unicode_normalization::char::{
    canonical_combining_class, decompose_canonical, decompose_compatible, is_combining_mark,
};

use super::Chars;

/// `NSStringCompareOptions`.
pub mod option {
    pub const CASE: usize = 1;
    pub const LITERAL: usize = 2;
    pub const BACKWARDS: usize = 4;
    pub const ANCHORED: usize = 8;
    pub const NUMERIC: usize = 64;
    pub const DIACRITIC: usize = 128;
    pub const WIDTH: usize = 256;
    pub const FORCED_ORDERING: usize = 512;
    pub const REGULAR_EXPRESSION: usize = 1024;
}

/// From here on, marks spell words and are not accents, so a Mac keeps them.
const END_OF_ACCENTED_SCRIPTS: u32 = 0x510;

#[derive(Clone, Copy)]
pub struct Folding(pub usize);

pub fn is_mark(point: u32) -> bool {
    point >= 0x300 && char::from_u32(point).is_some_and(is_combining_mark)
}

/// Whether the unit is no mark, and folds to one unit that ASCII's case rule gives. It has no
/// branch, so that loops over it are vectorized.
#[inline(always)]
pub fn is_simple(unit: u16) -> bool {
    (unit < 0x80) | (0x3400..0xa000).contains(&unit) | (0x3001..0x3020).contains(&unit)
}

impl Folding {
    #[inline(always)]
    pub fn has(self, options: usize) -> bool {
        self.0 & options != 0
    }

    /// For a unit that [`is_simple`].
    #[inline(always)]
    pub fn simple(self, unit: u16) -> u32 {
        let is_lowered = self.has(option::CASE) && (0x41..=0x5a).contains(&unit);
        u32::from(unit) | u32::from(is_lowered) << 5
    }

    pub fn fold(self, chars: Chars) -> Vec<u32> {
        let (mut folded, mut index) = (Vec::with_capacity(chars.len()), 0);
        while index < chars.len() {
            index = self.fold_cluster(chars, index, &mut folded);
        }
        folded
    }

    /// The cluster at `index`, if it is one simple unit.
    #[inline(always)]
    pub fn simple_cluster(self, chars: Chars, index: usize) -> Option<u32> {
        let unit = chars.get(index).filter(|&unit| is_simple(unit))?;
        chars.get(index + 1).is_none_or(is_simple).then(|| self.simple(unit))
    }

    /// Adds the cluster at `index`, and gives its end.
    pub fn fold_cluster(self, chars: Chars, index: usize, folded: &mut Vec<u32>) -> usize {
        if let Some(point) = self.simple_cluster(chars, index) {
            folded.push(point);
            return index + 1;
        }
        let start = folded.len();
        let decomposes = !self.has(option::LITERAL) || self.has(option::DIACRITIC);
        let mut end = index;
        for (point, range) in chars.points_from(index) {
            if end > index && !(decomposes && is_mark(point) || self.is_voicing(point)) {
                break;
            }
            end = range.end;
            match char::from_u32(point) {
                Some(wide @ ('\u{3000}' | '\u{ff00}'..='\u{ffef}')) if self.has(option::WIDTH) => {
                    decompose_compatible(wide, |part| self.fold_case(part, folded));
                }
                Some(whole) if decomposes => {
                    decompose_canonical(whole, |part| self.fold_case(part, folded));
                }
                Some(whole) => self.fold_case(whole, folded),
                None => folded.push(point),
            }
        }
        if self.has(option::DIACRITIC) && folded[start] < END_OF_ACCENTED_SCRIPTS {
            let letters = folded[start + 1..].iter().take_while(|&&point| !is_mark(point)).count();
            folded.truncate(start + 1 + letters);
        }
        let class = |&point: &u32| char::from_u32(point).map_or(0, canonical_combining_class);
        for marks in folded[start..].split_mut(|point| class(point) == 0) {
            marks.sort_by_key(class);
        }
        end
    }

    /// The half-width forms of kana's combining marks.
    fn is_voicing(self, point: u32) -> bool {
        self.has(option::WIDTH) && matches!(point, 0xff9e | 0xff9f)
    }

    /// Going up and then down joins `ß` with `ss`, and the two small sigmas.
    fn fold_case(self, character: char, folded: &mut Vec<u32>) {
        if self.has(option::CASE) && character != 'ı' {
            let upper = character.to_lowercase().flat_map(char::to_uppercase);
            folded.extend(upper.flat_map(char::to_lowercase).map(u32::from));
        } else {
            folded.push(character.into());
        }
    }
}
