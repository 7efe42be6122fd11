//! NSDateInterval, which holds both of its ends.

use std::cmp::Ordering;

use super::NSDate;
use crate::base::description::describe;
use crate::prelude::*;

/// The start, and the duration.
#[class(extends = Object, state = Shared<(f64, f64)>)]
pub struct NSDateInterval;

impl NSDateInterval {
    fn parts(&self) -> (f64, f64) {
        self.state().peek(|parts| *parts)
    }

    fn ends(&self) -> (f64, f64) {
        let (start, duration) = self.parts();
        (start, start + duration)
    }
}

#[methods(adopts(NSCopying))]
impl NSDateInterval {
    #[sel("init")]
    fn init(this: Owned<Self>) -> Owned<Self> {
        Self::init_with_duration(this, &NSDate::present(), 0.0)
    }

    #[sel("initWithStartDate:duration:")]
    pub fn init_with_duration(this: Owned<Self>, start: &NSDate, duration: f64) -> Owned<Self> {
        if duration < 0.0 {
            raise!(
                NSGenericException,
                "-[_NSConcreteDateInterval initWithStartDate:duration:]: Duration is less than 0!"
            );
        }
        this.state().replace((start.reference_seconds(), duration));
        this
    }

    #[sel("initWithStartDate:endDate:")]
    fn init_with_end(this: Owned<Self>, start: &NSDate, end: &NSDate) -> Owned<Self> {
        let duration = end.seconds_since(Some(start));
        if duration < 0.0 {
            raise!(
                NSGenericException,
                "-[_NSConcreteDateInterval initWithStartDate:endDate:]: Start date cannot be later in time than end date!"
            );
        }
        Self::init_with_duration(this, start, duration)
    }

    #[sel("startDate")]
    pub fn start(&self) -> Owned<NSDate> {
        NSDate::from_reference_seconds(self.ends().0)
    }

    #[sel("endDate")]
    pub fn end(&self) -> Owned<NSDate> {
        NSDate::from_reference_seconds(self.ends().1)
    }

    #[sel("duration")]
    pub fn duration(&self) -> f64 {
        self.parts().1
    }

    #[sel("compare:")]
    fn compare(&self, other: &Self) -> NSComparisonResult {
        self.parts().partial_cmp(&other.parts()).unwrap_or(Ordering::Equal).into()
    }

    #[sel("containsDate:")]
    fn contains(&self, date: Option<&NSDate>) -> bool {
        let (start, end) = self.ends();
        date.is_some_and(|date| (start..=end).contains(&date.reference_seconds()))
    }

    #[sel("intersectsDateInterval:")]
    fn intersects(&self, other: &Self) -> bool {
        self.ends().0 <= other.ends().1 && other.ends().0 <= self.ends().1
    }

    #[sel("intersectionWithDateInterval:")]
    fn intersection(&self, other: &Self) -> Option<Owned<Self>> {
        let (start, end) = (self.ends().0.max(other.ends().0), self.ends().1.min(other.ends().1));
        (start <= end).then(|| Self::create(Shared::new((start, end - start))))
    }

    #[sel("isEqual:")]
    #[sel("isEqualToDateInterval:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| self.parts() == other.parts())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.start().hash() ^ self.end().hash().rotate_left(17)
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let [start, end] = [self.start(), self.end()].map(|date| describe(Some(&date)));
        let (class, duration) = (self.class(), self.duration());
        ns_format!(
            "<{class}: {:p}> (Start Date) {} + (Duration) {duration:.6} seconds = (End Date) {}",
            self.id(),
            *start,
            *end
        )
    }
}
