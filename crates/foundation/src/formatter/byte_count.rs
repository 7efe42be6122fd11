//! NSByteCountFormatter. Its units are English; its digits follow the current locale.

use sys::Mutex;

use super::NSFormatter;
use super::number::write_decimal;
use crate::prelude::*;
use crate::value::{NSNumber, Scalar};

const UNITS: [&str; 9] = ["bytes", "KB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"];

#[derive(Clone, Copy)]
pub struct Settings {
    /// A bit for each of `UNITS`; none means all.
    allowed_units: usize,
    count_style: isize,
    allows_words: bool,
    includes_unit: bool,
    includes_count: bool,
    includes_bytes: bool,
    is_adaptive: bool,
    pads_fraction: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            allowed_units: 0,
            count_style: 0,
            allows_words: true,
            includes_unit: true,
            includes_count: true,
            includes_bytes: false,
            is_adaptive: true,
            pads_fraction: false,
        }
    }
}

impl Settings {
    fn allows(&self, unit: usize) -> bool {
        self.allowed_units & 0xffff == 0 || self.allowed_units >> unit & 1 != 0
    }

    fn write(&self, bytes: i64) -> String {
        // The memory and binary styles are the odd ones.
        let base: f64 = if self.count_style % 2 == 1 { 1024.0 } else { 1000.0 };
        let count = |unit: usize| bytes as f64 / base.powi(unit as i32);
        let places = |unit: usize| match unit {
            0 => 0,
            _ if self.is_adaptive => (unit - 1).min(2),
            _ => [10.0, 100.0].iter().filter(|&&limit| count(unit).abs() < limit).count(),
        };
        // A count that would be rounded up to the next unit is given in that unit.
        let is_reached = |unit: usize| {
            unit == 0 || count(unit - 1).abs() + 0.5 / 10_f64.powi(places(unit - 1) as i32) >= base
        };
        let mut allowed = (0..UNITS.len()).filter(|&unit| self.allows(unit));
        let unit =
            allowed.clone().rfind(|&unit| is_reached(unit)).or_else(|| allowed.next()).unwrap_or(8);
        let exact = || write_decimal(Scalar::Signed(bytes), 0, false);
        let (number, name) = match (bytes, unit) {
            (0, 0 | 1) if self.allows_words && self.includes_unit => {
                ("Zero".into(), UNITS[usize::from(self.allows(1))])
            }
            (1 | -1, 0) => (exact(), "byte"),
            (_, 0) => (exact(), UNITS[0]),
            _ => (
                write_decimal(Scalar::Float(count(unit)), places(unit), self.pads_fraction),
                UNITS[unit],
            ),
        };
        match (self.includes_count, self.includes_unit) {
            (true, true) if self.includes_bytes && unit > 0 => {
                format!("{number} {name} ({} bytes)", exact())
            }
            (true, true) => format!("{number} {name}"),
            (true, false) => number,
            (false, true) => name.into(),
            (false, false) => String::new(),
        }
    }
}

#[class(extends = NSFormatter, state = Mutex<Settings>)]
pub struct NSByteCountFormatter;

macro_rules! properties {
    ($($field:ident: $type:ty, $getter:literal, $setter:literal $set:ident;)*) => {
        #[methods]
        impl NSByteCountFormatter {$(
            #[sel($getter)]
            fn $field(&self) -> $type {
                self.state().lock().$field
            }

            #[sel($setter)]
            fn $set(&self, value: $type) {
                self.state().lock().$field = value;
            }
        )*}
    };
}

properties! {
    allowed_units: usize, "allowedUnits", "setAllowedUnits:" set_allowed_units;
    count_style: isize, "countStyle", "setCountStyle:" set_count_style;
    allows_words: bool, "allowsNonnumericFormatting", "setAllowsNonnumericFormatting:" set_allows_words;
    includes_unit: bool, "includesUnit", "setIncludesUnit:" set_includes_unit;
    includes_count: bool, "includesCount", "setIncludesCount:" set_includes_count;
    includes_bytes: bool, "includesActualByteCount", "setIncludesActualByteCount:" set_includes_bytes;
    is_adaptive: bool, "isAdaptive", "setAdaptive:" set_adaptive;
    pads_fraction: bool, "zeroPadsFractionDigits", "setZeroPadsFractionDigits:" set_pads_fraction;
}

#[methods]
impl NSByteCountFormatter {
    #[sel("+stringFromByteCount:countStyle:")]
    fn string_in_style(bytes: i64, count_style: isize) -> Owned<NSString> {
        NSString::from_str(&Settings { count_style, ..Settings::default() }.write(bytes))
    }

    #[sel("stringFromByteCount:")]
    fn string_from(&self, bytes: i64) -> Owned<NSString> {
        let settings = *self.state().lock();
        NSString::from_str(&settings.write(bytes))
    }

    #[sel("stringForObjectValue:")]
    fn string_for(&self, object: Option<&Object>) -> Option<Owned<NSString>> {
        Some(self.string_from(object?.downcast::<NSNumber>()?.scalar().as_i64()))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        let settings = *self.state().lock();
        Self::create(Mutex::new(settings))
    }
}
