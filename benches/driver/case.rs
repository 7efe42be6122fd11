//! One thing to measure, with its least result so far on each implementation.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result, bail};

use crate::group::{Group, Method};
use crate::implementation::{Implementation, Kind, run};
use crate::program::Program;

/// A whole process is short and noisy, so each round takes the least of this many.
const PROCESS_RUNS: usize = 3;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Value {
    Nanoseconds(f64),
    Bytes(f64),
}

impl Value {
    pub fn number(self) -> f64 {
        let (Self::Nanoseconds(number) | Self::Bytes(number)) = self;
        number
    }

    /// Reads the last line that a program printed.
    fn parse(output: &str) -> Result<Self> {
        match output.lines().last().and_then(|line| line.split_once(' ')) {
            Some((number, "ns")) => Ok(Self::Nanoseconds(number.parse()?)),
            Some((number, "bytes")) => Ok(Self::Bytes(number.parse()?)),
            _ => bail!("it reported no result"),
        }
    }

    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

/// How a case is run.
#[derive(Clone)]
enum Probe {
    /// By its name in the program.
    Named(String),
    ProcessTime,
    ProcessMemory,
    Edit,
}

#[derive(Clone, Copy)]
pub enum Outcome {
    /// The implementation lacks what the case needs.
    Absent,
    Failed,
    Pending,
    Least(Value),
}

pub struct Entry<'a> {
    implementation: &'a Implementation,
    executable: PathBuf,
    pub outcome: Outcome,
}

pub struct Case<'a> {
    program: &'a Program,
    pub name: String,
    pub goal: Option<f64>,
    probe: Probe,
    /// isakit's comes first.
    pub entries: Vec<Entry<'a>>,
}

/// A program as one implementation has built it.
struct Built {
    executable: PathBuf,
    /// Each named case, with its goal: 0 for the usual one, and less for none.
    listing: Vec<(String, f64)>,
}

impl Built {
    fn new(program: &Program, implementation: &Implementation) -> Result<Self> {
        let executable = match program.group.method {
            Method::Edit => PathBuf::new(),
            _ => implementation.build(program)?,
        };
        let mut listing = Vec::new();
        if matches!(program.group.method, Method::Cases | Method::ThreadedCases) {
            for line in run(&mut Command::new(&executable))?.lines() {
                let (goal, name) = line.split_once('\t').context("a malformed list of cases")?;
                listing.push((name.to_string(), goal.parse()?));
            }
        }
        Ok(Self { executable, listing })
    }

    fn has(&self, probe: &Probe) -> bool {
        let Probe::Named(name) = probe else { return true };
        self.listing.iter().any(|(listed, _)| listed == name)
    }
}

impl<'a> Case<'a> {
    /// Builds the program on each implementation that it runs on, and gives its cases.
    pub fn all_in(program: &'a Program, implementations: &'a [Implementation]) -> Vec<Self> {
        let build = |implementation: &Implementation| {
            if !program.runs_on(implementation.kind) {
                return Err(Outcome::Absent);
            }
            Built::new(program, implementation)
                .map_err(|error| fail(&program.path(), implementation.kind, error))
        };
        let builds: Vec<_> = implementations.iter().map(build).collect();

        let (group, title) = (program.group, program.title());
        let usual = Some(group.goal);
        let probes = match (group.method, builds.iter().flatten().next()) {
            (Method::Process, _) => vec![
                (format!("{title}: time"), usual, Probe::ProcessTime),
                (format!("{title}: memory"), usual, Probe::ProcessMemory),
            ],
            (Method::Edit, _) => vec![(title, usual, Probe::Edit)],
            // Nothing could build it, but the failure needs a row.
            (_, None) => vec![(title.clone(), usual, Probe::Named(title))],
            (method, Some(built)) => Vec::from_iter(built.listing.iter().map(|(name, goal)| {
                let goal = match *goal {
                    ..0.0 => None,
                    own if own > 0.0 && method == Method::Cases => Some(own),
                    _ => usual,
                };
                (format!("{name}{}", program.suffix), goal, Probe::Named(name.clone()))
            })),
        };

        let case = |(name, goal, probe)| {
            let entries = implementations.iter().zip(&builds).map(|(implementation, built)| {
                let (executable, outcome) = match built {
                    Ok(built) if built.has(&probe) => (built.executable.clone(), Outcome::Pending),
                    Ok(_) => (PathBuf::new(), Outcome::Absent),
                    Err(outcome) => (PathBuf::new(), *outcome),
                };
                Entry { implementation, executable, outcome }
            });
            Self { program, name, goal, entries: entries.collect(), probe }
        };
        probes.into_iter().map(case).collect()
    }

    pub fn family(&self) -> String {
        self.program.title()
    }

    pub fn group(&self) -> &'static Group {
        self.program.group
    }

    /// `group/file: name`, which filters are matched against.
    pub fn path(&self) -> String {
        format!("{}: {}", self.program.path(), self.name)
    }

    /// Runs the case on each implementation, starting with a different one in each round.
    pub fn measure(&mut self, round: u32) {
        let count = self.entries.len();
        for index in (0..count).map(|index| (index + round as usize) % count) {
            let entry = &self.entries[index];
            let least = match entry.outcome {
                Outcome::Absent | Outcome::Failed => continue,
                Outcome::Pending => None,
                Outcome::Least(least) => Some(least),
            };
            self.entries[index].outcome = match self.run(entry) {
                Ok(value) => Outcome::Least(value.least(least.unwrap_or(value))),
                Err(error) => fail(&self.path(), entry.implementation.kind, error),
            };
        }
    }

    fn run(&self, entry: &Entry) -> Result<Value> {
        let command = || Command::new(&entry.executable);
        match &self.probe {
            Probe::Named(name) => {
                let threaded = (self.group().method == Method::ThreadedCases).then_some("threaded");
                Value::parse(&run(command().arg(name).args(threaded))?)
            }
            Probe::ProcessMemory => Value::parse(&run(command().env("BENCH_PEAK_MEMORY", "1"))?),
            Probe::ProcessTime => (1..PROCESS_RUNS)
                .try_fold(time([command()])?, |least, _| Ok(least.least(time([command()])?))),
            Probe::Edit => {
                let edited = entry.implementation.folder()?.join("edited.m");
                edit(&self.program.source, &edited)?;
                time(entry.implementation.compile_and_run(&edited))
            }
        }
    }

    pub fn ours(&self) -> Option<Value> {
        self.entries[0].value()
    }

    /// How many times as fast, or as small, as the best peer isakit is.
    pub fn ratio(&self) -> Option<f64> {
        let best = self.entries[1..].iter().filter_map(Entry::value).reduce(Value::least)?;
        Some(best.number() / self.ours()?.number())
    }
}

impl Entry<'_> {
    fn value(&self) -> Option<Value> {
        if let Outcome::Least(value) = self.outcome { Some(value) } else { None }
    }
}

fn fail(what: &str, kind: Kind, error: anyhow::Error) -> Outcome {
    eprintln!("{what} failed on {}: {error:#}", kind.name());
    Outcome::Failed
}

fn time(commands: impl IntoIterator<Item = Command>) -> Result<Value> {
    let start = Instant::now();
    for mut command in commands {
        run(&mut command)?;
    }
    Ok(Value::Nanoseconds(start.elapsed().as_nanos() as f64))
}

/// Copies a source, with a last line that no cache has seen.
fn edit(source: &Path, copy: &Path) -> Result<()> {
    let edition = SystemTime::UNIX_EPOCH.elapsed()?.subsec_nanos();
    Ok(fs::write(copy, format!("{}const int edition = {edition};\n", fs::read_to_string(source)?))?)
}
