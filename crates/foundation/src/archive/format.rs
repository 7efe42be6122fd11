//! What a keyed archive's writer and reader agree on.
//!
//! An archive is a property list. Its `$objects` are strings, numbers, data and records, which
//! refer to one another by index. A record maps keys to values, and its `$class` is the index of
//! the class's names. `$top` is the outermost record.

use crate::prelude::*;

constants! {
    NSKeyedArchiveRootObjectKey = "root",
}

pub const VERSION: i64 = 100_000;

/// How many records may be open at once.
pub const MAX_DEPTH: usize = 4000;

/// The class of a record that holds a C array.
pub const ARRAY_CLASS: &str = "_NSKeyedCoderOldStyleArray";

/// What stands for nil among the objects.
pub fn null() -> &'static NSString {
    ns!("$null")
}

/// A key that starts as the format's own do gets a second dollar sign.
pub fn escaped(key: &NSString) -> Owned<NSString> {
    let is_reserved = key.contents().chars().units().next() == Some(b'$'.into());
    if is_reserved { ns_format!("${key}") } else { key.copied() }
}

/// The key of the next value that is coded without one.
pub fn next_key(count: &mut usize) -> Owned<NSString> {
    *count += 1;
    ns_format!("${}", *count - 1)
}

/// Runs its closure when dropped, and so also when an exception passes.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// The delegate, if it has this method.
pub fn willing(delegate: &bridge::Weak<Object>, selector: Sel) -> Option<Owned<Object>> {
    delegate.get().filter(|delegate| delegate.responds_to(Some(selector)))
}
