//! NSCoder. A keyed subclass supplies the methods that take a key, and a sequential one those that
//! take a type's encoding.

use std::ffi::{CString, c_void};

use runtime::abi::encoding::Type;

use crate::collection::{NSArray, NSDictionary, NSSet};
use crate::prelude::*;
use crate::value::{NSData, NSMutableData, NSNumber};

#[class(extends = Object)]
pub struct NSCoder;

/// What `-systemVersion` gives on a Mac.
const SYSTEM_VERSION: u32 = 1000;

pub(super) fn parse_type(encoding: &[u8]) -> Type<'_> {
    Type::parse(encoding).unwrap_or_else(|error| {
        let encoding = encoding.escape_ascii();
        raise!(NSInvalidArgumentException, "*** The type '{encoding}' cannot be coded: {error}")
    })
}

/// Gives `use_text` the encoding as a C string.
pub(super) fn with_text<R>(encoding: &[u8], use_text: impl FnOnce(Text) -> R) -> R {
    let encoding = CString::new(encoding).unwrap_or_default();
    // SAFETY: the string outlives the call.
    use_text(unsafe { Text::from_ptr(encoding.as_ptr()) }.unwrap_or(Text::new(c"")))
}

/// Calls `code` with each of the types, and the address that the arguments hold for it.
fn each_value(types: Text, mut addresses: Varargs, code: impl Fn(Text, *mut c_void)) {
    let mut rest = types.bytes();
    while !rest.is_empty() {
        let (first, others) = rest.split_at(parse_type(rest).text.len());
        // SAFETY: the sender passes an address for each type.
        with_text(first, |first| code(first, unsafe { addresses.next_word() }));
        rest = others;
    }
}

pub(super) fn class_set(classes: &[Class]) -> Owned<NSSet> {
    NSSet::from_vec(classes.iter().map(|&class| Object::from_class(class).retain()).collect())
}

/// Sequential coding.
#[methods]
impl NSCoder {
    #[sel("encodeValueOfObjCType:at:")]
    pub fn encode_value(&self, _: Text, _: *const c_void) {
        needs_subclass(self, "encodeValueOfObjCType:at:")
    }

    #[sel("decodeValueOfObjCType:at:")]
    pub fn decode_value(&self, _: Text, _: *mut c_void) {
        needs_subclass(self, "decodeValueOfObjCType:at:")
    }

    #[sel("decodeValueOfObjCType:at:size:")]
    fn decode_sized_value(&self, encoding: Text, place: *mut c_void, size: usize) {
        let needed = parse_type(encoding.bytes()).size;
        if needed != size {
            raise!(
                NSInvalidArgumentException,
                "Cannot get decode with size {size}. The type encoded as {encoding} is expected to be {needed} bytes"
            );
        }
        self.decode_value(encoding, place);
    }

    #[sel("encodeDataObject:")]
    fn encode_data(&self, _: Option<&NSData>) {
        needs_subclass(self, "encodeDataObject:")
    }

    #[sel("decodeDataObject")]
    fn decode_data(&self) -> Option<&NSData> {
        needs_subclass(self, "decodeDataObject")
    }

    #[sel("versionForClassName:")]
    fn version_for_class_name(&self, _: Option<&NSString>) -> isize {
        needs_subclass(self, "versionForClassName:")
    }

    #[sel("systemVersion")]
    fn system_version(&self) -> u32 {
        SYSTEM_VERSION
    }

    #[sel("encodeObject:")]
    pub fn encode_next(&self, object: Option<&Object>) {
        self.encode_value(Text::new(c"@"), (&raw const object).cast());
    }

    #[sel("encodeRootObject:")]
    #[sel("encodeBycopyObject:")]
    #[sel("encodeByrefObject:")]
    #[sel("encodeConditionalObject:")]
    #[sel("encodePropertyList:")]
    fn encode_root(&self, object: Option<&Object>) {
        self.encode_next(object);
    }

    #[sel("decodeObject")]
    pub fn decode_next(&self) -> Option<Owned<Object>> {
        let mut object = None;
        self.decode_value(Text::new(c"@"), (&raw mut object).cast());
        object
    }

    #[sel("decodePropertyList")]
    fn decode_next_property_list(&self) -> Option<Owned<Object>> {
        self.decode_next()
    }

    #[sel("encodeValuesOfObjCTypes:")]
    fn encode_values(&self, types: Text, addresses: Varargs) {
        each_value(types, addresses, |encoding, place| self.encode_value(encoding, place));
    }

    #[sel("decodeValuesOfObjCTypes:")]
    fn decode_values(&self, types: Text, addresses: Varargs) {
        each_value(types, addresses, |encoding, place| self.decode_value(encoding, place));
    }

    #[sel("encodeArrayOfObjCType:count:at:")]
    fn encode_array(&self, element: Text, count: usize, start: *const c_void) {
        with_text(format!("[{count}{element}]").as_bytes(), |all| self.encode_value(all, start));
    }

    #[sel("decodeArrayOfObjCType:count:at:")]
    fn decode_array(&self, element: Text, count: usize, start: *mut c_void) {
        with_text(format!("[{count}{element}]").as_bytes(), |all| self.decode_value(all, start));
    }

    #[sel("encodeBytes:length:")]
    fn encode_next_bytes(&self, start: *const c_void, length: usize) {
        let count = u32::try_from(length).unwrap_or_else(|_| {
            raise!(NSInvalidArgumentException, "*** -[NSCoder encodeBytes:length:]: too long")
        });
        self.encode_value(Text::new(c"I"), (&raw const count).cast());
        self.encode_array(Text::new(c"c"), length, start);
    }

    #[sel("decodeBytesWithReturnedLength:")]
    fn decode_next_bytes(&self, length: &mut usize) -> *mut c_void {
        let mut count = 0_u32;
        self.decode_value(Text::new(c"I"), (&raw mut count).cast());
        *length = count as usize;
        let mut bytes = vec![0_u8; *length];
        self.decode_array(Text::new(c"c"), bytes.len(), bytes.as_mut_ptr().cast());
        NSMutableData::from_vec(bytes).autorelease().bytes().cast_mut()
    }
}

/// Keyed coding.
#[methods]
impl NSCoder {
    #[sel("allowsKeyedCoding")]
    pub fn allows_keys(&self) -> bool {
        false
    }

    #[sel("encodeObject:forKey:")]
    pub fn encode(&self, _: Option<&Object>, _: &NSString) {
        needs_subclass(self, "encodeObject:forKey:")
    }

    #[sel("encodeConditionalObject:forKey:")]
    pub fn encode_conditional(&self, _: Option<&Object>, _: &NSString) {
        needs_subclass(self, "encodeConditionalObject:forKey:")
    }

    #[sel("encodeBool:forKey:")]
    pub fn encode_bool(&self, _: bool, _: &NSString) {
        needs_subclass(self, "encodeBool:forKey:")
    }

    #[sel("encodeInt:forKey:")]
    #[sel("encodeInt32:forKey:")]
    fn encode_i32(&self, value: i32, key: &NSString) {
        self.encode_i64(value.into(), key);
    }

    #[sel("encodeInteger:forKey:")]
    fn encode_isize(&self, value: i64, key: &NSString) {
        self.encode_i64(value, key);
    }

    #[sel("encodeInt64:forKey:")]
    pub fn encode_i64(&self, _: i64, _: &NSString) {
        needs_subclass(self, "encodeInt64:forKey:")
    }

    #[sel("encodeFloat:forKey:")]
    fn encode_f32(&self, value: f32, key: &NSString) {
        self.encode_f64(value.into(), key);
    }

    #[sel("encodeDouble:forKey:")]
    pub fn encode_f64(&self, _: f64, _: &NSString) {
        needs_subclass(self, "encodeDouble:forKey:")
    }

    #[sel("encodeBytes:length:forKey:")]
    pub fn encode_bytes(&self, _: *const u8, _: usize, _: &NSString) {
        needs_subclass(self, "encodeBytes:length:forKey:")
    }

    #[sel("containsValueForKey:")]
    pub fn contains(&self, _: &NSString) -> bool {
        needs_subclass(self, "containsValueForKey:")
    }

    #[sel("decodeObjectForKey:")]
    pub fn decode(&self, _: &NSString) -> Option<Owned<Object>> {
        needs_subclass(self, "decodeObjectForKey:")
    }

    #[sel("decodeBoolForKey:")]
    pub fn decode_bool(&self, _: &NSString) -> bool {
        needs_subclass(self, "decodeBoolForKey:")
    }

    #[sel("decodeIntForKey:")]
    #[sel("decodeInt32ForKey:")]
    pub fn decode_i32(&self, key: &NSString) -> i32 {
        self.decode_i64(key) as i32
    }

    #[sel("decodeIntegerForKey:")]
    fn decode_isize(&self, key: &NSString) -> i64 {
        self.decode_i64(key)
    }

    #[sel("decodeInt64ForKey:")]
    pub fn decode_i64(&self, _: &NSString) -> i64 {
        needs_subclass(self, "decodeInt64ForKey:")
    }

    #[sel("decodeFloatForKey:")]
    fn decode_f32(&self, key: &NSString) -> f32 {
        self.decode_f64(key) as f32
    }

    #[sel("decodeDoubleForKey:")]
    pub fn decode_f64(&self, _: &NSString) -> f64 {
        needs_subclass(self, "decodeDoubleForKey:")
    }

    #[sel("decodeBytesForKey:returnedLength:")]
    pub fn decode_bytes(&self, _: &NSString, _: Option<&mut usize>) -> *const u8 {
        needs_subclass(self, "decodeBytesForKey:returnedLength:")
    }

    #[sel("requiresSecureCoding")]
    pub fn is_secure(&self) -> bool {
        false
    }

    #[sel("allowedClasses")]
    pub fn allowed_classes(&self) -> Option<Owned<NSSet>> {
        None
    }

    #[sel("decodeObjectOfClass:forKey:")]
    pub fn decode_of_class(&self, class: Option<Class>, key: &NSString) -> Option<Owned<Object>> {
        self.decode_of_classes(Some(&class_set(class.as_slice())), key)
    }

    #[sel("decodeObjectOfClasses:forKey:")]
    pub fn decode_of_classes(&self, _: Option<&NSSet>, key: &NSString) -> Option<Owned<Object>> {
        if self.is_secure() {
            needs_subclass(self, "decodeObjectOfClasses:forKey:");
        }
        self.decode(key)
    }

    #[sel("decodePropertyListForKey:")]
    fn decode_property_list(&self, key: &NSString) -> Option<Owned<Object>> {
        self.decode_of_classes(Some(&class_set(PROPERTY_LIST_CLASSES)), key)
    }
}

pub(super) const PROPERTY_LIST_CLASSES: &[Class] = &[
    NSArray::CLASS,
    NSDictionary::CLASS,
    NSString::CLASS,
    NSNumber::CLASS,
    NSData::CLASS,
    crate::date::NSDate::CLASS,
];
