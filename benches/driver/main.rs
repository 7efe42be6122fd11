//! `make bench`: times the programs in `benches/` on isakit and on each installed peer, in one run.
//! `docs/benchmarks.md` gives the method, and says how to add a case.

mod case;
mod chart;
mod group;
mod implementation;
mod program;
mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use indicatif::ProgressIterator;

use case::Case;
use implementation::Implementation;
use report::Report;

#[derive(Parser)]
struct Options {
    /// Runs only the cases whose `group/file: name` contains one of these
    filters: Vec<String>,
    /// Where libobjc2 and a GNUstep Base built on it are installed
    #[arg(long, value_name = "PREFIX")]
    libobjc2: Option<PathBuf>,
    /// Where ObjFW is installed
    #[arg(long, value_name = "PREFIX")]
    objfw: Option<PathBuf>,
    /// How many results to take the least of
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Also writes the results here, as Markdown tables
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Also draws the ratios here, as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Added by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let implementations =
        Implementation::installed(options.libobjc2.as_deref(), options.objfw.as_deref())?;

    let mut cases = Vec::new();
    let programs = program::chosen(&options.filters)?;
    eprintln!("Building {} programs", programs.len());
    for program in programs.iter().progress() {
        cases.extend(Case::all_in(program, &implementations));
    }
    let is_chosen = |case: &Case| options.filters.iter().any(|word| case.path().contains(word));
    cases.retain(|case| options.filters.is_empty() || is_chosen(case));
    ensure!(!cases.is_empty(), "no case matches {:?}", options.filters);

    for round in 1..=options.rounds {
        eprintln!("Round {round} of {}", options.rounds);
        cases.iter_mut().progress().for_each(|case| case.measure(round));
    }

    let report = Report::new(&implementations, &cases);
    print!("{}", report.text());
    let write = |path: &Path, text| {
        fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
    };
    if let Some(path) = &options.table {
        write(path, report.markdown())?;
    }
    if let Some(path) = &options.chart {
        write(path, chart::draw(&report))?;
    }
    let all_ran = cases.iter().all(|case| case.ours().is_some());
    Ok(if all_ran { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
