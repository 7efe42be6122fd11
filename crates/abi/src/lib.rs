//! Apple's 64-bit Objective-C ABI as plain data. Nothing here has state.

pub mod block;
pub mod encoding;
pub mod image;
pub mod isa;
pub mod layout;
pub mod metadata;
pub mod property;
mod text;

pub use text::{Sel, SelectorRef, Text};
