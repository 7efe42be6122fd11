//! Classes that take text apart: character sets, scanners and regular expressions.

mod attributed;
mod character_set;
mod core_foundation;
mod edits;
pub(crate) mod expression;
pub mod members;
pub(crate) mod pattern;
mod predefined_sets;
mod scanner;
mod subject;
mod syntax;

pub use character_set::{NSCharacterSet, NSMutableCharacterSet};
pub use expression::{NSRegularExpression, NSTextCheckingResult};
pub use scanner::NSScanner;
