//! NSTimeZone. There is one object for each set of rules, and one that follows the default zone.

use std::ops::Range;
use std::sync::LazyLock;

use super::NSDate;
use super::civil::{DAY, Date, Moment, day_of};
use super::rules::{ABBREVIATIONS, NameKind, Rules};
use crate::collection::{NSArray, NSDictionary};
use crate::locale::{Data, NSLocale, string_array};
use crate::prelude::*;

constants!(
    NSSystemTimeZoneDidChangeNotification = "kCFTimeZoneSystemTimeZoneDidChangeNotification"
);

#[class(extends = Object)]
pub struct NSTimeZone;

#[class(extends = NSTimeZone, name = "__NSTimeZone", state = Option<&'static Rules>)]
struct ConcreteZone;

#[class(extends = NSTimeZone, name = "__NSLocalTimeZone")]
struct LocalZone;

/// What holds from one change of a zone's clock to the next.
pub(super) struct Period {
    moments: Range<i64>,
    is_saving: bool,
    abbreviation: Option<Owned<NSString>>,
}

impl Rules {
    /// The last period that was asked about is kept.
    fn in_period<R>(&self, at: i64, look: impl FnOnce(&mut Period) -> R) -> R {
        let mut last = self.last_period.lock();
        last.take_if(|period| !period.moments.contains(&at));
        look(last.get_or_insert_with(|| Period {
            moments: self.period_around(at),
            is_saving: self.saving(at) != 0,
            abbreviation: None,
        }))
    }

    pub fn object(&'static self) -> &'static NSTimeZone {
        self.object.get_or_init(|| ConcreteZone::create(Some(self)).into_type())
    }
}

impl NSTimeZone {
    #[inline]
    pub fn rules(&self) -> &'static Rules {
        self.downcast::<ConcreteZone>()
            .and_then(|zone| *zone.state())
            .unwrap_or_else(Rules::default_zone)
    }
}

#[inline(always)]
fn seconds(date: Option<&NSDate>) -> i64 {
    Moment::from_reference_seconds(NSDate::seconds_of(date)).seconds
}

#[methods(adopts(NSCopying))]
impl NSTimeZone {
    #[sel("+timeZoneWithName:")]
    pub fn with_name(name: Option<&NSString>) -> Option<&'static Self> {
        Rules::named(&name?.contents().chars().to_str()).map(Rules::object)
    }

    #[sel("initWithName:")]
    pub fn init_with_name(this: Owned<Self>, name: Option<&NSString>) -> Option<Owned<Self>> {
        drop(this);
        Self::with_name(name).map(Self::retain)
    }

    #[sel("+timeZoneWithAbbreviation:")]
    pub fn with_abbreviation(abbreviation: Option<&NSString>) -> Option<&'static Self> {
        let text = abbreviation?.to_string();
        let listed = ABBREVIATIONS.iter().find(|(short, _)| *short == text).map(|(_, name)| *name);
        let is_offset = text.starts_with("GMT") || text.starts_with("UTC");
        Rules::named(listed.or(is_offset.then_some(&text))?).map(Rules::object)
    }

    #[sel("+timeZoneForSecondsFromGMT:")]
    fn with_offset(seconds: isize) -> Option<&'static Self> {
        Rules::fixed(seconds as i64).map(Rules::object)
    }

    #[sel("+systemTimeZone")]
    fn system() -> &'static Self {
        Rules::system().object()
    }

    #[sel("+resetSystemTimeZone")]
    fn reset_system() {
        Rules::forget_system();
    }

    #[sel("+defaultTimeZone")]
    fn default_zone() -> &'static Self {
        Rules::default_zone().object()
    }

    #[sel("+setDefaultTimeZone:")]
    fn set_default(zone: Option<&Self>) {
        Rules::set_default(zone.map(Self::rules));
    }

    #[sel("+localTimeZone")]
    fn local() -> &'static Self {
        static LOCAL: LazyLock<Owned<LocalZone>> = LazyLock::new(|| LocalZone::create(()));
        &LOCAL
    }

    #[sel("+knownTimeZoneNames")]
    pub fn known_names() -> Owned<NSArray> {
        let areas =
            "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific GMT";
        let mut names: Vec<_> =
            jiff::tz::db().available().map(|name| name.as_str().to_owned()).collect();
        names.retain(|name| areas.split(' ').any(|area| name.split('/').next() == Some(area)));
        names.sort_unstable();
        string_array(names)
    }

    #[sel("+abbreviationDictionary")]
    fn abbreviations() -> Owned<NSDictionary> {
        let object = |text| NSString::from_str(text).into_type();
        NSDictionary::from_pairs(
            ABBREVIATIONS.iter().map(|(short, name)| (object(short), object(name))),
        )
    }

    #[sel("name")]
    pub fn name(&self) -> &'static NSString {
        let rules = self.rules();
        rules.name_string.get_or_init(|| NSString::from_str(&rules.name))
    }

    #[sel("secondsFromGMTForDate:")]
    pub fn offset_at(&self, date: Option<&NSDate>) -> isize {
        self.rules().offset(seconds(date)) as isize
    }

    #[sel("abbreviationForDate:")]
    pub fn abbreviation_at(&self, date: Option<&NSDate>) -> Owned<NSString> {
        let (rules, at, data) = (self.rules(), seconds(date), NSLocale::current().locale().data);
        let name = || rules.display_name(data, rules.kind(at), false, rules.offset(at));
        rules.in_period(at, |period| {
            period.abbreviation.get_or_insert_with(|| NSString::from_str(&name())).clone()
        })
    }

    #[sel("isDaylightSavingTimeForDate:")]
    pub fn is_saving_at(&self, date: Option<&NSDate>) -> bool {
        self.rules().in_period(seconds(date), |period| period.is_saving)
    }

    #[sel("daylightSavingTimeOffsetForDate:")]
    fn saving_at(&self, date: Option<&NSDate>) -> f64 {
        self.rules().saving(seconds(date)) as f64
    }

    #[sel("nextDaylightSavingTimeTransitionAfterDate:")]
    fn transition_after(&self, date: Option<&NSDate>) -> Option<Owned<NSDate>> {
        Some(NSDate::from_moment(Moment::new(self.rules().next_transition(seconds(date))?, 0)))
    }

    #[sel("secondsFromGMT")]
    fn offset(&self) -> isize {
        self.offset_at(Some(&NSDate::present()))
    }

    #[sel("abbreviation")]
    fn abbreviation(&self) -> Owned<NSString> {
        self.abbreviation_at(Some(&NSDate::present()))
    }

    #[sel("isDaylightSavingTime")]
    fn is_saving(&self) -> bool {
        self.is_saving_at(Some(&NSDate::present()))
    }

    #[sel("daylightSavingTimeOffset")]
    fn saving(&self) -> f64 {
        self.saving_at(Some(&NSDate::present()))
    }

    #[sel("nextDaylightSavingTimeTransition")]
    fn next_transition(&self) -> Option<Owned<NSDate>> {
        self.transition_after(Some(&NSDate::present()))
    }

    #[sel("localizedName:locale:")]
    fn localized_name(&self, style: isize, locale: Option<&NSLocale>) -> Option<Owned<NSString>> {
        let kind =
            *[NameKind::Standard, NameKind::Daylight, NameKind::Generic].get(style as usize / 2)?;
        let (rules, year) = (self.rules(), Date::of(NSDate::present().moment().seconds / DAY).year);
        let offset = rules.offset_of_kind(kind, day_of(year, 1, 15) * DAY);
        let data = locale.map_or(Data::posix(), |locale| locale.locale().data);
        Some(NSString::from_str(&rules.display_name(data, kind, style % 2 == 0, offset)))
    }

    #[sel("isEqual:")]
    #[sel("isEqualToTimeZone:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other
            .and_then(Object::downcast::<Self>)
            .is_some_and(|other| std::ptr::eq(self.rules(), other.rules()))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.name().hash()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let saving = if self.is_saving() { " (Daylight)" } else { "" };
        let text = ns_format!(
            "{} ({}) offset {}{saving}",
            *self.name(),
            *self.abbreviation(),
            self.offset()
        );
        if self.isa() == LocalZone::CLASS {
            ns_format!("Local Time Zone ({})", *text)
        } else {
            text
        }
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}
