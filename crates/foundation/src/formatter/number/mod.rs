//! NSNumberFormatter.

mod digits;
mod layout;
mod pattern;
mod properties;
mod reading;
mod settings;
mod words;
mod writing;

use layout::{Count, Symbol};
use settings::{Amount, Settings};
use sys::Mutex;

use super::{NSFormatter, give_object, give_object_in_range, read_whole};
use crate::locale::NSLocale;
use crate::prelude::*;
use crate::value::{NSDecimalNumber, NSError, NSNumber, Scalar};

#[class(extends = NSFormatter, state = Mutex<Settings>)]
pub struct NSNumberFormatter;

/// A number in the current locale's decimal style, with at most `places` after the point, or if
/// `is_padded` exactly that many.
pub(super) fn write_decimal(value: Scalar, places: usize, is_padded: bool) -> String {
    let mut settings = Settings::default();
    settings.style = layout::style::DECIMAL;
    settings.set_count(Count::MaxFraction, places);
    settings.set_count(Count::MinFraction, if is_padded { places } else { 0 });
    settings.write(Amount::from_scalar(value))
}

fn amount_of(number: &NSNumber) -> Amount {
    match NSNumber::direct_scalar_of(number) {
        Some(scalar) => Amount::from_scalar(scalar),
        None => match number.downcast::<NSDecimalNumber>() {
            Some(_) => Amount::from_decimal(number.decimal_value()),
            None => Amount::from_scalar(number.scalar()),
        },
    }
}

impl NSNumberFormatter {
    /// What `change` returns is dropped once the lock is free.
    fn change<R>(&self, change: impl FnOnce(&mut Settings) -> R) {
        let _old = change(self.state().lock().for_change());
    }

    fn text(&self, read: impl FnOnce(&Settings) -> String) -> Owned<NSString> {
        let text = read(&self.state().lock());
        NSString::from_str(&text)
    }

    fn read<'t>(&self, text: &'t str) -> Option<(Owned<NSNumber>, &'t str)> {
        let settings = self.state().lock();
        let ((amount, rest), is_decimal) =
            (settings.read(text)?, settings.layout().is(Count::GivesDecimals));
        drop(settings);
        let number = match is_decimal {
            true => NSDecimalNumber::new(amount.to_decimal()).into_type(),
            false => NSNumber::from_scalar(amount.to_scalar()),
        };
        Some((number, rest))
    }
}

#[methods]
impl NSNumberFormatter {
    #[sel("stringFromNumber:")]
    fn string_from(&self, number: Option<&Object>) -> Option<Owned<NSString>> {
        self.string_for(Some(number?))
    }

    #[sel("stringForObjectValue:")]
    fn string_for(&self, object: Option<&Object>) -> Option<Owned<NSString>> {
        let Some(object) = object else {
            return Some(self.text(|settings| settings.layout()[Symbol::Nil].clone()));
        };
        let amount = amount_of(object.downcast()?);
        Some(self.text(|settings| settings.write(amount)))
    }

    #[sel("numberFromString:")]
    fn number_from(&self, string: Option<&NSString>) -> Option<Owned<NSNumber>> {
        read_whole(string?, |text| self.read(text))
    }

    #[sel("getObjectValue:forString:errorDescription:")]
    fn get_object(
        &self,
        place: Out<Object>,
        string: Option<&NSString>,
        error: Out<NSString>,
    ) -> bool {
        give_object(self.number_from(string).map(Owned::into_type), place, error)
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
            self.read(text).map(|(number, rest)| (number.into_type(), rest))
        })
    }

    #[sel("+localizedStringFromNumber:numberStyle:")]
    fn localized_string(number: Option<&NSNumber>, style: usize) -> Option<Owned<NSString>> {
        let mut settings = Settings::default();
        settings.style = style;
        Some(NSString::from_str(&settings.write(amount_of(number?))))
    }

    #[sel("numberStyle")]
    fn style(&self) -> usize {
        self.state().lock().style
    }

    #[sel("setNumberStyle:")]
    fn set_style(&self, style: usize) {
        self.change(|settings| {
            (settings.style, settings.positive_pattern, settings.negative_pattern) =
                (style, None, None);
        });
    }

    #[sel("locale")]
    fn locale(&self) -> Owned<NSLocale> {
        self.state().lock().locale().retain()
    }

    #[sel("setLocale:")]
    fn set_locale(&self, locale: Option<&NSLocale>) {
        let locale = locale.map(NSLocale::retain);
        self.change(|settings| std::mem::replace(&mut settings.locale, locale));
    }

    #[sel("positiveFormat")]
    fn positive_format(&self) -> Owned<NSString> {
        self.text(|settings| settings.layout().to_pattern(false))
    }

    #[sel("setPositiveFormat:")]
    fn set_positive_format(&self, format: Option<&NSString>) {
        let format = format.map(NSString::to_string);
        self.change(|settings| settings.set_positive_pattern(format));
    }

    #[sel("negativeFormat")]
    fn negative_format(&self) -> Owned<NSString> {
        self.text(|settings| settings.layout().to_pattern(true))
    }

    #[sel("setNegativeFormat:")]
    fn set_negative_format(&self, format: Option<&NSString>) {
        let format = format.map(NSString::to_string);
        self.change(|settings| settings.negative_pattern = format);
    }

    /// The patterns for positive numbers, zero and negative numbers.
    #[sel("format")]
    fn format(&self) -> Owned<NSString> {
        self.text(|settings| {
            let zero = settings.write(Amount::from_scalar(Scalar::Signed(0)));
            [settings.layout().to_pattern(false), zero, settings.layout().to_pattern(true)]
                .join(";")
        })
    }

    #[sel("setFormat:")]
    fn set_format(&self, format: &NSString) {
        let parts: Vec<_> = pattern::split(&format.to_string()).map(String::from).collect();
        self.change(|settings| {
            settings.set_positive_pattern(parts.first().cloned());
            settings.negative_pattern = parts[1..].last().cloned();
            settings.zero_symbol = parts.get(1).filter(|_| parts.len() > 2).cloned();
        });
    }

    #[sel("zeroSymbol")]
    fn zero_symbol(&self) -> Option<Owned<NSString>> {
        let symbol = self.state().lock().zero_symbol.clone();
        symbol.map(|symbol| NSString::from_str(&symbol))
    }

    #[sel("setZeroSymbol:")]
    fn set_zero_symbol(&self, symbol: Option<&NSString>) {
        let symbol = symbol.map(NSString::to_string);
        self.change(|settings| settings.zero_symbol = symbol);
    }

    #[sel("formatterBehavior")]
    fn behavior(&self) -> usize {
        super::MODERN_BEHAVIOR
    }

    #[sel("setFormatterBehavior:")]
    fn set_behavior(&self, behavior: usize) {
        super::require_modern_behavior(behavior);
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        let (copy, settings) = (alloc::<Self>(self.class()), self.state().lock().clone());
        *copy.state().lock() = settings;
        copy
    }
}
