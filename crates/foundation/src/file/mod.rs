//! Files, streams, bundles and the process.

mod contents;
mod failure;

pub use contents::{read, write};
pub use failure::{Access, Outcome};
