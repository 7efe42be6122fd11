//! Files, streams, bundles and the process.
//!
//! A method that has one form for paths and one for URLs is written once, for a `place` that is either.

mod attributes;
mod bundle;
mod contents;
mod defaults;
mod directory;
mod environment;
mod failure;
mod flatness;
mod handle;
mod journal;
mod manager;
mod preferences;
mod process;
mod resources;
mod stream;

use std::path::Path;

pub use bundle::NSBundle;
pub use contents::{read, write};
pub use failure::{Access, Outcome};
pub use handle::NSFileHandle;
pub use manager::NSFileManager;
pub use process::NSProcessInfo;
pub use stream::{NSInputStream, NSOutputStream};

use crate::prelude::*;
use crate::url::NSURL;

fn as_string(path: impl AsRef<Path>) -> Owned<Object> {
    NSString::from_path(path.as_ref()).into_type()
}

fn as_url(path: impl AsRef<Path>) -> Owned<Object> {
    NSURL::from_path(path.as_ref()).into_type()
}
