use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::inputs::Inputs;
use crate::sdk;

/// Make an executable that runs without isakit, with ARC and -O2 unless flags say otherwise
#[derive(clap::Args)]
#[command(override_usage = "isakit build [CLANG FLAGS] PATH... -o OUT")]
pub struct Build {
    #[command(flatten)]
    inputs: Inputs,

    /// Where to write the executable
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

impl Build {
    pub fn execute(self) -> Result<ExitCode> {
        let project = self.inputs.project(&["-O2"])?;
        sdk::toolchain()?.build(&project, &self.output)?;
        Ok(ExitCode::SUCCESS)
    }
}
