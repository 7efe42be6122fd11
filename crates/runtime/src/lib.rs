//! The Objective-C runtime, with Apple's 64-bit ABI.
//!
//! The logic has Rust names and types; `api` wraps it in the names that C sees. The runtime knows
//! nothing of Foundation, which plugs in through hooks. `fork` lists the locks in their order.

pub mod api;
pub mod arch;
pub mod block;
pub mod class;
pub mod diagnostics;
pub mod exception;
mod fork;
mod hook;
mod list;
pub mod load;
pub mod memory;
mod object;
pub mod observer;
pub mod protocol;
mod recent;
pub mod registry;
mod sanitizer;
pub mod selector;
pub mod send;
mod striped;
pub mod switches;
pub mod sync;
pub mod tagged;
pub mod trampoline;
pub mod unwind;

pub use abi::metadata::{Imp, Ivar, Method, Property};
pub use abi::{self, Sel, Text};
pub use class::Class;
pub use hook::Hook;
pub use object::Id;
pub use protocol::Protocol;
