//! The comparisons that a Mac, but not iOS, gives every object.

use std::cmp::Ordering;

use crate::collection::sort::compare_with;
use crate::prelude::*;

fn order(first: &Object, second: Option<&Object>) -> Option<Ordering> {
    Some(compare_with(sel!(c"compare:"), first, second?).into())
}

#[methods]
impl Comparison for Object {
    #[sel("isEqualTo:")]
    fn is_equal_to(&self, other: Option<&Object>) -> bool {
        self.is_equal(other)
    }

    #[sel("isNotEqualTo:")]
    fn is_not_equal_to(&self, other: Option<&Object>) -> bool {
        !self.is_equal(other)
    }

    #[sel("isLessThan:")]
    fn is_less_than(&self, other: Option<&Object>) -> bool {
        order(self, other).is_some_and(Ordering::is_lt)
    }

    #[sel("isLessThanOrEqualTo:")]
    fn is_at_most(&self, other: Option<&Object>) -> bool {
        order(self, other).is_some_and(Ordering::is_le)
    }

    #[sel("isGreaterThan:")]
    fn is_greater_than(&self, other: Option<&Object>) -> bool {
        order(self, other).is_some_and(Ordering::is_gt)
    }

    #[sel("isGreaterThanOrEqualTo:")]
    fn is_at_least(&self, other: Option<&Object>) -> bool {
        order(self, other).is_some_and(Ordering::is_ge)
    }
}
