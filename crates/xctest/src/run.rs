//! The record of one run of a test or a suite. It tells the observers what happens in it.

use foundation::collection::NSArray;
use foundation::date::NSDate;
use foundation::prelude::*;
use sys::Mutex;

use crate::case::XCTestCase;
use crate::issue::{Place, XCTIssue};
use crate::observation;
use crate::suite::XCTest;

#[derive(Clone, Default)]
pub struct Record {
    test: Option<Owned<XCTest>>,
    start: Option<f64>,
    stop: Option<f64>,
    failures: usize,
    unexpected: usize,
    is_skipped: bool,
    /// The runs of a suite's tests.
    parts: Vec<Owned<XCTestRun>>,
}

#[class(extends = Object, state = Mutex<Record>)]
pub struct XCTestRun;

#[class(extends = XCTestRun)]
pub struct XCTestCaseRun;

#[class(extends = XCTestRun)]
pub struct XCTestSuiteRun;

impl XCTestRun {
    fn record(&self) -> Record {
        self.state().lock().clone()
    }

    /// A count for this run and all that are part of it.
    fn total(&self, count: fn(&Record) -> usize) -> usize {
        let record = self.record();
        count(&record) + record.parts.iter().map(|part| part.total(count)).sum::<usize>()
    }

    pub fn skip(&self, message: &str, place: Place) {
        self.state().lock().is_skipped = true;
        observation::report("skip", message, &place);
    }

    pub fn add(&self, part: &Self) {
        let part = part.retain();
        self.state().lock().parts.push(part);
    }
}

#[methods]
impl XCTestRun {
    #[sel("+testRunWithTest:")]
    pub fn with_test(class: Class, test: &XCTest) -> Owned<Self> {
        Self::init_with_test(alloc(class), test)
    }

    #[sel("initWithTest:")]
    fn init_with_test(this: Owned<Self>, test: &XCTest) -> Owned<Self> {
        this.state().lock().test = Some(test.retain());
        this
    }

    #[sel("test")]
    fn test(&self) -> Option<Owned<XCTest>> {
        self.record().test
    }

    #[sel("start")]
    pub fn start(&self) {
        self.state().lock().start = Some(NSDate::now_seconds());
        self.test().inspect(|test| observation::will_start(test));
    }

    #[sel("stop")]
    pub fn stop(&self) {
        self.state().lock().stop = Some(NSDate::now_seconds());
        self.test().inspect(|test| observation::did_finish(test));
    }

    #[sel("startDate")]
    fn start_date(&self) -> Option<Owned<NSDate>> {
        self.record().start.map(NSDate::from_reference_seconds)
    }

    #[sel("stopDate")]
    fn stop_date(&self) -> Option<Owned<NSDate>> {
        self.record().stop.map(NSDate::from_reference_seconds)
    }

    #[sel("totalDuration")]
    fn total_duration(&self) -> f64 {
        let Record { start, stop, .. } = self.record();
        start.zip(stop).map_or(0.0, |(start, stop)| stop - start)
    }

    #[sel("testDuration")]
    fn test_duration(&self) -> f64 {
        match &self.record().parts[..] {
            [] => self.total_duration(),
            parts => parts.iter().map(|part| part.test_duration()).sum(),
        }
    }

    #[sel("testCaseCount")]
    fn case_count(&self) -> usize {
        self.test().map_or(0, |test| test.case_count())
    }

    #[sel("executionCount")]
    fn execution_count(&self) -> usize {
        self.total(|record| {
            let is_case = |test: &Owned<XCTest>| test.is_kind_of(XCTestCase::CLASS);
            (record.stop.is_some() && record.test.as_ref().is_some_and(is_case)).into()
        })
    }

    #[sel("skipCount")]
    fn skip_count(&self) -> usize {
        self.total(|record| record.is_skipped.into())
    }

    #[sel("failureCount")]
    fn failure_count(&self) -> usize {
        self.total(|record| record.failures)
    }

    #[sel("unexpectedExceptionCount")]
    fn unexpected_count(&self) -> usize {
        self.total(|record| record.unexpected)
    }

    #[sel("totalFailureCount")]
    fn total_failure_count(&self) -> usize {
        self.failure_count() + self.unexpected_count()
    }

    #[sel("hasSucceeded")]
    fn has_succeeded(&self) -> bool {
        self.total_failure_count() == 0
    }

    #[sel("hasBeenSkipped")]
    fn has_been_skipped(&self) -> bool {
        self.record().is_skipped
    }

    #[sel("recordIssue:")]
    pub fn record_issue(&self, issue: &XCTIssue) {
        if issue.is_unexpected() {
            self.state().lock().unexpected += 1;
            observation::report("unexpected", &issue.message(), &issue.place());
        } else {
            self.state().lock().failures += 1;
            observation::report("failure", &issue.message(), &issue.place());
        }
        self.test().inspect(|test| observation::did_record(test, issue));
    }

    #[sel("recordFailureWithDescription:inFile:atLine:expected:")]
    fn record_failure(
        &self,
        text: Option<&NSString>,
        file: Option<&NSString>,
        line: usize,
        is_expected: bool,
    ) {
        self.record_issue(&XCTIssue::from_failure(text, file, line, is_expected));
    }
}

#[methods]
impl XCTestSuiteRun {
    #[sel("addTestRun:")]
    fn add_run(&self, run: &XCTestRun) {
        self.add(run);
    }

    #[sel("testRuns")]
    fn runs(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.record().parts.into_iter().map(Owned::into_type).collect())
    }
}
