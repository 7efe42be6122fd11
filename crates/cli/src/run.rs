use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::inputs::Inputs;
use crate::sdk;

/// Compile a program and run it, with ARC, -O0 and -g unless flags say otherwise
#[derive(clap::Args)]
#[command(override_usage = "isakit run [CLANG FLAGS] PATH... [-- ARGS]")]
pub struct Run {
    #[command(flatten)]
    inputs: Inputs,

    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<OsString>,
}

impl Run {
    /// The program takes over this process, so its streams, signals and status are its own.
    pub fn execute(self) -> Result<ExitCode> {
        let project = self.inputs.project(&["-O0", "-g"])?;
        let program = sdk::toolchain()?.build_in_cache(&project)?;
        let error = Command::new(&program).args(self.arguments).exec();
        Err(error).with_context(|| format!("cannot run {}", program.display()))
    }
}
