//! What a number formatter has been told, and the layout that follows from it.

use std::cell::OnceCell;

use super::digits::{Digits, rounding};
use super::layout::{self, Count, Layout, Symbol, style};
use super::words;
use crate::formatter::strip_loosely;
use crate::locale::NSLocale;
use crate::prelude::Owned;
use crate::value::Scalar;
use crate::value::decimal::{NSDecimal, Rounding};

/// Any number, exactly.
#[derive(Clone, Copy)]
pub enum Amount {
    Finite(Digits),
    /// An infinity, or NaN.
    Special(f64),
}

impl Amount {
    pub fn from_scalar(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Float(value) if !value.is_finite() => Self::Special(value),
            _ => Self::Finite(Digits::from_scalar(scalar)),
        }
    }

    pub fn from_decimal(decimal: NSDecimal) -> Self {
        if decimal.is_nan() {
            Self::Special(f64::NAN)
        } else {
            Self::Finite(Digits::parse(&decimal.to_string()))
        }
    }

    pub fn to_scalar(self) -> Scalar {
        match self {
            Self::Finite(digits) => digits.to_scalar(),
            Self::Special(value) => Scalar::Float(value),
        }
    }

    pub fn to_decimal(self) -> NSDecimal {
        match self {
            Self::Finite(digits) => NSDecimal::parse(&digits.to_text()),
            Self::Special(_) => NSDecimal::NAN,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Factor {
    Multiplier,
    Increment,
    Minimum,
    Maximum,
}

#[derive(Clone, Default)]
pub struct Settings {
    pub style: usize,
    pub locale: Option<Owned<NSLocale>>,
    pub positive_pattern: Option<String>,
    pub negative_pattern: Option<String>,
    pub zero_symbol: Option<String>,
    pub factors: [Option<Amount>; 4],
    symbols: Vec<(Symbol, String)>,
    /// In the order in which they were set, since one may move another.
    counts: Vec<(Count, usize)>,
    layout: OnceCell<Layout>,
}

/// Multiplies or divides as decimals, or for numbers out of their range, as doubles.
fn scale(number: Digits, factor: Amount, divides: bool) -> Amount {
    let is_negative = number.is_negative;
    let (number, operation) =
        (Amount::Finite(number), if divides { NSDecimal::over } else { NSDecimal::times });
    let (result, _) = operation(number.to_decimal(), factor.to_decimal(), Rounding::PLAIN);
    if !result.is_nan() {
        // A decimal has no negative zero.
        let sign = if is_negative && result.to_string() == "0" { "-" } else { "" };
        return Amount::Finite(Digits::parse(&format!("{sign}{result}")));
    }
    let [number, factor] = [number, factor].map(|amount| amount.to_scalar().as_f64());
    Amount::from_scalar(Scalar::Float(if divides { number / factor } else { number * factor }))
}

impl Settings {
    pub fn for_change(&mut self) -> &mut Self {
        self.layout.take();
        self
    }

    pub fn set_symbol(&mut self, symbol: Symbol, text: Option<String>) {
        self.symbols.retain(|(other, _)| *other != symbol);
        self.symbols.extend(text.map(|text| (symbol, text)));
    }

    pub fn set_count(&mut self, count: Count, value: usize) {
        self.counts.retain(|(other, _)| *other != count);
        self.counts.push((count, value));
    }

    /// Forgets the settings that a pattern takes the place of.
    pub fn set_positive_pattern(&mut self, pattern: Option<String>) {
        self.positive_pattern = pattern;
        self.counts.retain(|&(count, _)| count as usize >= Count::Rounding as usize);
        self.symbols.retain(|(symbol, _)| {
            !matches!(symbol, Symbol::PositivePrefix | Symbol::PositiveSuffix)
        });
    }

    pub fn locale(&self) -> &NSLocale {
        self.locale.as_deref().unwrap_or_else(|| NSLocale::current())
    }

    pub fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| {
            let locale = self.locale().locale();
            let mut layout = Layout::new(locale, &self.symbols);
            let pattern = self
                .positive_pattern
                .clone()
                .unwrap_or_else(|| layout::pattern_of_style(locale, self.style));
            layout.apply_patterns(&pattern, self.negative_pattern.as_deref());
            match self.style {
                _ if self.positive_pattern.is_some() => {}
                0 => layout[Count::MaxInteger] = 42,
                _ if layout.is_currency => layout.use_currency_digits(),
                _ => {}
            }
            layout.choose(&self.symbols);
            self.counts.iter().for_each(|&(count, value)| layout.set_count(count, value));
            layout
        })
    }

    /// The one that was set, or else the pattern's.
    pub fn factor(&self, factor: Factor) -> Option<Amount> {
        let layout = self.layout();
        self.factors[factor as usize].or_else(|| match factor {
            Factor::Multiplier if layout.shift != 0 => {
                Some(Amount::Finite(Digits::parse("1").shifted(layout.shift)))
            }
            Factor::Increment => Some(Amount::Finite(Digits::parse(layout.increment.as_ref()?))),
            _ => None,
        })
    }

    /// Multiplied, and rounded to the increment.
    fn prepare(&self, amount: Amount) -> Amount {
        let Amount::Finite(number) = amount else { return amount };
        let amount = match self.factors[Factor::Multiplier as usize] {
            Some(multiplier) => scale(number, multiplier, false),
            None => Amount::Finite(number.shifted(self.layout().shift)),
        };
        if let (Amount::Finite(number), Some(increment @ Amount::Finite(step))) =
            (amount, self.factor(Factor::Increment))
            && !step.is_zero()
            && let Amount::Finite(mut steps) = scale(number, increment, true)
        {
            steps.round(0, self.layout()[Count::Rounding]);
            return scale(steps, increment, false);
        }
        amount
    }

    pub fn write(&self, amount: Amount) -> String {
        let layout = self.layout();
        let mut number = match self.prepare(amount) {
            Amount::Finite(number) => number,
            Amount::Special(value) if value.is_nan() => return layout[Symbol::NotANumber].clone(),
            Amount::Special(value) if value > 0.0 => {
                return layout[Symbol::PositiveInfinity].clone();
            }
            Amount::Special(_) => return layout[Symbol::NegativeInfinity].clone(),
        };
        match (self.style, &self.zero_symbol) {
            (_, Some(zero)) if number.is_zero() => zero.clone(),
            (style::SPELL_OUT, _) => words::spell(&number).unwrap_or_else(|| layout.write(number)),
            (style::ORDINAL, _) => {
                number.round(0, rounding::HALF_EVEN);
                let (before, after) = words::ordinal_marks(self.locale().locale().data, &number);
                [before, &layout.write(number), after].concat()
            }
            _ => layout.write(number),
        }
    }

    fn read_ordinal<'t>(&self, text: &'t str) -> Option<(Digits, &'t str)> {
        let data = self.locale().locale().data;
        let text = strip_loosely(text, words::ordinal_marks(data, &Digits::ZERO).0)?;
        let end = text.rfind(|mark: char| mark.is_ascii_digit())? + 1;
        let (number, _) = self.layout().read(&text[..end]).filter(|(_, rest)| rest.is_empty())?;
        Some((number, strip_loosely(&text[end..], words::ordinal_marks(data, &number).1)?))
    }

    /// The number at the start of the text, if it is allowed, and what follows it.
    pub fn read<'t>(&self, text: &'t str) -> Option<(Amount, &'t str)> {
        let layout = self.layout();
        let specials = [
            (Symbol::NotANumber, f64::NAN),
            (Symbol::PositiveInfinity, f64::INFINITY),
            (Symbol::NegativeInfinity, f64::NEG_INFINITY),
        ];
        let special = specials.into_iter().find(|(symbol, _)| layout[*symbol] == text);
        let (amount, rest) = if let Some((_, value)) = special {
            (Amount::Special(value), "")
        } else if self.zero_symbol.as_deref() == Some(text) {
            (Amount::Finite(Digits::ZERO), "")
        } else {
            let (number, rest) = match self.style {
                style::SPELL_OUT => (words::read(text)?, ""),
                style::ORDINAL => self.read_ordinal(text)?,
                _ => layout.read(text)?,
            };
            match self.factors[Factor::Multiplier as usize] {
                Some(multiplier) => (scale(number, multiplier, true), rest),
                None => (Amount::Finite(number.shifted(-layout.shift)), rest),
            }
        };
        self.allows(amount).then_some((amount, rest))
    }

    fn allows(&self, amount: Amount) -> bool {
        let is_whole = || matches!(amount, Amount::Finite(number) if number.fraction_places() == 0);
        let order = |bound: Factor| {
            self.factors[bound as usize].map(|bound| amount.to_scalar().compare(bound.to_scalar()))
        };
        (self.layout().is(Count::AllowsFloats) || is_whole())
            && order(Factor::Minimum).is_none_or(|order| order.is_ge())
            && order(Factor::Maximum).is_none_or(|order| order.is_le())
    }
}
