//! CFCharacterSet.

use super::{NSCharacterSet, NSMutableCharacterSet};
use crate::base::core_foundation::{Allocator, CFRange, type_ids};
use crate::prelude::*;

/// In the order of `CFCharacterSetPredefinedSet`.
const PREDEFINED: &[fn(Class) -> &'static NSCharacterSet] = &[
    NSCharacterSet::controls,
    NSCharacterSet::whitespace,
    NSCharacterSet::whitespace_and_newlines,
    NSCharacterSet::decimal_digits,
    NSCharacterSet::letters,
    NSCharacterSet::lowercase_letters,
    NSCharacterSet::uppercase_letters,
    NSCharacterSet::marks,
    NSCharacterSet::decomposables,
    NSCharacterSet::alphanumerics,
    NSCharacterSet::punctuation,
    NSCharacterSet::illegals,
    NSCharacterSet::capitalized_letters,
    NSCharacterSet::symbols,
    NSCharacterSet::newlines,
];

type_ids! {
    NSCharacterSet "NSCharacterSet": "CFCharacterSetGetTypeID" = 25;
}

#[export("CFCharacterSetGetPredefined")]
fn get_predefined(kind: isize) -> &'static NSCharacterSet {
    let make = PREDEFINED.get((kind as usize).wrapping_sub(1));
    make.unwrap_or_else(|| {
        raise!(NSInvalidArgumentException, "*** No predefined character set is numbered {kind}")
    })(NSCharacterSet::CLASS)
}

#[export("CFCharacterSetCreateWithCharactersInRange", retained)]
fn create_with_characters_in_range(_: Allocator, range: CFRange) -> Owned<NSCharacterSet> {
    NSCharacterSet::with_range(NSCharacterSet::CLASS, range.into())
}

#[export("CFCharacterSetCreateWithCharactersInString", retained)]
fn create_with_characters_in_string(_: Allocator, string: &NSString) -> Owned<NSCharacterSet> {
    NSCharacterSet::with_characters(NSCharacterSet::CLASS, string)
}

#[export("CFCharacterSetCreateInvertedSet", retained)]
fn create_inverted_set(_: Allocator, set: &NSCharacterSet) -> Owned<NSCharacterSet> {
    set.inverted()
}

#[export("CFCharacterSetCreateMutable", retained)]
fn create_mutable(_: Allocator) -> Owned<NSMutableCharacterSet> {
    alloc(NSMutableCharacterSet::CLASS)
}

#[export("CFCharacterSetCreateMutableCopy", retained)]
fn create_mutable_copy(_: Allocator, set: &NSCharacterSet) -> Owned<NSMutableCharacterSet> {
    set.as_kind_of(NSMutableCharacterSet::CLASS).into_type()
}

#[export("CFCharacterSetIsCharacterMember")]
fn is_character_member(set: &NSCharacterSet, unit: u16) -> bool {
    set.has_character(unit)
}

#[export("CFCharacterSetIsLongCharacterMember")]
fn is_long_character_member(set: &NSCharacterSet, point: u32) -> bool {
    set.has_long_character(point)
}

#[export("CFCharacterSetAddCharactersInRange")]
fn add_characters_in_range(set: &NSMutableCharacterSet, range: CFRange) {
    set.add_range(range.into());
}

#[export("CFCharacterSetAddCharactersInString")]
fn add_characters_in_string(set: &NSMutableCharacterSet, string: &NSString) {
    set.add_characters(string);
}

#[export("CFCharacterSetRemoveCharactersInString")]
fn remove_characters_in_string(set: &NSMutableCharacterSet, string: &NSString) {
    set.remove_characters(string);
}

#[export("CFCharacterSetUnion")]
fn union(set: &NSMutableCharacterSet, other: &NSCharacterSet) {
    set.form_union(other);
}

#[export("CFCharacterSetIntersect")]
fn intersect(set: &NSMutableCharacterSet, other: &NSCharacterSet) {
    set.form_intersection(other);
}

#[export("CFCharacterSetInvert")]
fn invert(set: &NSMutableCharacterSet) {
    set.invert();
}
