//! Values that are coded by type, without a key. A keyed archive numbers them within each record.

use std::ffi::c_void;

use runtime::abi::encoding::{Kind, Type};

use super::coder::parse_type;
use super::{NSKeyedArchiver, NSKeyedUnarchiver};
use crate::base::names::{class_from_string, selector_from_string};
use crate::prelude::*;
use crate::value::{NSData, NSNumber};

fn refuse(value: &Type) -> ! {
    let encoding = value.text.escape_ascii();
    raise!(NSInvalidArgumentException, "*** A keyed archive cannot hold the type '{encoding}'")
}

/// Whether any bytes are a valid value of this type.
pub fn is_numeric(value: &Type) -> bool {
    match &value.kind {
        Kind::Array(_, element) => is_numeric(element),
        kind => {
            matches!(kind, Kind::Bool | Kind::Signed | Kind::Unsigned | Kind::Float)
                && value.size <= 8
        }
    }
}

fn number_from(value: &Type, bytes: &[u8]) -> Owned<NSNumber> {
    let mut word = [0; 8];
    word[..bytes.len()].copy_from_slice(bytes);
    let (bits, spare) = (u64::from_le_bytes(word), 64 - 8 * bytes.len());
    match value.kind {
        Kind::Float if spare == 0 => NSNumber::from_f64(f64::from_bits(bits)),
        Kind::Float => NSNumber::from_f32(f32::from_bits(bits as u32)),
        Kind::Bool => NSNumber::from_bool(bits != 0),
        _ => NSNumber::from_i64((bits << spare).cast_signed() >> spare),
    }
}

fn bytes_from(value: &Type, number: &NSNumber) -> [u8; 8] {
    let bits = match (&value.kind, number.scalar()) {
        (Kind::Float, scalar) if value.size == 8 => scalar.as_f64().to_bits(),
        (Kind::Float, scalar) => (scalar.as_f64() as f32).to_bits().into(),
        (Kind::Bool, scalar) => scalar.as_bool().into(),
        (_, scalar) => scalar.as_i64().cast_unsigned(),
    };
    bits.to_le_bytes()
}

impl NSKeyedArchiver {
    /// # Safety
    /// `place` holds a value of this type.
    unsafe fn write_value(&self, value: &Type, place: *const c_void) {
        // SAFETY: each arm reads its own type.
        let name = unsafe {
            match &value.kind {
                Kind::Object => return self.put(None, self.index_of(*place.cast())),
                Kind::Array(count, element) => return self.write_array(*count, element, place),
                Kind::Class => (*place.cast::<Option<Class>>()).map(Class::name),
                Kind::Selector => (*place.cast::<Option<Sel>>()).map(Sel::name),
                Kind::CString => *place.cast::<Option<Text>>(),
                _ if is_numeric(value) => {
                    let bytes = std::slice::from_raw_parts(place.cast(), value.size);
                    return self.put(None, number_from(value, bytes));
                }
                _ => refuse(value),
            }
        };
        let name = name.map(|name| NSString::from_str(&name.to_str()).into_type::<Object>());
        self.put(None, self.index_of(name.as_deref()));
    }

    /// # Safety
    /// There are that many elements at `start`.
    unsafe fn write_array(&self, count: usize, element: &Type, start: *const c_void) {
        let index = self.index_of_array(|| {
            self.encode_i64(count as i64, ns!("NS.count"));
            self.encode_i64(element.size as i64, ns!("NS.size"));
            self.encode_i64(element.text[0].into(), ns!("NS.type"));
            for position in 0..count {
                // SAFETY: the element is within the array.
                unsafe { self.write_value(element, start.byte_add(position * element.size)) };
            }
        });
        self.put(None, index);
    }
}

#[methods]
impl NSKeyedArchiver {
    #[sel("encodeValueOfObjCType:at:")]
    fn encode_value(&self, encoding: Text, place: *const c_void) {
        // SAFETY: the sender has such a value there.
        unsafe { self.write_value(&parse_type(encoding.bytes()), place) };
    }

    #[sel("encodeDataObject:")]
    fn encode_data_object(&self, data: Option<&Object>) {
        self.encode_next(data);
    }

    #[sel("versionForClassName:")]
    fn version_of(&self, name: Option<&NSString>) -> isize {
        class_from_string(name).map_or(NOT_FOUND as isize, |class| class.version() as isize)
    }
}

impl NSKeyedUnarchiver {
    /// # Safety
    /// `place` has room for a value of this type.
    unsafe fn read_value(&self, value: &Type, place: *mut c_void) -> Option<()> {
        let stored =
            self.take(None).or_else(|| self.corrupt(format_args!("a value is missing")))?;
        let name = || self.expect_class::<NSString>(self.object_at(&stored)?, ns!("a name"));
        // SAFETY: each arm writes its own type.
        unsafe {
            match &value.kind {
                Kind::Object => {
                    place.cast::<Option<Owned<Object>>>().write(self.object_at(&stored))
                }
                Kind::Class => *place.cast() = class_from_string(name().as_deref()),
                Kind::Selector => *place.cast() = selector_from_string(name().as_deref()),
                Kind::CString => {
                    *place.cast() = name().map_or(std::ptr::null(), |name| c_string(&name))
                }
                Kind::Array(count, element) => self.in_array(&stored, || {
                    if self.decode_i64(ns!("NS.count")) != *count as i64 {
                        return self.corrupt(format_args!("an array has not {count} elements"));
                    }
                    (0..*count).try_for_each(|position| {
                        self.read_value(element, place.byte_add(position * element.size))
                    })
                })?,
                _ if is_numeric(value) => {
                    let bytes = bytes_from(value, &*self.expect_class(stored, ns!("a number"))?);
                    place.copy_from_nonoverlapping(bytes.as_ptr().cast(), value.size);
                }
                _ => refuse(value),
            }
        }
        Some(())
    }
}

/// It lasts until the pool is drained.
fn c_string(text: &NSString) -> *const c_void {
    NSData::from_vec(format!("{text}\0").into_bytes()).autorelease().bytes()
}

#[methods]
impl NSKeyedUnarchiver {
    #[sel("decodeValueOfObjCType:at:")]
    fn decode_value(&self, encoding: Text, place: *mut c_void) {
        // SAFETY: the sender has room there.
        unsafe { self.read_value(&parse_type(encoding.bytes()), place) };
    }

    #[sel("decodeDataObject")]
    fn decode_data_object(&self) -> Option<Owned<NSData>> {
        self.expect_class(self.decode_next()?, ns!("data"))
    }

    #[sel("versionForClassName:")]
    fn version_of(&self, _: Option<&NSString>) -> isize {
        0
    }
}
