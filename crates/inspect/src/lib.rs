//! The object model of a program, worked out from its source without running it.
//!
//! clang compiles the sources for the chosen processor. The objects' metadata gives offsets and
//! methods, their debug information gives types, and the live library gives its own classes.
//! [`Program`] joins these as the runtime would, and [`layout`], [`rewrite`] and [`graph`] show it.

mod compiled;
pub mod graph;
pub mod layout;
mod library;
mod program;
pub mod rewrite;
mod source;
mod svg;
mod target;
mod types;

pub use program::{Class, Program};
pub use target::Arch;
