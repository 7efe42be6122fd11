//! The `isakit` command: arguments and output only. Each subcommand has a file of its own.

mod build;
mod cache;
mod cc;
mod completions;
mod debug;
mod graph;
mod inputs;
mod install;
mod isa;
mod launch;
mod layout;
mod leaks;
mod rewrite;
mod run;
mod sdk;
mod subject;
mod test;
mod trace;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

/// Runs Objective-C written for a Mac on Linux, and shows its object model.
#[derive(Parser)]
#[command(name = "isakit", version)]
enum Command {
    Run(run::Run),
    Build(build::Build),
    Layout(layout::Layout),
    Rewrite(rewrite::Rewrite),
    Graph(graph::Graph),
    Isa(isa::Isa),
    Test(test::Test),
    Trace(trace::Trace),
    Leaks(leaks::Leaks),
    Debug(debug::Debug),
    Cc(cc::Cc),
    Install(install::Install),
    Cache(cache::Cache),
    Completions(completions::Completions),
}

impl Command {
    fn execute(self) -> Result<ExitCode> {
        match self {
            Self::Run(command) => command.execute(),
            Self::Build(command) => command.execute(),
            Self::Layout(command) => command.execute(),
            Self::Rewrite(command) => command.execute(),
            Self::Graph(command) => command.execute(),
            Self::Isa(command) => command.execute(),
            Self::Test(command) => command.execute(),
            Self::Trace(command) => command.execute(),
            Self::Leaks(command) => command.execute(),
            Self::Debug(command) => command.execute(),
            Self::Cc(command) => command.execute(),
            Self::Install(command) => command.execute(),
            Self::Cache(command) => command.execute(),
            Self::Completions(command) => command.execute(),
        }
    }
}

fn main() -> ExitCode {
    let arguments = inputs::mark_clang_flags(Command::command(), std::env::args_os().collect());
    Command::parse_from(arguments).execute().unwrap_or_else(|error| {
        eprintln!("isakit: {error:#}");
        ExitCode::FAILURE
    })
}
