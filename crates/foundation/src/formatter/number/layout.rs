//! Everything that decides how a number looks: first a locale's, then a pattern's, then the user's.

use std::ops::{Index, IndexMut};

use super::digits::rounding;
use crate::locale::{Locale, data};

/// The values of `NSNumberFormatterStyle`.
pub mod style {
    pub const DECIMAL: usize = 1;
    pub const CURRENCY: usize = 2;
    pub const PERCENT: usize = 3;
    pub const SCIENTIFIC: usize = 4;
    pub const SPELL_OUT: usize = 5;
    pub const ORDINAL: usize = 6;
    pub const CURRENCY_CODE: usize = 8;
    pub const ACCOUNTING: usize = 10;
}

/// The first nine are in the order of a locale's `signs`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Decimal,
    Grouping,
    Minus,
    Plus,
    Percent,
    PerMill,
    Exponent,
    Infinity,
    NotANumber,
    PositiveInfinity,
    NegativeInfinity,
    CurrencyDecimal,
    CurrencyGrouping,
    CurrencyCode,
    Currency,
    InternationalCurrency,
    Nil,
    Padding,
    PositivePrefix,
    PositiveSuffix,
    NegativePrefix,
    NegativeSuffix,
}

/// A setting that is a count, an enumeration or a flag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    MinInteger,
    MaxInteger,
    MinFraction,
    MaxFraction,
    MinSignificant,
    MaxSignificant,
    UsesSignificant,
    UsesGrouping,
    GroupSize,
    SecondGroupSize,
    AlwaysShowsDecimal,
    Width,
    PadPosition,
    // A pattern says nothing of the rest.
    Rounding,
    MinGroupingDigits,
    AllowsFloats,
    GivesDecimals,
    IsLenient,
}

use Count::*;
use Symbol::*;

/// No more digits or padding than this are written, whatever is asked for.
pub const MAX_PLACES: usize = 999;

#[derive(Clone, Default)]
pub struct Layout {
    symbols: [String; NegativeSuffix as usize + 1],
    counts: [usize; IsLenient as usize + 1],
    /// The power of ten that a percent or per mille sign stands for.
    pub shift: isize,
    /// The fewest digits of the exponent, if there is one, and whether it shows a plus.
    pub exponent: Option<(usize, bool)>,
    /// A pattern's digits other than zero, as in `0.05`.
    pub increment: Option<String>,
    pub is_currency: bool,
}

impl Index<Symbol> for Layout {
    type Output = String;

    fn index(&self, symbol: Symbol) -> &String {
        &self.symbols[symbol as usize]
    }
}

impl IndexMut<Symbol> for Layout {
    fn index_mut(&mut self, symbol: Symbol) -> &mut String {
        &mut self.symbols[symbol as usize]
    }
}

impl Index<Count> for Layout {
    type Output = usize;

    fn index(&self, count: Count) -> &usize {
        &self.counts[count as usize]
    }
}

impl IndexMut<Count> for Layout {
    fn index_mut(&mut self, count: Count) -> &mut usize {
        &mut self.counts[count as usize]
    }
}

pub fn pattern_of_style(locale: &Locale, style: usize) -> String {
    let listed = |index| locale.data.value("numbers", index);
    match style {
        style::DECIMAL | style::ORDINAL => listed(0).into(),
        style::CURRENCY => listed(1).into(),
        style::CURRENCY_CODE => listed(1).replace('¤', "¤¤"),
        style::PERCENT => listed(2).into(),
        style::ACCOUNTING => listed(3).into(),
        style::SCIENTIFIC => listed(4).into(),
        _ => "#".into(),
    }
}

impl Layout {
    /// The locale's symbols, under those that the user has chosen.
    pub fn new(locale: &Locale, chosen: &[(Symbol, String)]) -> Self {
        let mut layout = Self::default();
        layout
            .symbols
            .iter_mut()
            .zip(locale.data.values("signs"))
            .for_each(|(place, sign)| *place = sign.into());
        layout[CurrencyCode] = locale.currency_code().unwrap_or_else(|| "XXX".into());
        layout.choose(chosen);
        layout[PositiveInfinity] = [&*layout[Plus], &layout[Infinity]].concat();
        layout[NegativeInfinity] = [&*layout[Minus], &layout[Infinity]].concat();
        layout[CurrencyDecimal] = layout[Decimal].clone();
        layout[CurrencyGrouping] = layout[Grouping].clone();
        layout[InternationalCurrency] = layout[CurrencyCode].clone();
        layout[Currency] = match &*layout[CurrencyCode] {
            "XXX" => "¤".into(),
            code => locale.data.currency_symbol(code).into(),
        };
        layout[Padding] = " ".into();
        layout.choose(chosen);
        layout[Rounding] = rounding::HALF_EVEN;
        layout[MinGroupingDigits] =
            1 + usize::from(matches!(locale.data.identifier, "es_ES" | "pt_PT"));
        (layout[MinSignificant], layout[MaxSignificant], layout[AllowsFloats]) = (1, 6, 1);
        layout
    }

    pub fn choose(&mut self, chosen: &[(Symbol, String)]) {
        chosen.iter().for_each(|(symbol, text)| self[*symbol].clone_from(text));
    }

    pub fn use_currency_digits(&mut self) {
        let digits = data::currency_digits(&self[CurrencyCode]);
        (self[MinFraction], self[MaxFraction]) = (digits, digits);
    }

    /// Sets a count, and moves its partner if the least would pass the most.
    pub fn set_count(&mut self, count: Count, value: usize) {
        self[count] = value;
        for (least, most) in
            [(MinInteger, MaxInteger), (MinFraction, MaxFraction), (MinSignificant, MaxSignificant)]
        {
            if (count == least || count == most) && self[least] > self[most] {
                (self[least], self[most]) = (value, value);
            }
        }
        if count == MinSignificant || count == MaxSignificant {
            self[UsesSignificant] = 1;
        }
    }

    pub fn is(&self, flag: Count) -> bool {
        self[flag] != 0
    }

    pub fn places(&self, count: Count) -> isize {
        self[count].min(MAX_PLACES) as isize
    }

    /// The decimal and the grouping separator.
    pub fn separators(&self) -> (&str, &str) {
        match self.is_currency {
            true => (&self[CurrencyDecimal], &self[CurrencyGrouping]),
            false => (&self[Decimal], &self[Grouping]),
        }
    }

    pub fn affixes(&self, is_negative: bool) -> (&str, &str) {
        match is_negative {
            true => (&self[NegativePrefix], &self[NegativeSuffix]),
            false => (&self[PositivePrefix], &self[PositiveSuffix]),
        }
    }

    /// The size of the last group of digits, and of the others, if they are grouped.
    pub fn group_sizes(&self) -> Option<(isize, isize)> {
        let (last, others) = (self.places(GroupSize), self.places(SecondGroupSize));
        (self.is(UsesGrouping) && last > 0)
            .then_some((last, if others > 0 { others } else { last }))
    }
}
