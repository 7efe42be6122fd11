//! What the other families stand on.

mod assertion;
pub mod backtrace;
pub(crate) mod bytes;
mod comparison;
pub mod core_foundation;
pub mod description;
pub mod exception;
pub mod log;
pub(crate) mod names;
mod os_log;
pub mod pool;
pub mod protocols;
pub mod range;
pub(crate) mod search;
pub mod singleton;
mod type_codes;
mod zone;
