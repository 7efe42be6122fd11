//! The number formatter's many plain properties.

use super::layout::{Count, Symbol};
use super::settings::Factor;
use super::{NSNumberFormatter, amount_of};
use crate::prelude::*;
use crate::value::NSNumber;

impl NSNumberFormatter {
    fn symbol(&self, symbol: Symbol) -> Owned<NSString> {
        self.text(|settings| settings.layout()[symbol].clone())
    }

    fn set_symbol(&self, symbol: Symbol, text: Option<&NSString>) {
        let text = text.map(NSString::to_string);
        self.change(|settings| settings.set_symbol(symbol, text));
    }

    fn count(&self, count: Count) -> usize {
        self.state().lock().layout()[count]
    }

    fn set_count(&self, count: Count, value: usize) {
        self.change(|settings| settings.set_count(count, value));
    }

    fn flag(&self, flag: Count) -> bool {
        self.count(flag) != 0
    }

    fn set_flag(&self, flag: Count, value: bool) {
        self.set_count(flag, value.into());
    }

    fn factor(&self, factor: Factor) -> Option<Owned<NSNumber>> {
        let amount = self.state().lock().factor(factor);
        amount.map(|amount| NSNumber::from_scalar(amount.to_scalar()))
    }

    fn set_factor(&self, factor: Factor, number: Option<&NSNumber>) {
        let amount = number.map(amount_of);
        self.change(|settings| settings.factors[factor as usize] = amount);
    }
}

/// Defines properties that pass their key to the two methods named first.
macro_rules! properties {
    ($keys:ident, $get:ident -> $result:ty, $set:ident($value:ty);
        $($key:ident $getter:literal $get_name:ident $setter:literal $set_name:ident)*) => {
        #[methods]
        impl NSNumberFormatter {$(
            #[sel($getter)]
            fn $get_name(&self) -> $result {
                self.$get($keys::$key)
            }

            #[sel($setter)]
            fn $set_name(&self, value: $value) {
                self.$set($keys::$key, value);
            }
        )*}
    };
}

properties! {
    Symbol, symbol -> Owned<NSString>, set_symbol(Option<&NSString>);
    Decimal "decimalSeparator" decimal "setDecimalSeparator:" set_decimal
    Grouping "groupingSeparator" grouping "setGroupingSeparator:" set_grouping
    Minus "minusSign" minus "setMinusSign:" set_minus
    Plus "plusSign" plus "setPlusSign:" set_plus
    Percent "percentSymbol" percent "setPercentSymbol:" set_percent
    PerMill "perMillSymbol" per_mill "setPerMillSymbol:" set_per_mill
    Exponent "exponentSymbol" exponent "setExponentSymbol:" set_exponent
    NotANumber "notANumberSymbol" not_a_number "setNotANumberSymbol:" set_not_a_number
    PositiveInfinity "positiveInfinitySymbol" positive_infinity "setPositiveInfinitySymbol:" set_positive_infinity
    NegativeInfinity "negativeInfinitySymbol" negative_infinity "setNegativeInfinitySymbol:" set_negative_infinity
    CurrencyDecimal "currencyDecimalSeparator" currency_decimal "setCurrencyDecimalSeparator:" set_currency_decimal
    CurrencyGrouping "currencyGroupingSeparator" currency_grouping "setCurrencyGroupingSeparator:" set_currency_grouping
    CurrencyCode "currencyCode" currency_code "setCurrencyCode:" set_currency_code
    Currency "currencySymbol" currency "setCurrencySymbol:" set_currency
    InternationalCurrency "internationalCurrencySymbol" international_currency "setInternationalCurrencySymbol:" set_international_currency
    Nil "nilSymbol" nil "setNilSymbol:" set_nil
    Padding "paddingCharacter" padding "setPaddingCharacter:" set_padding
    PositivePrefix "positivePrefix" positive_prefix "setPositivePrefix:" set_positive_prefix
    PositiveSuffix "positiveSuffix" positive_suffix "setPositiveSuffix:" set_positive_suffix
    NegativePrefix "negativePrefix" negative_prefix "setNegativePrefix:" set_negative_prefix
    NegativeSuffix "negativeSuffix" negative_suffix "setNegativeSuffix:" set_negative_suffix
    Grouping "thousandSeparator" thousands "setThousandSeparator:" set_thousands
}

properties! {
    Count, count -> usize, set_count(usize);
    MinInteger "minimumIntegerDigits" min_integer "setMinimumIntegerDigits:" set_min_integer
    MaxInteger "maximumIntegerDigits" max_integer "setMaximumIntegerDigits:" set_max_integer
    MinFraction "minimumFractionDigits" min_fraction "setMinimumFractionDigits:" set_min_fraction
    MaxFraction "maximumFractionDigits" max_fraction "setMaximumFractionDigits:" set_max_fraction
    MinSignificant "minimumSignificantDigits" min_significant "setMinimumSignificantDigits:" set_min_significant
    MaxSignificant "maximumSignificantDigits" max_significant "setMaximumSignificantDigits:" set_max_significant
    GroupSize "groupingSize" group_size "setGroupingSize:" set_group_size
    SecondGroupSize "secondaryGroupingSize" second_group_size "setSecondaryGroupingSize:" set_second_group_size
    MinGroupingDigits "minimumGroupingDigits" min_grouping "setMinimumGroupingDigits:" set_min_grouping
    Width "formatWidth" width "setFormatWidth:" set_width
    PadPosition "paddingPosition" pad_position "setPaddingPosition:" set_pad_position
    Rounding "roundingMode" rounding "setRoundingMode:" set_rounding
}

properties! {
    Count, flag -> bool, set_flag(bool);
    UsesSignificant "usesSignificantDigits" uses_significant "setUsesSignificantDigits:" set_uses_significant
    UsesGrouping "usesGroupingSeparator" uses_grouping "setUsesGroupingSeparator:" set_uses_grouping
    UsesGrouping "hasThousandSeparators" has_thousands "setHasThousandSeparators:" set_has_thousands
    AlwaysShowsDecimal "alwaysShowsDecimalSeparator" always_shows_decimal "setAlwaysShowsDecimalSeparator:" set_always_shows_decimal
    AllowsFloats "allowsFloats" allows_floats "setAllowsFloats:" set_allows_floats
    GivesDecimals "generatesDecimalNumbers" gives_decimals "setGeneratesDecimalNumbers:" set_gives_decimals
    IsLenient "isLenient" is_lenient "setLenient:" set_is_lenient
}

properties! {
    Factor, factor -> Option<Owned<NSNumber>>, set_factor(Option<&NSNumber>);
    Multiplier "multiplier" multiplier "setMultiplier:" set_multiplier
    Increment "roundingIncrement" increment "setRoundingIncrement:" set_increment
    Minimum "minimum" minimum "setMinimum:" set_minimum
    Maximum "maximum" maximum "setMaximum:" set_maximum
}
