//! The results of a run, printed as they come, in Xcode's form.

use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Failure,
    /// An exception, a crash or a hang.
    Unexpected,
    Skip,
}

pub struct Issue {
    pub kind: Kind,
    /// As `file:line`.
    pub place: String,
    pub message: String,
}

pub struct Case {
    pub class: String,
    pub method: String,
    pub issues: Vec<Issue>,
    pub time: Duration,
}

impl Case {
    /// `title` is as `-[Class method]`.
    pub fn new(title: &str) -> Self {
        let inside =
            title.strip_prefix("-[").and_then(|rest| rest.strip_suffix(']')).unwrap_or(title);
        let (class, method) = inside.split_once(' ').unwrap_or((inside, ""));
        Self {
            class: class.into(),
            method: method.into(),
            issues: Vec::new(),
            time: Duration::ZERO,
        }
    }

    pub fn title(&self) -> String {
        format!("-[{} {}]", self.class, self.method)
    }

    /// The gravest kind of issue that it had.
    pub fn outcome(&self) -> Option<Kind> {
        let has = |kind: &Kind| self.issues.iter().any(|issue| issue.kind == *kind);
        [Kind::Unexpected, Kind::Failure, Kind::Skip].into_iter().find(has)
    }

    fn has_failed(&self) -> bool {
        self.outcome().is_some_and(|kind| kind != Kind::Skip)
    }
}

#[derive(Default)]
pub struct Report {
    pub cases: Vec<Case>,
    /// The first case of the class whose tests are running.
    suite_start: usize,
}

impl Report {
    pub fn has_passed(&self) -> bool {
        !self.cases.iter().any(Case::has_failed)
    }

    pub fn begin(&mut self, case: Case) {
        if self.cases.last().is_none_or(|last| last.class != case.class) {
            self.end_suite();
            say(format_args!("Test Suite '{}' started", case.class));
        }
        say(format_args!("Test Case '{}' started.", case.title()));
        self.cases.push(case);
    }

    /// An issue that comes between tests counts against the one before.
    pub fn record(&mut self, issue: Issue) {
        if self.cases.is_empty() {
            self.begin(Case::new("-[XCTest start]"));
        }
        let case = self.cases.last_mut().expect("there is one now");
        let severity = if issue.kind == Kind::Skip { "" } else { "error: " };
        say(format_args!("{}: {severity}{} : {}", issue.place, case.title(), issue.message));
        case.issues.push(issue);
    }

    pub fn end(&mut self, time: Duration) {
        let Some(case) = self.cases.last_mut() else { return };
        case.time = time;
        let verdict = match case.outcome() {
            None => "passed",
            Some(Kind::Skip) => "skipped",
            Some(_) => "failed",
        };
        say(format_args!(
            "Test Case '{}' {verdict} ({:.3} seconds).",
            case.title(),
            time.as_secs_f64()
        ));
    }

    fn end_suite(&mut self) {
        let cases = &self.cases[std::mem::replace(&mut self.suite_start, self.cases.len())..];
        cases.first().inspect(|first| summarize(&first.class, cases));
    }

    pub fn finish(&mut self) {
        self.end_suite();
        let failed: Vec<_> =
            self.cases.iter().filter(|case| case.has_failed()).map(Case::title).collect();
        if !failed.is_empty() {
            say(format_args!("\nFailing tests:\n\t{}\n", failed.join("\n\t")));
        }
        if !self.cases.is_empty() {
            summarize("All tests", &self.cases);
        }
    }
}

fn summarize(name: &str, cases: &[Case]) {
    let issues = |kind| {
        cases.iter().flat_map(|case| &case.issues).filter(|issue| issue.kind == kind).count()
    };
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (unexpected, seconds) =
        (issues(Kind::Unexpected), cases.iter().map(|case| case.time.as_secs_f64()).sum::<f64>());
    let failures = issues(Kind::Failure) + unexpected;
    let skipped = match cases.iter().filter(|case| case.outcome() == Some(Kind::Skip)).count() {
        0 => String::new(),
        count => counted(count, "test") + " skipped and ",
    };
    say(format_args!("Test Suite '{name}' {}", if failures == 0 { "passed" } else { "failed" }));
    say(format_args!(
        "\t Executed {}, with {skipped}{} ({unexpected} unexpected) in {seconds:.3} ({seconds:.3}) seconds",
        counted(cases.len(), "test"),
        counted(failures, "failure"),
    ));
}

/// A closed pipe does not stop the tests, or the report file.
pub fn say(line: std::fmt::Arguments) {
    use std::io::Write;
    let _ = writeln!(std::io::stdout(), "{line}");
}
