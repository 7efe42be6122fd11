//! Reading a date by a pattern.
//!
//! As on a Mac, even a strict reading lets spaces come and go, takes one mark for another between
//! numbers, takes any width of a name in any case, and takes a month's name for its number. Only a
//! lenient one lets a value out of range carry over.

use super::pattern::{Context, Field, Item, JULIAN_DAY_OF_1970, Pattern};
use crate::date::civil::{self, DAY, Date, Moment};
use crate::date::fields::Fields;
use crate::date::fields::Unit::{self, *};
use crate::date::rules::{ABBREVIATIONS, NameKind, Rules, Showing, read_offset};
use crate::formatter::strip_loosely;
use crate::locale::symbols::List;

#[derive(Clone, Copy)]
pub struct Options {
    pub is_lenient: bool,
    /// Supplies the fields that the text lacks. Without it they are those of the start of 2000.
    pub default: Option<Moment>,
    /// Years of two digits are taken to lie in the century that starts with this one.
    pub century: i64,
}

impl Default for Options {
    fn default() -> Self {
        Self { is_lenient: false, default: None, century: 1950 }
    }
}

struct Reader<'a, 'text> {
    context: &'a Context<'a>,
    options: &'a Options,
    rest: &'text str,
    fields: Fields,
    is_afternoon: Option<bool>,
    has_24_hours: bool,
    offset: Option<i64>,
    zone: &'static Rules,
}

impl Pattern {
    /// The date at the start of the text, and what follows it.
    pub fn read<'t>(
        &self,
        text: &'t str,
        context: &Context,
        options: &Options,
    ) -> Option<(Moment, &'t str)> {
        let mut reader = Reader {
            context,
            options,
            rest: text,
            fields: Fields::default(),
            is_afternoon: None,
            has_24_hours: false,
            offset: None,
            zone: context.calendar.zone,
        };
        let mut follows_number = false;
        for (index, item) in self.0.iter().enumerate() {
            match item {
                Item::Literal(literal) => reader.literal(literal)?,
                Item::Field(field) => {
                    let abutting = self.0[index + 1..].iter().map_while(|item| match item {
                        Item::Field(field) if field.is_number() => Some(field.width),
                        _ => None,
                    });
                    let reserved = abutting.take(16).sum();
                    reader.field(*field, reserved, follows_number)?;
                }
            }
            follows_number = matches!(item, Item::Field(field) if field.is_number());
        }
        Some((reader.moment()?, reader.rest))
    }
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, '-' | '/' | '.' | ',' | ':')
}

impl<'text> Reader<'_, 'text> {
    fn literal(&mut self, literal: &str) -> Option<()> {
        if let Some(rest) = self.rest.strip_prefix(literal) {
            self.rest = rest;
            return Some(());
        }
        let words = literal.chars().filter(|mark| !mark.is_whitespace());
        let exact =
            words.clone().try_fold(self.rest, |rest, mark| rest.trim_start().strip_prefix(mark));
        self.rest = match exact {
            Some(rest) if words.count() > 0 || self.rest.starts_with(char::is_whitespace) => rest,
            _ if literal.chars().all(is_separator) => self.rest.trim_start_matches(is_separator),
            _ if self.options.is_lenient => strip_loosely(self.rest, literal)?,
            _ => return None,
        };
        Some(())
    }

    /// `reserved` is how many digits the numbers that come straight after this field need.
    fn field(&mut self, field: Field, reserved: usize, follows_number: bool) -> Option<()> {
        if !self.rest.as_bytes().first()?.is_ascii_alphanumeric() {
            self.rest = self.rest.trim_start();
        }
        if field.is_zone() {
            return self.zone();
        }
        let run = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        let is_month = field.unit() == Some(Month);
        if !field.is_number() || is_month && run == 0 {
            let named = self.name(field);
            if named.is_some() || !is_month {
                return named;
            }
        }
        let is_negative =
            run == 0 && matches!(field.letter, b'u' | b'r') && self.rest.starts_with('-');
        if is_negative {
            self.rest = &self.rest[1..];
            self.field(field, reserved, follows_number)?;
            self.fields.set(Year, -self.fields.get(Year)?);
            return Some(());
        }
        let length = match reserved {
            0 => run,
            _ if follows_number => field.width.min(run),
            _ => run.saturating_sub(reserved).clamp(1, field.width.max(2)).min(run),
        };
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.number(field, digits)
    }

    fn number(&mut self, field: Field, digits: &str) -> Option<()> {
        if field.letter == b'S' {
            let digits = &digits[..digits.len().min(3)];
            self.fields
                .set(Nanosecond, digits.parse::<i64>().ok()? * 10_i64.pow(9 - digits.len() as u32));
            return Some(());
        }
        let value = i64::from(digits.parse::<i32>().ok()?);
        let (is_lenient, century) = (self.options.is_lenient, self.options.century);
        self.has_24_hours |= matches!(field.letter, b'H' | b'k' | b'A');
        let value = match field.letter {
            b'y' | b'Y' if field.width <= 2 && digits.len() == 2 => {
                century + (value - century).rem_euclid(100)
            }
            b'h' | b'K' if value > 12 && !is_lenient => return None,
            b'y' if value == 0 && !is_lenient => return None,
            b'h' if value == 12 => 0,
            b'k' if value == 24 => 0,
            b'e' | b'c' if !(1..=7).contains(&value) && !is_lenient => return None,
            b'e' | b'c' => (value + self.context.calendar.first_weekday + 5) % 7 + 1,
            b'g' => {
                let Date { year, month, day } = Date::of(value - JULIAN_DAY_OF_1970);
                return self.set_all([(Year, year), (Month, month), (Day, day)]);
            }
            b'A' => {
                self.set_all([(Hour, value / 3_600_000), (Minute, value / 60_000 % 60)]);
                return self.set_all([
                    (Second, value / 1000 % 60),
                    (Nanosecond, value % 1000 * 1_000_000),
                ]);
            }
            _ => value,
        };
        let unit = field.unit()?;
        let is_unbounded = matches!(unit, Year | YearForWeek | WeekOfMonth);
        (is_lenient || is_unbounded || unit.widest_range().contains(&value))
            .then(|| self.fields.set(unit, value))
    }

    fn set_all<const COUNT: usize>(&mut self, values: [(Unit, i64); COUNT]) -> Option<()> {
        values.into_iter().for_each(|(unit, value)| self.fields.set(unit, value));
        Some(())
    }

    /// Takes the longest name that fits.
    fn name(&mut self, field: Field) -> Option<()> {
        let (lists, first) = Field { width: 3, ..field }.lists()?;
        let others: &[List] = match field.letter {
            b'M' => &[List::WideLoneMonths],
            b'L' => &[List::WideMonths],
            _ => &[],
        };
        let lists = lists
            .iter()
            .take(2)
            .chain(lists.get(field.width.max(3) - 3).filter(|_| field.width > 4));
        let names = lists
            .chain(others)
            .flat_map(|&list| self.context.symbols.list(list).iter().zip(first..));
        let initial = self.rest.as_bytes().first()?.to_ascii_lowercase();
        let may_fit = |name: &str| {
            name.bytes()
                .next()
                .is_some_and(|own| !own.is_ascii() || own.to_ascii_lowercase() == initial)
        };
        let fits = names.filter(|(name, _)| may_fit(name)).filter_map(|(name, value)| {
            let rest = strip_loosely(self.rest, name)
                .or_else(|| strip_loosely(self.rest, name.strip_suffix('.')?))?;
            Some((rest, value))
        });
        let (rest, value) = fits.min_by_key(|(rest, _)| rest.len())?;
        self.rest = rest;
        match field.unit() {
            Some(unit) => self.fields.set(unit, value),
            None => {
                // As on a Mac, AM or PM after a 24-hour field takes its place.
                if std::mem::take(&mut self.has_24_hours) {
                    self.fields.set(Hour, 0);
                }
                self.is_afternoon = Some(value == 1);
            }
        }
        Some(())
    }

    /// Any field for a zone takes any of the forms.
    fn zone(&mut self) -> Option<()> {
        let after_prefix =
            ["GMT", "UTC", "UT"].iter().find_map(|prefix| strip_loosely(self.rest, prefix));
        let (offset, rest) = match read_offset(after_prefix.unwrap_or(self.rest)) {
            Some(found) => found,
            None => {
                let zero = after_prefix.or_else(|| self.rest.strip_prefix(['Z', 'z']));
                match zero.filter(|rest| !rest.starts_with(char::is_alphabetic)) {
                    Some(rest) => (0, rest),
                    None => return self.zone_by_identifier().or_else(|| self.zone_by_name()),
                }
            }
        };
        (self.offset, self.rest) = (Some(offset), rest);
        Some(())
    }

    fn zone_by_identifier(&mut self) -> Option<()> {
        let rest = self
            .rest
            .trim_start_matches(|mark: char| mark.is_ascii_alphanumeric() || "/_+-".contains(mark));
        let name =
            Some(&self.rest[..self.rest.len() - rest.len()]).filter(|name| name.contains('/'))?;
        (self.zone, self.rest) = (Rules::named(name)?, rest);
        Some(())
    }

    /// Knows the names of the formatter's own zone, and of those that have abbreviations.
    fn zone_by_name(&mut self) -> Option<()> {
        let longest = |zone| {
            let kinds =
                [NameKind::Standard, NameKind::Daylight, NameKind::Generic].into_iter().cycle();
            let names =
                self.context.data.zone_names(zone).zip(kinds).filter(|(name, _)| !name.is_empty());
            let fits = names
                .filter_map(|(name, kind)| Some((strip_loosely(self.rest, name)?, zone, kind)));
            fits.min_by_key(|(rest, ..)| rest.len())
        };
        let own = longest(self.zone.name.as_str());
        let (rest, zone, kind) = own.filter(|(rest, ..)| rest.is_empty()).or_else(|| {
            let others =
                ["America/Denver"].into_iter().chain(ABBREVIATIONS.iter().map(|(_, zone)| *zone));
            own.into_iter().chain(others.filter_map(longest)).min_by_key(|(rest, ..)| rest.len())
        })?;
        (self.zone, self.rest) = (Rules::named(zone)?, rest);
        let year = self.fields.get(Year).unwrap_or(2020);
        self.offset = (kind != NameKind::Generic)
            .then(|| self.zone.offset_of_kind(kind, civil::day_of(year, 1, 15) * DAY));
        Some(())
    }

    /// Fills in the fields that were not read, and gives those that were.
    fn complete(&mut self) -> Fields {
        let fields = &mut self.fields;
        if self.is_afternoon == Some(true) && !self.has_24_hours {
            fields.set(Hour, fields.get(Hour).unwrap_or(0) + 12);
        }
        let read = *fields;
        let default = self.options.default.map(|moment| self.context.calendar.local(moment));
        let mut fill = |unit, otherwise| {
            if !fields.has(unit) {
                fields.set(
                    unit,
                    default.map_or(otherwise, |local| self.context.calendar.value(&local, unit)),
                );
            }
        };
        [Hour, Minute, Second, Nanosecond].into_iter().for_each(|unit| fill(unit, 0));
        if read.has(YearForWeek) && !read.has(Year) && !read.has(WeekOfYear) {
            fill(Month, 1);
        } else if !read.has(YearForWeek) {
            fill(Year, 2000);
            fill(Month, 1);
        }
        if !([DayOfYear, WeekOfYear, WeekOfMonth, WeekdayOrdinal, Weekday]
            .iter()
            .any(|&unit| read.has(unit)))
        {
            fill(Day, 1);
        }
        if let Some(quarter) = read.get(Quarter).filter(|_| !read.has(Month)) {
            fields.set(Month, quarter * 3 - 2);
        }
        if !read.has(Weekday) && !fields.has(Day) {
            fields.set(Weekday, self.context.calendar.first_weekday);
        } else if !read.has(WeekOfMonth) && !read.has(WeekdayOrdinal) {
            fields.set(WeekdayOrdinal, 1);
        }
        read
    }

    fn moment(&mut self) -> Option<Moment> {
        let (read, is_lenient) = (self.complete(), self.options.is_lenient);
        let wall_time = self.context.calendar.wall_time(&self.fields);
        let is_real = |day| day <= 28 || Date::of(wall_time.div_euclid(DAY)).day == day;
        let is_in_year = |day| day <= 365 || Date::of(wall_time.div_euclid(DAY)).month == 12;
        let exists =
            read.get(Day).is_none_or(is_real) && read.get(DayOfYear).is_none_or(is_in_year);
        if !is_lenient && !exists {
            return None;
        }
        let seconds = match self.offset.map_or_else(
            || self.zone.showing(wall_time),
            |offset| Showing::Once(wall_time - offset),
        ) {
            Showing::Never(..) if !is_lenient => return None,
            Showing::Once(at) | Showing::Twice(_, at) | Showing::Never(_, at) => at,
        };
        Some(Moment::new(seconds, self.fields.get(Nanosecond)?))
    }
}
