//! Runs the tests in a child process, and starts another when one crashes or hangs.
//!
//! The child's `channel.rs` describes what the two say to each other.

use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::report::{Case, Issue, Kind, Report, say};

const NO_MORE_TESTS: u64 = u64::MAX;
const UNKNOWN_PLACE: &str = "<unknown>:0";

struct Supervisor<'a> {
    filters: &'a [String],
    timeout: Duration,
    report: Report,
    /// The titles and numbers that the first child has listed.
    found: Vec<(String, u64)>,
    /// The first test that no child has begun.
    next: usize,
    /// When the test in progress began.
    began: Option<Instant>,
    has_finished: bool,
}

pub fn run(executable: &Path, filters: &[String], timeout: Duration) -> Result<Report> {
    let mut supervisor = Supervisor {
        filters,
        timeout,
        report: Report::default(),
        found: Vec::new(),
        next: 0,
        began: None,
        has_finished: false,
    };
    loop {
        let before = supervisor.report.cases.len();
        supervisor
            .run_child(executable)
            .with_context(|| format!("cannot run {}", executable.display()))?;
        if supervisor.wanted().is_none() || supervisor.report.cases.len() == before {
            break;
        }
        say(format_args!("Restarting after unexpected exit, crash, or test timeout."));
    }
    supervisor.report.finish();
    Ok(supervisor.report)
}

fn spawn(executable: &Path) -> io::Result<(Child, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    let descriptor = theirs.as_raw_fd();
    let mut command = Command::new(executable);
    // SAFETY: both calls are safe between `fork` and `exec`.
    unsafe {
        command.pre_exec(move || {
            libc::fcntl(descriptor, libc::F_SETFD, 0);
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    };
    Ok((command.env("ISAKIT_TEST_CHANNEL", descriptor.to_string()).spawn()?, ours))
}

impl Supervisor<'_> {
    fn run_child(&mut self, executable: &Path) -> io::Result<()> {
        let (mut child, socket) = spawn(executable)?;
        let has_hung =
            self.converse(&socket).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
        if has_hung {
            child.kill()?;
        }
        let status = child.wait()?;
        if self.has_finished && status.success() {
            return Ok(());
        }
        let when = if self.began.is_some() { "" } else { " outside a test" };
        let message = match status.code() {
            _ if has_hung => format!(
                "Hung{when}: stopped after {} seconds (see --timeout)",
                self.timeout.as_secs()
            ),
            Some(code) => format!("Exited{when} with status {code}"),
            None => format!("Crashed{when}: {status}"),
        };
        self.report.record(Issue { kind: Kind::Unexpected, place: UNKNOWN_PLACE.into(), message });
        self.end_test();
        Ok(())
    }

    /// Ends with an error, when the child closes the socket or runs out of time.
    fn converse(&mut self, mut socket: &UnixStream) -> io::Result<()> {
        let mut fields = BufReader::new(socket).split(0);
        loop {
            let spent = self.began.map_or(Duration::ZERO, |began| began.elapsed());
            let left = self.timeout.checked_sub(spent).ok_or(io::ErrorKind::WouldBlock)?;
            socket.set_read_timeout(Some(left))?;
            let mut field = || {
                io::Result::Ok(
                    String::from_utf8_lossy(&fields.next().ok_or(io::ErrorKind::UnexpectedEof)??)
                        .into_owned(),
                )
            };
            let mut report = [field()?, field()?, field()?, field()?];
            while report[0] == "found" {
                let [_, title, _, number] = report;
                self.found.push((title, number.parse().map_err(io::Error::other)?));
                report = [field()?, field()?, field()?, field()?];
            }
            socket.write_all(&self.hear(report).to_ne_bytes())?;
        }
    }

    fn hear(&mut self, [kind, message, file, line]: [String; 4]) -> u64 {
        let place = if file.is_empty() { UNKNOWN_PLACE.into() } else { format!("{file}:{line}") };
        match kind.as_str() {
            "start" => return self.found.is_empty().into(),
            "next" => {
                let wanted = self.wanted();
                (self.next, self.has_finished) =
                    (wanted.unwrap_or(self.found.len()), wanted.is_none());
                return wanted.map_or(NO_MORE_TESTS, |index| self.found[index].1);
            }
            "begin" => {
                self.report.begin(Case::new(&message));
                (self.next, self.began) = (self.next + 1, Some(Instant::now()));
            }
            "end" => self.end_test(),
            "failure" => self.report.record(Issue { kind: Kind::Failure, place, message }),
            "unexpected" => self.report.record(Issue { kind: Kind::Unexpected, place, message }),
            "skip" => self.report.record(Issue { kind: Kind::Skip, place, message }),
            _ => say(format_args!("{message}")),
        }
        0
    }

    fn end_test(&mut self) {
        self.began.take().inspect(|began| self.report.end(began.elapsed()));
    }

    /// The next test that the filters let through.
    fn wanted(&self) -> Option<usize> {
        (self.next..self.found.len()).find(|&index| {
            let (title, _) = &self.found[index];
            let case = Case::new(title);
            let path = format!("{}/{}", case.class, case.method);
            self.filters.is_empty()
                || self.filters.iter().any(|text| path.contains(text) || title.contains(text))
        })
    }
}
