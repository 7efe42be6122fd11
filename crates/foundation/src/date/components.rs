//! NSDateComponents.

use std::hash::BuildHasher;

use super::fields::{Fields, UNDEFINED, Unit};
use super::rules::Rules;
use super::{NSCalendar, NSDate, NSTimeZone};
use crate::base::description::describe;
use crate::prelude::*;

#[derive(Clone, Default)]
pub struct Components {
    pub fields: Fields,
    pub calendar: Option<Owned<NSCalendar>>,
    pub zone: Option<&'static Rules>,
    pub is_leap_month: Option<bool>,
}

#[class(extends = Object, state = Shared<Components>)]
pub struct NSDateComponents;

impl NSDateComponents {
    pub fn new(components: Components) -> Owned<Self> {
        Self::create(Shared::new(components))
    }

    pub fn fields(&self) -> Fields {
        self.state().peek(|components| components.fields)
    }

    pub fn rules(&self) -> Option<&'static Rules> {
        self.state().peek(|components| components.zone)
    }
}

/// Defines each unit's property, and its label in a description.
macro_rules! units {
    ($($unit:ident $label:literal, $getter:literal $get:ident, $setter:literal $set:ident;)*) => {
        const LABELS: &[(Unit, &str)] = &[$((Unit::$unit, $label)),*];

        #[methods]
        impl NSDateComponents {$(
            #[sel($getter)]
            fn $get(&self) -> isize {
                self.state().peek(|components| components.fields.raw(Unit::$unit))
            }

            #[sel($setter)]
            fn $set(&self, value: isize) {
                self.state().write().fields.set(Unit::$unit, value as i64);
            }
        )*}
    };
}

units! {
    Era "Era", "era" era, "setEra:" set_era;
    Year "Calendar Year", "year" year, "setYear:" set_year;
    Month "Month", "month" month, "setMonth:" set_month;
    Day "Day", "day" day, "setDay:" set_day;
    Hour "Hour", "hour" hour, "setHour:" set_hour;
    Minute "Minute", "minute" minute, "setMinute:" set_minute;
    Second "Second", "second" second, "setSecond:" set_second;
    Nanosecond "Nanosecond", "nanosecond" nanosecond, "setNanosecond:" set_nanosecond;
    Quarter "Quarter", "quarter" quarter, "setQuarter:" set_quarter;
    YearForWeek "Year for Week of Year", "yearForWeekOfYear" year_for_week, "setYearForWeekOfYear:" set_year_for_week;
    WeekOfYear "Week of Year", "weekOfYear" week_of_year, "setWeekOfYear:" set_week_of_year;
    WeekOfMonth "Week of Month", "weekOfMonth" week_of_month, "setWeekOfMonth:" set_week_of_month;
    Weekday "Weekday", "weekday" weekday, "setWeekday:" set_weekday;
    WeekdayOrdinal "Weekday Ordinal", "weekdayOrdinal" weekday_ordinal, "setWeekdayOrdinal:" set_weekday_ordinal;
    DayOfYear "Day of Year", "dayOfYear" day_of_year, "setDayOfYear:" set_day_of_year;
}

#[methods(adopts(NSCopying))]
impl NSDateComponents {
    #[sel("calendar")]
    fn calendar(&self) -> Option<Owned<NSCalendar>> {
        self.state().read().calendar.clone()
    }

    #[sel("setCalendar:")]
    fn set_calendar(&self, calendar: Option<&NSCalendar>) {
        let calendar = calendar.map(NSCalendar::duplicate);
        let _old = std::mem::replace(&mut self.state().write().calendar, calendar);
    }

    #[sel("timeZone")]
    fn time_zone(&self) -> Option<&'static NSTimeZone> {
        self.rules().map(Rules::object)
    }

    #[sel("setTimeZone:")]
    fn set_time_zone(&self, zone: Option<&NSTimeZone>) {
        let rules = zone.map(NSTimeZone::rules);
        self.state().write().zone = rules;
    }

    #[sel("isLeapMonth")]
    fn is_leap_month(&self) -> bool {
        self.state().peek(|components| components.is_leap_month == Some(true))
    }

    #[sel("setLeapMonth:")]
    fn set_leap_month(&self, is_leap_month: bool) {
        self.state().write().is_leap_month = Some(is_leap_month);
    }

    #[sel("valueForComponent:")]
    fn value(&self, unit: usize) -> isize {
        Unit::of_flag(unit).map_or(UNDEFINED, |unit| self.fields().raw(unit))
    }

    #[sel("setValue:forComponent:")]
    fn set_value(&self, value: isize, unit: usize) {
        if let Some(unit) = Unit::of_flag(unit) {
            self.state().write().fields.set(unit, value as i64);
        }
    }

    #[sel("date")]
    fn date(&self) -> Option<Owned<NSDate>> {
        self.calendar()?.date_from(Some(self))
    }

    #[sel("isValidDate")]
    fn is_valid(&self) -> bool {
        self.calendar().is_some_and(|calendar| self.is_valid_in(&calendar))
    }

    #[sel("isValidDateInCalendar:")]
    fn is_valid_in(&self, calendar: &NSCalendar) -> bool {
        let (calendar, fields) = (calendar.reckoning_for(self), self.fields());
        let nanoseconds = fields.get(Unit::Nanosecond).unwrap_or(0);
        !self.is_leap_month()
            && Unit::Nanosecond.widest_range().contains(&nanoseconds)
            && calendar.matches(calendar.moment(&fields), &fields)
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let key = |this: &Self| {
            let calendar = this.calendar().map(|calendar| calendar.key());
            (this.fields(), this.rules().map(std::ptr::from_ref), this.is_leap_month(), calendar)
        };
        other.and_then(Object::downcast::<Self>).is_some_and(|other| key(self) == key(other))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        rustc_hash::FxBuildHasher.hash_one(self.fields()) as usize
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        Self::new(self.state().read().clone())
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let Components { fields, calendar, zone, is_leap_month } = self.state().read().clone();
        let mut text = StringBuilder::new();
        write!(text, "<{}: {:p}> {{", self.class(), self.id());
        if let Some(calendar) = calendar {
            write!(text, "\n    Calendar: {}", *describe(Some(&calendar)));
        }
        if let Some(zone) = zone {
            write!(text, "\n    TimeZone: {}", *describe(Some(zone.object())));
        }
        for &(unit, label) in LABELS {
            if fields.has(unit) {
                write!(text, "\n    {label}: {}", fields.raw(unit));
            }
            if let (Unit::Month, Some(is_leap)) = (unit, is_leap_month) {
                write!(text, "\n    Leap Month: {}", u8::from(is_leap));
            }
        }
        text.finish()
    }
}
