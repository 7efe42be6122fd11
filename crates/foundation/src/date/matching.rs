//! Finding the next moment that has given fields.

use super::civil::{DAY, Date, Moment, day_of, last_of_month};
use super::fields::Fields;
use super::fields::Unit::{self, *};
use super::reckoning::{Calendar, Local};
use super::rules::Showing;

/// The bits of `NSCalendarOptions`.
pub mod options {
    pub const WRAP: usize = 1;
    pub const STRICTLY: usize = 1 << 1;
    pub const BACKWARDS: usize = 1 << 2;
    pub const PREVIOUS_KEEPING_SMALLER: usize = 1 << 8;
    pub const NEXT_KEEPING_SMALLER: usize = 1 << 9;
    pub const LAST: usize = 1 << 13;
}

/// Every combination of month, day and weekday comes round within this many days.
const HORIZON: i64 = 41 * 366;

struct Search<'a> {
    calendar: &'a Calendar,
    wanted: Fields,
    start: Moment,
    options: usize,
}

impl Calendar {
    /// Units smaller than all that are wanted are at their least.
    pub fn next_match(&self, start: Moment, wanted: &Fields, options: usize) -> Option<Moment> {
        let (smallest, _) = wanted.iter().last()?;
        let is_possible = |(unit, value): (Unit, i64)| match unit {
            YearForWeek | WeekOfMonth => true,
            _ => unit.widest_range().contains(&value),
        };
        if !wanted.iter().all(is_possible) {
            return None;
        }
        let mut wanted = *wanted;
        let least: &[_] = match smallest {
            Era => &[(Year, 1), (DayOfYear, 1)],
            Year => &[(DayOfYear, 1)],
            YearForWeek => &[(WeekOfYear, 1), (Weekday, self.first_weekday)],
            Quarter => &[(Month, wanted.get(Quarter)? * 3 - 2), (Day, 1)],
            Month => &[(Day, 1)],
            WeekOfYear | WeekOfMonth => &[(Weekday, self.first_weekday)],
            WeekdayOrdinal => &[(Day, wanted.get(WeekdayOrdinal)? * 7 - 6)],
            _ => &[],
        };
        least.iter().for_each(|&(unit, value)| wanted.set(unit, value));
        for unit in [Hour, Minute, Second].into_iter().skip(match smallest {
            Hour => 1,
            Minute => 2,
            Second | Nanosecond => 3,
            _ => 0,
        }) {
            wanted.set(unit, 0);
        }
        let search = |options| Search { calendar: self, wanted, start, options }.run();
        if wanted.has(Hour) {
            return search(options);
        }
        // With no hour wanted, both runs of a repeated hour count.
        let found =
            [options & !options::LAST, options | options::LAST].into_iter().filter_map(search);
        if options & options::BACKWARDS == 0 { found.min() } else { found.max() }
    }
}

impl Search<'_> {
    fn has(&self, option: usize) -> bool {
        self.options & option != 0
    }

    fn is_beyond_start(&self, moment: &Moment) -> bool {
        if self.has(options::BACKWARDS) { *moment < self.start } else { *moment > self.start }
    }

    fn run(&self) -> Option<Moment> {
        let step = if self.has(options::BACKWARDS) { -1 } else { 1 };
        // The day before may stand in for one that its month lacks.
        let mut first = self.calendar.local(self.start).day - step;
        if let Some(year) = self.wanted.get(Year).or(self.wanted.get(YearForWeek)) {
            let year = if self.wanted.get(Era) == Some(0) { 1 - year } else { year };
            first = match step {
                1 => first.max(day_of(year, 1, -7)),
                _ => first.min(day_of(year + 1, 1, 7)),
            };
        }
        (0..HORIZON).find_map(|count| self.on_day(&Local::of_day(first + count * step)))
    }

    fn on_day(&self, local: &Local) -> Option<Moment> {
        let mut wrong = self.wanted.iter().filter(|&(unit, value)| {
            unit.seconds().is_none()
                && unit != Nanosecond
                && self.calendar.value(local, unit) != value
        });
        let Date { year, month, day } = local.date;
        match wrong.next() {
            None => self.at_wanted_time(local.day),
            Some((Day, wanted)) if wanted > day && day == last_of_month(year, month) => {
                if self.has(options::STRICTLY) || self.wanted.has(Weekday) || wrong.next().is_some()
                {
                    None
                } else if self.has(options::PREVIOUS_KEEPING_SMALLER) {
                    self.at_wanted_time(local.day)
                } else if self.has(options::NEXT_KEEPING_SMALLER) {
                    self.at_wanted_time(local.day + 1)
                } else {
                    let midnight = Moment::new(self.calendar.start_of_day(local.day + 1), 0);
                    Some(midnight).filter(|moment| self.is_beyond_start(moment))
                }
            }
            Some(_) => None,
        }
    }

    /// The wanted value of a unit of the clock, or else all of them, in the order of the search.
    fn values(&self, unit: Unit) -> impl Iterator<Item = i64> + use<> {
        let range = self.wanted.get(unit).map_or(unit.widest_range(), |value| value..value + 1);
        let (is_backwards, ends) = (self.has(options::BACKWARDS), range.start + range.end - 1);
        range.map(move |value| if is_backwards { ends - value } else { value })
    }

    fn at_wanted_time(&self, day: i64) -> Option<Moment> {
        let start = self.calendar.local(self.start);
        let (start, step) =
            (start.day * DAY + start.seconds, if self.has(options::BACKWARDS) { -1 } else { 1 });
        // A change of offset may reorder the hours near the start, but not those far behind it.
        let hours = self.values(Hour).map(|hour| day * DAY + hour * 3600);
        let minutes = hours
            .filter(|hour| (hour - start) * step > -3 * 3600)
            .flat_map(|hour| self.values(Minute).map(move |minute| hour + minute * 60));
        let times =
            minutes.flat_map(|minute| self.values(Second).map(move |second| minute + second));
        let nanoseconds = self.wanted.get(Nanosecond).unwrap_or(0);
        let mut moments =
            times.filter_map(|time| Some(Moment::new(self.resolve(time)?, nanoseconds)));
        moments.find(|moment| self.is_beyond_start(moment))
    }

    fn resolve(&self, wall_time: i64) -> Option<i64> {
        match self.calendar.zone.showing(wall_time) {
            Showing::Once(at) => Some(at),
            Showing::Twice(first, last) => Some(if self.has(options::LAST) { last } else { first }),
            Showing::Never(..) if self.has(options::STRICTLY) || !self.wanted.has(Hour) => None,
            Showing::Never(earlier, _) if self.has(options::PREVIOUS_KEEPING_SMALLER) => {
                Some(earlier)
            }
            Showing::Never(_, later) if self.has(options::NEXT_KEEPING_SMALLER) => Some(later),
            Showing::Never(earlier, _) => self.calendar.zone.next_transition(earlier),
        }
    }
}
