//! CFNumber, CFBoolean, CFNull, CFData and CFUUID.

use std::ffi::c_void;

use super::concrete_number::Boolean;
use super::uuid;
use super::{NSData, NSMutableData, NSNull, NSNumber, NSUUID, Scalar, borrow};
use crate::base::core_foundation::{Allocator, CFRange, is_null_allocator, type_ids};
use crate::prelude::*;

type_ids! {
    NSNull "NSNull": "CFNullGetTypeID" = 16;
    NSData "NSData": "CFDataGetTypeID" = 20;
    Boolean "__NSCFBoolean": "CFBooleanGetTypeID" = 21;
    NSNumber "NSNumber": "CFNumberGetTypeID" = 22;
    NSUUID "NSUUID": "CFUUIDGetTypeID" = 34;
}

/// The encoding of each `CFNumberType`, from 1.
const NUMBER_TYPES: &[u8] = b"csiqfdcsiqqfdqqd";

fn code_of(kind: isize) -> u8 {
    NUMBER_TYPES.get((kind as usize).wrapping_sub(1)).copied().unwrap_or_default()
}

#[export("CFBooleanGetValue")]
fn boolean_value(boolean: &NSNumber) -> bool {
    boolean.scalar().as_bool()
}

#[export("CFNumberCreate", retained)]
fn create_number(_: Allocator, kind: isize, value: *const c_void) -> Option<Owned<NSNumber>> {
    // SAFETY: the caller has a value of that type.
    unsafe { NSNumber::from_raw(value, code_of(kind)) }
}

/// Says whether nothing was lost.
#[export("CFNumberGetValue")]
fn number_value(number: &NSNumber, kind: isize, value: *mut c_void) -> bool {
    // SAFETY: the caller has room for that type.
    let written = unsafe {
        number.write_raw(value, code_of(kind));
        NSNumber::from_raw(value, code_of(kind))
    };
    number.is_equal_to_number(written.as_deref())
}

#[export("CFNumberGetType")]
fn number_type(number: &NSNumber) -> isize {
    let own = number.type_code().to_ascii_lowercase();
    NUMBER_TYPES.iter().position(|&code| code == own).map_or(0, |index| index as isize + 1)
}

#[export("CFNumberGetByteSize")]
fn number_size(number: &NSNumber) -> usize {
    number.contents().len()
}

#[export("CFNumberIsFloatType")]
fn is_float(number: &NSNumber) -> bool {
    matches!(number.scalar(), Scalar::Float(_))
}

#[export("CFNumberCompare")]
fn compare_numbers(left: &NSNumber, right: &NSNumber, _: *mut c_void) -> NSComparisonResult {
    left.compare(Some(right))
}

#[export("CFDataCreate", retained)]
fn create_data(_: Allocator, bytes: *const c_void, length: usize) -> Owned<NSData> {
    // SAFETY: the caller has that many.
    NSData::from_slice(unsafe { borrow(bytes, length) })
}

#[export("CFDataCreateWithBytesNoCopy", retained)]
fn create_lent_data(
    _: Allocator,
    bytes: *mut c_void,
    length: usize,
    deallocator: Allocator,
) -> Option<Owned<NSData>> {
    NSData::init_without_copying(
        alloc(NSData::CLASS),
        bytes,
        length,
        !is_null_allocator(deallocator),
    )
}

#[export("CFDataCreateCopy", retained)]
fn copy_data(_: Allocator, data: &NSData) -> Owned<NSData> {
    data.copied()
}

#[export("CFDataCreateMutable", retained)]
fn create_mutable_data(_: Allocator, _: isize) -> Owned<NSMutableData> {
    NSMutableData::from_vec(Vec::new())
}

#[export("CFDataCreateMutableCopy", retained)]
fn copy_mutable_data(_: Allocator, _: isize, data: &NSData) -> Option<Owned<Object>> {
    data.mutable_copy()
}

#[export("CFDataGetLength")]
fn data_length(data: &NSData) -> usize {
    data.length()
}

#[export("CFDataGetBytePtr")]
fn data_bytes(data: &NSData) -> *const c_void {
    data.bytes()
}

#[export("CFDataGetMutableBytePtr")]
fn mutable_data_bytes(data: &NSMutableData) -> *mut c_void {
    data.mutable_bytes()
}

#[export("CFDataGetBytes")]
fn get_data_bytes(data: &NSData, range: CFRange, buffer: *mut c_void) {
    data.get_bytes_in(buffer, range.into());
}

#[export("CFDataSetLength")]
fn set_data_length(data: &NSMutableData, length: usize) {
    data.set_length(length);
}

#[export("CFDataIncreaseLength")]
fn increase_data_length(data: &NSMutableData, more: usize) {
    data.increase_length(more);
}

#[export("CFDataAppendBytes")]
fn append_data_bytes(data: &NSMutableData, bytes: *const c_void, length: usize) {
    data.append_bytes(bytes, length);
}

#[export("CFDataReplaceBytes")]
fn replace_data_bytes(data: &NSMutableData, range: CFRange, bytes: *const c_void, length: usize) {
    data.replace_bytes(range.into(), bytes, length);
}

#[export("CFDataDeleteBytes")]
fn delete_data_bytes(data: &NSMutableData, range: CFRange) {
    data.replace_bytes(range.into(), std::ptr::null(), 0);
}

#[export("CFUUIDCreate", retained)]
fn create_uuid(_: Allocator) -> Owned<NSUUID> {
    NSUUID::from_bits(uuid::random())
}

#[export("CFUUIDCreateFromString", retained)]
fn uuid_from_string(_: Allocator, text: Option<&NSString>) -> Option<Owned<NSUUID>> {
    NSUUID::init_with_string(alloc(NSUUID::CLASS), text)
}

#[export("CFUUIDCreateString", retained)]
fn uuid_string(_: Allocator, uuid: &NSUUID) -> Owned<NSString> {
    uuid.string()
}
