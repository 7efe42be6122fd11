//! The rules of time zones, from the system's database. Each is loaded once and kept for good.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use sys::Mutex;

use super::NSTimeZone;
use super::civil::DAY;
use crate::locale::Data;
use crate::prelude::{NSString, Owned};

pub struct Rules {
    pub name: String,
    zone: TimeZone,
    /// The period in which it was loaded, where most dates lie, and the offset then.
    present: (Range<i64>, i64),
    pub(super) object: OnceLock<Owned<NSTimeZone>>,
    pub(super) name_string: OnceLock<Owned<NSString>>,
    pub(super) last_period: Mutex<Option<super::time_zone::Period>>,
}

const MAX_OFFSET: i64 = 18 * 3600;

static LOADED: Mutex<BTreeMap<String, &'static Rules>> = Mutex::new(BTreeMap::new());
static SYSTEM: Mutex<Option<&'static Rules>> = Mutex::new(None);
static DEFAULT: Mutex<Option<&'static Rules>> = Mutex::new(None);

/// When a wall clock shows some time.
#[derive(Clone, Copy)]
pub enum Showing {
    Once(i64),
    Twice(i64, i64),
    /// The clock skips it. These are the moments by the offsets after and before the jump.
    Never(i64, i64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Standard,
    Daylight,
    Generic,
}

fn timestamp(seconds: i64) -> Timestamp {
    let seconds = seconds.clamp(Timestamp::MIN.as_second(), Timestamp::MAX.as_second());
    Timestamp::from_second(seconds).unwrap_or_default()
}

/// The moments around `at` between which the clock does not change.
fn period_around(zone: &TimeZone, at: i64) -> Range<i64> {
    let last = zone.preceding(timestamp(at + 1)).next().map(|it| it.timestamp().as_second());
    let next = zone.following(timestamp(at)).next().map(|it| it.timestamp().as_second());
    last.unwrap_or(i64::MIN)..next.unwrap_or(i64::MAX)
}

#[inline(never)]
fn offset_in(zone: &TimeZone, at: i64) -> i64 {
    zone.to_offset(timestamp(at)).seconds().into()
}

impl Rules {
    fn intern(name: &str, load: impl FnOnce() -> Option<TimeZone>) -> Option<&'static Self> {
        let mut loaded = LOADED.lock();
        if let Some(rules) = loaded.get(name) {
            return Some(rules);
        }
        let zone = load()?;
        let now = Timestamp::now().as_second();
        let rules = Box::leak(Box::new(Self {
            name: name.into(),
            present: (period_around(&zone, now), offset_in(&zone, now)),
            zone,
            object: OnceLock::new(),
            name_string: OnceLock::new(),
            last_period: Mutex::new(None),
        }));
        loaded.insert(name.into(), rules);
        Some(rules)
    }

    pub fn gmt() -> &'static Self {
        static GMT: OnceLock<&Rules> = OnceLock::new();
        GMT.get_or_init(|| Self::fixed(0).expect("zero is in range"))
    }

    /// As on a Mac, the offset is rounded to a minute, and is at most 18 hours.
    #[inline]
    pub fn fixed(seconds: i64) -> Option<&'static Self> {
        static QUARTER_HOURS: [OnceLock<Option<&Rules>>; 145] = [const { OnceLock::new() }; 145];
        let from_least = seconds.wrapping_add(MAX_OFFSET) as usize;
        match QUARTER_HOURS.get(from_least / 900).filter(|_| from_least.is_multiple_of(900)) {
            Some(kept) => *kept.get_or_init(|| Self::find_fixed(seconds)),
            None => Self::find_fixed(seconds),
        }
    }

    #[inline(never)]
    fn find_fixed(seconds: i64) -> Option<&'static Self> {
        let minutes =
            (-MAX_OFFSET..=MAX_OFFSET).contains(&seconds).then(|| (seconds.abs() + 30) / 60)?;
        let sign = if seconds < 0 { '-' } else { '+' };
        let name = match minutes {
            0 => "GMT".into(),
            _ => format!("GMT{sign}{:02}{:02}", minutes / 60, minutes % 60),
        };
        let offset = Offset::from_seconds((seconds.signum() * minutes * 60) as i32).ok()?;
        Self::intern(&name, || Some(TimeZone::fixed(offset)))
    }

    /// A name in the database, an offset such as `GMT+8` or `UTC-03:30`, or an abbreviation.
    pub fn named(name: &str) -> Option<&'static Self> {
        if let Some(offset) = name.strip_prefix("GMT").or_else(|| name.strip_prefix("UTC")) {
            return match offset {
                "" | "0" => Some(Self::gmt()),
                _ => Self::fixed(read_offset(offset).filter(|(_, rest)| rest.is_empty())?.0),
            };
        }
        // The database ignores case, which would let one zone be loaded under very many names.
        let load = || TimeZone::get(name).ok().filter(|zone| zone.iana_name() == Some(name));
        Self::intern(name, load).or_else(|| {
            let (_, full) = ABBREVIATIONS.iter().find(|(short, _)| *short == name)?;
            Self::intern(name, || TimeZone::get(full).ok())
        })
    }

    /// From `TZ`, or else `/etc/localtime`.
    pub fn system() -> &'static Self {
        SYSTEM.lock().get_or_insert_with(|| {
            let variable = std::env::var("TZ").ok();
            let listed = |name: &str| Self::named(name.trim_start_matches(':'));
            let by_path = variable.as_deref().filter(|name| name.contains('/')).and_then(listed);
            let found = by_path.or_else(|| {
                let zone = TimeZone::try_system().ok()?;
                match zone.iana_name() {
                    Some("UTC" | "Etc/UTC") => None,
                    Some(name) => Self::named(name),
                    None => Self::intern(variable.as_deref().unwrap_or("Local"), || Some(zone)),
                }
            });
            found.unwrap_or_else(Self::gmt)
        })
    }

    pub fn forget_system() {
        *SYSTEM.lock() = None;
    }

    pub fn default_zone() -> &'static Self {
        let chosen = *DEFAULT.lock();
        chosen.unwrap_or_else(Self::system)
    }

    pub fn set_default(rules: Option<&'static Self>) {
        *DEFAULT.lock() = rules;
    }

    #[inline]
    pub fn offset(&self, at: i64) -> i64 {
        let (moments, offset) = &self.present;
        if moments.contains(&at) { *offset } else { offset_in(&self.zone, at) }
    }

    /// Ireland's winter is negative saving in the database, and a Mac calls its summer the saving.
    pub fn saving(&self, at: i64) -> i64 {
        let is_marked = self.zone.to_offset_info(timestamp(at)).dst().is_dst();
        let reach = if is_marked { 4 } else { usize::from(self.next_transition(at).is_some()) };
        let mut earlier = self.zone.preceding(timestamp(at + 1)).skip(1).take(reach);
        let other = earlier.find(|period| period.dst().is_dst() != is_marked);
        other.map_or(0, |other| (self.offset(at) - i64::from(other.offset().seconds())).max(0))
    }

    pub fn period_around(&self, at: i64) -> Range<i64> {
        period_around(&self.zone, at)
    }

    pub fn next_transition(&self, after: i64) -> Option<i64> {
        Some(self.zone.following(timestamp(after)).next()?.timestamp().as_second())
    }

    /// When the wall clock shows `local`, which counts seconds as if it were in UTC.
    pub fn showing(&self, local: i64) -> Showing {
        let (before, after) = (self.offset(local - DAY), self.offset(local + DAY));
        let holds = |offset| self.offset(local - offset) == offset;
        if before == after {
            return Showing::Once(local - before);
        }
        match (holds(before), holds(after)) {
            (true, true) => Showing::Twice(local - before, local - after),
            (true, false) => Showing::Once(local - before),
            (false, true) => Showing::Once(local - after),
            (false, false) => Showing::Never(local - after, local - before),
        }
    }

    /// The first moment of a repeated time, and the later one for a skipped time.
    pub fn moment_of(&self, local: i64) -> i64 {
        let (Showing::Once(at) | Showing::Twice(at, _) | Showing::Never(_, at)) =
            self.showing(local);
        at
    }

    pub fn kind(&self, at: i64) -> NameKind {
        if self.saving(at) == 0 { NameKind::Standard } else { NameKind::Daylight }
    }

    /// The offset in summer or in winter, in the half year from `at`.
    pub fn offset_of_kind(&self, kind: NameKind, at: i64) -> i64 {
        let (one, other) = (self.offset(at), self.offset(at + 182 * DAY));
        if kind == NameKind::Daylight { one.max(other) } else { one.min(other) }
    }

    /// The locale's name for the zone, if it has one.
    pub fn local_name(&self, data: &Data, kind: NameKind, is_long: bool) -> Option<&'static str> {
        let names = || data.zone_names(&self.name);
        let name = |kind: NameKind| {
            names().nth(kind as usize + if is_long { 0 } else { 3 }).filter(|name| !name.is_empty())
        };
        name(kind).or_else(|| name(NameKind::Standard).filter(|_| kind == NameKind::Generic))
    }

    /// The locale's name for the zone, or else its offset from GMT.
    pub fn display_name(&self, data: &Data, kind: NameKind, is_long: bool, offset: i64) -> String {
        self.local_name(data, kind, is_long)
            .map_or_else(|| gmt_name(data, offset, is_long), String::from)
    }
}

/// `GMT+8`, or if long, `GMT+08:00`.
pub fn gmt_name(data: &Data, offset: i64, is_long: bool) -> String {
    let (gmt, minus) = if data.language() == "fr" { ("UTC", '−') } else { ("GMT", '-') };
    let (sign, size) = (if offset < 0 { minus } else { '+' }, offset.abs());
    let (hours, minutes, seconds) = (size / 3600, size / 60 % 60, size % 60);
    let width = 1 + usize::from(is_long);
    match (minutes, seconds) {
        _ if offset == 0 => gmt.into(),
        (0, 0) if !is_long => format!("{gmt}{sign}{hours}"),
        (_, 0) => format!("{gmt}{sign}{hours:0width$}:{minutes:02}"),
        _ => format!("{gmt}{sign}{hours:0width$}:{minutes:02}:{seconds:02}"),
    }
}

/// Reads a signed offset such as `+8`, `-0330` or `+05:45`, and gives the rest.
pub fn read_offset(text: &str) -> Option<(i64, &str)> {
    let sign = if text.starts_with('+') { 1 } else { -1 };
    let mut rest = text.strip_prefix(['+', '-', '−'])?;
    let digits = |text: &str| text.bytes().take(6).take_while(u8::is_ascii_digit).count();
    let run = digits(rest);
    let (hours, after) = rest.split_at_checked(if run == 0 { return None } else { 2 - run % 2 })?;
    let mut seconds = hours.parse::<i64>().ok().filter(|&hours| hours < 24)? * 3600;
    rest = after;
    for scale in [60, 1] {
        let part = if run > 2 { Some(rest) } else { rest.strip_prefix(':') };
        let Some(part) = part.filter(|part| digits(part) >= 2) else { break };
        seconds += scale * part[..2].parse::<i64>().ok().filter(|&value| value < 60)?;
        rest = &part[2..];
    }
    Some((sign * seconds, rest))
}

/// The abbreviations that a Mac knows.
#[rustfmt::skip]
pub const ABBREVIATIONS: &[(&str, &str)] = &[
    ("ADT", "America/Halifax"), ("AKDT", "America/Juneau"), ("AKST", "America/Juneau"),
    ("ART", "America/Argentina/Buenos_Aires"), ("AST", "America/Halifax"), ("BDT", "Asia/Dhaka"),
    ("BRST", "America/Sao_Paulo"), ("BRT", "America/Sao_Paulo"), ("BST", "Europe/London"),
    ("CAT", "Africa/Harare"), ("CDT", "America/Chicago"), ("CEST", "Europe/Paris"),
    ("CET", "Europe/Paris"), ("CLST", "America/Santiago"), ("CLT", "America/Santiago"),
    ("COT", "America/Bogota"), ("CST", "America/Chicago"), ("EAT", "Africa/Addis_Ababa"),
    ("EDT", "America/New_York"), ("EEST", "Europe/Athens"), ("EET", "Europe/Athens"),
    ("EST", "America/New_York"), ("GMT", "GMT"), ("GST", "Asia/Dubai"), ("HKT", "Asia/Hong_Kong"),
    ("HST", "Pacific/Honolulu"), ("ICT", "Asia/Bangkok"), ("IRST", "Asia/Tehran"),
    ("IST", "Asia/Kolkata"), ("JST", "Asia/Tokyo"), ("KST", "Asia/Seoul"), ("MDT", "America/Denver"),
    ("MSD", "Europe/Moscow"), ("MSK", "Europe/Moscow"), ("MST", "America/Phoenix"),
    ("NDT", "America/St_Johns"), ("NST", "America/St_Johns"), ("NZDT", "Pacific/Auckland"),
    ("NZST", "Pacific/Auckland"), ("PDT", "America/Los_Angeles"), ("PET", "America/Lima"),
    ("PHT", "Asia/Manila"), ("PKT", "Asia/Karachi"), ("PST", "America/Los_Angeles"),
    ("SGT", "Asia/Singapore"), ("TRT", "Europe/Istanbul"), ("UTC", "UTC"), ("WAT", "Africa/Lagos"),
    ("WEST", "Europe/Lisbon"), ("WET", "Europe/Lisbon"), ("WIT", "Asia/Jakarta"),
];
