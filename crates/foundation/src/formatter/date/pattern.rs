//! Date patterns, as Unicode's UTS #35 defines them.

use crate::date::fields::Unit;
use crate::date::reckoning::Calendar;
use crate::locale::Data;
use crate::locale::symbols::{List, Symbols};

#[derive(Clone)]
pub enum Item {
    Literal(String),
    Field(Field),
}

/// A run of one letter.
#[derive(Clone, Copy)]
pub struct Field {
    pub letter: u8,
    pub width: usize,
}

#[derive(Clone, Default)]
pub struct Pattern(pub Vec<Item>);

/// What a pattern needs in order to write or read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub calendar: Calendar,
    pub data: &'static Data,
    pub symbols: &'a Symbols,
}

impl Pattern {
    pub fn parse(text: &str) -> Self {
        let (mut items, mut is_quoted, mut chars) = (Vec::new(), false, text.chars().peekable());
        while let Some(next) = chars.next() {
            if next == '\'' && chars.next_if_eq(&'\'').is_none() {
                is_quoted = !is_quoted;
            } else if next.is_ascii_alphabetic() && !is_quoted {
                let width = 1 + std::iter::from_fn(|| chars.next_if_eq(&next)).count();
                items.push(Item::Field(Field { letter: next as u8, width }));
            } else if let Some(Item::Literal(literal)) = items.last_mut() {
                literal.push(next);
            } else {
                items.push(Item::Literal(next.into()));
            }
        }
        Self(items)
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> {
        self.0
            .iter()
            .filter_map(|item| if let Item::Field(field) = item { Some(*field) } else { None })
    }
}

impl Field {
    pub fn unit(self) -> Option<Unit> {
        Some(match self.letter {
            b'G' => Unit::Era,
            b'y' | b'u' | b'U' | b'r' => Unit::Year,
            b'Y' => Unit::YearForWeek,
            b'Q' | b'q' => Unit::Quarter,
            b'M' | b'L' => Unit::Month,
            b'w' => Unit::WeekOfYear,
            b'W' => Unit::WeekOfMonth,
            b'd' => Unit::Day,
            b'D' => Unit::DayOfYear,
            b'F' => Unit::WeekdayOrdinal,
            b'E' | b'e' | b'c' => Unit::Weekday,
            b'H' | b'h' | b'K' | b'k' => Unit::Hour,
            b'm' => Unit::Minute,
            b's' => Unit::Second,
            _ => return None,
        })
    }

    /// For a field that is a name, its lists by width from three, and the value of their first entry.
    #[inline]
    pub fn lists(self) -> Option<(&'static [List], i64)> {
        use List::*;
        Some(match self.letter {
            b'G' => (&[Eras, WideEras, NarrowEras], 0),
            b'a' | b'b' | b'B' => (&[Periods], 0),
            b'E' => (&[Weekdays, WideWeekdays, NarrowWeekdays, ShortWeekdays], 1),
            _ if self.width < 3 => return None,
            b'e' => return Self { letter: b'E', ..self }.lists(),
            b'c' => (&[LoneWeekdays, WideLoneWeekdays, NarrowLoneWeekdays, ShortLoneWeekdays], 1),
            b'M' => (&[Months, WideMonths, NarrowMonths], 1),
            b'L' => (&[LoneMonths, WideLoneMonths, NarrowLoneMonths], 1),
            b'Q' if self.width < 5 => (&[Quarters, WideQuarters], 1),
            b'q' if self.width < 5 => (&[LoneQuarters, WideLoneQuarters], 1),
            _ => return None,
        })
    }

    pub fn is_zone(self) -> bool {
        matches!(self.letter, b'z' | b'Z' | b'O' | b'v' | b'V' | b'x' | b'X')
    }

    pub fn is_number(self) -> bool {
        self.lists().is_none() && !self.is_zone()
    }
}

/// From the Julian day to ours.
pub const JULIAN_DAY_OF_1970: i64 = 2_440_588;
