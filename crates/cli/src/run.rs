use std::process::ExitCode;

use anyhow::Result;

use crate::launch::{Launch, take_over};

/// Compile a program and run it, with ARC, -O0 and -g unless flags say otherwise
#[derive(clap::Args)]
#[command(override_usage = "isakit run [CLANG FLAGS] PATH... [-- ARGS]")]
pub struct Run {
    #[command(flatten)]
    launch: Launch,
}

impl Run {
    pub fn execute(self) -> Result<ExitCode> {
        take_over(&mut self.launch.command()?)
    }
}
