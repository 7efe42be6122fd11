//! NSISO8601DateFormatter.

use sys::Mutex;

use super::pattern::Pattern;
use super::posix_context;
use super::reading::Options;
use crate::date::rules::Rules;
use crate::date::{NSDate, NSTimeZone};
use crate::formatter::{NSFormatter, give_object};
use crate::prelude::*;

const YEAR: usize = 1;
const MONTH: usize = 1 << 1;
const WEEK: usize = 1 << 2;
const DAY: usize = 1 << 4;
const TIME: usize = 1 << 5;
const ZONE: usize = 1 << 6;
const SPACE: usize = 1 << 7;
const DASHES: usize = 1 << 8;
const COLONS: usize = 1 << 9;
const COLON_IN_ZONE: usize = 1 << 10;
const FRACTION: usize = 1 << 11;
const INTERNET: usize = YEAR | MONTH | DAY | TIME | ZONE | DASHES | COLONS | COLON_IN_ZONE;

#[derive(Clone)]
pub struct Settings {
    options: usize,
    pattern: Pattern,
    zone: &'static Rules,
}

impl Default for Settings {
    fn default() -> Self {
        Self { options: INTERNET, pattern: pattern(INTERNET), zone: Rules::gmt() }
    }
}

fn pattern(options: usize) -> Pattern {
    let has = |option| options & option != 0;
    let either = |option, with, without| if has(option) { with } else { without };
    let day = either(WEEK, "ee", either(MONTH, "dd", "DDD"));
    let date = [(YEAR, either(WEEK, "YYYY", "yyyy")), (MONTH, "MM"), (WEEK, "'W'ww"), (DAY, day)];
    let date: Vec<_> =
        date.into_iter().filter(|&(option, _)| has(option)).map(|(_, field)| field).collect();
    let mut text = date.join(either(DASHES, "-", ""));
    if has(TIME) {
        text += if date.is_empty() { "" } else { either(SPACE, " ", "'T'") };
        text.extend([either(COLONS, "HH:mm:ss", "HHmmss"), either(FRACTION, ".SSS", "")]);
    }
    Pattern::parse(&(text + either(ZONE, either(COLON_IN_ZONE, "XXXXX", "XXXX"), "")))
}

#[class(extends = NSFormatter, state = Mutex<Settings>)]
pub struct NSISO8601DateFormatter;

#[methods]
impl NSISO8601DateFormatter {
    #[sel("formatOptions")]
    fn options(&self) -> usize {
        self.state().lock().options
    }

    #[sel("setFormatOptions:")]
    fn set_options(&self, options: usize) {
        let mut settings = self.state().lock();
        (settings.options, settings.pattern) = (options, pattern(options));
    }

    #[sel("timeZone")]
    fn time_zone(&self) -> &'static NSTimeZone {
        let zone = self.state().lock().zone;
        zone.object()
    }

    #[sel("setTimeZone:")]
    fn set_time_zone(&self, zone: Option<&NSTimeZone>) {
        let rules = zone.map_or_else(Rules::gmt, NSTimeZone::rules);
        self.state().lock().zone = rules;
    }

    #[sel("stringFromDate:")]
    fn string_from(&self, date: Option<&NSDate>) -> Option<Owned<NSString>> {
        let moment = date?.moment();
        let settings = self.state().lock();
        let text = settings.pattern.write(moment, &posix_context(settings.zone));
        drop(settings);
        Some(NSString::from_str(&text))
    }

    /// As on a Mac, text after the date is ignored.
    #[sel("dateFromString:")]
    fn date_from(&self, string: Option<&NSString>) -> Option<Owned<NSDate>> {
        let contents = string?.contents();
        let (text, settings) = (contents.chars().to_str(), self.state().lock());
        let (moment, _) =
            settings.pattern.read(&text, &posix_context(settings.zone), &Options::default())?;
        drop(settings);
        Some(NSDate::from_moment(moment))
    }

    #[sel("+stringFromDate:timeZone:formatOptions:")]
    fn string_with_options(
        date: Option<&NSDate>,
        zone: Option<&NSTimeZone>,
        options: usize,
    ) -> Option<Owned<NSString>> {
        let context = posix_context(zone.map_or_else(Rules::gmt, NSTimeZone::rules));
        Some(NSString::from_str(&pattern(options).write(date?.moment(), &context)))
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

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        let settings = self.state().lock().clone();
        Self::create(Mutex::new(settings))
    }
}
