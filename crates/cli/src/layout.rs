use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use inspect::layout;

use crate::subject::{Subject, deliver, has_colour, is_named};

/// Show where each byte of an instance goes: isa, ivars, padding and slack
#[derive(clap::Args)]
#[command(override_usage = "isakit layout [OPTIONS] [CLANG FLAGS] PATH...")]
pub struct Layout {
    #[command(flatten)]
    subject: Subject,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Draw a picture
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
}

impl Layout {
    pub fn execute(self) -> Result<ExitCode> {
        if let Some(path) = &self.output {
            ensure!(
                is_named(path, "svg"),
                "-o draws a picture, so {} must end in .svg",
                path.display()
            );
        }
        let program = self.subject.program()?;
        let classes = self.subject.classes(&program, program.own_classes());
        if let Some(path) = &self.output {
            deliver(Some(path), layout::picture(&program, &classes).as_bytes())?;
        }
        if self.json {
            deliver(None, layout::json(&program, &classes)?.as_bytes())?;
        } else if self.output.is_none() {
            deliver(None, layout::text(&program, &classes, has_colour()).as_bytes())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
