use std::process::ExitCode;

use anyhow::Result;

use crate::launch::Launch;

/// Run a program, and tell of each load, allocation, send, change of count and teardown
#[derive(clap::Args)]
#[command(override_usage = "isakit trace [CLANG FLAGS] PATH... [--class NAME]... [-- ARGS]")]
pub struct Trace {
    #[command(flatten)]
    launch: Launch,

    /// Show this class and its subclasses, instead of all of the program's own
    #[arg(long = "class", value_name = "NAME", value_delimiter = ',')]
    classes: Vec<String>,
}

impl Trace {
    pub fn execute(self) -> Result<ExitCode> {
        self.launch.observe("trace", &self.classes)
    }
}
