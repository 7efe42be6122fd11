use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use inspect::graph;

use crate::subject::{Subject, deliver, is_named};

/// Draw instances, classes and metaclasses, with their methods and isa and superclass arrows
#[derive(clap::Args)]
#[command(override_usage = "isakit graph [OPTIONS] [CLANG FLAGS] PATH... -o FILE")]
pub struct Graph {
    #[command(flatten)]
    subject: Subject,

    /// A picture ending in .svg, or input for Graphviz ending in .dot
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Graph {
    pub fn execute(self) -> Result<ExitCode> {
        let draw = match &self.output {
            path if is_named(path, "svg") => graph::picture,
            path if is_named(path, "dot") || is_named(path, "gv") => graph::dot,
            path => bail!("{} must end in .svg or .dot", path.display()),
        };
        let program = self.subject.program()?;
        let all = program.own_classes().chain(program.extended_classes());
        let classes = self.subject.classes(&program, all);
        deliver(Some(&self.output), draw(&program, &classes).as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}
