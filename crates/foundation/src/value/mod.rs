//! Objects that hold one plain value: numbers, structs, bytes, and nothing at all.

pub mod base64;
mod boxed;
mod concrete_data;
mod concrete_number;
mod core_foundation;
mod data;
pub mod decimal;
mod decimal_number;
pub mod digits;
pub mod error;
pub mod geometry;
mod mutable_data;
mod null;
mod number;
mod scalar;
pub mod uuid;

pub use boxed::NSValue;
pub use data::{NSData, borrow};
pub use decimal_number::NSDecimalNumber;
pub use error::NSError;
pub use mutable_data::NSMutableData;
pub use null::NSNull;
pub use number::NSNumber;
pub use scalar::Scalar;
pub use uuid::NSUUID;

use crate::prelude::*;

pub(crate) fn install() {
    runtime::tagged::register(runtime::tagged::NUMBER, concrete_number::ConcreteNumber::CLASS);
}

/// Whether `class` is one of ours, for which `+alloc` gives a placeholder.
fn is_builtin(class: Class) -> bool {
    class.has(runtime::class::state::BUILTIN)
}
