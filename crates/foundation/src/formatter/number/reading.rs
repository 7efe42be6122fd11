//! Reading a number by a layout. A lenient reading needs no affixes, and takes grouping anywhere.

use super::digits::Digits;
use super::layout::Count::*;
use super::layout::Layout;
use super::layout::Symbol::*;
use crate::formatter::strip_loosely;

fn strip_mark<'t>(text: &'t str, mark: &str) -> Option<&'t str> {
    if mark.is_empty() { None } else { strip_loosely(text, mark) }
}

fn starts_with_digit(text: &&str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

impl Layout {
    /// The number at the start of the text, and what follows it.
    pub fn read<'t>(&self, text: &'t str) -> Option<(Digits, &'t str)> {
        let text = text.trim_start();
        let readings = [false, true]
            .into_iter()
            .filter_map(|is_negative| self.read_with_sign(text, is_negative));
        readings.min_by_key(|(_, rest)| rest.len()).or_else(|| self.read_bare(text))
    }

    fn read_with_sign<'t>(&self, text: &'t str, is_negative: bool) -> Option<(Digits, &'t str)> {
        let (prefix, suffix) = self.affixes(is_negative);
        let skip_padding =
            |text: &'t str, position| match self.is(Width) && self[PadPosition] == position {
                true => text.trim_start_matches(|mark: char| {
                    self[Padding].starts_with(mark) && !mark.is_ascii_digit()
                }),
                false => text,
            };
        let rest = strip_loosely(skip_padding(text, 0), prefix.trim())?.trim_start();
        let (mut number, mut rest) = self.read_digits(skip_padding(rest, 1))?;
        rest = skip_padding(rest, 2);
        if !suffix.trim().is_empty() {
            rest = strip_loosely(rest.trim_start(), suffix.trim())?;
        }
        number.is_negative = is_negative;
        Some((number, skip_padding(rest, 3)))
    }

    /// A signed number without the layout's affixes.
    fn read_bare<'t>(&self, text: &'t str) -> Option<(Digits, &'t str)> {
        let is_plain = self.affixes(false) == ("", "");
        let negative = strip_mark(text, &self[Minus]).or_else(|| text.strip_prefix(['-', '−']));
        let unsigned = negative.or_else(|| strip_mark(text, &self[Plus])).unwrap_or(text);
        let (mut number, rest) =
            self.read_digits(unsigned).filter(|_| is_plain || self.is(IsLenient))?;
        number.is_negative = negative.is_some();
        Some((number, rest))
    }

    fn read_digits<'t>(&self, text: &'t str) -> Option<(Digits, &'t str)> {
        let (mut number, mut rest, (decimal, grouping)) = (Digits::ZERO, text, self.separators());
        let mut take_digits = |rest: &mut &'t str, is_fraction| {
            let digits = rest.bytes().take_while(u8::is_ascii_digit);
            let count = digits.map(|digit| number.push(digit - b'0', is_fraction)).count();
            *rest = &rest[count..];
            count as isize
        };
        let (mut run, mut is_grouped) = (take_digits(&mut rest, false), false);
        let (is_lenient, sizes) = (self.is(IsLenient), self.group_sizes());
        while run > 0
            && (is_lenient || sizes.is_some())
            && let Some(next) = strip_mark(rest, grouping).filter(starts_with_digit)
        {
            let others = sizes.map_or(0, |(_, others)| others);
            if !is_lenient && (run > others || is_grouped && run < others) {
                return None;
            }
            rest = next;
            (run, is_grouped) = (take_digits(&mut rest, false), true);
        }
        if is_grouped && !is_lenient && run != sizes?.0 {
            return None;
        }
        if let Some(next) = strip_mark(rest, decimal) {
            rest = next;
            run += take_digits(&mut rest, true);
        }
        let (power, rest) = self.read_exponent(rest).unwrap_or((0, rest));
        (run > 0).then(|| (number.shifted(power), rest))
    }

    fn read_exponent<'t>(&self, text: &'t str) -> Option<(isize, &'t str)> {
        let signed = strip_mark(text, &self[Exponent])?;
        let negative = strip_mark(signed, &self[Minus]);
        let digits = negative
            .or_else(|| strip_mark(signed, &self[Plus]))
            .or(Some(signed))
            .filter(starts_with_digit)?;
        let (digits, rest) = digits.split_at(digits.bytes().take_while(u8::is_ascii_digit).count());
        let power = digits.parse().unwrap_or(isize::MAX);
        Some((if negative.is_some() { -power } else { power }, rest))
    }
}
