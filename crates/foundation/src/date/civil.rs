//! Days, counted from 1 January 1970, and their dates. As on a Mac, dates before 15 October 1582
//! are Julian. Year 0 is 1 BC.

pub const DAY: i64 = 86_400;

/// 15 October 1582, which followed the 4th.
const FIRST_GREGORIAN_DAY: i64 = -141_427;
/// From 1 March of year 0 to 1970, in each calendar.
const GREGORIAN_EPOCH: i64 = 719_468;
const JULIAN_EPOCH: i64 = 719_470;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

impl Date {
    /// Years start in March here, which puts the leap day last.
    pub fn of(day: i64) -> Self {
        let (years, days) = if day >= FIRST_GREGORIAN_DAY {
            let quarters = 4 * (day + GREGORIAN_EPOCH) + 3;
            (quarters / 146_097 * 100, quarters % 146_097 / 4)
        } else {
            (0, day + JULIAN_EPOCH)
        };
        let year = years + (4 * days + 3).div_euclid(1461);
        let day_of_year = (4 * days + 3).rem_euclid(1461) / 4;
        let month = (5 * day_of_year + 2) / 153;
        let day = day_of_year - (153 * month + 2) / 5 + 1;
        Self { year: year + i64::from(month >= 10), month: (month + 2) % 12 + 1, day }
    }
}

/// A month or a day that is out of range carries over.
pub fn day_of(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = (year + (month - 3).div_euclid(12), (month - 3).rem_euclid(12));
    let days = 365 * year + year.div_euclid(4) + (153 * month + 2) / 5 + day - 1;
    let gregorian = days - year.div_euclid(100) + year.div_euclid(400) - GREGORIAN_EPOCH;
    if gregorian >= FIRST_GREGORIAN_DAY { gregorian } else { days - JULIAN_EPOCH }
}

/// The number of the month's last day.
pub fn last_of_month(year: i64, month: i64) -> i64 {
    Date::of(day_of(year, month + 1, 1) - 1).day
}

/// Sunday is 1.
pub fn weekday(day: i64) -> i64 {
    (day + 4).rem_euclid(7) + 1
}

/// A moment, from the start of 1970 in UTC.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub seconds: i64,
    pub nanoseconds: i64,
}

impl Moment {
    const REFERENCE: i64 = super::UNIX_TO_REFERENCE as i64;
    /// About five million years, to which dates are clamped so that no sum overflows.
    const LIMIT: f64 = 1.6e14;

    pub fn new(seconds: i64, nanoseconds: i64) -> Self {
        Self {
            seconds: seconds + nanoseconds.div_euclid(1_000_000_000),
            nanoseconds: nanoseconds.rem_euclid(1_000_000_000),
        }
    }

    pub fn from_reference_seconds(seconds: f64) -> Self {
        let seconds = seconds.clamp(-Self::LIMIT, Self::LIMIT);
        let whole = seconds as i64 - i64::from(seconds < seconds as i64 as f64);
        let nanoseconds = (((seconds - whole as f64) * 1e9) as i64).min(999_999_999);
        Self { seconds: whole + Self::REFERENCE, nanoseconds }
    }

    pub fn reference_seconds(self) -> f64 {
        (self.seconds - Self::REFERENCE) as f64 + self.nanoseconds as f64 / 1e9
    }

    /// To the nearest millisecond, which is all that a formatter sees.
    pub fn rounded(self) -> Self {
        Self::new(self.seconds, (self.nanoseconds + 500_000) / 1_000_000 * 1_000_000)
    }
}
