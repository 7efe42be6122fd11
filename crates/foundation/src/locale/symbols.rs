//! The names of eras, months, weekdays and the like.

use super::Data;

macro_rules! lists {
    ($($list:ident = $key:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum List { $($list),* }

        const KEYS: &[&str] = &[$($key),*];
    };
}

lists! {
    Eras = "eras",
    WideEras = "eras.wide",
    NarrowEras = "eras.narrow",
    Periods = "periods",
    Months = "months",
    WideMonths = "months.wide",
    NarrowMonths = "months.narrow",
    LoneMonths = "months.alone",
    WideLoneMonths = "months.alone.wide",
    NarrowLoneMonths = "months.alone.narrow",
    Weekdays = "weekdays",
    WideWeekdays = "weekdays.wide",
    NarrowWeekdays = "weekdays.narrow",
    ShortWeekdays = "weekdays.short",
    LoneWeekdays = "weekdays.alone",
    WideLoneWeekdays = "weekdays.alone.wide",
    NarrowLoneWeekdays = "weekdays.alone.narrow",
    ShortLoneWeekdays = "weekdays.alone.short",
    Quarters = "quarters",
    WideQuarters = "quarters.wide",
    LoneQuarters = "quarters.alone",
    WideLoneQuarters = "quarters.alone.wide",
}

#[derive(Clone)]
pub struct Symbols(Vec<Vec<String>>);

impl Symbols {
    pub(super) fn of(data: &Data) -> Self {
        Self(KEYS.iter().map(|key| data.values(key).map(String::from).collect()).collect())
    }

    pub fn list(&self, list: List) -> &[String] {
        &self.0[list as usize]
    }

    pub fn list_mut(&mut self, list: List) -> &mut Vec<String> {
        &mut self.0[list as usize]
    }

    /// Empty if the user's list is too short.
    pub fn name(&self, list: List, index: i64) -> &str {
        self.list(list).get(index as usize).map_or("", String::as_str)
    }
}

/// Defines the properties that give the lists, for a class with a `symbols` method. If the name of a
/// method that changes them follows, it defines their setters too.
#[macro_export]
macro_rules! symbol_properties {
    ($class:ident $(, $change:ident)?) => {
        #[methods]
        impl $class {
            #[sel("AMSymbol")]
            fn morning(&self) -> Owned<NSString> {
                self.symbols(|symbols| NSString::from_str(symbols.name($crate::locale::symbols::List::Periods, 0)))
            }

            #[sel("PMSymbol")]
            fn afternoon(&self) -> Owned<NSString> {
                self.symbols(|symbols| NSString::from_str(symbols.name($crate::locale::symbols::List::Periods, 1)))
            }
        }
        $crate::symbol_properties!($class, Eras "eraSymbols" eras "setEraSymbols:" set_eras $($change)?);
        $crate::symbol_properties!($class, WideEras "longEraSymbols" wide_eras "setLongEraSymbols:" set_wide_eras $($change)?);
        $crate::symbol_properties!($class, Months "shortMonthSymbols" months "setShortMonthSymbols:" set_months $($change)?);
        $crate::symbol_properties!($class, WideMonths "monthSymbols" wide_months "setMonthSymbols:" set_wide_months $($change)?);
        $crate::symbol_properties!($class, NarrowMonths "veryShortMonthSymbols" narrow_months "setVeryShortMonthSymbols:" set_narrow_months $($change)?);
        $crate::symbol_properties!($class, LoneMonths "shortStandaloneMonthSymbols" lone_months "setShortStandaloneMonthSymbols:" set_lone_months $($change)?);
        $crate::symbol_properties!($class, WideLoneMonths "standaloneMonthSymbols" wide_lone_months "setStandaloneMonthSymbols:" set_wide_lone_months $($change)?);
        $crate::symbol_properties!($class, NarrowLoneMonths "veryShortStandaloneMonthSymbols" narrow_lone_months "setVeryShortStandaloneMonthSymbols:" set_narrow_lone_months $($change)?);
        $crate::symbol_properties!($class, Weekdays "shortWeekdaySymbols" weekdays "setShortWeekdaySymbols:" set_weekdays $($change)?);
        $crate::symbol_properties!($class, WideWeekdays "weekdaySymbols" wide_weekdays "setWeekdaySymbols:" set_wide_weekdays $($change)?);
        $crate::symbol_properties!($class, NarrowWeekdays "veryShortWeekdaySymbols" narrow_weekdays "setVeryShortWeekdaySymbols:" set_narrow_weekdays $($change)?);
        $crate::symbol_properties!($class, LoneWeekdays "shortStandaloneWeekdaySymbols" lone_weekdays "setShortStandaloneWeekdaySymbols:" set_lone_weekdays $($change)?);
        $crate::symbol_properties!($class, WideLoneWeekdays "standaloneWeekdaySymbols" wide_lone_weekdays "setStandaloneWeekdaySymbols:" set_wide_lone_weekdays $($change)?);
        $crate::symbol_properties!($class, NarrowLoneWeekdays "veryShortStandaloneWeekdaySymbols" narrow_lone_weekdays "setVeryShortStandaloneWeekdaySymbols:" set_narrow_lone_weekdays $($change)?);
        $crate::symbol_properties!($class, Quarters "shortQuarterSymbols" quarters "setShortQuarterSymbols:" set_quarters $($change)?);
        $crate::symbol_properties!($class, WideQuarters "quarterSymbols" wide_quarters "setQuarterSymbols:" set_wide_quarters $($change)?);
        $crate::symbol_properties!($class, LoneQuarters "shortStandaloneQuarterSymbols" lone_quarters "setShortStandaloneQuarterSymbols:" set_lone_quarters $($change)?);
        $crate::symbol_properties!($class, WideLoneQuarters "standaloneQuarterSymbols" wide_lone_quarters "setStandaloneQuarterSymbols:" set_wide_lone_quarters $($change)?);
    };
    ($class:ident, $list:ident $getter:literal $get:ident $setter:literal $set:ident $($change:ident)?) => {
        #[methods]
        impl $class {
            #[sel($getter)]
            fn $get(&self) -> Owned<$crate::collection::NSArray> {
                let list = $crate::locale::symbols::List::$list;
                $crate::locale::string_array(self.symbols(|symbols| symbols.list(list).to_vec()))
            }

            $(#[sel($setter)]
            fn $set(&self, names: Option<&$crate::collection::NSArray>) {
                self.$change($crate::locale::symbols::List::$list, names);
            })?
        }
    };
}
