//! The records of strings, numbers, data and boxed values.

use super::coder::{parse_type, with_text};
use super::sequential::is_numeric;
use super::{NSCoder, NSKeyedArchiver, NSKeyedUnarchiver, NSSecureCoding};
use crate::prelude::*;
use crate::string::NSMutableString;
use crate::value::decimal::NSDecimal;
use crate::value::geometry::{self, CGPoint, CGRect, CGSize, NSEdgeInsets};
use crate::value::{NSData, NSDecimalNumber, NSMutableData, NSNumber, NSValue, Scalar};

coded_as_itself!(NSString, NSData, NSValue);
coded_as_itself!(subclasses: NSMutableData, NSNumber, NSDecimalNumber);

/// The values of `NS.special`, which tell the structs that an NSValue may hold.
mod special {
    pub const POINT: i64 = 1;
    pub const SIZE: i64 = 2;
    pub const RECT: i64 = 3;
    pub const RANGE: i64 = 4;
    pub const INSETS: i64 = 12;
}

/// The most bytes that a decoded NSValue holds.
const MAX_VALUE_SIZE: usize = 1 << 24;

impl NSCoder {
    pub(super) fn encode_slice(&self, bytes: &[u8], key: &NSString) {
        self.encode_bytes(bytes.as_ptr(), bytes.len(), key);
    }

    pub(super) fn decode_slice(&self, key: &NSString) -> &[u8] {
        let mut length = 0;
        let start = self.decode_bytes(key, Some(&mut length));
        // SAFETY: the coder keeps that many bytes there.
        if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } }
    }
}

#[methods]
impl NSString {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        match coder.downcast::<NSKeyedArchiver>() {
            Some(archiver) => archiver.put(Some(ns!("NS.string")), self.copied()),
            None => coder.encode_slice(self.to_string().as_bytes(), ns!("NS.bytes")),
        }
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let stored =
            coder.downcast::<NSKeyedUnarchiver>().and_then(|it| it.take_as(ns!("NS.string")));
        let bytes =
            || Self::from_str(&String::from_utf8_lossy(coder.decode_slice(ns!("NS.bytes"))));
        Self::init_with_string(this, &stored.unwrap_or_else(bytes))
    }
}

#[methods]
impl NSMutableString {
    /// Immutable strings on the heap are of a subclass too.
    #[sel("classForCoder")]
    fn coded_class(&self) -> Class {
        if self.copied().is(self) { NSString::CLASS } else { Self::CLASS }
    }
}

#[methods]
impl NSData {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode_slice(self.as_slice(), ns!("NS.data"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let key = if coder.contains(ns!("NS.bytes")) { ns!("NS.bytes") } else { ns!("NS.data") };
        Self::init_with_data(this, Some(&Self::from_slice(coder.decode_slice(key))))
    }
}

#[methods]
impl NSNumber {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        match self.scalar() {
            Scalar::Bool(value) => coder.encode_bool(value, ns!("NS.boolval")),
            Scalar::Float(value) => coder.encode_f64(value, ns!("NS.dblval")),
            whole => coder.encode_i64(whole.as_i64(), ns!("NS.intval")),
        }
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Owned<Self> {
        drop(this);
        if coder.contains(ns!("NS.boolval")) {
            Self::from_bool(coder.decode_bool(ns!("NS.boolval")))
        } else if coder.contains(ns!("NS.dblval")) {
            Self::from_f64(coder.decode_f64(ns!("NS.dblval")))
        } else {
            Self::from_i64(coder.decode_i64(ns!("NS.intval")))
        }
    }
}

#[methods]
impl NSDecimalNumber {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        let (is_negative, magnitude, exponent) = self.decimal_value().parts();
        coder.encode_i64(exponent as i64, ns!("NS.exponent"));
        coder.encode_i64((128 - magnitude.leading_zeros()).div_ceil(16).into(), ns!("NS.length"));
        coder.encode_bool(is_negative, ns!("NS.negative"));
        coder.encode_bool(true, ns!("NS.compact"));
        coder.encode_i64(1, ns!("NS.mantissa.bo"));
        coder.encode_slice(&magnitude.to_le_bytes(), ns!("NS.mantissa"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Owned<Self> {
        let length = (coder.decode_i64(ns!("NS.length")) as usize).min(8);
        let bytes = coder.decode_slice(ns!("NS.mantissa")).iter().take(2 * length);
        let magnitude = bytes.rfold(0, |high, &low| high << 8 | u128::from(low));
        let exponent = coder.decode_i64(ns!("NS.exponent")) as i8;
        let decimal = match coder.decode_bool(ns!("NS.negative")) {
            true if length == 0 => NSDecimal::NAN,
            is_negative => NSDecimal::new(is_negative, magnitude, exponent.into()),
        };
        Self::init_with_decimal(this, decimal)
    }
}

fn inset_keys() -> [&'static NSString; 4] {
    [
        ns!("NS.edgeval.top"),
        ns!("NS.edgeval.left"),
        ns!("NS.edgeval.bottom"),
        ns!("NS.edgeval.right"),
    ]
}

fn range_keys() -> [&'static NSString; 2] {
    [ns!("NS.rangeval.location"), ns!("NS.rangeval.length")]
}

/// A box of numbers, which is coded as its type and then its value.
fn decode_typed(coder: &NSCoder) -> Option<Owned<NSValue>> {
    let mut encoding: Option<Text> = None;
    coder.decode_value(Text::new(c"*"), (&raw mut encoding).cast());
    let encoding = encoding?.bytes();
    let value = parse_type(encoding);
    if !is_numeric(&value) || value.size > MAX_VALUE_SIZE {
        return coder.corrupt(format_args!("a value's type is not allowed"));
    }
    let mut bytes = vec![0_u8; value.size];
    with_text(encoding, |encoding| coder.decode_value(encoding, bytes.as_mut_ptr().cast()));
    Some(NSValue::from_bytes(&bytes, encoding))
}

#[methods]
impl NSValue {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        let encoding = self.objc_type();
        let as_text = |text: Owned<NSString>, key, kind| {
            coder.encode(Some(&text), key);
            kind
        };
        let kind = match &*encoding.to_str() {
            CGPoint::TYPE => {
                as_text(ns_format!("{}", self.point_value()), ns!("NS.pointval"), special::POINT)
            }
            CGSize::TYPE => {
                as_text(ns_format!("{}", self.size_value()), ns!("NS.sizeval"), special::SIZE)
            }
            CGRect::TYPE => {
                as_text(ns_format!("{}", self.rect_value()), ns!("NS.rectval"), special::RECT)
            }
            NSEdgeInsets::TYPE => {
                let NSEdgeInsets { top, left, bottom, right } = self.edge_insets_value();
                for (value, key) in [top, left, bottom, right].into_iter().zip(inset_keys()) {
                    coder.encode_f64(value, key);
                }
                special::INSETS
            }
            "{_NSRange=QQ}" => {
                let NSRange { location, length } = self.range_value();
                for (value, key) in [location, length].into_iter().zip(range_keys()) {
                    coder.encode(Some(&NSNumber::from_u64(value as u64)), key);
                }
                special::RANGE
            }
            _ => {
                coder.encode_value(Text::new(c"*"), (&raw const encoding).cast());
                return coder.encode_value(encoding, self.contents().as_ptr().cast());
            }
        };
        coder.encode_i64(kind, ns!("NS.special"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        drop(this);
        let text = |key| coder.decode_required::<NSString>(key);
        Some(match coder.decode_i64(ns!("NS.special")) {
            special::POINT => {
                Self::with_point(geometry::point_from_string(text(ns!("NS.pointval")).as_deref()))
            }
            special::SIZE => {
                Self::with_size(geometry::size_from_string(text(ns!("NS.sizeval")).as_deref()))
            }
            special::RECT => {
                Self::with_rect(geometry::rect_from_string(text(ns!("NS.rectval")).as_deref()))
            }
            special::INSETS => {
                let [top, left, bottom, right] = inset_keys().map(|key| coder.decode_f64(key));
                Self::with_edge_insets(NSEdgeInsets { top, left, bottom, right })
            }
            special::RANGE => {
                let number =
                    |key| Some(coder.decode_required::<NSNumber>(key)?.scalar().as_u64() as usize);
                let [location, length] = range_keys().map(number);
                Self::with_range(NSRange { location: location?, length: length? })
            }
            _ => decode_typed(coder)?,
        })
    }
}
