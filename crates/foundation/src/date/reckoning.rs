//! The Gregorian calendar in a time zone: from moments to fields and back, sums and differences.

use super::civil::{self, DAY, Date, Moment, day_of, last_of_month};
use super::fields::Fields;
use super::fields::Unit::{self, *};
use super::rules::{Rules, Showing};

#[derive(Clone, Copy)]
pub struct Calendar {
    pub zone: &'static Rules,
    pub first_weekday: i64,
    /// The fewest days of a year or a month that its first week has.
    pub minimum_days: i64,
}

/// A moment as a wall clock and a calendar show it.
#[derive(Clone, Copy)]
pub struct Local {
    pub day: i64,
    pub date: Date,
    /// From the clock's midnight.
    pub seconds: i64,
    pub nanoseconds: i64,
    pub offset: i64,
}

impl Local {
    #[inline]
    pub fn new(moment: Moment, offset: i64) -> Self {
        let local = moment.seconds + offset;
        let (day, seconds) = (local.div_euclid(DAY), local.rem_euclid(DAY));
        Self { day, date: Date::of(day), seconds, nanoseconds: moment.nanoseconds, offset }
    }

    pub fn of_day(day: i64) -> Self {
        Self::new(Moment::new(day * DAY, 0), 0)
    }
}

impl Calendar {
    pub fn iso(zone: &'static Rules) -> Self {
        Self { zone, first_weekday: 2, minimum_days: 4 }
    }

    #[inline]
    pub fn local(&self, moment: Moment) -> Local {
        Local::new(moment, self.zone.offset(moment.seconds))
    }

    /// How far into the week a weekday is, from zero.
    pub fn place_in_week(&self, weekday: i64) -> i64 {
        (weekday - self.first_weekday).rem_euclid(7)
    }

    pub fn week_start(&self, day: i64) -> i64 {
        day - self.place_in_week(civil::weekday(day))
    }

    /// Where week 1 starts, in the month or the year that starts with this month.
    pub fn first_week(&self, year: i64, month: i64) -> i64 {
        self.week_start(day_of(year, month, 1) + self.minimum_days.clamp(1, 7) - 1)
    }

    fn year_for_week(&self, local: &Local) -> i64 {
        let year = local.date.year;
        year - i64::from(local.day < self.first_week(year, 1))
            + i64::from(local.day >= self.first_week(year + 1, 1))
    }

    #[inline]
    pub fn value(&self, local: &Local, unit: Unit) -> i64 {
        let Date { year, month, day } = local.date;
        match unit {
            Era => i64::from(year > 0),
            Year => year.max(1 - year),
            YearForWeek => self.year_for_week(local),
            Quarter => (month + 2) / 3,
            Month => month,
            WeekOfYear => (local.day - self.first_week(self.year_for_week(local), 1)) / 7 + 1,
            WeekOfMonth => (local.day - self.first_week(year, month)).div_euclid(7) + 1,
            WeekdayOrdinal => (day + 6) / 7,
            Day => day,
            DayOfYear => local.day - day_of(year, 1, 1) + 1,
            Weekday => civil::weekday(local.day),
            Hour => local.seconds / 3600,
            Minute => local.seconds / 60 % 60,
            Second => local.seconds % 60,
            Nanosecond => local.nanoseconds,
        }
    }

    pub fn fields(&self, moment: Moment, flags: usize) -> Fields {
        let local = self.local(moment);
        Fields::of(Unit::among(flags).map(|unit| (unit, self.value(&local, unit) as isize)))
    }

    /// The day that the fields name. One that is absent is at its least, and one too large carries over.
    pub fn day(&self, fields: &Fields) -> i64 {
        let year =
            fields.get(Year).map(|year| if fields.get(Era) == Some(0) { 1 - year } else { year });
        let (week_year, weekday) = (fields.get(YearForWeek), fields.get(Weekday));
        let (year, month) = (year.or(week_year).unwrap_or(1), fields.get(Month).unwrap_or(1));
        let in_week = |first, week: i64| {
            first + 7 * (week - 1) + weekday.map_or(0, |day| self.place_in_week(day))
        };
        if let Some(day) = fields.get(Day) {
            day_of(year, month, day)
        } else if let Some(day) = fields.get(DayOfYear) {
            day_of(year, 1, 1) + day - 1
        } else if let Some(week) =
            fields.get(WeekOfYear).filter(|_| week_year.or(weekday).is_some())
        {
            in_week(self.first_week(week_year.unwrap_or(year), 1), week)
        } else if let Some((ordinal, weekday)) = fields.get(WeekdayOrdinal).zip(weekday) {
            let first = day_of(year, month + i64::from(ordinal < 0), 1);
            first
                + (weekday - civil::weekday(first)).rem_euclid(7)
                + 7 * (ordinal - i64::from(ordinal >= 0))
        } else if let Some(week) = fields.get(WeekOfMonth).filter(|_| weekday.is_some()) {
            in_week(self.first_week(year, month), week)
        } else if week_year.is_some() && !fields.has(Year) && !fields.has(Month) {
            in_week(self.first_week(year, 1), 1)
        } else {
            day_of(year, month, 1)
        }
    }

    /// The wall clock's seconds, counted as if it were in UTC.
    pub fn wall_time(&self, fields: &Fields) -> i64 {
        let part = |unit| fields.get(unit).unwrap_or(0);
        self.day(fields) * DAY + part(Hour) * 3600 + part(Minute) * 60 + part(Second)
    }

    pub fn moment(&self, fields: &Fields) -> Moment {
        Moment::new(
            self.zone.moment_of(self.wall_time(fields)),
            fields.get(Nanosecond).unwrap_or(0),
        )
    }

    /// Whether the moment has these fields, nanoseconds aside.
    pub fn matches(&self, moment: Moment, fields: &Fields) -> bool {
        let local = self.local(moment);
        fields.iter().all(|(unit, value)| unit == Nanosecond || self.value(&local, unit) == value)
    }

    /// The same time on another day, and by the same offset if that time comes twice.
    fn on_day(&self, local: &Local, day: i64) -> Moment {
        let wall_time = day * DAY + local.seconds;
        let seconds = match self.zone.showing(wall_time) {
            Showing::Twice(_, last) if wall_time - last == local.offset => last,
            Showing::Once(at) | Showing::Twice(at, _) | Showing::Never(_, at) => at,
        };
        Moment::new(seconds, local.nanoseconds)
    }

    /// Days and larger units keep the time on the clock. As on a Mac, eras and quarters add nothing.
    fn add_unit(&self, moment: Moment, unit: Unit, count: i64) -> Moment {
        if let Some(seconds) = unit.seconds() {
            return Moment::new(moment.seconds + count * seconds, moment.nanoseconds);
        }
        let local = self.local(moment);
        let Date { year, month, day } = local.date;
        let in_month = |year, month| day_of(year, month, day.min(last_of_month(year, month)));
        let day = match unit {
            Nanosecond => return Moment::new(moment.seconds, moment.nanoseconds + count),
            Year => in_month(year + count, month),
            Month => in_month(year, month + count),
            YearForWeek => {
                let year = self.year_for_week(&local);
                let day = local.day - self.first_week(year, 1) + self.first_week(year + count, 1);
                if day < self.first_week(year + count + 1, 1) { day } else { day - 7 }
            }
            _ => local.day + count * unit.days().unwrap_or(0),
        };
        self.on_day(&local, day)
    }

    pub fn add(&self, moment: Moment, amounts: &Fields) -> Moment {
        let amounts = amounts.iter().filter(|&(_, count)| count != 0);
        amounts.fold(moment, |moment, (unit, count)| self.add_unit(moment, unit, count))
    }

    /// Adds without carrying into larger units.
    pub fn roll(&self, moment: Moment, amounts: &Fields) -> Moment {
        amounts.iter().fold(moment, |moment, (unit, count)| {
            let local = self.local(moment);
            let (mut value, Date { year, month, day }) = (self.value(&local, unit), local.date);
            let (first, length) = match unit {
                Month => (1, 12),
                Day => (1, last_of_month(year, month)),
                DayOfYear => (1, day_of(year + 1, 1, 1) - day_of(year, 1, 1)),
                Weekday => {
                    value = self.place_in_week(value);
                    (0, 7)
                }
                WeekOfYear => {
                    let year = self.year_for_week(&local);
                    (1, (self.first_week(year + 1, 1) - self.first_week(year, 1)) / 7)
                }
                WeekOfMonth | WeekdayOrdinal => {
                    value = (day + 6) / 7;
                    (1, value + (last_of_month(year, month) - day) / 7)
                }
                Hour => (0, 24),
                Minute | Second => (0, 60),
                Nanosecond => (0, 1_000_000_000),
                Era | Year | YearForWeek | Quarter => return self.add_unit(moment, unit, count),
            };
            self.add_unit(moment, unit, (value - first + count).rem_euclid(length) + first - value)
        })
    }

    /// As many of each unit as fit between the moments, from the largest.
    pub fn difference(&self, mut start: Moment, end: Moment, flags: usize) -> Fields {
        let mut amounts = Fields::default();
        let (order, step) = (end.cmp(&start), if end < start { -1 } else { 1 });
        for unit in Unit::among(flags) {
            let seconds = end.seconds - start.seconds;
            let mut count = match unit {
                Era | Quarter => 0,
                Nanosecond => seconds
                    .saturating_mul(1_000_000_000)
                    .saturating_add(end.nanoseconds - start.nanoseconds),
                Year | YearForWeek => seconds / 31_556_952,
                Month => seconds / 2_629_746,
                _ => seconds / unit.seconds().or(unit.days().map(|days| days * DAY)).unwrap_or(1),
            };
            if !matches!(unit, Era | Quarter | Nanosecond) && order.is_ne() {
                let overshoots = |count| self.add_unit(start, unit, count).cmp(&end) == order;
                while count != 0 && overshoots(count) {
                    count -= step;
                }
                while !overshoots(count + step) {
                    count += step;
                }
                start = self.add_unit(start, unit, count);
            }
            amounts.set(unit, count);
        }
        amounts
    }
}
