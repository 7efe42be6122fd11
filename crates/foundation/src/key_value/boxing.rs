//! Plain values to and from the objects that stand for them.

use std::ffi::c_void;

use runtime::abi::encoding::{Kind, Type};

use crate::prelude::*;
use crate::value::NSValue;

/// The messages that NSNumber and NSString both answer, and those that make each kind of number.
#[methods]
impl Numeric for Object {
    #[sel("boolValue")]
    fn as_bool(&self) -> bool;
    #[sel("charValue")]
    fn as_char(&self) -> i8;
    #[sel("longLongValue")]
    fn as_signed(&self) -> i64;
    #[sel("unsignedLongLongValue")]
    fn as_unsigned(&self) -> u64;
    #[sel("doubleValue")]
    fn as_double(&self) -> f64;
    #[sel("objCType")]
    fn value_type(&self) -> Text;
    #[sel("getValue:")]
    fn copy_value_to(&self, buffer: *mut c_void);

    #[sel("numberWithBool:")]
    fn box_bool(&self, value: bool) -> Owned<Object>;
    #[sel("numberWithChar:")]
    fn box_char(&self, value: i8) -> Owned<Object>;
    #[sel("numberWithShort:")]
    fn box_short(&self, value: i16) -> Owned<Object>;
    #[sel("numberWithInt:")]
    fn box_int(&self, value: i32) -> Owned<Object>;
    #[sel("numberWithLongLong:")]
    fn box_signed(&self, value: i64) -> Owned<Object>;
    #[sel("numberWithUnsignedLongLong:")]
    fn box_unsigned(&self, value: u64) -> Owned<Object>;
    #[sel("numberWithFloat:")]
    fn box_float(&self, value: f32) -> Owned<Object>;
    #[sel("numberWithDouble:")]
    fn box_double(&self, value: f64) -> Owned<Object>;
}

/// Whether key-value coding can hold a value of this type. It cannot hold a pointer or a selector.
pub fn is_supported(value: &Type) -> bool {
    match value.kind {
        Kind::Bool | Kind::Object | Kind::Block | Kind::Class | Kind::Struct(_) => true,
        Kind::Signed | Kind::Unsigned | Kind::Float => value.size <= 8,
        _ => false,
    }
}

pub fn is_object(value: &Type) -> bool {
    matches!(value.kind, Kind::Object | Kind::Block | Kind::Class)
}

/// # Safety
/// `place` holds a value of this type, which is supported.
#[inline]
pub unsafe fn to_object(value: &Type, place: *const u8) -> Option<Owned<Object>> {
    let numbers = Object::from_class(crate::value::NSNumber::CLASS);
    // SAFETY: the caller's duty.
    unsafe {
        Some(match (&value.kind, value.size) {
            (Kind::Bool, _) => numbers.box_bool(place.read() != 0),
            (Kind::Signed, 1) => numbers.box_char(place.cast::<i8>().read()),
            (Kind::Signed, 2) => numbers.box_short(place.cast::<i16>().read_unaligned()),
            (Kind::Signed, 4) => numbers.box_int(place.cast::<i32>().read_unaligned()),
            (Kind::Signed, _) => numbers.box_signed(place.cast::<i64>().read_unaligned()),
            (Kind::Unsigned, 1) => numbers.box_short(place.read().into()),
            (Kind::Unsigned, 2) => numbers.box_int(place.cast::<u16>().read_unaligned().into()),
            (Kind::Unsigned, 4) => numbers.box_signed(place.cast::<u32>().read_unaligned().into()),
            (Kind::Unsigned, _) => numbers.box_unsigned(place.cast::<u64>().read_unaligned()),
            (Kind::Float, 4) => numbers.box_float(place.cast::<f32>().read_unaligned()),
            (Kind::Float, _) => numbers.box_double(place.cast::<f64>().read_unaligned()),
            (Kind::Struct(_), size) => {
                NSValue::from_bytes(std::slice::from_raw_parts(place, size), &without_names(value))
                    .into_type()
            }
            _ => place.cast::<Option<&Object>>().read_unaligned()?.retain(),
        })
    }
}

/// An ivar's encoding names its fields, and `@encode` does not.
fn without_names(value: &Type) -> Vec<u8> {
    value.unqualified().split(|&byte| byte == b'"').step_by(2).collect::<Vec<_>>().concat()
}

/// The bits of a number of this type, in the low end of a word. A signed one is widened.
#[inline]
pub fn to_bits(value: &Type, object: &Object) -> u64 {
    let is_text = || object.is_kind_of(NSString::CLASS);
    match (&value.kind, value.size) {
        (Kind::Bool, _) => object.as_bool().into(),
        (Kind::Signed, 1) if is_text() => object.as_bool().into(),
        (Kind::Signed, 1) => object.as_char() as u64,
        (Kind::Signed, size) => (object.as_signed() << (64 - 8 * size) >> (64 - 8 * size)) as u64,
        (Kind::Unsigned, 8) if !is_text() => object.as_unsigned(),
        (Kind::Unsigned, size) => object.as_signed() as u64 & u64::MAX >> (64 - 8 * size),
        (_, 4) => (object.as_double() as f32).to_bits().into(),
        _ => object.as_double().to_bits(),
    }
}

/// # Safety
/// `place` has room for a value of this type, which is supported and not an object.
pub unsafe fn from_object(value: &Type, object: &Object, place: *mut u8) {
    if !matches!(value.kind, Kind::Struct(_)) {
        // SAFETY: the caller's duty.
        return unsafe {
            place.copy_from(to_bits(value, object).to_le_bytes().as_ptr(), value.size)
        };
    }
    let held = object.value_type();
    if !Type::parse(held.bytes()).is_ok_and(|held| held.size == value.size) {
        raise!(
            NSInvalidArgumentException,
            "*** A value of type {held} cannot be stored as {}",
            value.text.escape_ascii()
        );
    }
    object.copy_value_to(place.cast());
}
