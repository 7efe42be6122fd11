//! Apple's 64-bit Objective-C ABI as plain data. Nothing here has state.

pub mod isa;
