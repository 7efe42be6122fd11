//! Writing a number by a layout.

use super::digits::Digits;
use super::layout::Count::*;
use super::layout::Layout;
use super::layout::Symbol::*;

impl Layout {
    pub fn write(&self, mut number: Digits) -> String {
        let (prefix, suffix) = self.affixes(number.is_negative);
        let mut text = String::with_capacity(48);
        text.push_str(prefix);
        match self.exponent {
            Some((digits, shows_plus)) => {
                self.push_scientific(&mut text, number, digits, shows_plus)
            }
            None => {
                self.round(&mut number);
                self.push_digits(
                    &mut text,
                    &number,
                    self.places(MinInteger),
                    self.places(MaxInteger),
                );
            }
        }
        text.push_str(suffix);
        if self.is(Width) {
            let missing = (self.places(Width) as usize).saturating_sub(text.chars().count());
            let positions = [0, prefix.len(), text.len() - suffix.len(), text.len()];
            let padding = self[Padding].chars().next().unwrap_or(' ');
            text.insert_str(
                positions[self[PadPosition].min(3)],
                &String::from(padding).repeat(missing),
            );
        }
        text
    }

    fn round(&self, number: &mut Digits) {
        let power = match self.is(UsesSignificant) {
            true => number.point - self.places(MaxSignificant).max(1),
            false => -self.places(MaxFraction),
        };
        number.round(power, self[Rounding]);
    }

    fn push_digits(
        &self,
        text: &mut String,
        number: &Digits,
        least_whole: isize,
        most_whole: isize,
    ) {
        let least_fraction = match self.is(UsesSignificant) {
            true => self.places(MinSignificant) - if number.is_zero() { 1 } else { number.point },
            false => self.places(MinFraction),
        };
        let fraction = number.fraction_places().max(least_fraction);
        let shown =
            (0..number.whole_places().min(most_whole)).rfind(|&power| number.at(power) != 0);
        let whole = shown.map_or(0, |power| power + 1).max(least_whole).max((fraction == 0).into());
        let (decimal, grouping) = self.separators();
        let groups =
            self.group_sizes().filter(|(last, _)| whole >= last + self.places(MinGroupingDigits));
        let (mut boundary, others) = groups
            .map_or((0, 0), |(last, others)| (whole - 1 - (whole - 1 - last) % others, others));
        for power in (0..whole).rev() {
            text.push(char::from(b'0' + number.at(power)));
            if power == boundary && groups.is_some_and(|(last, _)| power >= last) {
                text.push_str(grouping);
                boundary -= others;
            }
        }
        if fraction > 0 || self.is(AlwaysShowsDecimal) {
            text.push_str(decimal);
        }
        text.extend((1..=fraction).map(|place| char::from(b'0' + number.at(-place))));
    }

    fn push_scientific(
        &self,
        text: &mut String,
        mut number: Digits,
        digits: usize,
        shows_plus: bool,
    ) {
        let (least, most) = (self.places(MinInteger).max(1), self.places(MaxInteger));
        let is_engineering = most > least && most <= 8;
        let least = if is_engineering { 1 } else { least };
        if self.is(UsesSignificant) {
            self.round(&mut number);
        } else if self.is(MaxFraction) {
            number.round(number.point - least - self.places(MaxFraction), self[Rounding]);
        }
        let exponent = match number.point - least {
            _ if number.is_zero() => 0,
            exponent if is_engineering => exponent - exponent.rem_euclid(most),
            exponent => exponent,
        };
        self.push_digits(text, &number.shifted(-exponent), least, isize::MAX);
        let sign = if exponent < 0 {
            &self[Minus]
        } else if shows_plus {
            &self[Plus]
        } else {
            ""
        };
        text.extend([&self[Exponent], sign, &format!("{:0digits$}", exponent.abs())]);
    }
}
