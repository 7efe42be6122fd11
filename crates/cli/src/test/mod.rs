//! `isakit test`.

mod junit;
mod report;
mod settings;
mod supervisor;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::inputs::Inputs;
use crate::sdk;
use settings::Settings;

/// Build XCTest cases with the code that they test, and run them
#[derive(clap::Args)]
#[command(override_usage = "isakit test [CLANG FLAGS] [PATH...] [OPTIONS]")]
#[command(mut_arg("paths", |paths| paths.required(false).help("Files or folders; with none, those in isakit.toml")))]
pub struct Test {
    #[command(flatten)]
    inputs: Inputs,

    /// Run only the tests whose `Class/method` holds this text
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Leave out the files and folders that match
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// Build the files that match without ARC
    #[arg(long, value_name = "GLOB")]
    no_arc: Vec<String>,

    /// Include this header before each Objective-C file
    #[arg(long, value_name = "FILE")]
    prefix_header: Option<PathBuf>,

    /// Read settings from this file, instead of isakit.toml
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,

    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Stop a test that takes longer than this [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
}

const DEFAULT_TIMEOUT: u32 = 60;

impl Test {
    pub fn execute(mut self) -> Result<ExitCode> {
        let settings = Settings::read(self.project.as_deref())?;
        if self.inputs.paths.is_empty() {
            self.inputs.paths = settings.paths;
        }
        ensure!(
            !self.inputs.paths.is_empty(),
            "give the folders to test, or list them as `paths` in isakit.toml"
        );
        self.inputs.flags.splice(..0, settings.flags.into_iter().map(Into::into));

        let target = toolchain::TestTarget {
            paths: self.inputs.paths.clone(),
            exclude: [settings.exclude, self.exclude].concat(),
            no_arc: [settings.no_arc, self.no_arc].concat(),
            prefix_header: self.prefix_header.or(settings.prefix_header),
        };
        let project = self.inputs.project(&["-O0", "-g", "-DDEBUG=1"])?;
        let bundle = sdk::toolchain()?.build_tests(project, &target)?;

        let timeout = self.timeout.or(settings.timeout).unwrap_or(DEFAULT_TIMEOUT).max(1);
        let report =
            supervisor::run(&bundle.executable, &self.filter, Duration::from_secs(timeout.into()))?;
        if let Some(path) = self.junit {
            std::fs::write(&path, junit::render(&report)?)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let hint = if self.filter.is_empty() {
            "a test is a method of an XCTestCase subclass, named test…"
        } else {
            "none matches --filter"
        };
        ensure!(!report.cases.is_empty(), "found no test: {hint}");
        Ok(if report.has_passed() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
