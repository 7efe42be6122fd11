//! NSNumber. A subclass supplies `-objCType` and `-getValue:`.

use std::cmp::Ordering;
use std::ffi::c_void;

use super::concrete_number::{
    self, Boolean, ConcreteNumber, Kind, boolean, direct_whole_of, float, integer, unsigned,
};
use super::decimal::NSDecimal;
use super::digits::General;
use super::{NSDecimalNumber, NSValue, Scalar, is_builtin};
use crate::base::singleton::Singleton;
use crate::collection::cluster::lent_or;
use crate::prelude::*;

#[class(extends = NSValue)]
pub struct NSNumber;

#[class(extends = NSNumber, name = "NSPlaceholderNumber")]
struct Placeholder;

root::immortal!("NSPlaceholderNumber", Placeholder);

impl NSNumber {
    #[inline(always)]
    pub fn from_i64(value: i64) -> Owned<Self> {
        integer(Kind::Long, value)
    }

    #[inline(always)]
    pub fn from_i32(value: i32) -> Owned<Self> {
        integer(Kind::Int, value.into())
    }

    #[inline(always)]
    pub fn from_u64(value: u64) -> Owned<Self> {
        unsigned(value)
    }

    /// `None` unless it fits in 64 bits, signed or not.
    pub fn from_i128(value: i128) -> Option<Owned<Self>> {
        value.try_into().map(Self::from_i64).or_else(|_| value.try_into().map(unsigned)).ok()
    }

    #[inline(always)]
    pub fn from_f32(value: f32) -> Owned<Self> {
        float(Kind::Float, value.into())
    }

    #[inline(always)]
    pub fn from_f64(value: f64) -> Owned<Self> {
        float(Kind::Double, value)
    }

    #[inline(always)]
    pub fn from_bool(value: bool) -> Owned<Self> {
        boolean(value)
    }

    #[inline]
    pub fn from_scalar(scalar: Scalar) -> Owned<Self> {
        match scalar {
            Scalar::Bool(value) => boolean(value),
            Scalar::Signed(value) => Self::from_i64(value),
            Scalar::Unsigned(value) => unsigned(value),
            Scalar::Float(value) => Self::from_f64(value),
        }
    }

    /// Boxes a value of the C type that `code` encodes, if that is a number's.
    ///
    /// # Safety
    /// `value` points to one.
    pub unsafe fn from_raw(value: *const c_void, code: u8) -> Option<Owned<Self>> {
        // SAFETY: the caller's duty.
        let scalar = unsafe { load(value, code) }?;
        Some(match code {
            b'c' => integer(Kind::Char, scalar.as_i64()),
            b'C' | b's' => integer(Kind::Short, scalar.as_i64()),
            b'S' | b'i' | b'l' => integer(Kind::Int, scalar.as_i64()),
            b'f' => float(Kind::Float, scalar.as_f64()),
            _ => Self::from_scalar(scalar),
        })
    }

    /// Writes the value as the C type that `code` encodes, if that is a number's.
    ///
    /// # Safety
    /// `buffer` has room for one.
    pub unsafe fn write_raw(&self, buffer: *mut c_void, code: u8) {
        // SAFETY: the caller's duty.
        unsafe { store(self.scalar(), code, buffer) }
    }

    #[inline(always)]
    pub fn scalar(&self) -> Scalar {
        Self::direct_scalar_of(self).unwrap_or_else(|| self.scalar_by_message())
    }

    #[inline(never)]
    fn scalar_by_message(&self) -> Scalar {
        if let Some(number) = self.downcast::<NSDecimalNumber>() {
            return number.state().get().to_scalar();
        }
        let (code, mut value) = (self.type_code(), 0_u64);
        let value = (&raw mut value).cast();
        // SAFETY: the word has room for any type that `load` knows, which is checked first.
        let scalar = unsafe {
            load(value, code).and_then(|_| {
                self.get_value(value);
                load(value, code)
            })
        };
        scalar.unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "*** -[{} objCType]: not a number", self.class())
        })
    }

    /// The first letter of `-objCType`.
    pub fn type_code(&self) -> u8 {
        self.objc_type().bytes().first().copied().unwrap_or_default()
    }

    /// The object's value if it is one of our numbers, whose `-hash`, `-isEqual:` and `-compare:`
    /// are then those of [`Scalar`].
    #[inline(always)]
    pub fn direct_scalar_of(object: &Object) -> Option<Scalar> {
        concrete_number::direct_scalar_of(object)
    }

    #[inline(always)]
    fn order(&self, other: &Self) -> Ordering {
        match (direct_whole_of(self), direct_whole_of(other)) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.order_by_scalar(other),
        }
    }

    #[inline(never)]
    fn order_by_scalar(&self, other: &Self) -> Ordering {
        match (Self::direct_scalar_of(self), Self::direct_scalar_of(other)) {
            (Some(left), Some(right)) => left.compare(right),
            _ => self.order_by_message(other),
        }
    }

    #[inline(never)]
    fn order_by_message(&self, other: &Self) -> Ordering {
        let is_decimal = |number: &Self| number.downcast::<NSDecimalNumber>().is_some();
        if is_decimal(self) || is_decimal(other) {
            let [left, right] = [self, other].map(NSDecimalNumber::exact_value_of);
            // A double may be out of a decimal's range.
            let holds = |number: &Self, value: NSDecimal| {
                !value.is_nan() || number.scalar().as_f64().is_nan()
            };
            if holds(self, left) && holds(other, right) {
                return left.compare(right);
            }
        }
        self.scalar().compare(other.scalar())
    }
}

/// # Safety
/// If `code` is a number's encoding, `value` points to one.
unsafe fn load(value: *const c_void, code: u8) -> Option<Scalar> {
    // SAFETY: the caller's duty.
    Some(unsafe {
        match code {
            b'B' => Scalar::Bool(value.cast::<u8>().read() != 0),
            b'c' => Scalar::Signed(value.cast::<i8>().read().into()),
            b'C' => Scalar::Signed(value.cast::<u8>().read().into()),
            b's' => Scalar::Signed(value.cast::<i16>().read_unaligned().into()),
            b'S' => Scalar::Signed(value.cast::<u16>().read_unaligned().into()),
            b'i' | b'l' => Scalar::Signed(value.cast::<i32>().read_unaligned().into()),
            b'I' | b'L' => Scalar::Signed(value.cast::<u32>().read_unaligned().into()),
            b'q' => Scalar::Signed(value.cast::<i64>().read_unaligned()),
            b'Q' => Scalar::from_u64(value.cast::<u64>().read_unaligned()),
            b'f' => Scalar::Float(value.cast::<f32>().read_unaligned().into()),
            b'd' => Scalar::Float(value.cast::<f64>().read_unaligned()),
            _ => return None,
        }
    })
}

/// # Safety
/// `buffer` has room for the type that `code` encodes.
pub(super) unsafe fn store(scalar: Scalar, code: u8, buffer: *mut c_void) {
    // SAFETY: the caller's duty.
    unsafe {
        match code {
            b'B' => buffer.cast::<bool>().write(scalar.as_bool()),
            b'c' | b'C' => buffer.cast::<i8>().write(scalar.as_i64() as i8),
            b's' | b'S' => buffer.cast::<i16>().write_unaligned(scalar.as_i64() as i16),
            b'i' | b'I' | b'l' | b'L' => {
                buffer.cast::<i32>().write_unaligned(scalar.as_i64() as i32)
            }
            b'q' => buffer.cast::<i64>().write_unaligned(scalar.as_i64()),
            b'Q' => buffer.cast::<u64>().write_unaligned(scalar.as_u64()),
            b'f' => buffer.cast::<f32>().write_unaligned(scalar.as_f64() as f32),
            b'd' => buffer.cast::<f64>().write_unaligned(scalar.as_f64()),
            _ => {}
        }
    }
}

/// As on a Mac, each concrete class has getters of its own.
macro_rules! getter {
    ($name:literal $class:ident: $category:ident, $get:literal, $type:ty, $read:ident) => {
        #[methods($name)]
        impl $category for $class {
            #[sel($get)]
            fn own(&self) -> $type {
                self.read(|scalar| scalar.$read() as _)
            }
        }
    };
}

/// Defines, for each C type, its class method, its initializer and its getter.
macro_rules! c_types {
    ($($make:literal $init:literal $get:literal: $type:ty, $code:literal, $new:expr, $read:ident;)*) => {$(
        const _: () = {
            #[methods]
            impl Boxing for NSNumber {
                #[sel($make)]
                fn make(class: Class, value: $type) -> Option<Id> {
                    if class != Self::CLASS {
                        return lent_or(None, move || <Self as Boxing>::init_with(alloc(class), value));
                    }
                    let number = $new(value);
                    if number.id().is_tagged() || Boolean::value_of(&number).is_some() {
                        return Some(number.into_id());
                    }
                    lent_or(None, || Some(number))
                }

                #[sel($init)]
                fn init_with(this: Owned<Self>, value: $type) -> Option<Owned<Self>> {
                    if this.isa() == Placeholder::CLASS {
                        return Some($new(value));
                    }
                    let bytes = (&raw const value).cast();
                    NSValue::init_with_bytes(this.into_type(), bytes, Text::new($code)).map(Owned::into_type)
                }

                #[sel($get)]
                fn get(&self) -> $type {
                    self.scalar().$read() as _
                }
            }

            getter!("__NSCFNumber" ConcreteNumber: NumberGetter, $get, $type, $read);
            getter!("__NSCFBoolean" Boolean: BooleanGetter, $get, $type, $read);
        };
    )*};
}

c_types! {
    "+numberWithBool:" "initWithBool:" "boolValue": bool, c"c", boolean, as_bool;
    "+numberWithChar:" "initWithChar:" "charValue": i8, c"c", widen(Kind::Char), as_i64;
    "+numberWithUnsignedChar:" "initWithUnsignedChar:" "unsignedCharValue": u8, c"C", widen(Kind::Short), as_i64;
    "+numberWithShort:" "initWithShort:" "shortValue": i16, c"s", widen(Kind::Short), as_i64;
    "+numberWithUnsignedShort:" "initWithUnsignedShort:" "unsignedShortValue": u16, c"S", widen(Kind::Int), as_i64;
    "+numberWithInt:" "initWithInt:" "intValue": i32, c"i", widen(Kind::Int), as_i64;
    "+numberWithUnsignedInt:" "initWithUnsignedInt:" "unsignedIntValue": u32, c"I", widen(Kind::Long), as_i64;
    "+numberWithLong:" "initWithLong:" "longValue": i64, c"q", widen(Kind::Long), as_i64;
    "+numberWithUnsignedLong:" "initWithUnsignedLong:" "unsignedLongValue": u64, c"Q", unsigned, as_u64;
    "+numberWithLongLong:" "initWithLongLong:" "longLongValue": i64, c"q", widen(Kind::Long), as_i64;
    "+numberWithUnsignedLongLong:" "initWithUnsignedLongLong:" "unsignedLongLongValue": u64, c"Q", unsigned, as_u64;
    "+numberWithInteger:" "initWithInteger:" "integerValue": i64, c"q", widen(Kind::Long), as_i64;
    "+numberWithUnsignedInteger:" "initWithUnsignedInteger:" "unsignedIntegerValue": u64, c"Q", unsigned, as_u64;
    "+numberWithFloat:" "initWithFloat:" "floatValue": f32, c"f", NSNumber::from_f32, as_f64;
    "+numberWithDouble:" "initWithDouble:" "doubleValue": f64, c"d", NSNumber::from_f64, as_f64;
}

#[inline(always)]
fn widen<T: Into<i64>>(kind: Kind) -> impl Fn(T) -> Owned<NSNumber> {
    move |value| integer(kind, value.into())
}

#[methods]
impl NSNumber {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        static PLACEHOLDER: Singleton = Singleton::of::<Placeholder>();
        if is_builtin(class) && class != NSDecimalNumber::CLASS {
            PLACEHOLDER.owned()
        } else {
            Self::super_alloc_with_zone(class, zone)
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("compare:")]
    pub fn compare(&self, other: Option<&NSNumber>) -> NSComparisonResult {
        let other = other.unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "-[{} compare:]: nil argument", self.class())
        });
        self.order(other).into()
    }

    #[sel("isEqualToNumber:")]
    pub fn is_equal_to_number(&self, other: Option<&NSNumber>) -> bool {
        other.is_some_and(|other| self.order(other).is_eq())
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let Some(other) = other else { return false };
        let is_number = Self::direct_scalar_of(other).is_some() || other.is_kind_of(Self::CLASS);
        is_number && self.order(other.cast()).is_eq()
    }

    #[sel("isEqualToValue:")]
    fn is_equal_to_value(&self, other: Option<&Object>) -> bool {
        self.is_equal(other)
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.scalar().hash()
    }

    #[sel("description")]
    #[sel("stringValue")]
    pub fn string_value(&self) -> Owned<NSString> {
        self.description_with_locale(None)
    }

    #[sel("descriptionWithLocale:")]
    fn description_with_locale(&self, _: Option<&Object>) -> Owned<NSString> {
        let mut digits = itoa::Buffer::new();
        match self.scalar() {
            Scalar::Float(value) => {
                ns_format!("{}", General(value, if self.type_code() == b'f' { 7 } else { 16 }))
            }
            Scalar::Unsigned(value) => NSString::from_str(digits.format(value)),
            scalar => NSString::from_str(digits.format(scalar.as_i64())),
        }
    }
}

#[methods("NSPlaceholderNumber")]
impl Placeholder {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Option<Owned<Self>> {
        drop(this);
        None
    }

    #[sel("initWithBytes:objCType:")]
    fn init_with_bytes(
        this: Owned<Self>,
        bytes: *const c_void,
        encoding: Text,
    ) -> Option<Owned<NSNumber>> {
        drop(this);
        // SAFETY: the sender has a value of that type.
        unsafe { NSNumber::from_raw(bytes, *encoding.bytes().first()?) }
    }
}
