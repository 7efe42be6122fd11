//! CFString.

use std::sync::LazyLock;

use bridge::VaList;

use super::bytes::{copy_out, encode_prefix, store};
use super::creation::slice_of;
use super::encoding::{self, ENCODINGS, Encoding};
use super::folding::option;
use super::{Chars, NSMutableString};
use crate::base::core_foundation::{Allocator, CFRange, is_null_allocator, type_ids};
use crate::collection::NSArray;
use crate::prelude::*;
use crate::text::NSCharacterSet;
use crate::value::NSData;

const UTF16: u32 = 0x100;
const UTF16_LITTLE_ENDIAN: u32 = 0x1400_0100;
const INVALID: u32 = u32::MAX;

/// The `CFStringCompareFlags` that NSString has no option for.
const NONLITERAL: usize = 16;
const LOCALIZED: usize = 32;

fn ns_options(flags: usize) -> usize {
    flags & !(NONLITERAL | LOCALIZED) | if flags & NONLITERAL == 0 { option::LITERAL } else { 0 }
}

pub(crate) fn numbered(number: u32) -> Option<&'static Encoding> {
    ENCODINGS.iter().find(|encoding| encoding.cf_number == number)
}

fn decoded(bytes: &[u8], encoding: u32) -> Option<Owned<NSString>> {
    Some(NSString::from_chars(numbered(encoding)?.decode(bytes)?.chars()))
}

fn release(bytes: *const u8, deallocator: Allocator) {
    if !is_null_allocator(deallocator) {
        // SAFETY: the caller has handed over memory from `malloc`.
        unsafe { libc::free(bytes.cast_mut().cast()) }
    }
}

fn cf_range(range: NSRange) -> CFRange {
    let location = if range.location == NOT_FOUND { -1 } else { range.location as isize };
    CFRange { location, length: range.length as isize }
}

fn report(found: NSRange, place: Option<&mut CFRange>) -> bool {
    let is_found = found.location != NOT_FOUND;
    store(place.filter(|_| is_found), cf_range(found));
    is_found
}

type_ids! {
    NSString "NSString": "CFStringGetTypeID" = 7;
}

#[export("CFStringCreateWithBytes", retained)]
fn create_with_bytes(
    _: Allocator,
    bytes: *const u8,
    length: isize,
    encoding: u32,
    is_external: bool,
) -> Option<Owned<NSString>> {
    // SAFETY: the caller has that many.
    let bytes = unsafe { slice_of(bytes, length as usize) };
    let is_native =
        !is_external && encoding == UTF16 && !matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    decoded(bytes, if is_native { UTF16_LITTLE_ENDIAN } else { encoding })
}

#[export("CFStringCreateWithBytesNoCopy", retained)]
fn create_with_bytes_no_copy(
    allocator: Allocator,
    bytes: *const u8,
    length: isize,
    encoding: u32,
    is_external: bool,
    deallocator: Allocator,
) -> Option<Owned<NSString>> {
    create_with_bytes(allocator, bytes, length, encoding, is_external)
        .inspect(|_| release(bytes, deallocator))
}

#[export("CFStringCreateWithCString", retained)]
fn create_with_c_string(_: Allocator, text: Text, encoding: u32) -> Option<Owned<NSString>> {
    decoded(text.bytes(), encoding)
}

#[export("CFStringCreateWithCStringNoCopy", retained)]
fn create_with_c_string_no_copy(
    _: Allocator,
    text: Text,
    encoding: u32,
    deallocator: Allocator,
) -> Option<Owned<NSString>> {
    decoded(text.bytes(), encoding).inspect(|_| release(text.as_ptr().cast(), deallocator))
}

#[export("CFStringCreateWithCharacters", retained)]
fn create_with_characters(_: Allocator, units: *const u16, length: isize) -> Owned<NSString> {
    // SAFETY: the caller has that many.
    NSString::from_chars(Chars::Wide(unsafe { slice_of(units, length as usize) }))
}

#[export("CFStringCreateFromExternalRepresentation", retained)]
fn create_from_external_representation(
    _: Allocator,
    data: &NSData,
    encoding: u32,
) -> Option<Owned<NSString>> {
    decoded(data.as_slice(), encoding)
}

#[export("CFStringCreateExternalRepresentation", retained)]
fn create_external_representation(
    _: Allocator,
    string: &NSString,
    encoding: u32,
    loss_byte: u8,
) -> Option<Owned<NSData>> {
    let stand_in = (loss_byte != 0).then_some(loss_byte.into());
    string.external_bytes(numbered(encoding)?.number, stand_in).map(NSData::from_vec)
}

#[export("CFStringCreateWithFormat", retained)]
fn create_with_format(
    _: Allocator,
    _: Option<&Object>,
    format: &NSString,
    mut arguments: Varargs,
) -> Owned<NSString> {
    NSString::formatted(format, &mut arguments)
}

#[export("CFStringCreateWithFormatAndArguments", retained)]
fn create_with_format_and_arguments(
    _: Allocator,
    _: Option<&Object>,
    format: &NSString,
    arguments: &mut VaList,
) -> Owned<NSString> {
    NSString::formatted(format, arguments)
}

#[export("CFStringCreateWithSubstring", retained)]
fn create_with_substring(_: Allocator, string: &NSString, range: CFRange) -> Owned<NSString> {
    string.substring(range.into())
}

#[export("CFStringCreateCopy", retained)]
fn create_copy(_: Allocator, string: &NSString) -> Owned<NSString> {
    string.copied()
}

#[export("CFStringCreateMutable", retained)]
fn create_mutable(_: Allocator, _: isize) -> Owned<NSMutableString> {
    NSMutableString::from_chars(Chars::Ascii(b""))
}

#[export("CFStringCreateMutableCopy", retained)]
fn create_mutable_copy(_: Allocator, _: isize, string: &NSString) -> Owned<NSMutableString> {
    NSMutableString::from_chars(string.contents().chars())
}

#[export("CFStringCreateArrayBySeparatingStrings", retained)]
fn create_array_by_separating_strings(
    _: Allocator,
    string: &NSString,
    separator: &NSString,
) -> Owned<NSArray> {
    string.components(separator)
}

#[export("CFStringCreateByCombiningStrings", retained)]
fn create_by_combining_strings(
    _: Allocator,
    strings: &NSArray,
    separator: &NSString,
) -> Owned<NSString> {
    let mut builder = StringBuilder::new();
    for (index, piece) in strings.to_vec().iter().enumerate() {
        builder.push_string(if index == 0 { ns!("") } else { separator });
        builder.push_string(piece.cast());
    }
    builder.finish()
}

#[export("CFStringGetLength")]
fn get_length(string: &NSString) -> isize {
    string.length() as isize
}

#[export("CFStringGetCharacterAtIndex")]
fn get_character_at_index(string: &NSString, index: isize) -> u16 {
    string.character_at(index as usize)
}

#[export("CFStringGetCharacters")]
fn get_characters(string: &NSString, range: CFRange, buffer: *mut u16) {
    string.get_characters(buffer, range.into());
}

#[export("CFStringGetCString")]
fn get_c_string(string: &NSString, buffer: *mut u8, size: isize, encoding: u32) -> bool {
    string.get_c_string(
        buffer,
        size.max(0) as usize,
        convert_encoding_to_ns_string_encoding(encoding),
    )
}

#[export("CFStringGetCStringPtr")]
fn get_c_string_ptr(string: &NSString, encoding: u32) -> *const u8 {
    let is_at_hand = string.is_frozen()
        && !string.id().is_tagged()
        && string.fastest_encoding() == encoding::ASCII;
    let is_bytes = numbered(encoding).is_some_and(|it| it.unit_size() == 1);
    if is_at_hand && is_bytes { string.utf8_string() } else { std::ptr::null() }
}

#[export("CFStringGetBytes")]
#[allow(clippy::too_many_arguments)]
fn get_bytes(
    string: &NSString,
    range: CFRange,
    encoding: u32,
    loss_byte: u8,
    is_external: bool,
    buffer: *mut u8,
    size: isize,
    used: Option<&mut isize>,
) -> isize {
    let Some(encoding) = numbered(encoding) else { return 0 };
    let (bytes, length) = encode_prefix(
        string.substring(range.into()).contents().chars(),
        encoding,
        (loss_byte != 0).then_some(loss_byte.into()),
        if is_external { encoding.byte_order_mark() } else { b"" },
        if buffer.is_null() { usize::MAX } else { size.max(0) as usize },
    );
    // SAFETY: the caller has that much room.
    unsafe { copy_out(&bytes, buffer) };
    store(used, bytes.len() as isize);
    length as isize
}

#[export("CFStringGetIntValue")]
fn get_int_value(string: &NSString) -> i32 {
    string.int_value()
}

#[export("CFStringGetDoubleValue")]
fn get_double_value(string: &NSString) -> f64 {
    string.double_value()
}

#[export("CFStringCompare")]
fn compare(string: &NSString, other: &NSString, options: usize) -> NSComparisonResult {
    compare_with_options(string, other, cf_range(string.whole()), options)
}

#[export("CFStringCompareWithOptions")]
fn compare_with_options(
    string: &NSString,
    other: &NSString,
    range: CFRange,
    options: usize,
) -> NSComparisonResult {
    let (string, other) = (string.substring(range.into()), other.contents());
    let order = if options & LOCALIZED == 0 { Chars::compare } else { Chars::collate };
    let contents = string.contents();
    order(contents.chars(), other.chars(), ns_options(options)).into()
}

#[export("CFStringFind")]
fn find(string: &NSString, sought: &NSString, options: usize) -> CFRange {
    cf_range(string.search(Some(sought), ns_options(options), None))
}

#[export("CFStringFindWithOptions")]
fn find_with_options(
    string: &NSString,
    sought: &NSString,
    range: CFRange,
    options: usize,
    result: Option<&mut CFRange>,
) -> bool {
    report(string.search(Some(sought), ns_options(options), Some(&range.into())), result)
}

#[export("CFStringFindCharacterFromSet")]
fn find_character_from_set(
    string: &NSString,
    set: &NSCharacterSet,
    range: CFRange,
    options: usize,
    result: Option<&mut CFRange>,
) -> bool {
    report(string.range_of_member_within(Some(set), options, range.into()), result)
}

#[export("CFStringHasPrefix")]
fn has_prefix(string: &NSString, prefix: &NSString) -> bool {
    string.has_prefix(Some(prefix))
}

#[export("CFStringHasSuffix")]
fn has_suffix(string: &NSString, suffix: &NSString) -> bool {
    string.has_suffix(Some(suffix))
}

#[export("CFStringGetRangeOfComposedCharactersAtIndex")]
fn get_range_of_composed_characters_at_index(string: &NSString, index: isize) -> CFRange {
    cf_range(string.composed_range_at(index as usize))
}

#[export("CFStringAppend")]
fn append(string: &NSMutableString, more: &NSString) {
    string.append_string(more);
}

#[export("CFStringAppendCharacters")]
fn append_characters(string: &NSMutableString, units: *const u16, length: isize) {
    string.append_string(&create_with_characters(std::ptr::null(), units, length));
}

#[export("CFStringAppendCString")]
fn append_c_string(string: &NSMutableString, text: Text, encoding: u32) {
    decoded(text.bytes(), encoding).inspect(|more| string.append_string(more));
}

#[export("CFStringAppendFormat")]
fn append_format(
    string: &NSMutableString,
    _: Option<&Object>,
    format: &NSString,
    mut arguments: Varargs,
) {
    string.append_string(&NSString::formatted(format, &mut arguments));
}

#[export("CFStringInsert")]
fn insert(string: &NSMutableString, index: isize, more: &NSString) {
    string.insert(more, index as usize);
}

#[export("CFStringDelete")]
fn delete(string: &NSMutableString, range: CFRange) {
    string.delete(range.into());
}

#[export("CFStringReplace")]
fn replace(string: &NSMutableString, range: CFRange, replacement: &NSString) {
    string.replace_characters(range.into(), replacement);
}

#[export("CFStringReplaceAll")]
fn replace_all(string: &NSMutableString, replacement: &NSString) {
    string.set_string(replacement);
}

#[export("CFStringFindAndReplace")]
fn find_and_replace(
    string: &NSMutableString,
    sought: &NSString,
    replacement: &NSString,
    range: CFRange,
    options: usize,
) -> isize {
    string.replace_occurrences(Some(sought), Some(replacement), ns_options(options), range.into())
        as isize
}

#[export("CFStringTrimWhitespace")]
fn trim_whitespace(string: &NSMutableString) {
    string.set_string(
        &string.trimmed(NSCharacterSet::whitespace_and_newlines(NSCharacterSet::CLASS)),
    );
}

#[export("CFStringLowercase")]
fn lowercase(string: &NSMutableString, locale: Option<&Object>) {
    string.set_string(&string.lowercase_in(locale));
}

#[export("CFStringUppercase")]
fn uppercase(string: &NSMutableString, locale: Option<&Object>) {
    string.set_string(&string.uppercase_in(locale));
}

#[export("CFStringCapitalize")]
fn capitalize(string: &NSMutableString, locale: Option<&Object>) {
    string.set_string(&string.capitalized_in(locale));
}

#[export("CFStringFold")]
fn fold(string: &NSMutableString, options: usize, locale: Option<&Object>) {
    string.set_string(&string.folded(options, locale));
}

#[export("CFStringNormalize")]
fn normalize(string: &NSMutableString, form: isize) {
    let normal = match form {
        0 => string.in_form_d(),
        1 => string.in_form_kd(),
        2 => string.in_form_c(),
        _ => string.in_form_kc(),
    };
    string.set_string(&normal);
}

#[export("CFStringTransform")]
fn transform(
    string: &NSMutableString,
    range: Option<&mut CFRange>,
    name: &NSString,
    is_reversed: bool,
) -> bool {
    let mut span = range.as_deref().map_or_else(|| string.whole(), |&range| range.into());
    string.transform(name, is_reversed, span, Some(&mut span)) && report(span, range)
}

#[export("CFStringConvertEncodingToNSStringEncoding")]
fn convert_encoding_to_ns_string_encoding(encoding: u32) -> usize {
    numbered(encoding).map_or(encoding::FROM_CF | encoding as usize, |it| it.number)
}

#[export("CFStringConvertNSStringEncodingToEncoding")]
fn convert_ns_string_encoding_to_encoding(number: usize) -> u32 {
    Encoding::numbered(number).map_or(INVALID, |it| it.cf_number)
}

#[export("CFStringConvertEncodingToIANACharSetName")]
fn convert_encoding_to_iana_char_set_name(encoding: u32) -> Option<Owned<NSString>> {
    Some(NSString::from_str(numbered(encoding).filter(|it| !it.iana_name.is_empty())?.iana_name))
}

#[export("CFStringConvertIANACharSetNameToEncoding")]
fn convert_iana_char_set_name_to_encoding(name: &NSString) -> u32 {
    let name = name.to_string().to_lowercase();
    ENCODINGS
        .iter()
        .find(|it| !name.is_empty() && it.iana_name == name)
        .map_or(INVALID, |it| it.cf_number)
}

#[export("CFStringGetNameOfEncoding")]
fn get_name_of_encoding(encoding: u32) -> Option<Owned<NSString>> {
    Some(NSString::from_str(numbered(encoding)?.title))
}

#[export("CFStringIsEncodingAvailable")]
fn is_encoding_available(encoding: u32) -> bool {
    numbered(encoding).is_some()
}

#[export("CFStringGetMaximumSizeForEncoding")]
fn get_maximum_size_for_encoding(length: isize, encoding: u32) -> isize {
    numbered(encoding).and_then(|it| it.most_bytes(length as usize).try_into().ok()).unwrap_or(-1)
}

#[export("CFStringGetListOfAvailableEncodings")]
fn available_encodings() -> *const u32 {
    static NUMBERS: LazyLock<Vec<u32>> =
        LazyLock::new(|| ENCODINGS.iter().map(|it| it.cf_number).chain([INVALID]).collect());
    NUMBERS.as_ptr()
}
