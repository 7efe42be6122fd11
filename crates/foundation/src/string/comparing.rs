//! The order of strings.
//!
//! With no locale it is the order of their folded code points. With any locale it is a dictionary's:
//! letters decide first, then accents, then case, and signs come before digits and letters.

use std::cmp::Ordering;

use super::folding::{Folding, is_mark, is_simple, option};
use super::primitives::range_in;
use super::unit_traits::{KNOWN, Memo};
use super::{Chars, Unit, with_units};
use crate::prelude::*;

/// Finder's order.
const STANDARD: usize = option::CASE | option::NUMERIC | option::WIDTH | option::FORCED_ORDERING;

/// ASCII's signs, in the order of Unicode's default collation.
const SIGNS: &[u8] = b"\t\n\x0b\x0c\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

impl Chars<'_> {
    /// `-compare:options:`.
    #[inline]
    pub fn compare(self, other: Chars, options: usize) -> Ordering {
        match (self, other) {
            (Chars::Ascii(left), Chars::Ascii(right)) if options == 0 => left.cmp(right),
            _ if options == option::LITERAL => self.compare_literally(other),
            _ => compare_folded(self, other, Folding(options)).then_with(|| {
                if options & option::FORCED_ORDERING == 0 {
                    Ordering::Equal
                } else {
                    self.compare_literally(other)
                }
            }),
        }
    }

    /// `-compare:options:range:locale:`, given a locale.
    pub fn collate(self, other: Chars, options: usize) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        let start = shared_start(self, other);
        let forces = options & option::FORCED_ORDERING != 0;
        let folding = Folding((options | option::CASE | option::WIDTH) & !option::LITERAL);
        let by_letters = Folding(folding.0 | option::DIACRITIC);
        let heeds = |difference| forces || options & difference == 0;
        let level = |folding: Folding, weight: fn(u32) -> u32| {
            compare_from(self, other, start, folding, weight)
        };
        let mut order = level(by_letters, letter_weight);
        if order.is_eq() && heeds(option::DIACRITIC) {
            order = level(folding, accent_weight);
        }
        if order.is_eq() && heeds(option::CASE) {
            let kept = if forces { option::NUMERIC } else { !(option::CASE | option::LITERAL) };
            order = level(Folding(options & kept), case_weight);
        }
        if forces { order.then_with(|| self.compare_literally(other)) } else { order }
    }
}

#[inline(always)]
fn letter_weight(point: u32) -> u32 {
    static MEMO: Memo = Memo::new();
    let facts = |letter: char| {
        let weight = find_letter_weight(letter.into());
        [weight as u16, (weight >> 16) as u16, 0, KNOWN]
    };
    match u16::try_from(point).map(|unit| MEMO.get(unit, facts)) {
        Ok([low, high, _, KNOWN]) => u32::from(high) << 16 | u32::from(low),
        _ => find_letter_weight(point),
    }
}

fn find_letter_weight(point: u32) -> u32 {
    const CLASS: u32 = 1 << 24;
    match char::from_u32(point) {
        Some(digit) if digit.is_numeric() => CLASS + point,
        Some(letter) if letter.is_alphabetic() => {
            // Letters with a stroke have no decomposition, but sort beside their plain forms.
            let plain = [
                ('æ', 'a'),
                ('đ', 'd'),
                ('ð', 'd'),
                ('ı', 'i'),
                ('ł', 'l'),
                ('ø', 'o'),
                ('œ', 'o'),
            ];
            let plain = plain.iter().find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1);
            2 * CLASS + u32::from(plain)
        }
        _ => SIGNS
            .iter()
            .position(|&sign| u32::from(sign) == point)
            .map_or(point + 128, |at| at as u32),
    }
}

fn accent_weight(point: u32) -> u32 {
    match point {
        // The acute comes before the grave.
        0x300 | 0x301 => 1 << 24 | point ^ 1,
        _ => u32::from(is_mark(point)) << 24 | point,
    }
}

fn case_weight(point: u32) -> u32 {
    u32::from(char::from_u32(point).is_some_and(char::is_uppercase)) << 24 | point
}

fn is_digit(point: u32) -> bool {
    (0x30..=0x39).contains(&point)
}

/// The order, if plain units settle it; or else a cluster up to which the two are the same.
#[inline(always)]
fn compare_plain_starts(
    left: &[impl Unit],
    right: &[impl Unit],
    folding: Folding,
    weight: impl Fn(u32) -> u32,
) -> Result<Ordering, usize> {
    let is_number = |point: u32| folding.has(option::NUMERIC) && is_digit(point);
    for (index, (one, other)) in left.iter().zip(right).enumerate() {
        let units = [one.wide(), other.wide()];
        let (one, other) = match units.map(|unit| folding.plain(unit)) {
            [Some((one, _)), Some((other, _))] if is_number(one) && is_number(other) => {
                return Err(index);
            }
            [Some(one), Some(other)] if one == other => continue,
            [Some((one, _)), Some((other, _))] => (one, other),
            _ if let Some(order) = order_of_syllables(units) => match order {
                Ordering::Equal => continue,
                order => return Ok(order),
            },
            _ => match units.map(|unit| folding.first_point(unit)) {
                [Some(one), Some(other)] if !is_number(one) => (one, other),
                _ => return Err(index.saturating_sub(1)),
            },
        };
        return Some(weight(one).cmp(&weight(other)))
            .filter(|it| it.is_ne())
            .ok_or(index.saturating_sub(1));
    }
    let shared = left.len().min(right.len());
    let next = left.get(shared).map(|it| it.wide()).or(right.get(shared).map(|it| it.wide()));
    if next.is_none_or(|unit| folding.first_point(unit).is_some()) {
        Ok(left.len().cmp(&right.len()))
    } else {
        Err(shared.saturating_sub(1))
    }
}

/// Hangul's syllables are numbered in the order of their letters. `None` if these are not two of them,
/// or if one is the start of the other.
#[inline(always)]
fn order_of_syllables(units: [u16; 2]) -> Option<Ordering> {
    const FINALS: u16 = 28;
    let [one, other] = units.map(|unit| unit.wrapping_sub(0xac00));
    let is_start = one != other && one / FINALS == other / FINALS && one.min(other) % FINALS == 0;
    (one.max(other) < 11172 && !is_start).then(|| one.cmp(&other))
}

/// A cluster up to which both are the same, and which is not inside a number.
#[inline]
pub(super) fn shared_start(left: Chars, right: Chars) -> usize {
    let same = left.slice(0..left.shared_length(right));
    same.units().rposition(|unit| is_simple(unit) && !is_digit(unit.into())).unwrap_or(0)
}

fn compare_folded(left: Chars, right: Chars, folding: Folding) -> Ordering {
    if left == right {
        return Ordering::Equal;
    }
    compare_from(left, right, shared_start(left, right), folding, |point| point)
}

#[inline]
fn compare_from(
    left: Chars,
    right: Chars,
    start: usize,
    folding: Folding,
    weight: impl Fn(u32) -> u32 + Copy,
) -> Ordering {
    let plainly = with_units!(left, |left| with_units!(right, |right| {
        compare_plain_starts(&left[start..], &right[start..], folding, weight)
    }));
    plainly.unwrap_or_else(|same| {
        let [left, right] = [left, right].map(|chars| folding.points(chars, start + same));
        compare_points(left, right, folding, weight)
    })
}

fn compare_points<Points: Iterator<Item = u32>>(
    mut left: Points,
    mut right: Points,
    folding: Folding,
    weight: impl Fn(u32) -> u32,
) -> Ordering {
    let (mut one, mut other) = (left.next(), right.next());
    while let (Some(first), Some(second)) = (one, other) {
        if folding.has(option::NUMERIC) && is_digit(first) && is_digit(second) {
            while one == Some(0x30) {
                one = left.next();
            }
            while other == Some(0x30) {
                other = right.next();
            }
            // The longer number is the greater; or else the first digit that differs decides.
            let mut order = Ordering::Equal;
            while one.is_some_and(is_digit) && other.is_some_and(is_digit) {
                order = order.then(one.cmp(&other));
                (one, other) = (left.next(), right.next());
            }
            order = one.is_some_and(is_digit).cmp(&other.is_some_and(is_digit)).then(order);
            if order.is_ne() {
                return order;
            }
        } else if first != second && weight(first) != weight(second) {
            return weight(first).cmp(&weight(second));
        } else {
            (one, other) = (left.next(), right.next());
        }
    }
    one.is_some().cmp(&other.is_some())
}

impl NSString {
    /// As on a Mac, any string comes after nil.
    #[inline(always)]
    fn order(
        &self,
        other: Option<&Self>,
        order: impl FnOnce(Chars, Chars) -> Ordering,
    ) -> NSComparisonResult {
        let Some(other) = other else { return Ordering::Greater.into() };
        let other = other.contents();
        order(self.contents().chars(), other.chars()).into()
    }
}

#[methods]
impl NSString {
    #[sel("compare:")]
    pub fn compare(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, |left, right| left.compare(right, 0))
    }

    #[sel("compare:options:")]
    pub fn compare_with(&self, other: Option<&NSString>, options: usize) -> NSComparisonResult {
        self.order(other, |left, right| left.compare(right, options))
    }

    #[sel("compare:options:range:")]
    fn compare_range(
        &self,
        other: Option<&NSString>,
        options: usize,
        range: NSRange,
    ) -> NSComparisonResult {
        self.compare_in_locale(other, options, range, None)
    }

    #[sel("compare:options:range:locale:")]
    pub fn compare_in_locale(
        &self,
        other: Option<&NSString>,
        options: usize,
        range: NSRange,
        locale: Option<&Object>,
    ) -> NSComparisonResult {
        self.order(other, |left, right| {
            let left =
                left.slice(range_in(self, "compare:options:range:locale:", range, left.len()));
            if locale.is_some() {
                left.collate(right, options)
            } else {
                left.compare(right, options)
            }
        })
    }

    #[sel("caseInsensitiveCompare:")]
    fn compare_in_any_case(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, |left, right| left.compare(right, option::CASE))
    }

    #[sel("localizedCompare:")]
    fn collate(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, |left, right| left.collate(right, 0))
    }

    #[sel("localizedCaseInsensitiveCompare:")]
    fn collate_in_any_case(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, |left, right| left.collate(right, option::CASE))
    }

    #[sel("localizedStandardCompare:")]
    fn collate_as_standard(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, |left, right| left.collate(right, STANDARD))
    }
}
