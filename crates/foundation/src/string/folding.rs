//! The form in which text is compared once some differences are set aside.
//!
//! Text is folded a cluster at a time: a code point, and the combining marks after it.

use unicode_normalization::char::{
    canonical_combining_class, decompose_canonical, decompose_compatible, is_combining_mark,
};

use super::Chars;
use super::unit_traits::{Cases, Letter, folded_case};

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

#[inline]
pub fn is_mark(point: u32) -> bool {
    point >= 0x300
        && !(0x3400..0xa000).contains(&point)
        && char::from_u32(point).is_some_and(is_combining_mark)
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
    fn simple(self, unit: u16) -> u32 {
        let is_lowered = self.has(option::CASE) && (0x41..=0x5a).contains(&unit);
        u32::from(unit) | u32::from(is_lowered) << 5
    }

    fn decomposes(self) -> bool {
        !self.has(option::LITERAL) || self.has(option::DIACRITIC)
    }

    /// The unit's letter, if it starts a cluster whose folded form starts with that base.
    #[inline(always)]
    fn letter(self, unit: u16) -> Option<Letter> {
        let is_wide_form = self.has(option::WIDTH) && (unit == 0x3000 || unit >= 0xff00);
        let letter = Letter::of(unit).filter(|it| self.decomposes() || it.base == unit)?;
        let base = if self.has(option::CASE) { letter.folded_base } else { letter.base };
        (!is_wide_form).then_some(Letter { base, ..letter })
    }

    /// The first folded point of the cluster that the unit starts, if that is quick to tell.
    #[inline(always)]
    pub fn first_point(self, unit: u16) -> Option<u32> {
        if is_simple(unit) { Some(self.simple(unit)) } else { Some(self.letter(unit)?.base.into()) }
    }

    /// What the unit folds to if no mark follows it: a base, and an accent or zero.
    #[inline(always)]
    pub fn plain(self, unit: u16) -> Option<(u32, u32)> {
        if is_simple(unit) {
            return Some((self.simple(unit), 0));
        }
        let Letter { base, accent, .. } = self.letter(unit).filter(|letter| letter.is_whole)?;
        let is_bare = self.has(option::DIACRITIC) && u32::from(base) < END_OF_ACCENTED_SCRIPTS;
        Some((base.into(), if is_bare { 0 } else { accent.into() }))
    }

    /// The cluster at `index`, if it is one plain unit.
    #[inline(always)]
    pub fn plain_cluster(self, chars: Chars, index: usize) -> Option<(u32, u32)> {
        let cluster = self.plain(chars.get(index)?)?;
        chars.get(index + 1).is_none_or(|next| self.first_point(next).is_some()).then_some(cluster)
    }

    pub fn fold(self, chars: Chars) -> Vec<u32> {
        let (mut folded, mut index) = (Vec::with_capacity(2 * chars.len()), 0);
        while index < chars.len() {
            index = self.fold_cluster(chars, index, &mut folded);
        }
        folded
    }

    /// The folded points from the cluster at `index` on, each worked out when it is asked for.
    #[inline(always)]
    pub fn points(self, chars: Chars, mut index: usize) -> impl Iterator<Item = u32> {
        let (mut accent, mut reversed) = (0, Vec::new());
        std::iter::from_fn(move || {
            if accent != 0 {
                return Some(std::mem::take(&mut accent));
            }
            if reversed.is_empty() && index < chars.len() {
                if let Some(cluster) = self.plain_cluster(chars, index) {
                    (index, accent) = (index + 1, cluster.1);
                    return Some(cluster.0);
                }
                index = self.fold_by_tables(chars, index, &mut reversed);
                reversed.reverse();
            }
            reversed.pop()
        })
    }

    /// Adds the cluster at `index`, and gives its end.
    #[inline(always)]
    pub fn fold_cluster(self, chars: Chars, index: usize, folded: &mut Vec<u32>) -> usize {
        let Some((base, accent)) = self.plain_cluster(chars, index) else {
            return self.fold_by_tables(chars, index, folded);
        };
        folded.push(base);
        if accent != 0 {
            folded.push(accent);
        }
        index + 1
    }

    fn fold_by_tables(self, chars: Chars, index: usize, folded: &mut Vec<u32>) -> usize {
        let start = folded.len();
        let decomposes = self.decomposes();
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

    fn fold_case(self, character: char, folded: &mut Vec<u32>) {
        let is_caseless =
            |unit| Cases::of(unit).is_some_and(|it| it.upper == unit && it.lower == unit);
        if self.has(option::CASE) && !character.try_into().is_ok_and(is_caseless) {
            folded.extend(folded_case(character).map(u32::from));
        } else {
            folded.push(character.into());
        }
    }
}
