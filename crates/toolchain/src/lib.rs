//! Stock clang, made to build source written for a Mac.
//!
//! A [`Project`] says what to build, and a [`Toolchain`] builds it: into the cache to be run at
//! once, or into an executable that the user keeps, which never points into the cache.

mod cache;
mod clang;
mod compile;
mod database;
mod dependencies;
mod flags;
mod imports;
mod install;
mod link;
mod mac;
mod memo;
pub mod parallel;
mod project;
mod recipe;
mod sdk;
mod search;
mod stand_in;
mod test_target;

use std::process::Command;

use anyhow::Result;

pub use cache::Cache;
pub use clang::Clang;
pub use compile::{Build, Compiled};
pub use flags::value_count;
pub use project::{Language, Project, Source};
pub use sdk::{Archive, Bundle, Sdk};
pub use test_target::{TestBundle, TestTarget};

/// What makes clang emit Apple's ABI, with the language as Xcode has it.
pub const OBJC_FLAGS: [&str; 3] = ["-fobjc-runtime=macosx-11.0", "-fblocks", "-fobjc-weak"];

/// Calls skip the PLT, and Valgrind reads the debug information, which it cannot in DWARF 5.
const CODE_FLAGS: [&str; 2] = ["-fno-plt", "-fdebug-default-version=4"];

/// clang's own modules include some of our headers, so each SDK needs its own copies of them.
const MODULE_FLAGS: [&str; 2] = ["-Xclang", "-fmodules-strict-context-hash"];

pub struct Toolchain {
    pub clang: Clang,
    pub sdk: Sdk,
    pub cache: Cache,
}

impl Toolchain {
    /// Finds clang, and unpacks the SDK unless the cache holds it.
    pub fn new(bundle: &Bundle) -> Result<Self> {
        let clang = Clang::find()?;
        let cache = Cache::open()?;
        Ok(Self { clang, sdk: Sdk::unpack(bundle, &cache)?, cache })
    }

    /// clang with Apple's ABI and our headers, and otherwise its own defaults.
    pub fn compiler(&self) -> Command {
        let mut command = Command::new(&self.clang.path);
        flags::add_unchecked(&mut command, |command| {
            command
                .args(OBJC_FLAGS)
                .args(CODE_FLAGS)
                .args(MODULE_FLAGS)
                .arg("-isystem")
                .arg(&self.sdk.headers);
        });
        command
    }
}
