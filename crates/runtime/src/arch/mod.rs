//! All that depends on the processor: the assembly, and the calling convention.

mod x86_64;

pub use x86_64::*;
