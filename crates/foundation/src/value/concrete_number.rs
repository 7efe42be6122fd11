//! `__NSCFNumber`, tagged or on the heap, and `__NSCFBoolean`.
//!
//! As on a Mac, a number is tagged if it is whole and fits in 56 bits, whatever its C type. The
//! payload's low four bits are its `Kind`.

use std::ffi::{CStr, c_void};

use runtime::class::shortcuts::Shortcut;
use runtime::tagged::{self, NUMBER};

use super::{NSNumber, Scalar};
use crate::base::singleton::Singleton;
use crate::prelude::*;

/// The C type that a number reports. An unsigned value takes the next wider signed type.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    Char,
    Short,
    Int,
    #[default]
    Long,
    Float,
    Double,
    /// Past `i64::MAX`, and so never tagged.
    Unsigned,
}

impl Kind {
    const TAGGED: [Self; 6] =
        [Self::Char, Self::Short, Self::Int, Self::Long, Self::Float, Self::Double];

    fn encoding(self) -> &'static CStr {
        static ENCODINGS: [&CStr; 7] = [c"c", c"s", c"i", c"q", c"f", c"d", c"Q"];
        ENCODINGS[self as usize]
    }
}

#[derive(Clone, Copy, Default)]
pub struct Stored {
    kind: Kind,
    bits: u64,
}

/// A tagged instance has no state: use [`Self::scalar`].
#[class(extends = NSNumber, name = "__NSCFNumber", state = Stored)]
pub struct ConcreteNumber;

#[class(extends = NSNumber, name = "__NSCFBoolean")]
pub struct Boolean;

root::immortal!("__NSCFBoolean", Boolean);

static BOOLEANS: [Singleton; 2] = [const { Singleton::of::<Boolean>() }; 2];

#[unsafe(no_mangle)]
static kCFBooleanFalse: &Boolean = BOOLEANS[0].get();
#[unsafe(no_mangle)]
static kCFBooleanTrue: &Boolean = BOOLEANS[1].get();

#[inline(always)]
pub fn boolean(value: bool) -> Owned<NSNumber> {
    BOOLEANS[usize::from(value)].owned()
}

#[inline(always)]
pub fn integer(kind: Kind, value: i64) -> Owned<NSNumber> {
    pack(kind, value).unwrap_or_else(|| allocate(kind, value as u64))
}

#[inline(always)]
pub fn unsigned(value: u64) -> Owned<NSNumber> {
    match i64::try_from(value) {
        Ok(value) => integer(Kind::Long, value),
        Err(_) => allocate(Kind::Unsigned, value),
    }
}

#[inline(always)]
pub fn float(kind: Kind, value: f64) -> Owned<NSNumber> {
    let whole = value as i64;
    let packed = if (whole as f64).to_bits() == value.to_bits() { pack(kind, whole) } else { None };
    packed.unwrap_or_else(|| allocate(kind, value.to_bits()))
}

#[inline(always)]
fn pack(kind: Kind, value: i64) -> Option<Owned<NSNumber>> {
    if value << 8 >> 8 != value {
        return None;
    }
    let number = tagged::make(NUMBER, (value as usize) << 4 | kind as usize)?;
    // SAFETY: a tagged pointer needs no reference.
    Some(unsafe { Owned::from_id(number) })
}

#[inline(never)]
fn allocate(kind: Kind, bits: u64) -> Owned<NSNumber> {
    ConcreteNumber::create(Stored { kind, bits }).into_type()
}

#[inline(always)]
fn unpack(payload: isize) -> Scalar {
    let value = payload as i64 >> 4;
    if payload & 0xf < Kind::Float as isize {
        Scalar::Signed(value)
    } else {
        Scalar::Float(value as f64)
    }
}

#[inline(always)]
pub fn direct_scalar_of(object: &Object) -> Option<Scalar> {
    if let Some(payload) = tagged::payload(object.id(), NUMBER) {
        return ConcreteNumber::CLASS.allows(Shortcut::Builtin).then(|| unpack(payload));
    }
    match object.direct::<ConcreteNumber>() {
        Some(number) => Some(number.scalar()),
        None => Boolean::value_of(object).map(Scalar::Bool),
    }
}

/// The value of a tagged number, if its methods may be skipped.
#[inline(always)]
pub fn direct_whole_of(object: &Object) -> Option<i64> {
    whole_of(object).filter(|_| ConcreteNumber::CLASS.allows(Shortcut::Builtin))
}

#[inline(always)]
fn whole_of(object: &Object) -> Option<i64> {
    tagged::payload(object.id(), NUMBER).map(|payload| payload as i64 >> 4)
}

impl ConcreteNumber {
    /// For a conversion, to which the type of a whole number makes no difference.
    #[inline(always)]
    pub fn read<R>(&self, convert: impl Fn(Scalar) -> R) -> R {
        match whole_of(self) {
            Some(whole) => convert(Scalar::Signed(whole)),
            None => convert(self.scalar()),
        }
    }

    #[inline(always)]
    fn scalar(&self) -> Scalar {
        if let Some(payload) = tagged::payload(self.id(), NUMBER) {
            return unpack(payload);
        }
        let Stored { kind, bits } = *self.state();
        match kind {
            Kind::Float | Kind::Double => Scalar::Float(f64::from_bits(bits)),
            Kind::Unsigned => Scalar::Unsigned(bits),
            _ => Scalar::Signed(bits as i64),
        }
    }

    #[inline]
    fn kind(&self) -> Kind {
        match tagged::payload(self.id(), NUMBER) {
            Some(payload) => Kind::TAGGED.get(payload as usize & 0xf).copied().unwrap_or_default(),
            None => self.state().kind,
        }
    }
}

#[methods("__NSCFNumber")]
impl ConcreteNumber {
    #[sel("objCType")]
    fn objc_type(&self) -> Text {
        Text::new(self.kind().encoding())
    }

    #[sel("getValue:")]
    fn get_value(&self, buffer: *mut c_void) {
        // SAFETY: the sender has room for the type.
        unsafe { super::number::store(self.scalar(), self.kind().encoding().to_bytes()[0], buffer) }
    }

    #[sel("copy")]
    fn copy(&self) -> Option<Owned<Self>> {
        if Self::CLASS.allows(Shortcut::Builtin) { Some(self.retain()) } else { self.super_copy() }
    }

    #[sel("copy", super)]
    fn super_copy(&self) -> Option<Owned<Self>>;
}

impl Boolean {
    #[inline(always)]
    pub fn read<R>(&self, convert: impl Fn(Scalar) -> R) -> R {
        convert(Scalar::Bool(self.is(kCFBooleanTrue)))
    }

    #[inline(always)]
    pub fn value_of(object: &Object) -> Option<bool> {
        let is_true = object.is(kCFBooleanTrue);
        (is_true || object.is(kCFBooleanFalse)).then_some(is_true)
    }
}

#[methods("__NSCFBoolean")]
impl Boolean {
    #[sel("objCType")]
    fn objc_type(&self) -> Text {
        Text::new(c"c")
    }

    #[sel("getValue:")]
    fn get_value(&self, buffer: *mut c_void) {
        // SAFETY: the sender has room for the type.
        unsafe { buffer.cast::<bool>().write(self.is(kCFBooleanTrue)) }
    }
}
