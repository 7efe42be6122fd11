//! Dates, time zones and calendars.
//!
//! The classes are thin. `civil`, `rules`, `reckoning`, `spans` and `matching` do the work, in whole
//! seconds and days, and know nothing of objects.

mod arithmetic;
mod calendar;
mod calendar_queries;
pub mod civil;
mod components;
mod concrete;
mod core_foundation;
pub mod fields;
mod interval;
mod matching;
pub mod reckoning;
pub mod rules;
mod spans;
mod time_zone;

pub use calendar::NSCalendar;
pub use components::NSDateComponents;
pub use interval::NSDateInterval;
use runtime::class::shortcuts::Shortcut;
pub use time_zone::NSTimeZone;

use crate::base::singleton::Singleton;
use crate::prelude::*;

/// The seconds from 1970 to the reference date, 1 January 2001.
pub const UNIX_TO_REFERENCE: f64 = 978_307_200.0;

/// A subclass supplies `-timeIntervalSinceReferenceDate`.
#[class(extends = Object)]
pub struct NSDate;

#[class(extends = NSDate, name = "__NSPlaceholderDate")]
struct Placeholder;

root::immortal!("__NSPlaceholderDate", Placeholder);

impl NSDate {
    #[inline]
    pub fn from_reference_seconds(seconds: f64) -> Owned<Self> {
        concrete::new(seconds)
    }

    pub fn now_seconds() -> f64 {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: it fills the struct.
        unsafe { libc::clock_gettime(libc::CLOCK_REALTIME, &raw mut time) };
        (time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9) - UNIX_TO_REFERENCE
    }
}

#[methods(adopts(NSCopying))]
impl NSDate {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        static PLACEHOLDER: Singleton = Singleton::of::<Placeholder>();
        if class.has(runtime::class::state::BUILTIN) {
            PLACEHOLDER.owned()
        } else {
            Self::super_alloc_with_zone(class, zone)
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("timeIntervalSinceReferenceDate")]
    pub fn reference_seconds(&self) -> f64 {
        needs_subclass(self, "timeIntervalSinceReferenceDate")
    }

    #[sel("initWithTimeIntervalSinceReferenceDate:")]
    pub fn init_with_reference_seconds(this: Owned<Self>, seconds: f64) -> Owned<Self> {
        if this.isa() == Placeholder::CLASS { Self::from_reference_seconds(seconds) } else { this }
    }

    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<Self> {
        if this.isa() == Placeholder::CLASS {
            Self::from_reference_seconds(Self::now_seconds())
        } else {
            this
        }
    }

    #[sel("+date")]
    #[sel("+now")]
    fn now(class: Class) -> Owned<Self> {
        Self::with_reference_seconds(class, Self::now_seconds())
    }

    #[sel("+dateWithTimeIntervalSinceReferenceDate:")]
    fn with_reference_seconds(class: Class, seconds: f64) -> Owned<Self> {
        let is_builtin = |class: Class| class.allows(Shortcut::Builtin);
        if class == Self::CLASS && is_builtin(class.meta()) && is_builtin(Placeholder::CLASS) {
            return Self::from_reference_seconds(seconds);
        }
        Self::init_with_reference_seconds(alloc(class), seconds)
    }

    #[sel("+dateWithTimeIntervalSince1970:")]
    fn with_unix_seconds(class: Class, seconds: f64) -> Owned<Self> {
        Self::with_reference_seconds(class, seconds - UNIX_TO_REFERENCE)
    }

    #[sel("timeIntervalSince1970")]
    pub fn unix_seconds(&self) -> f64 {
        self.seconds() + UNIX_TO_REFERENCE
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        let by_message = |this: &Self, other: &Self| {
            other.downcast::<Self>().is_some_and(|other| this.seconds() == other.seconds())
        };
        other.is_some_and(|other| self.relate(other.cast(), |own, other| own == other, by_message))
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        // Adding zero takes the sign off a negative zero.
        let bits = (self.seconds() + 0.0).to_bits();
        (bits ^ bits >> 32) as usize
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}

pub(crate) fn install() {
    runtime::tagged::register(runtime::tagged::DATE, concrete::TaggedDate::CLASS);
}
