//! NSCalendar: its settings, and dates to and from components.

use sys::Mutex;

use super::civil::Moment;
use super::components::Components;
use super::fields::Unit::{self, *};
use super::fields::{Fields, UNDEFINED};
use super::matching::options;
use super::reckoning::Calendar;
use super::rules::Rules;
use super::{NSDate, NSDateComponents, NSTimeZone};
use crate::locale::NSLocale;
use crate::locale::symbols::Symbols;
use crate::prelude::*;

constants! {
    NSCalendarIdentifierGregorian = "gregorian",
    NSGregorianCalendar = "gregorian",
    NSCalendarIdentifierISO8601 = "iso8601",
    NSISO8601Calendar = "iso8601",
}

const CALENDAR_FLAG: usize = 1 << 20;
const ZONE_FLAG: usize = 1 << 21;

/// What is `None` follows the locale, or the default zone.
#[derive(Clone, Default)]
pub struct Settings {
    is_iso: bool,
    locale: Option<Owned<NSLocale>>,
    zone: Option<&'static Rules>,
    first_weekday: Option<i64>,
    minimum_days: Option<i64>,
}

impl Settings {
    fn week(&self, locale: Option<&NSLocale>) -> (i64, i64) {
        let (first_weekday, minimum_days) = match locale {
            _ if self.is_iso => (2, 4),
            Some(locale) => locale.locale().week,
            None => (1, 1),
        };
        (self.first_weekday.unwrap_or(first_weekday), self.minimum_days.unwrap_or(minimum_days))
    }
}

#[class(extends = Object, state = Mutex<Settings>)]
pub struct NSCalendar;

impl NSCalendar {
    pub fn of_locale(locale: &NSLocale) -> Owned<Self> {
        let is_iso = locale.locale().calendar() == "iso8601";
        Self::create(Mutex::new(Settings {
            is_iso,
            locale: Some(locale.retain()),
            ..Settings::default()
        }))
    }

    fn settings(&self) -> Settings {
        self.state().lock().clone()
    }

    pub fn duplicate(&self) -> Owned<Self> {
        Self::create(Mutex::new(self.settings()))
    }

    pub fn reckoning(&self) -> Calendar {
        let settings = self.state().lock();
        let (first_weekday, minimum_days) = settings.week(settings.locale.as_deref());
        Calendar {
            zone: settings.zone.unwrap_or_else(Rules::default_zone),
            first_weekday,
            minimum_days,
        }
    }

    /// The first weekday and the minimum days, as they would be in this locale.
    pub fn week_in(&self, locale: &NSLocale) -> (i64, i64) {
        self.state().lock().week(Some(locale))
    }

    /// In the components' own zone, if they have one.
    pub(super) fn reckoning_for(&self, components: &NSDateComponents) -> Calendar {
        let calendar = self.reckoning();
        Calendar { zone: components.rules().unwrap_or(calendar.zone), ..calendar }
    }

    /// What equal calendars share.
    pub(super) fn key(&self) -> (bool, *const Rules, i64, i64) {
        let Calendar { zone, first_weekday, minimum_days } = self.reckoning();
        (self.state().lock().is_iso, zone, first_weekday, minimum_days)
    }

    fn symbols<R>(&self, read: impl FnOnce(&Symbols) -> R) -> R {
        read(self.locale().locale().data.symbols())
    }

    fn components_by(
        &self,
        calendar: Calendar,
        flags: usize,
        date: &NSDate,
    ) -> Owned<NSDateComponents> {
        NSDateComponents::new(Components {
            fields: calendar.fields(date.moment(), flags),
            calendar: (flags & CALENDAR_FLAG != 0).then(|| self.duplicate()),
            zone: (flags & ZONE_FLAG != 0).then_some(calendar.zone),
            is_leap_month: (flags & Month.flag() != 0).then_some(false),
        })
    }

    fn give(&self, date: &NSDate, places: [(Unit, Option<&mut isize>); 4]) {
        let calendar = self.reckoning();
        let local = calendar.local(date.moment());
        for (unit, place) in places {
            if let Some(place) = place {
                *place = calendar.value(&local, unit) as isize;
            }
        }
    }
}

fn add(calendar: Calendar, amounts: &Fields, date: &NSDate, options: usize) -> Owned<NSDate> {
    let add = if options & options::WRAP == 0 { Calendar::add } else { Calendar::roll };
    let (start, fraction) = (date.moment(), date.reference_seconds().rem_euclid(1.0));
    // The fraction stays a double, so that adding nothing gives an equal date.
    let sum = add(&calendar, start, amounts);
    let change = (sum.nanoseconds - start.nanoseconds) as f64 / 1e9;
    NSDate::from_reference_seconds(
        Moment::new(sum.seconds, 0).reference_seconds() + (fraction + change),
    )
}

crate::symbol_properties!(NSCalendar);

#[methods(adopts(NSCopying))]
impl NSCalendar {
    #[sel("+currentCalendar")]
    #[sel("+autoupdatingCurrentCalendar")]
    fn current() -> Owned<Self> {
        Self::of_locale(NSLocale::current())
    }

    #[sel("+calendarWithIdentifier:")]
    fn with_identifier(class: Class, identifier: Option<&NSString>) -> Option<Owned<Self>> {
        Self::init_with_identifier(alloc(class), identifier)
    }

    #[sel("initWithCalendarIdentifier:")]
    fn init_with_identifier(
        this: Owned<Self>,
        identifier: Option<&NSString>,
    ) -> Option<Owned<Self>> {
        let is_iso = match &*identifier?.contents().chars().to_str() {
            "gregorian" => false,
            "iso8601" => true,
            _ => return None,
        };
        this.state().lock().is_iso = is_iso;
        Some(this)
    }

    #[sel("calendarIdentifier")]
    fn identifier(&self) -> &'static NSString {
        if self.state().lock().is_iso {
            NSCalendarIdentifierISO8601
        } else {
            NSCalendarIdentifierGregorian
        }
    }

    #[sel("locale")]
    fn locale(&self) -> Owned<NSLocale> {
        self.settings().locale.unwrap_or_else(|| NSLocale::named(""))
    }

    #[sel("setLocale:")]
    fn set_locale(&self, locale: Option<&NSLocale>) {
        let locale = locale.map(NSLocale::retain);
        let _old = std::mem::replace(&mut self.state().lock().locale, locale);
    }

    #[sel("timeZone")]
    fn time_zone(&self) -> &'static NSTimeZone {
        self.reckoning().zone.object()
    }

    #[sel("setTimeZone:")]
    pub fn set_time_zone(&self, zone: Option<&NSTimeZone>) {
        let rules = zone.map(NSTimeZone::rules);
        self.state().lock().zone = rules;
    }

    #[sel("firstWeekday")]
    fn first_weekday(&self) -> usize {
        self.reckoning().first_weekday as usize
    }

    #[sel("setFirstWeekday:")]
    fn set_first_weekday(&self, weekday: usize) {
        self.state().lock().first_weekday = Some((weekday % 7 + 6) as i64 % 7 + 1);
    }

    #[sel("minimumDaysInFirstWeek")]
    fn minimum_days(&self) -> usize {
        self.reckoning().minimum_days as usize
    }

    #[sel("setMinimumDaysInFirstWeek:")]
    fn set_minimum_days(&self, days: usize) {
        self.state().lock().minimum_days = Some(days.clamp(1, 7) as i64);
    }

    #[sel("dateFromComponents:")]
    pub fn date_from(&self, components: Option<&NSDateComponents>) -> Option<Owned<NSDate>> {
        Some(NSDate::from_moment(self.reckoning_for(components?).moment(&components?.fields())))
    }

    #[sel("dateWithEra:year:month:day:hour:minute:second:nanosecond:")]
    #[allow(clippy::too_many_arguments)]
    fn date_with_day(
        &self,
        era: isize,
        year: isize,
        month: isize,
        day: isize,
        hour: isize,
        minute: isize,
        second: isize,
        nanosecond: isize,
    ) -> Owned<NSDate> {
        let units = [Era, Year, Month, Day, Hour, Minute, Second, Nanosecond];
        let values = [era, year, month, day, hour, minute, second, nanosecond];
        NSDate::from_moment(self.reckoning().moment(&Fields::of(units.into_iter().zip(values))))
    }

    #[sel("dateWithEra:yearForWeekOfYear:weekOfYear:weekday:hour:minute:second:nanosecond:")]
    #[allow(clippy::too_many_arguments)]
    fn date_with_week(
        &self,
        era: isize,
        year: isize,
        week: isize,
        weekday: isize,
        hour: isize,
        minute: isize,
        second: isize,
        nanosecond: isize,
    ) -> Owned<NSDate> {
        let units = [Era, YearForWeek, WeekOfYear, Weekday, Hour, Minute, Second, Nanosecond];
        let values = [era, year, week, weekday, hour, minute, second, nanosecond];
        NSDate::from_moment(self.reckoning().moment(&Fields::of(units.into_iter().zip(values))))
    }

    #[sel("components:fromDate:")]
    fn components(&self, flags: usize, date: &NSDate) -> Owned<NSDateComponents> {
        self.components_by(self.reckoning(), flags, date)
    }

    #[sel("componentsInTimeZone:fromDate:")]
    fn components_in_zone(&self, zone: &NSTimeZone, date: &NSDate) -> Owned<NSDateComponents> {
        self.components_by(Calendar { zone: zone.rules(), ..self.reckoning() }, usize::MAX, date)
    }

    #[sel("component:fromDate:")]
    fn component(&self, unit: usize, date: &NSDate) -> isize {
        let calendar = self.reckoning();
        Unit::of_flag(unit)
            .map_or(UNDEFINED, |unit| calendar.value(&calendar.local(date.moment()), unit) as isize)
    }

    #[sel("getEra:year:month:day:fromDate:")]
    fn get_day(
        &self,
        era: Option<&mut isize>,
        year: Option<&mut isize>,
        month: Option<&mut isize>,
        day: Option<&mut isize>,
        date: &NSDate,
    ) {
        self.give(date, [(Era, era), (Year, year), (Month, month), (Day, day)]);
    }

    #[sel("getEra:yearForWeekOfYear:weekOfYear:weekday:fromDate:")]
    fn get_week(
        &self,
        era: Option<&mut isize>,
        year: Option<&mut isize>,
        week: Option<&mut isize>,
        weekday: Option<&mut isize>,
        date: &NSDate,
    ) {
        self.give(date, [(Era, era), (YearForWeek, year), (WeekOfYear, week), (Weekday, weekday)]);
    }

    #[sel("getHour:minute:second:nanosecond:fromDate:")]
    fn get_time(
        &self,
        hour: Option<&mut isize>,
        minute: Option<&mut isize>,
        second: Option<&mut isize>,
        nanosecond: Option<&mut isize>,
        date: &NSDate,
    ) {
        self.give(
            date,
            [(Hour, hour), (Minute, minute), (Second, second), (Nanosecond, nanosecond)],
        );
    }

    #[sel("dateByAddingComponents:toDate:options:")]
    fn add_components(
        &self,
        amounts: &NSDateComponents,
        date: &NSDate,
        options: usize,
    ) -> Owned<NSDate> {
        add(self.reckoning(), &amounts.fields(), date, options)
    }

    #[sel("dateByAddingUnit:value:toDate:options:")]
    fn add_unit(
        &self,
        unit: usize,
        value: isize,
        date: &NSDate,
        options: usize,
    ) -> Option<Owned<NSDate>> {
        Some(add(self.reckoning(), &Fields::of([(Unit::of_flag(unit)?, value)]), date, options))
    }

    #[sel("components:fromDate:toDate:options:")]
    fn difference(
        &self,
        flags: usize,
        start: &NSDate,
        end: &NSDate,
        _: usize,
    ) -> Owned<NSDateComponents> {
        let fields = self.reckoning().difference(start.moment(), end.moment(), flags);
        NSDateComponents::new(Components { fields, ..Components::default() })
    }

    #[sel("components:fromDateComponents:toDateComponents:options:")]
    fn difference_of_components(
        &self,
        flags: usize,
        start: &NSDateComponents,
        end: &NSDateComponents,
        options: usize,
    ) -> Owned<NSDateComponents> {
        let [start, end] = [start, end].map(|components| {
            NSDate::from_moment(self.reckoning_for(components).moment(&components.fields()))
        });
        self.difference(flags, &start, &end, options)
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| self.key() == other.key())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.identifier().hash()
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.duplicate()
    }
}
