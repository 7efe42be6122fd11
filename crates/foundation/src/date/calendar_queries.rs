//! NSCalendar: ranges, comparisons and searches.

use std::ops::Range;

use super::civil::{self, Moment};
use super::fields::Fields;
use super::fields::Unit::{self, *};
use super::matching::options;
use super::{NSCalendar, NSDate, NSDateComponents};
use crate::prelude::*;

type Visitor<'a> = Block<(Option<&'a NSDate>, bool, *mut i8)>;

fn to_range(range: Option<Range<i64>>) -> NSRange {
    let none = NSRange { location: NOT_FOUND, length: NOT_FOUND };
    range.map_or(none, |range| (range.start as usize..range.end as usize).into())
}

fn date_at(seconds: i64) -> Owned<NSDate> {
    NSDate::from_moment(Moment::new(seconds, 0))
}

fn give(span: Option<Range<i64>>, start: Out<NSDate>, length: Option<&mut f64>) -> bool {
    let Some(span) = span else { return false };
    start.set(Some(date_at(span.start)));
    if let Some(length) = length {
        *length = (span.end - span.start) as f64;
    }
    true
}

impl NSCalendar {
    fn day_of(&self, date: &NSDate) -> i64 {
        self.reckoning().local(date.moment()).day
    }

    fn days_from_today(&self, date: &NSDate) -> i64 {
        self.day_of(date) - self.day_of(&NSDate::present())
    }

    fn find(&self, start: Moment, wanted: &Fields, options: usize) -> Option<Owned<NSDate>> {
        self.reckoning().next_match(start, wanted, options).map(NSDate::from_moment)
    }
}

#[methods]
impl NSCalendar {
    #[sel("minimumRangeOfUnit:")]
    fn minimum_range(&self, unit: usize) -> NSRange {
        to_range(Unit::of_flag(unit).map(Unit::narrowest_range))
    }

    #[sel("maximumRangeOfUnit:")]
    fn maximum_range(&self, unit: usize) -> NSRange {
        to_range(Unit::of_flag(unit).map(Unit::widest_range))
    }

    #[sel("rangeOfUnit:inUnit:forDate:")]
    fn range(&self, small: usize, large: usize, date: &NSDate) -> NSRange {
        let units = Unit::of_flag(small).zip(Unit::of_flag(large));
        to_range(
            units.and_then(|(small, large)| self.reckoning().range(small, large, date.moment())),
        )
    }

    #[sel("ordinalityOfUnit:inUnit:forDate:")]
    fn ordinality(&self, small: usize, large: usize, date: &NSDate) -> usize {
        let units = Unit::of_flag(small).zip(Unit::of_flag(large));
        let place = units
            .and_then(|(small, large)| self.reckoning().ordinality(small, large, date.moment()));
        place.map_or(NOT_FOUND, |place| place as usize)
    }

    #[sel("rangeOfUnit:startDate:interval:forDate:")]
    fn span(
        &self,
        unit: usize,
        start: Out<NSDate>,
        length: Option<&mut f64>,
        date: &NSDate,
    ) -> bool {
        let unit = Unit::of_flag(unit).filter(|&unit| unit != Nanosecond);
        give(unit.map(|unit| self.reckoning().span(date.moment(), unit)), start, length)
    }

    #[sel("startOfDayForDate:")]
    fn start_of_day(&self, date: &NSDate) -> Owned<NSDate> {
        date_at(self.reckoning().start_of_day(self.day_of(date)))
    }

    #[sel("compareDate:toDate:toUnitGranularity:")]
    fn compare(&self, first: &NSDate, second: &NSDate, unit: usize) -> NSComparisonResult {
        let Some(unit) = Unit::among(unit).last().filter(|&unit| unit != Nanosecond) else {
            return first.compare(Some(second));
        };
        let [first, second] =
            [first, second].map(|date| self.reckoning().span(date.moment(), unit).start);
        first.cmp(&second).into()
    }

    #[sel("isDate:equalToDate:toUnitGranularity:")]
    fn is_equal_in_unit(&self, first: &NSDate, second: &NSDate, unit: usize) -> bool {
        self.compare(first, second, unit).0 == 0
    }

    #[sel("isDate:inSameDayAsDate:")]
    fn is_same_day(&self, first: &NSDate, second: &NSDate) -> bool {
        self.day_of(first) == self.day_of(second)
    }

    #[sel("isDateInToday:")]
    fn is_today(&self, date: &NSDate) -> bool {
        self.days_from_today(date) == 0
    }

    #[sel("isDateInYesterday:")]
    fn is_yesterday(&self, date: &NSDate) -> bool {
        self.days_from_today(date) == -1
    }

    #[sel("isDateInTomorrow:")]
    fn is_tomorrow(&self, date: &NSDate) -> bool {
        self.days_from_today(date) == 1
    }

    #[sel("isDateInWeekend:")]
    fn is_weekend(&self, date: &NSDate) -> bool {
        matches!(civil::weekday(self.day_of(date)), 1 | 7)
    }

    #[sel("rangeOfWeekendStartDate:interval:containingDate:")]
    fn weekend(&self, start: Out<NSDate>, length: Option<&mut f64>, date: &NSDate) -> bool {
        give(
            self.is_weekend(date).then(|| self.reckoning().weekend_from(self.day_of(date))),
            start,
            length,
        )
    }

    #[sel("nextWeekendStartDate:interval:options:afterDate:")]
    fn next_weekend(
        &self,
        start: Out<NSDate>,
        length: Option<&mut f64>,
        options: usize,
        date: &NSDate,
    ) -> bool {
        let shift = if options & options::BACKWARDS == 0 { 2 } else { -7 };
        give(Some(self.reckoning().weekend_from(self.day_of(date) + shift)), start, length)
    }

    #[sel("date:matchesComponents:")]
    fn matches(&self, date: &NSDate, components: &NSDateComponents) -> bool {
        self.reckoning().matches(date.moment(), &components.fields())
    }

    #[sel("nextDateAfterDate:matchingComponents:options:")]
    fn next_matching(
        &self,
        date: &NSDate,
        wanted: &NSDateComponents,
        options: usize,
    ) -> Option<Owned<NSDate>> {
        self.find(date.moment(), &wanted.fields(), options)
    }

    #[sel("nextDateAfterDate:matchingUnit:value:options:")]
    fn next_with_unit(
        &self,
        date: &NSDate,
        unit: usize,
        value: isize,
        options: usize,
    ) -> Option<Owned<NSDate>> {
        self.find(date.moment(), &Fields::of([(Unit::of_flag(unit)?, value)]), options)
    }

    #[sel("nextDateAfterDate:matchingHour:minute:second:options:")]
    fn next_with_time(
        &self,
        date: &NSDate,
        hour: isize,
        minute: isize,
        second: isize,
        options: usize,
    ) -> Option<Owned<NSDate>> {
        self.find(
            date.moment(),
            &Fields::of([(Hour, hour), (Minute, minute), (Second, second)]),
            options,
        )
    }

    #[sel("enumerateDatesStartingAfterDate:matchingComponents:options:usingBlock:")]
    fn enumerate(&self, date: &NSDate, wanted: &NSDateComponents, options: usize, visit: &Visitor) {
        let (calendar, wanted, mut moment, mut stop) =
            (self.reckoning(), wanted.fields(), date.moment(), 0);
        while stop == 0
            && let Some(next) = calendar.next_match(moment, &wanted, options)
        {
            moment = next;
            let date = NSDate::from_moment(next).autorelease();
            visit.call(Some(date), calendar.matches(next, &wanted), &raw mut stop);
        }
    }

    #[sel("dateBySettingUnit:value:ofDate:options:")]
    fn setting_unit(
        &self,
        unit: usize,
        value: isize,
        date: &NSDate,
        options: usize,
    ) -> Option<Owned<NSDate>> {
        let wanted = Fields::of([(Unit::of_flag(unit)?, value)]);
        if unit != Nanosecond.flag() && self.reckoning().matches(date.moment(), &wanted) {
            return Some(date.retain());
        }
        self.find(date.moment(), &wanted, options)
    }

    #[sel("dateBySettingHour:minute:second:ofDate:options:")]
    fn setting_time(
        &self,
        hour: isize,
        minute: isize,
        second: isize,
        date: &NSDate,
        options: usize,
    ) -> Option<Owned<NSDate>> {
        let eve = self.start_of_day(date).reference_seconds() - 0.5;
        let eve = NSDate::from_reference_seconds(eve);
        self.next_with_time(&eve, hour, minute, second, options & !options::BACKWARDS)
    }
}
