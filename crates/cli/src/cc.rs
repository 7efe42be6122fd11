use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::{rewrite, sdk};

/// Stand in for a Mac's clang, as CC or OBJC in Make and CMake
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Cc {
    /// A command line for clang
    #[arg(value_name = "ARGS", trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Cc {
    pub fn execute(self) -> Result<ExitCode> {
        if self.arguments.iter().any(|argument| argument == "-rewrite-objc") {
            return rewrite::stand_in(self.arguments);
        }
        let error = sdk::toolchain()?.stand_in(self.arguments)?.exec();
        Err(error).context("cannot run clang")
    }
}
