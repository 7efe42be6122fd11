//! CFDate and CFTimeZone.

use super::rules::Rules;
use super::{NSDate, NSTimeZone, UNIX_TO_REFERENCE};
use crate::base::core_foundation::{Allocator, type_ids};
use crate::prelude::*;

#[unsafe(no_mangle)]
static kCFAbsoluteTimeIntervalSince1970: f64 = UNIX_TO_REFERENCE;
#[unsafe(no_mangle)]
static kCFAbsoluteTimeIntervalSince1904: f64 = 3_061_152_000.0;

#[export("CFAbsoluteTimeGetCurrent")]
fn current_time() -> f64 {
    NSDate::now_seconds()
}

type_ids! {
    NSDate "NSDate": "CFDateGetTypeID" = 42;
    NSTimeZone "NSTimeZone": "CFTimeZoneGetTypeID" = 49;
}

#[export("CFDateCreate")]
fn create_date(_: Allocator, seconds: f64) -> Id {
    NSDate::from_reference_seconds(seconds).into_id()
}

#[export("CFDateGetAbsoluteTime")]
fn absolute_time(date: &NSDate) -> f64 {
    date.reference_seconds()
}

#[export("CFDateGetTimeIntervalSinceDate")]
fn interval_since(date: &NSDate, other: &NSDate) -> f64 {
    date.seconds_since(Some(other))
}

#[export("CFDateCompare")]
fn compare(date: &NSDate, other: &NSDate, _: *mut std::ffi::c_void) -> NSComparisonResult {
    date.compare(Some(other))
}

fn copy(rules: &'static Rules) -> Id {
    rules.object().retain().into_id()
}

#[export("CFTimeZoneCopySystem")]
fn copy_system() -> Id {
    copy(Rules::system())
}

#[export("CFTimeZoneResetSystem")]
fn reset_system() {
    Rules::forget_system();
}

#[export("CFTimeZoneCopyDefault")]
fn copy_default() -> Id {
    copy(Rules::default_zone())
}

#[export("CFTimeZoneSetDefault")]
fn set_default(zone: Option<&NSTimeZone>) {
    Rules::set_default(zone.map(NSTimeZone::rules));
}

#[export("CFTimeZoneCopyKnownNames")]
fn copy_known_names() -> Id {
    NSTimeZone::known_names().into_id()
}

#[export("CFTimeZoneCreateWithName")]
fn create_with_name(_: Allocator, name: &NSString, tries_abbreviations: bool) -> Option<Id> {
    let abbreviated = tries_abbreviations.then(|| NSTimeZone::with_abbreviation(Some(name)));
    abbreviated
        .flatten()
        .map(NSTimeZone::rules)
        .or_else(|| Rules::named(&name.to_string()))
        .map(copy)
}

#[export("CFTimeZoneCreateWithTimeIntervalFromGMT")]
fn create_with_offset(_: Allocator, seconds: f64) -> Option<Id> {
    Rules::fixed(seconds as i64).map(copy)
}

#[export("CFTimeZoneGetName")]
fn name(zone: &NSTimeZone) -> Id {
    zone.name().id()
}

#[export("CFTimeZoneGetSecondsFromGMT")]
fn offset(zone: &NSTimeZone, at: f64) -> f64 {
    zone.offset_at(Some(&NSDate::from_reference_seconds(at))) as f64
}

#[export("CFTimeZoneCopyAbbreviation")]
fn copy_abbreviation(zone: &NSTimeZone, at: f64) -> Id {
    zone.abbreviation_at(Some(&NSDate::from_reference_seconds(at))).into_id()
}

#[export("CFTimeZoneIsDaylightSavingTime")]
fn is_saving(zone: &NSTimeZone, at: f64) -> bool {
    zone.is_saving_at(Some(&NSDate::from_reference_seconds(at)))
}
