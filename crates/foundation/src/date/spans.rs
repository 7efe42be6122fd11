//! The stretch of time that a unit covers, and the smaller units within it.

use std::ops::Range;

use super::civil::{self, DAY, Date, Moment, day_of, last_of_month};
use super::fields::Unit::{self, *};
use super::reckoning::{Calendar, Local};

/// The length that a Mac gives an era, in days.
const ERA: i64 = (1 << 42) / DAY;

impl Calendar {
    pub fn start_of_day(&self, day: i64) -> i64 {
        self.zone.moment_of(day * DAY)
    }

    /// The days of the unit that holds `local`, unless it is a unit of the clock.
    fn days(&self, local: &Local, unit: Unit) -> Option<Range<i64>> {
        let Date { year, month, .. } = local.date;
        let months = |first, count| day_of(year, first, 1)..day_of(year, first + count, 1);
        Some(match unit {
            Era if year > 0 => day_of(1, 1, 1)..day_of(1, 1, 1) + ERA,
            Era => day_of(1, 1, 1) - ERA..day_of(1, 1, 1),
            Year => months(1, 12),
            YearForWeek => {
                let year = self.value(local, unit);
                self.first_week(year, 1)..self.first_week(year + 1, 1)
            }
            Quarter => months(month - (month - 1) % 3, 3),
            Month => months(month, 1),
            WeekOfYear | WeekOfMonth => self.week_start(local.day)..self.week_start(local.day) + 7,
            Day | DayOfYear | Weekday | WeekdayOrdinal => local.day..local.day + 1,
            Hour | Minute | Second | Nanosecond => return None,
        })
    }

    /// The seconds of the unit that holds the moment.
    pub fn span(&self, moment: Moment, unit: Unit) -> Range<i64> {
        let local = self.local(moment);
        if let Some(days) = self.days(&local, unit) {
            return self.start_of_day(days.start)..self.start_of_day(days.end);
        }
        let length = unit.seconds().unwrap_or(1);
        let start = moment.seconds - local.seconds % length;
        start..start + length
    }

    /// The values that `small` takes within the `large` that holds the moment.
    pub fn range(&self, small: Unit, large: Unit, moment: Moment) -> Option<Range<i64>> {
        if !small.fits_in(large) {
            return None;
        }
        let local = self.local(moment);
        let ends = |days: Range<i64>| {
            [days.start, days.end - 1].map(|day| self.value(&Local::of_day(day), small))
        };
        Some(match (small, large) {
            (Day, Month) => 1..last_of_month(local.date.year, local.date.month) + 1,
            (Day | DayOfYear, Year | YearForWeek | Quarter) => {
                1..self.days(&local, large)?.count() as i64 + 1
            }
            (Day, WeekOfMonth | WeekOfYear) => {
                let (week, month) = (self.days(&local, large)?, self.days(&local, Month)?);
                let [first, last] = ends(week.start.max(month.start)..week.end.min(month.end));
                first..last + 1
            }
            (WeekOfYear, Year | Quarter | Month) => {
                let (days, first) =
                    (self.days(&local, large)?, self.first_week(local.date.year, 1));
                (days.start - first).div_euclid(7) + 1..(days.end - 1 - first).div_euclid(7) + 2
            }
            (Month, Quarter)
            | (WeekOfMonth | WeekdayOrdinal, Month)
            | (WeekOfYear, YearForWeek) => {
                let [first, last] = ends(self.days(&local, large)?);
                first..last + 1
            }
            _ => small.widest_range(),
        })
    }

    /// Which `small` of its `large` the moment is in, from one.
    pub fn ordinality(&self, small: Unit, large: Unit, moment: Moment) -> Option<i64> {
        if !small.fits_in(large) {
            return None;
        }
        let local = self.local(moment);
        let Some(days) = self.days(&local, large) else {
            return Some(small.count_in(local.seconds % large.seconds()?, &local));
        };
        let (passed, first) = (local.day - days.start, Date::of(days.start));
        let months = (local.date.year - first.year) * 12 + local.date.month - first.month;
        Some(match small {
            Year | YearForWeek => self.value(&local, small),
            Quarter => months / 3 + 1,
            Month => months + 1,
            WeekOfYear | WeekOfMonth => {
                let first_week = self.week_start(days.start + self.minimum_days.clamp(1, 7) - 1);
                (local.day - first_week).div_euclid(7) + 1
            }
            Weekday if large.days() == Some(7) => passed + 1,
            Weekday | WeekdayOrdinal => passed / 7 + 1,
            Day | DayOfYear => passed + 1,
            _ => small.count_in(passed * DAY + local.seconds, &local),
        })
    }

    /// The weekend that holds this day, or else the next.
    pub fn weekend_from(&self, day: i64) -> Range<i64> {
        let saturday = day - 1 + (7 - civil::weekday(day - 1));
        self.start_of_day(saturday)..self.start_of_day(saturday + 2)
    }
}

impl Unit {
    fn fits_in(self, large: Self) -> bool {
        let size = |unit| match unit {
            Era => 0,
            Year | YearForWeek => 1,
            Quarter => 2,
            Month => 3,
            WeekOfYear | WeekOfMonth | WeekdayOrdinal => 4,
            Day | DayOfYear | Weekday => 5,
            clock => clock as u8 + 1,
        };
        size(self) > size(large)
    }

    /// Which of this unit of the clock is under way, after so many seconds.
    fn count_in(self, seconds: i64, local: &Local) -> i64 {
        let nanoseconds =
            || seconds.saturating_mul(1_000_000_000).saturating_add(local.nanoseconds);
        self.seconds().map_or_else(nanoseconds, |length| seconds / length).saturating_add(1)
    }

    pub fn widest_range(self) -> Range<i64> {
        match self {
            Era => 0..2,
            Year => 1..144_684,
            YearForWeek => 140_742..144_684,
            Quarter => 1..5,
            Month => 1..13,
            WeekOfYear => 1..54,
            WeekOfMonth => 1..7,
            WeekdayOrdinal => 1..6,
            Day => 1..32,
            DayOfYear => 1..367,
            Weekday => 1..8,
            Hour => 0..24,
            Minute | Second => 0..60,
            Nanosecond => 0..1_000_000_000,
        }
    }

    pub fn narrowest_range(self) -> Range<i64> {
        match self {
            Year => 1..140_743,
            YearForWeek => 140_742..140_743,
            WeekOfYear => 1..53,
            WeekOfMonth | WeekdayOrdinal => 1..5,
            Day => 1..29,
            DayOfYear => 1..366,
            _ => self.widest_range(),
        }
    }
}
