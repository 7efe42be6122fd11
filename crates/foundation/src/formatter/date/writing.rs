//! Writing a date by a pattern.

use super::pattern::{Context, Field, Item, JULIAN_DAY_OF_1970, Pattern};
use crate::date::civil::Moment;
use crate::date::reckoning::Local;
use crate::date::rules::{NameKind, gmt_name};

#[inline]
fn push_number(text: &mut String, value: i64, width: usize) {
    if width == 2 && (0..100).contains(&value) {
        text.push(char::from(b'0' + value as u8 / 10));
        text.push(char::from(b'0' + value as u8 % 10));
        return;
    }
    if value < 0 {
        text.push('-');
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(value.unsigned_abs());
    text.extend(std::iter::repeat_n('0', width.saturating_sub(digits.len())));
    text.push_str(digits);
}

/// An offset in ISO 8601's form, by the width of an `x` field.
fn push_offset(text: &mut String, offset: i64, width: usize) {
    let (minutes, seconds) = (offset.abs() / 60 % 60, offset.abs() % 60);
    text.push(if offset < 0 { '-' } else { '+' });
    push_number(text, offset.abs() / 3600, 2);
    for (value, is_shown) in
        [(minutes, width > 1 || minutes != 0), (seconds, width > 3 && seconds != 0)]
    {
        if is_shown {
            text.push_str(if matches!(width, 3 | 5) { ":" } else { "" });
            push_number(text, value, 2);
        }
    }
}

impl Pattern {
    pub fn write(&self, moment: Moment, context: &Context) -> String {
        let moment = moment.rounded();
        let (local, mut text) = (context.calendar.local(moment), String::with_capacity(64));
        for item in &self.0 {
            match item {
                Item::Literal(literal) => text.push_str(literal),
                Item::Field(field) if field.is_zone() => {
                    field.write_zone(&mut text, moment, local.offset, context)
                }
                Item::Field(field) => field.write(&mut text, &local, context),
            }
        }
        text
    }
}

impl Field {
    #[inline]
    fn write(self, text: &mut String, local: &Local, context: &Context) {
        let Self { letter, width } = self;
        let value = self.unit().map(|unit| context.calendar.value(local, unit));
        if let Some((lists, first)) = self.lists() {
            let list = *lists.get(width.saturating_sub(3)).unwrap_or(&lists[0]);
            return text.push_str(
                context.symbols.name(list, value.unwrap_or(local.seconds / 43_200) - first),
            );
        }
        let milliseconds = local.nanoseconds / 1_000_000;
        let (number, width) = match (letter, value) {
            (b'y' | b'Y', Some(year)) if width == 2 => (year.rem_euclid(100), 2),
            (b'u' | b'r', _) => (local.date.year, width),
            (b'Q' | b'q', Some(quarter)) if width > 2 => (quarter, 1),
            (b'e', Some(weekday)) => (context.calendar.place_in_week(weekday) + 1, width),
            (b'c', Some(weekday)) => (context.calendar.place_in_week(weekday) + 1, 1),
            (b'h', Some(hour)) => ((hour + 11) % 12 + 1, width),
            (b'K', Some(hour)) => (hour % 12, width),
            (b'k', Some(0)) => (24, width),
            (_, Some(value)) => (value, width),
            (b'g', _) => (local.day + JULIAN_DAY_OF_1970, width),
            (b'A', _) => (local.seconds * 1000 + milliseconds, width),
            (b'S', _) => {
                let shown = width.min(3);
                push_number(text, milliseconds / 10_i64.pow(3 - shown as u32), shown);
                return text.extend(std::iter::repeat_n('0', width - shown));
            }
            _ => return,
        };
        push_number(text, number, width);
    }

    fn write_zone(self, text: &mut String, moment: Moment, offset: i64, context: &Context) {
        let (zone, is_long) = (context.calendar.zone, self.width >= 4);
        let name = |kind| zone.display_name(context.data, kind, is_long, offset);
        match (self.letter, self.width) {
            (b'X', _) | (b'Z', 5) if offset == 0 => text.push('Z'),
            (b'X' | b'x', width) | (b'Z', width @ 5) => push_offset(text, offset, width),
            (b'Z', 4) | (b'O', _) => text.push_str(&gmt_name(context.data, offset, is_long)),
            (b'Z', _) => push_offset(text, offset, 4),
            (b'z', _) => text.push_str(&name(zone.kind(moment.seconds))),
            (b'V', 2) => text.push_str(&zone.name),
            (b'V', 3) => {
                text.push_str(&zone.name.rsplit('/').next().unwrap_or_default().replace('_', " "))
            }
            _ if is_long && zone.next_transition(moment.seconds).is_none() => {
                text.push_str(&name(NameKind::Standard))
            }
            _ => text.push_str(&name(NameKind::Generic)),
        }
    }
}
