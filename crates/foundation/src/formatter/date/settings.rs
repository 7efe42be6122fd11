//! What a date formatter has been told, and the pattern that follows from it.

use std::cell::OnceCell;

use super::pattern::{Context, Pattern};
use super::reading::Options;
use super::template;
use crate::date::civil::Moment;
use crate::date::reckoning::Calendar;
use crate::date::rules::Rules;
use crate::date::{NSCalendar, NSDate};
use crate::locale::symbols::{List, Symbols};
use crate::locale::{Data, NSLocale};
use crate::prelude::Owned;

#[derive(Clone, Default)]
pub struct Settings {
    /// Without it, the styles choose the pattern.
    pub format: Option<String>,
    /// For the date, and for the time.
    pub styles: [usize; 2],
    pub locale: Option<Owned<NSLocale>>,
    pub zone: Option<&'static Rules>,
    pub calendar: Option<Owned<NSCalendar>>,
    pub options: Options,
    pub default_date: Option<f64>,
    pub century_start: Option<f64>,
    pub is_relative: bool,
    own_lists: Vec<(List, Vec<String>)>,
    derived: OnceCell<Derived>,
}

#[derive(Clone)]
struct Derived {
    pattern: Pattern,
    /// The weekday on which weeks start, and the fewest days that a year's first week has.
    week: (i64, i64),
    own_symbols: Option<Symbols>,
}

impl Settings {
    pub fn for_change(&mut self) -> &mut Self {
        self.derived.take();
        self
    }

    pub fn set_symbols(&mut self, list: List, names: Option<Vec<String>>) {
        self.own_lists.retain(|(other, _)| *other != list);
        self.for_change().own_lists.extend(names.map(|names| (list, names)));
    }

    pub fn locale(&self) -> &NSLocale {
        self.locale.as_deref().unwrap_or_else(|| NSLocale::current())
    }

    pub fn data(&self) -> &'static Data {
        self.locale().locale().data
    }

    pub fn format(&self) -> String {
        self.format
            .clone()
            .unwrap_or_else(|| template::for_styles(self.data(), self.styles[0], self.styles[1]))
    }

    fn derived(&self) -> &Derived {
        self.derived.get_or_init(|| Derived {
            pattern: Pattern::parse(&self.format()),
            week: match &self.calendar {
                Some(calendar) => calendar.week_in(self.locale()),
                None => self.locale().locale().week,
            },
            own_symbols: (!self.own_lists.is_empty()).then(|| {
                let mut symbols = self.data().symbols().clone();
                self.own_lists
                    .iter()
                    .for_each(|(list, names)| symbols.list_mut(*list).clone_from(names));
                symbols
            }),
        })
    }

    pub fn context(&self) -> Context<'_> {
        let (derived, data) = (self.derived(), self.data());
        let (zone, (first_weekday, minimum_days)) =
            (self.zone.unwrap_or_else(Rules::default_zone), derived.week);
        Context {
            calendar: Calendar { zone, first_weekday, minimum_days },
            data,
            symbols: derived.own_symbols.as_ref().unwrap_or_else(|| data.symbols()),
        }
    }

    /// The pattern that says "Today" or the like, for a day that near.
    fn relative_pattern(&self, moment: Moment, context: &Context) -> Option<Pattern> {
        let now = Moment::from_reference_seconds(NSDate::now_seconds());
        let days = context.calendar.local(moment).day - context.calendar.local(now).day;
        let name = context.data.values("days").nth(usize::try_from(days + 1).ok()?)?;
        let (date, time) = (
            format!("'{}'", name.replace('\'', "''")),
            template::for_styles(context.data, 0, self.styles[1]),
        );
        Some(Pattern::parse(&template::join(context.data, &date, &time, self.styles[0])))
    }

    pub fn write(&self, moment: Moment) -> String {
        let context = self.context();
        let is_relative = self.is_relative && self.format.is_none() && self.styles[0] != 0;
        let relative = is_relative.then(|| self.relative_pattern(moment, &context)).flatten();
        relative.as_ref().unwrap_or(&self.derived().pattern).write(moment, &context)
    }

    pub fn read<'t>(&self, text: &'t str) -> Option<(Moment, &'t str)> {
        let (context, mut options) = (self.context(), self.options);
        options.default = self.default_date.map(Moment::from_reference_seconds);
        if let Some(start) = self.century_start {
            options.century =
                context.calendar.local(Moment::from_reference_seconds(start)).date.year;
        }
        self.derived().pattern.read(text, &context, &options)
    }
}
