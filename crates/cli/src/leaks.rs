use std::process::ExitCode;

use anyhow::Result;

use crate::launch::Launch;

/// Run a program, and list the objects alive at exit; fail if there is a retain cycle
#[derive(clap::Args)]
#[command(override_usage = "isakit leaks [CLANG FLAGS] PATH... [-- ARGS]")]
pub struct Leaks {
    #[command(flatten)]
    launch: Launch,
}

impl Leaks {
    pub fn execute(self) -> Result<ExitCode> {
        self.launch.observe("leaks", &[])
    }
}
