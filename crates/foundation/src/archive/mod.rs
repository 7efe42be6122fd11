//! Coders and keyed archives, and how Foundation's own classes are written to them.

mod coder;
pub mod failure;
mod protocols;
mod transformer;

pub use coder::NSCoder;
pub use protocols::{Archiving, NSCoding, NSSecureCoding};
