//! The units of a calendar, and a value for each.

/// Each one's number is its bit in an `NSCalendarUnit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Era = 1,
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    Weekday = 9,
    WeekdayOrdinal,
    Quarter,
    WeekOfMonth,
    WeekOfYear,
    YearForWeek,
    Nanosecond,
    DayOfYear,
}

use Unit::*;

pub const UNDEFINED: isize = isize::MAX;

impl Unit {
    /// From the largest to the smallest.
    #[rustfmt::skip]
    pub const ALL: [Self; 15] = [
        Era, Year, YearForWeek, Quarter, Month, WeekOfYear, WeekOfMonth, WeekdayOrdinal, Day,
        DayOfYear, Weekday, Hour, Minute, Second, Nanosecond,
    ];

    pub fn among(flags: usize) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&unit| flags & unit.flag() != 0)
    }

    pub fn of_flag(flag: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| unit.flag() == flag)
    }

    pub const fn flag(self) -> usize {
        1 << self as usize
    }

    /// The length of a unit of the clock.
    pub fn seconds(self) -> Option<i64> {
        match self {
            Hour => Some(3600),
            Minute => Some(60),
            Second => Some(1),
            _ => None,
        }
    }

    /// The length of a unit that is always a whole number of days.
    pub fn days(self) -> Option<i64> {
        match self {
            Day | DayOfYear | Weekday => Some(1),
            WeekOfYear | WeekOfMonth | WeekdayOrdinal => Some(7),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fields([isize; DayOfYear as usize + 1]);

impl Default for Fields {
    fn default() -> Self {
        Self([UNDEFINED; _])
    }
}

impl Fields {
    pub fn of(values: impl IntoIterator<Item = (Unit, isize)>) -> Self {
        let mut fields = Self::default();
        values.into_iter().for_each(|(unit, value)| fields.set(unit, value as i64));
        fields
    }

    pub fn raw(&self, unit: Unit) -> isize {
        self.0[unit as usize]
    }

    /// The value, clamped so that no sum overflows.
    #[inline]
    pub fn get(&self, unit: Unit) -> Option<i64> {
        let limit = if unit == Nanosecond { 1 << 62 } else { 1 << 36 };
        Some(self.raw(unit))
            .filter(|&value| value != UNDEFINED)
            .map(|value| (value as i64).clamp(-limit, limit))
    }

    #[inline]
    pub fn set(&mut self, unit: Unit, value: i64) {
        self.0[unit as usize] = value as isize;
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.raw(unit) != UNDEFINED
    }

    /// Those that have a value, from the largest.
    pub fn iter(&self) -> impl Iterator<Item = (Unit, i64)> {
        Unit::ALL.into_iter().filter_map(|unit| Some((unit, self.get(unit)?)))
    }
}
