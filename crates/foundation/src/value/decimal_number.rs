//! NSDecimalNumber, its handlers, and NSDecimal's functions.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;

use super::decimal::{Calculation, NO_SCALE, NSDecimal, Problem, Rounding};
use super::{NSNumber, Scalar};
use crate::collection::NSDictionary;
use crate::prelude::*;

constants! {
    NSDecimalNumberExactnessException,
    NSDecimalNumberOverflowException,
    NSDecimalNumberUnderflowException,
    NSDecimalNumberDivideByZeroException,
}

#[class(extends = NSNumber, state = Cell<NSDecimal>)]
pub struct NSDecimalNumber;

#[protocol]
pub trait NSDecimalNumberBehaviors {
    #[sel("roundingMode")]
    fn behavior_rounding(&self) -> Rounding;
    #[sel("scale")]
    fn behavior_scale(&self) -> i16;
    #[sel("exceptionDuringOperation:error:leftOperand:rightOperand:")]
    fn handle_problem(
        &self,
        operation: Sel,
        problem: Problem,
        left: Option<&NSDecimalNumber>,
        right: Option<&NSDecimalNumber>,
    ) -> Option<Owned<NSDecimalNumber>>;
}

#[derive(Clone, Copy)]
pub struct Policy {
    rounding: Rounding,
    scale: i16,
    /// For each problem, in their order.
    raises: [bool; 4],
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            rounding: Rounding::PLAIN,
            scale: NO_SCALE as i16,
            raises: [false, true, true, true],
        }
    }
}

#[class(extends = Object, state = Cell<Policy>)]
pub struct NSDecimalNumberHandler;

thread_local! {
    static DEFAULT_BEHAVIOR: RefCell<Option<Owned<Object>>> = const { RefCell::new(None) };
}

/// The decimal separator that a locale or a dictionary gives.
fn separator(locale: Option<&Object>) -> String {
    let find = |key: &NSString| locale?.cast::<NSDictionary>().object_for(Some(key));
    let found =
        find(ns!("kCFLocaleDecimalSeparatorKey")).or_else(|| find(ns!("NSDecimalSeparator")));
    found.map_or(".".into(), |text| text.cast::<NSString>().to_string())
}

impl NSDecimalNumber {
    pub fn new(decimal: NSDecimal) -> Owned<Self> {
        Self::create(Cell::new(decimal))
    }

    /// Any number's value, for comparing it with a decimal.
    #[inline]
    pub(super) fn exact_value_of(number: &NSNumber) -> NSDecimal {
        number
            .downcast::<Self>()
            .map_or_else(|| NSDecimal::from_scalar(number.scalar()), |number| number.state().get())
    }

    fn calculate(
        &self,
        selector: Sel,
        right: Option<&NSNumber>,
        behavior: Option<&Object>,
        operation: impl FnOnce(NSDecimal, Rounding) -> Calculation,
    ) -> Owned<Self> {
        let behavior = behavior.map_or_else(Self::default_behavior, Object::retain);
        let rounding = behavior.behavior_rounding();
        let (result, problem) = operation(self.state().get(), rounding);
        let substitute = (problem != Problem::NONE).then(|| {
            let right = right.map(|right| Self::new(right.decimal_value()));
            behavior.handle_problem(selector, problem, Some(self), right.as_deref())
        });
        substitute.flatten().unwrap_or_else(|| {
            Self::new(result.rounded(behavior.behavior_scale().into(), rounding))
        })
    }
}

/// Defines an operation's two methods and its function.
macro_rules! operations {
    ($($plain:literal $full:literal $selector:literal $function:literal: $operation:ident;)*) => {$(
        const _: () = {
            #[methods]
            impl Arithmetic for NSDecimalNumber {
                #[sel($plain)]
                fn by_default(&self, other: &NSNumber) -> Owned<Self> {
                    Arithmetic::with_behavior(self, other, None)
                }

                #[sel($full)]
                fn with_behavior(&self, other: &NSNumber, behavior: Option<&Object>) -> Owned<Self> {
                    self.calculate(sel!($selector), Some(other), behavior, |left, mode| left.$operation(other.decimal_value(), mode))
                }
            }

            #[export($function)]
            fn function(result: *mut NSDecimal, left: *const NSDecimal, right: *const NSDecimal, mode: Rounding) -> Problem {
                // SAFETY: each points to a decimal, perhaps the same one.
                unsafe { deliver(result, left.read().$operation(right.read(), mode)) }
            }
        };
    )*};
}

operations! {
    "decimalNumberByAdding:" "decimalNumberByAdding:withBehavior:" c"decimalNumberByAdding:withBehavior:" "NSDecimalAdd": plus;
    "decimalNumberBySubtracting:" "decimalNumberBySubtracting:withBehavior:" c"decimalNumberBySubtracting:withBehavior:" "NSDecimalSubtract": minus;
    "decimalNumberByMultiplyingBy:" "decimalNumberByMultiplyingBy:withBehavior:" c"decimalNumberByMultiplyingBy:withBehavior:" "NSDecimalMultiply": times;
    "decimalNumberByDividingBy:" "decimalNumberByDividingBy:withBehavior:" c"decimalNumberByDividingBy:withBehavior:" "NSDecimalDivide": over;
}

/// # Safety
/// `result` points to a decimal.
unsafe fn deliver(result: *mut NSDecimal, (value, problem): Calculation) -> Problem {
    // SAFETY: the caller's duty.
    unsafe { result.write(value) };
    problem
}

#[export("NSDecimalPower")]
fn power(
    result: *mut NSDecimal,
    number: *const NSDecimal,
    power: usize,
    mode: Rounding,
) -> Problem {
    // SAFETY: each points to a decimal.
    unsafe { deliver(result, number.read().power(power, mode)) }
}

#[export("NSDecimalMultiplyByPowerOf10")]
fn shift(result: *mut NSDecimal, number: *const NSDecimal, power: i16, mode: Rounding) -> Problem {
    // SAFETY: each points to a decimal.
    unsafe { deliver(result, number.read().shifted(power, mode)) }
}

#[export("NSDecimalRound")]
fn round(result: *mut NSDecimal, number: *const NSDecimal, scale: isize, mode: Rounding) {
    // SAFETY: each points to a decimal.
    unsafe { result.write(number.read().rounded(scale, mode)) }
}

#[export("NSDecimalCompact")]
fn compact(number: &mut NSDecimal) {
    *number = number.rounded(NO_SCALE, Rounding::PLAIN);
}

#[export("NSDecimalCompare")]
fn compare(left: *const NSDecimal, right: *const NSDecimal) -> NSComparisonResult {
    // SAFETY: each points to a decimal.
    unsafe { left.read().compare(right.read()) }.into()
}

#[export("NSDecimalString")]
fn decimal_string(number: *const NSDecimal, locale: Option<&Object>) -> Owned<NSString> {
    // SAFETY: it points to a decimal.
    NSString::from_str(&unsafe { number.read() }.to_string().replace('.', &separator(locale)))
}

#[methods]
impl NSNumber {
    #[sel("decimalValue")]
    pub fn decimal_value(&self) -> NSDecimal {
        match self.type_code() {
            b'f' => NSDecimal::parse(&format!("{:e}", self.scalar().as_f64() as f32)),
            _ => NSDecimalNumber::exact_value_of(self),
        }
    }
}

#[methods]
impl NSDecimalNumber {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<Self> {
        Self::init_with_decimal(this, NSDecimal::NAN)
    }

    #[sel("initWithDecimal:")]
    pub fn init_with_decimal(this: Owned<Self>, decimal: NSDecimal) -> Owned<Self> {
        this.state().set(decimal.rounded(NO_SCALE, Rounding::PLAIN));
        this
    }

    #[sel("+decimalNumberWithDecimal:")]
    fn with_decimal(class: Class, decimal: NSDecimal) -> Owned<Self> {
        Self::init_with_decimal(alloc(class), decimal)
    }

    #[sel("initWithMantissa:exponent:isNegative:")]
    fn init_with_mantissa(
        this: Owned<Self>,
        mantissa: u64,
        exponent: i16,
        is_negative: bool,
    ) -> Owned<Self> {
        Self::init_with_decimal(this, NSDecimal::new(is_negative, mantissa.into(), exponent.into()))
    }

    #[sel("+decimalNumberWithMantissa:exponent:isNegative:")]
    fn with_mantissa(class: Class, mantissa: u64, exponent: i16, is_negative: bool) -> Owned<Self> {
        Self::init_with_mantissa(alloc(class), mantissa, exponent, is_negative)
    }

    #[sel("initWithString:")]
    fn init_with_string(this: Owned<Self>, text: Option<&NSString>) -> Owned<Self> {
        Self::init_in_locale(this, text, None)
    }

    #[sel("initWithString:locale:")]
    fn init_in_locale(
        this: Owned<Self>,
        text: Option<&NSString>,
        locale: Option<&Object>,
    ) -> Owned<Self> {
        let text = text.map(NSString::to_string).unwrap_or_default();
        let parts: Vec<_> =
            text.split(&separator(locale)).map(|part| part.replace('.', " ")).collect();
        Self::init_with_decimal(this, NSDecimal::parse(&parts.join(".")))
    }

    #[sel("+decimalNumberWithString:")]
    pub fn with_string(class: Class, text: Option<&NSString>) -> Owned<Self> {
        Self::init_with_string(alloc(class), text)
    }

    #[sel("+decimalNumberWithString:locale:")]
    fn with_string_in_locale(
        class: Class,
        text: Option<&NSString>,
        locale: Option<&Object>,
    ) -> Owned<Self> {
        Self::init_in_locale(alloc(class), text, locale)
    }

    #[sel("initWithBytes:objCType:")]
    fn init_with_bytes(
        this: Owned<Self>,
        bytes: *const c_void,
        encoding: Text,
    ) -> Option<Owned<Self>> {
        // SAFETY: the sender has a value of that type.
        let number = unsafe { NSNumber::from_raw(bytes, *encoding.bytes().first()?) }?;
        Some(Self::init_with_decimal(this, number.decimal_value()))
    }

    #[sel("+zero")]
    fn zero() -> Owned<Self> {
        Self::new(NSDecimal::default())
    }

    #[sel("+one")]
    fn one() -> Owned<Self> {
        Self::new(NSDecimal::from_scalar(Scalar::Signed(1)))
    }

    #[sel("+minimumDecimalNumber")]
    fn minimum() -> Owned<Self> {
        Self::new(NSDecimal::new(true, u128::MAX, i8::MAX.into()))
    }

    #[sel("+maximumDecimalNumber")]
    fn maximum() -> Owned<Self> {
        Self::new(NSDecimal::new(false, u128::MAX, i8::MAX.into()))
    }

    /// Always the same object, which people compare by address.
    #[sel("+notANumber")]
    fn not_a_number() -> Owned<Self> {
        static NAN: std::sync::OnceLock<Owned<NSDecimalNumber>> = std::sync::OnceLock::new();
        NAN.get_or_init(|| Self::new(NSDecimal::NAN)).clone()
    }

    #[sel("+defaultBehavior")]
    fn default_behavior() -> Owned<Object> {
        let chosen = DEFAULT_BEHAVIOR.try_with(|behavior| behavior.borrow().clone()).ok().flatten();
        chosen.unwrap_or_else(|| NSDecimalNumberHandler::standard().into_type())
    }

    #[sel("+setDefaultBehavior:")]
    fn set_default_behavior(behavior: Option<&Object>) {
        DEFAULT_BEHAVIOR.replace(behavior.map(Object::retain));
    }

    #[sel("objCType")]
    fn objc_type(&self) -> Text {
        Text::new(c"d")
    }

    #[sel("getValue:")]
    fn get_value(&self, buffer: *mut c_void) {
        // SAFETY: the sender has room for the type.
        unsafe { self.write_raw(buffer, b'd') }
    }

    #[sel("descriptionWithLocale:")]
    fn description_with_locale(&self, locale: Option<&Object>) -> Owned<NSString> {
        decimal_string(self.state().as_ptr(), locale)
    }

    #[sel("decimalNumberByRaisingToPower:")]
    fn raised(&self, power: usize) -> Owned<Self> {
        self.raised_with(power, None)
    }

    #[sel("decimalNumberByRaisingToPower:withBehavior:")]
    fn raised_with(&self, power: usize, behavior: Option<&Object>) -> Owned<Self> {
        self.calculate(
            sel!(c"decimalNumberByRaisingToPower:withBehavior:"),
            None,
            behavior,
            |number, mode| number.power(power, mode),
        )
    }

    #[sel("decimalNumberByMultiplyingByPowerOf10:")]
    fn shifted(&self, power: i16) -> Owned<Self> {
        self.shifted_with(power, None)
    }

    #[sel("decimalNumberByMultiplyingByPowerOf10:withBehavior:")]
    fn shifted_with(&self, power: i16, behavior: Option<&Object>) -> Owned<Self> {
        self.calculate(
            sel!(c"decimalNumberByMultiplyingByPowerOf10:withBehavior:"),
            None,
            behavior,
            |number, mode| number.shifted(power, mode),
        )
    }

    #[sel("decimalNumberByRoundingAccordingToBehavior:")]
    fn rounded(&self, behavior: Option<&Object>) -> Owned<Self> {
        self.calculate(
            sel!(c"decimalNumberByRoundingAccordingToBehavior:"),
            None,
            behavior,
            |number, _| (number, Problem::NONE),
        )
    }
}

#[methods(adopts(NSDecimalNumberBehaviors))]
impl NSDecimalNumberHandler {
    #[sel("+defaultDecimalNumberHandler")]
    fn standard() -> Owned<Self> {
        Self::create(Cell::default())
    }

    #[sel(
        "+decimalNumberHandlerWithRoundingMode:scale:raiseOnExactness:raiseOnOverflow:raiseOnUnderflow:raiseOnDivideByZero:"
    )]
    fn with_policy(
        class: Class,
        rounding: Rounding,
        scale: i16,
        inexact: bool,
        overflow: bool,
        underflow: bool,
        by_zero: bool,
    ) -> Owned<Self> {
        Self::init_with_policy(alloc(class), rounding, scale, inexact, overflow, underflow, by_zero)
    }

    #[sel(
        "initWithRoundingMode:scale:raiseOnExactness:raiseOnOverflow:raiseOnUnderflow:raiseOnDivideByZero:"
    )]
    fn init_with_policy(
        this: Owned<Self>,
        rounding: Rounding,
        scale: i16,
        inexact: bool,
        overflow: bool,
        underflow: bool,
        by_zero: bool,
    ) -> Owned<Self> {
        this.state().set(Policy {
            rounding,
            scale,
            raises: [inexact, underflow, overflow, by_zero],
        });
        this
    }

    #[sel("roundingMode")]
    fn rounding(&self) -> Rounding {
        self.state().get().rounding
    }

    #[sel("scale")]
    fn scale(&self) -> i16 {
        self.state().get().scale
    }

    #[sel("exceptionDuringOperation:error:leftOperand:rightOperand:")]
    fn handle(
        &self,
        _: Sel,
        problem: Problem,
        _: Option<&NSDecimalNumber>,
        _: Option<&NSDecimalNumber>,
    ) -> Option<Owned<NSDecimalNumber>> {
        let (name, what) = match problem {
            Problem::INEXACT => (NSDecimalNumberExactnessException, "exactness"),
            Problem::UNDERFLOW => (NSDecimalNumberUnderflowException, "underflow"),
            Problem::OVERFLOW => (NSDecimalNumberOverflowException, "overflow"),
            Problem::DIVIDE_BY_ZERO => (NSDecimalNumberDivideByZeroException, "divide by zero"),
            _ => return None,
        };
        if self.state().get().raises[problem.0 - 1] {
            raise!(name, "NSDecimalNumber {what} exception");
        }
        (problem != Problem::INEXACT).then(NSDecimalNumber::not_a_number)
    }
}

#[methods]
impl NSDecimalNumber {
    #[sel("compare:")]
    fn compare_quickly(&self, other: Option<&NSNumber>) -> NSComparisonResult {
        match other.and_then(|other| other.downcast::<Self>()) {
            Some(other) => self.state().get().compare(other.state().get()).into(),
            None => self.compare_as_number(other),
        }
    }

    #[sel("compare:", super)]
    fn compare_as_number(&self, other: Option<&NSNumber>) -> NSComparisonResult;
}
