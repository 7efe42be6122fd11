//! NSDateFormatter.

mod iso8601;
mod pattern;
mod reading;
mod settings;
mod template;
mod writing;

use std::sync::LazyLock;

pub use iso8601::NSISO8601DateFormatter;
use pattern::{Context, Pattern};
use settings::Settings;
use sys::Mutex;

use super::{NSFormatter, give_object, give_object_in_range, read_whole};
use crate::collection::NSArray;
use crate::date::civil::Moment;
use crate::date::reckoning::Calendar;
use crate::date::rules::Rules;
use crate::date::{NSCalendar, NSDate, NSTimeZone};
use crate::locale::symbols::{List, Symbols};
use crate::locale::{Data, NSLocale};
use crate::prelude::*;
use crate::value::NSError;

#[class(extends = NSFormatter, state = Mutex<Settings>)]
pub struct NSDateFormatter;

fn posix_context(zone: &'static Rules) -> Context<'static> {
    Context { calendar: Calendar::iso(zone), data: Data::posix(), symbols: Data::posix().symbols() }
}

/// `-[NSDate description]`.
pub fn describe_date(moment: Moment) -> Owned<NSString> {
    static PATTERN: LazyLock<Pattern> = LazyLock::new(|| Pattern::parse("yyyy-MM-dd HH:mm:ss Z"));
    NSString::from_str(&PATTERN.write(moment, &posix_context(Rules::gmt())))
}

pub fn describe_date_in_full(date: &NSDate, locale: &NSLocale) -> Owned<NSString> {
    let mut settings = Settings::default();
    (settings.locale, settings.styles) = (Some(locale.retain()), [4, 4]);
    NSString::from_str(&settings.write(date.moment()))
}

impl NSDateFormatter {
    /// What `change` returns is dropped once the lock is free.
    fn change<R>(&self, change: impl FnOnce(&mut Settings) -> R) {
        let _old = change(self.state().lock().for_change());
    }

    fn symbols<R>(&self, read: impl FnOnce(&Symbols) -> R) -> R {
        read(self.state().lock().context().symbols)
    }

    fn set_symbols(&self, list: List, names: Option<&NSArray>) {
        let text = |name: &Owned<Object>| name.cast::<NSString>().to_string();
        let names = names.map(|names| names.to_vec().iter().map(text).collect());
        self.change(|settings| settings.set_symbols(list, names));
    }

    fn set_period(&self, index: usize, name: Option<&NSString>) {
        let name = name.map(NSString::to_string);
        self.change(|settings| {
            let mut names = settings.context().symbols.list(List::Periods).to_vec();
            names[index] = name.unwrap_or_else(|| settings.data().value("periods", index).into());
            settings.set_symbols(List::Periods, Some(names));
        });
    }

    fn read<'t>(&self, text: &'t str) -> Option<(Owned<NSDate>, &'t str)> {
        let (moment, rest) = self.state().lock().read(text)?;
        Some((NSDate::from_moment(moment), rest))
    }
}

crate::symbol_properties!(NSDateFormatter, set_symbols);

#[methods]
impl NSDateFormatter {
    #[sel("stringFromDate:")]
    pub fn string_from(&self, date: Option<&NSDate>) -> Option<Owned<NSString>> {
        let moment = date?.moment();
        let text = self.state().lock().write(moment);
        Some(NSString::from_str(&text))
    }

    #[sel("dateFromString:")]
    pub fn date_from(&self, string: Option<&NSString>) -> Option<Owned<NSDate>> {
        read_whole(string?, |text| self.read(text))
    }

    #[sel("stringForObjectValue:")]
    fn string_for(&self, object: Option<&Object>) -> Option<Owned<NSString>> {
        self.string_from(object?.downcast())
    }

    #[sel("getObjectValue:forString:errorDescription:")]
    fn get_object(
        &self,
        place: Out<Object>,
        string: Option<&NSString>,
        error: Out<NSString>,
    ) -> bool {
        give_object(self.date_from(string).map(Owned::into_type), place, error)
    }

    #[sel("getObjectValue:forString:range:error:")]
    fn get_object_in_range(
        &self,
        place: Out<Object>,
        string: &NSString,
        range: Option<&mut NSRange>,
        error: Out<NSError>,
    ) -> bool {
        give_object_in_range(place, string, range, error, |text| {
            self.read(text).map(|(date, rest)| (date.into_type(), rest))
        })
    }

    #[sel("+localizedStringFromDate:dateStyle:timeStyle:")]
    fn localized_string(
        date: Option<&NSDate>,
        date_style: usize,
        time_style: usize,
    ) -> Option<Owned<NSString>> {
        let mut settings = Settings::default();
        settings.styles = [date_style, time_style];
        Some(NSString::from_str(&settings.write(date?.moment())))
    }

    #[sel("+dateFormatFromTemplate:options:locale:")]
    fn format_from_template(
        template: Option<&NSString>,
        _: usize,
        locale: Option<&NSLocale>,
    ) -> Option<Owned<NSString>> {
        let data = locale.unwrap_or(NSLocale::current()).locale().data;
        Some(NSString::from_str(&template::for_template(data, &template?.to_string())))
    }

    #[sel("setLocalizedDateFormatFromTemplate:")]
    fn set_template(&self, template: Option<&NSString>) {
        self.set_format(Self::format_from_template(template, 0, Some(&self.locale())).as_deref());
    }

    #[sel("dateFormat")]
    fn format(&self) -> Owned<NSString> {
        let format = self.state().lock().format();
        NSString::from_str(&format)
    }

    #[sel("setDateFormat:")]
    pub fn set_format(&self, format: Option<&NSString>) {
        let format = format.map(NSString::to_string);
        self.change(|settings| settings.format = format);
    }

    #[sel("dateStyle")]
    fn date_style(&self) -> usize {
        self.state().lock().styles[0]
    }

    #[sel("setDateStyle:")]
    fn set_date_style(&self, style: usize) {
        self.change(|settings| (settings.styles[0], settings.format) = (style, None));
    }

    #[sel("timeStyle")]
    fn time_style(&self) -> usize {
        self.state().lock().styles[1]
    }

    #[sel("setTimeStyle:")]
    fn set_time_style(&self, style: usize) {
        self.change(|settings| (settings.styles[1], settings.format) = (style, None));
    }

    #[sel("locale")]
    fn locale(&self) -> Owned<NSLocale> {
        self.state().lock().locale().retain()
    }

    #[sel("setLocale:")]
    pub fn set_locale(&self, locale: Option<&NSLocale>) {
        let locale = locale.map(NSLocale::retain);
        self.change(|settings| std::mem::replace(&mut settings.locale, locale));
    }

    #[sel("timeZone")]
    fn time_zone(&self) -> &'static NSTimeZone {
        let zone = self.state().lock().context().calendar.zone;
        zone.object()
    }

    #[sel("setTimeZone:")]
    pub fn set_time_zone(&self, zone: Option<&NSTimeZone>) {
        let rules = zone.map(NSTimeZone::rules);
        self.change(|settings| settings.zone = rules);
    }

    #[sel("calendar")]
    fn calendar(&self) -> Owned<NSCalendar> {
        let chosen = self.state().lock().calendar.clone();
        chosen
            .map_or_else(|| NSCalendar::of_locale(&self.locale()), |calendar| calendar.duplicate())
    }

    #[sel("setCalendar:")]
    fn set_calendar(&self, calendar: Option<&NSCalendar>) {
        let calendar = calendar.map(NSCalendar::duplicate);
        self.change(|settings| std::mem::replace(&mut settings.calendar, calendar));
    }

    #[sel("isLenient")]
    fn is_lenient(&self) -> bool {
        self.state().lock().options.is_lenient
    }

    #[sel("setLenient:")]
    fn set_lenient(&self, is_lenient: bool) {
        self.change(|settings| settings.options.is_lenient = is_lenient);
    }

    #[sel("defaultDate")]
    fn default_date(&self) -> Option<Owned<NSDate>> {
        let seconds = self.state().lock().default_date;
        seconds.map(NSDate::from_reference_seconds)
    }

    #[sel("setDefaultDate:")]
    fn set_default_date(&self, date: Option<&NSDate>) {
        let seconds = date.map(NSDate::reference_seconds);
        self.change(|settings| settings.default_date = seconds);
    }

    #[sel("twoDigitStartDate")]
    fn century_start(&self) -> Owned<NSDate> {
        const START_OF_1950: f64 = -1_609_459_200.0;
        let seconds = self.state().lock().century_start;
        NSDate::from_reference_seconds(seconds.unwrap_or(START_OF_1950))
    }

    #[sel("setTwoDigitStartDate:")]
    fn set_century_start(&self, date: Option<&NSDate>) {
        let seconds = date.map(NSDate::reference_seconds);
        self.change(|settings| settings.century_start = seconds);
    }

    #[sel("doesRelativeDateFormatting")]
    fn is_relative(&self) -> bool {
        self.state().lock().is_relative
    }

    #[sel("setDoesRelativeDateFormatting:")]
    fn set_relative(&self, is_relative: bool) {
        self.change(|settings| settings.is_relative = is_relative);
    }

    #[sel("formatterBehavior")]
    fn behavior(&self) -> usize {
        super::MODERN_BEHAVIOR
    }

    #[sel("setFormatterBehavior:")]
    fn set_behavior(&self, behavior: usize) {
        super::require_modern_behavior(behavior);
    }

    #[sel("setAMSymbol:")]
    fn set_morning(&self, name: Option<&NSString>) {
        self.set_period(0, name);
    }

    #[sel("setPMSymbol:")]
    fn set_afternoon(&self, name: Option<&NSString>) {
        self.set_period(1, name);
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        let (copy, settings) = (alloc::<Self>(self.class()), self.state().lock().clone());
        *copy.state().lock() = settings;
        copy
    }
}
