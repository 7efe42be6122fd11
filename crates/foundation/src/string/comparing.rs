//! The order of strings.
//!
//! With no locale it is the order of their folded code points. With any locale it is a dictionary's:
//! letters decide first, then accents, then case, and signs come before digits and letters.

use std::cmp::Ordering;

use super::Chars;
use super::folding::{Folding, is_mark, is_simple, option};
use super::primitives::range_in;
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
        let forces = options & option::FORCED_ORDERING != 0;
        let folding = Folding((options | option::CASE | option::WIDTH) & !option::LITERAL);
        let by_letters = Folding(folding.0 | option::DIACRITIC);
        let heeds = |difference| forces || options & difference == 0;
        let level = |folding: Folding, weight: fn(u32) -> u32| {
            compare_points(&folding.fold(self), &folding.fold(other), folding, weight)
        };
        let mut order = compare_simple_starts(self, other, by_letters, letter_weight)
            .unwrap_or_else(|_| level(by_letters, letter_weight));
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

fn letter_weight(point: u32) -> u32 {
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

/// The order, if simple units settle it; or else an index up to which the two are the same.
#[inline]
fn compare_simple_starts(
    left: Chars,
    right: Chars,
    folding: Folding,
    weight: impl Fn(u32) -> u32,
) -> Result<Ordering, usize> {
    let is_number = |unit: u16| folding.has(option::NUMERIC) && is_digit(unit.into());
    for (index, (one, other)) in left.units().zip(right.units()).enumerate() {
        if !(is_simple(one) && is_simple(other)) || is_number(one) && is_number(other) {
            return Err(index.saturating_sub(1));
        }
        let (one, other) = (folding.simple(one), folding.simple(other));
        if one != other {
            return Ok(weight(one).cmp(&weight(other)));
        }
    }
    let shared = left.len().min(right.len());
    if left.get(shared).or(right.get(shared)).is_none_or(is_simple) {
        Ok(left.len().cmp(&right.len()))
    } else {
        Err(shared.saturating_sub(1))
    }
}

/// How much of the start that both share can have no bearing on their order.
fn shared_start(left: Chars, right: Chars) -> usize {
    let (Chars::Wide(left), Chars::Wide(right)) = (left, right) else { return 0 };
    let same = left.iter().zip(right).take_while(|(one, other)| one == other).count();
    left[..same].iter().rposition(|&unit| is_simple(unit) && !is_digit(unit.into())).unwrap_or(0)
}

fn compare_folded(left: Chars, right: Chars, folding: Folding) -> Ordering {
    if left == right {
        return Ordering::Equal;
    }
    let start = shared_start(left, right);
    let [left, right] = [left, right].map(|chars| chars.slice(start..chars.len()));
    compare_simple_starts(left, right, folding, |point| point).unwrap_or_else(|same| {
        let [left, right] = [left, right].map(|chars| folding.fold(chars.slice(same..chars.len())));
        compare_points(&left, &right, folding, |point| point)
    })
}

fn compare_points(
    mut left: &[u32],
    mut right: &[u32],
    folding: Folding,
    weight: fn(u32) -> u32,
) -> Ordering {
    /// The number at the start with no leading zeros, and the rest.
    fn split_number(points: &[u32]) -> (&[u32], &[u32]) {
        let (digits, rest) = points.split_at(points.iter().take_while(|&&it| is_digit(it)).count());
        (&digits[digits.iter().take_while(|&&digit| digit == 0x30).count()..], rest)
    }
    while let ([one, ..], [other, ..]) = (left, right) {
        let order = if folding.has(option::NUMERIC) && is_digit(*one) && is_digit(*other) {
            let (one, other);
            ((one, left), (other, right)) = (split_number(left), split_number(right));
            (one.len(), one).cmp(&(other.len(), other))
        } else {
            (left, right) = (&left[1..], &right[1..]);
            if one == other { Ordering::Equal } else { weight(*one).cmp(&weight(*other)) }
        };
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len())
}

impl NSString {
    /// As on a Mac, any string comes after nil.
    #[inline(always)]
    fn order(
        &self,
        other: Option<&Self>,
        order: impl FnOnce(Chars, Chars) -> Ordering,
    ) -> NSComparisonResult {
        let Some(other) = other.map(Self::contents) else { return Ordering::Greater.into() };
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
