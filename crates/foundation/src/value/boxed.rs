//! NSValue: any C value, with its type's encoding. A subclass supplies `-objCType` and `-getValue:`.

use std::borrow::Cow;
use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::slice;

use bridge::Value;
use runtime::abi::encoding::Type;

use super::data::{Abridged, hash_bytes};
use super::geometry::{CGPoint, CGRect, CGSize, NSEdgeInsets};
use super::is_builtin;
use crate::base::bytes::are_same;
use crate::base::exception::out_of_memory;
use crate::base::singleton::Singleton;
use crate::prelude::*;

#[class(extends = Object)]
pub struct NSValue;

/// Its state is the value's size. The value follows, and then its encoding and a zero.
#[class(extends = NSValue, name = "NSConcreteValue", state = usize)]
struct ConcreteValue;

#[class(extends = NSValue, name = "NSPlaceholderValue")]
struct Placeholder;

root::immortal!("NSPlaceholderValue", Placeholder);

fn size_of_type(encoding: Text) -> usize {
    Type::parse(encoding.bytes()).map(|parsed| parsed.size).unwrap_or_else(|error| {
        raise!(
            NSInvalidArgumentException,
            "NSValue cannot hold the type '{encoding:.200}': {error}"
        )
    })
}

impl NSValue {
    /// There are as many bytes as the encoding says.
    #[inline]
    pub fn from_bytes(bytes: &[u8], encoding: &[u8]) -> Owned<Self> {
        let value = ConcreteValue::create_with_extra(bytes.len(), bytes.len() + encoding.len() + 1)
            .unwrap_or_else(|| out_of_memory());
        // SAFETY: the object has room for both.
        unsafe {
            let start = value.extra_bytes();
            start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            start.add(bytes.len()).copy_from_nonoverlapping(encoding.as_ptr(), encoding.len());
        }
        value.into_type()
    }

    /// The value's bytes.
    #[inline]
    pub fn contents(&self) -> Cow<'_, [u8]> {
        if let Some(value) = self.direct::<ConcreteValue>() {
            return value.bytes().into();
        }
        let mut bytes = vec![0_u8; size_of_type(self.objc_type())];
        self.get_value(bytes.as_mut_ptr().cast());
        bytes.into()
    }

    /// `T` has no padding.
    #[inline]
    pub(super) fn wrap<T>(value: T, encoding: &str) -> Owned<Self> {
        // SAFETY: those are the value's bytes.
        let bytes = unsafe { slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) };
        Self::from_bytes(bytes, encoding.as_bytes())
    }

    /// Raises unless the value has the size of a `T`, which is a plain value.
    #[inline]
    pub(super) fn unwrap<T: Value<Raw = T>>(&self) -> T {
        if let Some(value) =
            self.direct::<ConcreteValue>().filter(|it| *it.state() == size_of::<T>())
        {
            // SAFETY: there are that many bytes, and any make a plain value.
            return unsafe { value.extra_bytes().cast::<T>().read_unaligned() };
        }
        self.unwrap_by_message()
    }

    #[inline(never)]
    fn unwrap_by_message<T: Value<Raw = T>>(&self) -> T {
        let mut value = MaybeUninit::<T>::zeroed();
        self.get_sized_value(value.as_mut_ptr().cast(), size_of::<T>());
        // SAFETY: any bytes make a plain value.
        unsafe { value.assume_init() }
    }
}

const RANGE: &str = "{_NSRange=QQ}";

#[methods(adopts(NSCopying))]
impl NSValue {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        static PLACEHOLDER: Singleton = Singleton::of::<Placeholder>();
        if class == Self::CLASS || class == ConcreteValue::CLASS {
            PLACEHOLDER.owned()
        } else {
            Self::super_alloc_with_zone(class, zone)
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("objCType")]
    pub fn objc_type(&self) -> Text {
        needs_subclass(self, "objCType")
    }

    #[sel("getValue:")]
    pub fn get_value(&self, _: *mut c_void) {
        needs_subclass(self, "getValue:")
    }

    #[sel("getValue:size:")]
    pub fn get_sized_value(&self, buffer: *mut c_void, size: usize) {
        let bytes = self.contents();
        if bytes.len() != size {
            raise!(
                NSInvalidArgumentException,
                "Cannot get value with size {size}. The type encoded as {} is expected to be {} bytes",
                self.objc_type(),
                bytes.len()
            );
        }
        // SAFETY: the sender has that much room.
        unsafe { buffer.copy_from_nonoverlapping(bytes.as_ptr().cast(), size) }
    }

    #[sel("+valueWithBytes:objCType:")]
    #[sel("+value:withObjCType:")]
    fn with_bytes(class: Class, bytes: *const c_void, encoding: Text) -> Option<Owned<Self>> {
        Self::init_with_bytes(alloc(class), bytes, encoding)
    }

    #[sel("initWithBytes:objCType:")]
    pub fn init_with_bytes(
        this: Owned<Self>,
        bytes: *const c_void,
        encoding: Text,
    ) -> Option<Owned<Self>> {
        if !is_builtin(this.isa()) {
            needs_subclass(&this, "initWithBytes:objCType:");
        }
        if bytes.is_null() {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSValue initWithBytes:objCType:]: NULL value"
            );
        }
        // SAFETY: the sender has a value of that type.
        let bytes = unsafe { slice::from_raw_parts(bytes.cast(), size_of_type(encoding)) };
        Some(Self::from_bytes(bytes, encoding.bytes()))
    }

    #[sel("+valueWithPointer:")]
    fn with_pointer(pointer: *const c_void) -> Owned<Self> {
        Self::wrap(pointer, "^v")
    }

    #[sel("+valueWithNonretainedObject:")]
    fn with_nonretained_object(object: Option<Id>) -> Owned<Self> {
        Self::wrap(object, "^v")
    }

    #[sel("+valueWithRange:")]
    pub fn with_range(range: NSRange) -> Owned<Self> {
        Self::wrap(range, RANGE)
    }

    #[sel("pointerValue")]
    fn pointer_value(&self) -> *mut c_void {
        self.unwrap()
    }

    #[sel("nonretainedObjectValue")]
    fn nonretained_object_value(&self) -> Option<Id> {
        self.unwrap()
    }

    #[sel("rangeValue")]
    pub fn range_value(&self) -> NSRange {
        self.unwrap()
    }

    #[sel("isEqualToValue:")]
    fn is_equal_to_value(&self, other: Option<&NSValue>) -> bool {
        other.is_some_and(|other| {
            if let Some((own, other)) =
                self.direct::<ConcreteValue>().zip(other.direct::<ConcreteValue>())
            {
                return are_same(own.bytes(), other.bytes()) && own.encoding() == other.encoding();
            }
            self.objc_type().bytes() == other.objc_type().bytes()
                && are_same(&self.contents(), &other.contents())
        })
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        self.is_equal_to_value(other.and_then(Object::downcast))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        #[inline(never)]
        fn by_message(value: &NSValue) -> usize {
            hash_bytes(&value.contents())
        }

        self.direct::<ConcreteValue>().map_or_else(|| by_message(self), |it| hash_bytes(it.bytes()))
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        match &*self.objc_type().to_str() {
            RANGE => ns_format!("NSRange: {}", self.unwrap::<NSRange>()),
            CGPoint::TYPE => ns_format!("NSPoint: {}", self.unwrap::<CGPoint>()),
            CGSize::TYPE => ns_format!("NSSize: {}", self.unwrap::<CGSize>()),
            CGRect::TYPE => ns_format!("NSRect: {}", self.unwrap::<CGRect>()),
            NSEdgeInsets::TYPE => ns_format!("NSEdgeInsets: {}", self.unwrap::<NSEdgeInsets>()),
            _ => ns_format!("{}", Abridged(&self.contents())),
        }
    }
}

impl ConcreteValue {
    fn encoding(&self) -> &CStr {
        // SAFETY: it follows the value, with a zero.
        unsafe { CStr::from_ptr(self.bytes().as_ptr_range().end.cast()) }
    }

    fn bytes(&self) -> &[u8] {
        // SAFETY: that many follow the object.
        unsafe { slice::from_raw_parts(self.extra_bytes(), *self.state()) }
    }
}

#[methods("NSConcreteValue")]
impl ConcreteValue {
    #[sel("objCType")]
    fn objc_type(&self) -> *const u8 {
        self.bytes().as_ptr_range().end
    }

    #[sel("getValue:")]
    fn get_value(&self, buffer: *mut c_void) {
        // SAFETY: the sender has room for the type.
        unsafe { buffer.copy_from_nonoverlapping(self.extra_bytes().cast(), *self.state()) }
    }
}
