//! Making dates from others, comparing them and describing them.

use std::cmp::Ordering;
use std::sync::LazyLock;

use super::civil::Moment;
use super::{NSDate, UNIX_TO_REFERENCE};
use crate::formatter;
use crate::locale::NSLocale;
use crate::prelude::*;

#[inline(always)]
fn order(left: f64, right: f64) -> NSComparisonResult {
    NSComparisonResult(isize::from(left > right) - isize::from(left < right))
}

impl NSDate {
    /// `other` if `[self compare:other]` gives this order, and otherwise `self`.
    #[inline(always)]
    fn unless<'a>(&'a self, wanted: Ordering, other: Option<&'a Self>) -> &'a Self {
        let Some(other) = other else { return self };
        let choose = move |this, other, found: NSComparisonResult| {
            if found.0.cmp(&0) == wanted { other } else { this }
        };
        self.relate(
            other,
            |own, others| choose(self, other, order(own, others)),
            move |this, other| choose(this, other, this.compare(Some(other))),
        )
    }

    pub fn present() -> Owned<Self> {
        Self::from_reference_seconds(Self::now_seconds())
    }

    #[inline]
    pub fn seconds_of(date: Option<&Self>) -> f64 {
        date.map_or(0.0, Self::seconds)
    }

    #[inline]
    pub fn from_moment(moment: Moment) -> Owned<Self> {
        Self::from_reference_seconds(moment.reference_seconds())
    }

    #[inline]
    pub fn moment(&self) -> Moment {
        Moment::from_reference_seconds(self.seconds())
    }
}

#[methods]
impl NSDate {
    #[sel("+timeIntervalSinceReferenceDate")]
    fn seconds_now() -> f64 {
        Self::now_seconds()
    }

    #[sel("+distantFuture")]
    pub fn distant_future() -> &'static Self {
        static DATE: LazyLock<Owned<NSDate>> =
            LazyLock::new(|| NSDate::from_reference_seconds(63_113_904_000.0));
        &DATE
    }

    #[sel("+distantPast")]
    pub fn distant_past() -> &'static Self {
        static DATE: LazyLock<Owned<NSDate>> =
            LazyLock::new(|| NSDate::from_reference_seconds(-63_114_076_800.0));
        &DATE
    }

    #[sel("+dateWithTimeIntervalSinceNow:")]
    fn from_now(class: Class, seconds: f64) -> Owned<Self> {
        Self::with_reference_seconds(class, Self::now_seconds() + seconds)
    }

    #[sel("+dateWithTimeInterval:sinceDate:")]
    fn from_date(class: Class, seconds: f64, date: Option<&Self>) -> Owned<Self> {
        Self::with_reference_seconds(class, Self::seconds_of(date) + seconds)
    }

    #[sel("initWithTimeIntervalSinceNow:")]
    fn init_from_now(this: Owned<Self>, seconds: f64) -> Owned<Self> {
        Self::init_with_reference_seconds(this, Self::now_seconds() + seconds)
    }

    #[sel("initWithTimeIntervalSince1970:")]
    fn init_from_1970(this: Owned<Self>, seconds: f64) -> Owned<Self> {
        Self::init_with_reference_seconds(this, seconds - UNIX_TO_REFERENCE)
    }

    #[sel("initWithTimeInterval:sinceDate:")]
    fn init_from_date(this: Owned<Self>, seconds: f64, date: Option<&Self>) -> Owned<Self> {
        Self::init_with_reference_seconds(this, Self::seconds_of(date) + seconds)
    }

    #[sel("dateByAddingTimeInterval:")]
    #[sel("addTimeInterval:")]
    fn adding(&self, seconds: f64) -> Owned<Self> {
        Self::from_reference_seconds(self.seconds() + seconds)
    }

    #[sel("timeIntervalSinceDate:")]
    pub fn seconds_since(&self, other: Option<&Self>) -> f64 {
        other.map_or(f64::NAN, |other| self.seconds() - other.seconds())
    }

    #[sel("timeIntervalSinceNow")]
    pub fn seconds_from_now(&self) -> f64 {
        self.seconds() - Self::now_seconds()
    }

    #[sel("compare:")]
    pub fn compare(&self, other: Option<&Self>) -> NSComparisonResult {
        let Some(other) = other else { return Ordering::Equal.into() };
        self.relate(other, order, |this, other| order(this.seconds(), other.seconds()))
    }

    #[sel("isEqualToDate:")]
    fn is_equal_to_date(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| self.seconds() == other.seconds())
    }

    #[sel("earlierDate:")]
    fn earlier<'a>(&'a self, other: Option<&'a Self>) -> &'a Self {
        self.unless(Ordering::Greater, other)
    }

    #[sel("laterDate:")]
    fn later<'a>(&'a self, other: Option<&'a Self>) -> &'a Self {
        self.unless(Ordering::Less, other)
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        formatter::describe_date(self.moment())
    }

    #[sel("descriptionWithLocale:")]
    fn description_with_locale(&self, locale: Option<&Object>) -> Owned<NSString> {
        match locale.and_then(Object::downcast::<NSLocale>) {
            Some(locale) => formatter::describe_date_in_full(self, locale),
            None => self.description(),
        }
    }
}
