//! `make bench-commands`: the time and peak memory of each command, on inputs of three sizes.

mod inputs;

use std::fs::{self, File};
use std::io::{self, Write};
use std::mem::MaybeUninit;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fmt};

use anyhow::{Result, ensure};

use inputs::Input;

const WORK: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/commands");
const SCALES: [usize; 3] = [1, 10, 1000];
/// A command is run again until this much time has gone, and the quickest run counts.
const PATIENCE: Duration = Duration::from_millis(100);

/// What the cache knows of the input when the command starts.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    /// Nothing. It holds only the SDK.
    Cold,
    /// All but one file.
    Edited,
    Warm,
}

use Start::{Cold, Edited, Warm};

/// A command line, with its words parted by spaces.
type Step = (&'static str, Start);
/// An input, what it holds and how many at 1x, and the commands that are run on it in order.
type Series = (Input, &'static str, usize, &'static [Step]);

const RUN: &[Step] = &[("run .", Cold), ("run .", Edited), ("run .", Warm), ("cache", Warm)];
const INSPECT: &[Step] = &[
    ("cc -c main.m -fobjc-arc -g", Cold),
    ("layout .", Edited),
    ("rewrite .", Warm),
    ("graph . -o out.svg", Warm),
];
const BUILD: &[Step] = &[("build . -o out", Warm), ("debug . --commands ../lldb", Warm)];
const TEST: &[Step] = &[("test . --junit ../out.xml", Warm)];
const LEAKS: &[Step] = &[("run .", Warm), ("leaks .", Warm)];

const SERIES: [Series; 13] = [
    (inputs::files, "files", 1, RUN),
    (inputs::files, "files", 1, &[("layout .", Cold), ("layout .", Edited)]),
    (inputs::classes, "classes", 1, INSPECT),
    (inputs::classes, "classes", 1, BUILD),
    (inputs::ivars, "ivars", 10, INSPECT),
    (inputs::generations, "generations", 1, INSPECT),
    (inputs::passing_tests, "passing tests", 10, TEST),
    (inputs::failing_tests, "failing tests", 10, TEST),
    (inputs::exiting_tests, "tests, of which a tenth exit", 10, TEST),
    (inputs::short_lives, "objects made and freed", 100, &[("trace .", Warm), ("leaks .", Warm)]),
    (inputs::ring, "objects in a ring", 1000, LEAKS),
    (inputs::cycles, "cycles", 200, LEAKS),
    (inputs::classes, "", 0, &[("isa 0x011dffff80605089", Cold), ("install --prefix out", Cold)]),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    time: Duration,
    /// Of the largest process, which may be clang.
    peak_kib: i64,
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.0} ms, {} MiB", self.time.as_secs_f64() * 1e3, self.peak_kib / 1024)
    }
}

fn main() -> Result<()> {
    let filters: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    fs::create_dir_all(WORK)?;
    fs::write(Path::new(WORK).join("lldb"), "b main\nrun\npo [Item0 new]\nobjc class Item0\n")?;

    println!("| Command | Input at 1x | 1x | 10x | 1,000x |\n|---|---|--:|--:|--:|");
    for (input, unit, count, commands) in SERIES {
        let mut rows = Vec::from_iter(commands.iter().map(|&(words, start)| {
            let note = [", cold", ", one file edited", ""][start as usize];
            let holds = if count == 0 { String::new() } else { format!("{unit}: {count}") };
            (words, start, format!("| `{words}`{note} | {holds} |"))
        }));
        rows.retain(|(.., row)| {
            filters.is_empty() || filters.iter().any(|word| row.contains(word))
        });
        for scale in SCALES.into_iter().take(if count == 0 { 1 } else { SCALES.len() }) {
            let folder = Path::new(WORK).join(format!("{unit} {scale}x"));
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder)?;
            input(&folder, count * scale)?;
            for (words, start, row) in &mut rows {
                *row += &format!(" {} |", least_cost(&folder, words, *start)?);
            }
        }
        let empty = if count == 0 { " | |" } else { "" };
        rows.iter().for_each(|(.., row)| println!("{row}{empty}"));
    }
    Ok(())
}

fn least_cost(folder: &Path, words: &str, start: Start) -> Result<Cost> {
    if start != Cold {
        run(folder, words)?;
    }
    let once = || {
        match start {
            Cold => {
                run(folder, "cache clear")?;
                run(folder, "cc --version")?;
            }
            Edited => writeln!(File::options().append(true).open(folder.join("main.m"))?)?,
            Warm => {}
        }
        run(folder, words)
    };
    let began = Instant::now();
    let mut least = once()?;
    while began.elapsed() < PATIENCE {
        least = least.min(once()?);
    }
    Ok(least)
}

fn run(folder: &Path, words: &str) -> Result<Cost> {
    let log = Path::new(WORK).join("log");
    let mut command = Command::new(env!("CARGO_BIN_EXE_isakit"));
    command.args(words.split(' ')).current_dir(folder).env("ISAKIT_CACHE", folder.join(".cache"));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);

    let began = Instant::now();
    let child = command.spawn()?.id() as libc::pid_t;
    let (mut status, mut usage) = (0, MaybeUninit::uninit());
    // SAFETY: `wait4` fills in the usage unless it fails.
    let usage = unsafe {
        ensure!(
            libc::wait4(child, &mut status, 0, usage.as_mut_ptr()) > 0,
            io::Error::last_os_error()
        );
        usage.assume_init()
    };
    let time = began.elapsed();

    // Failing tests and leaked cycles give a status of 1, but no message.
    let messages = fs::read_to_string(log)?;
    let has_worked = status == 0 || libc::WEXITSTATUS(status) == 1 && messages.is_empty();
    ensure!(has_worked, "`isakit {words}` failed in {}:\n{messages}", folder.display());
    Ok(Cost { time, peak_kib: usage.ru_maxrss })
}
