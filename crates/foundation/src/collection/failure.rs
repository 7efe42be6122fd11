//! The exceptions that collections raise, in a Mac's words.

use std::convert::Infallible;
use std::fmt::{self, Arguments, Display};
use std::ops::Range;

use crate::prelude::*;

/// A receiver and the selector that it was sent.
#[derive(Clone, Copy)]
pub struct Method<'a>(pub &'a Object, pub &'a str);

impl Display for Method<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "*** -[{} {}]", self.0.class(), self.1)
    }
}

impl Method<'_> {
    /// Raises out of line, and from registers, so that a caller that does not fail stores nothing.
    #[inline(always)]
    fn fail<T>(self, detail: T, raise: impl FnOnce(Method, T) -> Infallible) -> ! {
        #[cold]
        #[inline(never)]
        fn apart<T>(
            receiver: &Object,
            selector: &str,
            detail: T,
            raise: impl FnOnce(Method, T) -> Infallible,
        ) -> ! {
            match raise(Method(receiver, selector), detail) {}
        }

        apart(self.0, self.1, detail, raise)
    }

    #[cold]
    pub fn invalid(self, problem: Arguments) -> ! {
        raise!(NSInvalidArgumentException, "{self}: {problem}")
    }

    #[inline(always)]
    pub fn required<T>(self, argument: Option<T>, name: &str) -> T {
        argument.unwrap_or_else(|| {
            self.fail(name, |method, name| method.invalid(format_args!("{name} cannot be nil")))
        })
    }

    /// An argument that must be nil or a `T`, which `kind` names as in "array argument".
    pub fn of_class<'a, T: ClassType>(self, argument: &'a Object, kind: &str) -> &'a T {
        argument
            .downcast()
            .unwrap_or_else(|| self.invalid(format_args!("{kind} argument is not an {}", T::CLASS)))
    }

    #[inline(always)]
    pub fn bad_index(self, index: usize, count: usize) -> ! {
        self.fail((index, count), |method, (index, count)| {
            method.beyond_bounds(format_args!("index {index}"), count)
        })
    }

    #[inline(always)]
    pub fn range(self, range: NSRange, count: usize) -> Range<usize> {
        range.within(count).unwrap_or_else(|| {
            self.fail(range, move |method, range| {
                method.beyond_bounds(format_args!("range {range} extends"), count)
            })
        })
    }

    #[cold]
    pub fn beyond_bounds(self, subject: Arguments, count: usize) -> ! {
        let kind = if self.0.is_kind_of(super::NSArray::CLASS) { "array" } else { "ordered set" };
        match count.checked_sub(1) {
            Some(last) => raise!(NSRangeException, "{self}: {subject} beyond bounds [0 .. {last}]"),
            None => raise!(NSRangeException, "{self}: {subject} beyond bounds for empty {kind}"),
        }
    }
}
