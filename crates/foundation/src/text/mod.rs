//! Classes that take text apart: character sets, scanners and regular expressions.

mod character_set;
pub mod members;
mod predefined_sets;

pub use character_set::{NSCharacterSet, NSMutableCharacterSet};
