//! `[CLANG FLAGS] PATH... [-- ARGS]`, which every subcommand that runs the program takes.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use toolchain::Toolchain;

use crate::inputs::Inputs;
use crate::sdk;
use crate::subject::has_colour;

#[derive(clap::Args)]
pub struct Launch {
    #[command(flatten)]
    inputs: Inputs,

    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<OsString>,
}

impl Launch {
    /// Makes a debug build in the cache, and gives its path.
    pub fn build(&self, toolchain: &Toolchain) -> Result<PathBuf> {
        toolchain.build_in_cache(&self.inputs.project(&["-O0", "-g"])?)
    }

    pub fn command(&self) -> Result<Command> {
        let mut command = Command::new(self.build(&sdk::toolchain()?)?);
        command.args(&self.arguments);
        Ok(command)
    }

    /// Runs the program with one of the library's observers, which reads this variable.
    pub fn observe(&self, tool: &str, classes: &[String]) -> Result<ExitCode> {
        let ink = if has_colour() { "colour" } else { "plain" };
        let words: Vec<_> =
            [tool, ink].into_iter().chain(classes.iter().map(String::as_str)).collect();
        take_over(self.command()?.env("ISAKIT_OBSERVE", words.join(" ")))
    }
}

/// The command replaces this process, so its streams, signals and status are its own.
pub fn take_over(command: &mut Command) -> Result<ExitCode> {
    Err(command.exec()).with_context(|| format!("cannot run {}", command.get_program().display()))
}
