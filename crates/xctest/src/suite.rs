//! XCTest, the class of anything that can be run; suites of them; and the record of a run.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use foundation::collection::NSArray;
use foundation::prelude::*;
use foundation::value::NSError;

use crate::case::XCTestCase;

#[class(extends = Object)]
pub struct XCTest;

impl XCTest {
    /// This test if it is a case, and otherwise all the cases in it.
    pub fn cases(&self) -> Vec<Owned<XCTestCase>> {
        match (self.downcast::<XCTestCase>(), self.downcast::<XCTestSuite>()) {
            (Some(case), _) => vec![case.retain()],
            (_, Some(suite)) => {
                suite.tests().to_vec().iter().flat_map(|test| test.cast::<Self>().cases()).collect()
            }
            _ => Vec::new(),
        }
    }
}

#[methods]
impl XCTest {
    #[sel("name")]
    pub fn name(&self) -> Owned<NSString> {
        ns_format!("{}", self.class())
    }

    #[sel("testCaseCount")]
    fn case_count(&self) -> usize {
        self.cases().len()
    }

    #[sel("runTest")]
    pub fn run_test(&self) {
        self.cases().iter().for_each(|case| case.attempt(|| case.invoke_test()));
    }

    #[sel("setUp")]
    pub fn set_up(&self) {}

    #[sel("tearDown")]
    pub fn tear_down(&self) {}

    #[sel("setUpWithError:")]
    pub fn set_up_with_error(&self, _: Out<NSError>) -> bool {
        true
    }

    #[sel("tearDownWithError:")]
    pub fn tear_down_with_error(&self, _: Out<NSError>) -> bool {
        true
    }
}

#[derive(Default)]
pub struct Suite {
    name: Option<Owned<NSString>>,
    tests: Vec<Owned<Object>>,
}

#[class(extends = XCTest, state = Shared<Suite>)]
pub struct XCTestSuite;

#[methods]
impl XCTestSuite {
    #[sel("+testSuiteWithName:")]
    pub fn with_name(class: Class, name: &NSString) -> Owned<Self> {
        Self::init_with_name(alloc(class), name)
    }

    #[sel("initWithName:")]
    fn init_with_name(this: Owned<Self>, name: &NSString) -> Owned<Self> {
        this.state().replace(Suite { name: Some(name.copied()), tests: Vec::new() });
        this
    }

    #[sel("+testSuiteForTestCaseClass:")]
    pub fn for_class(class: Class, case_class: Class) -> Owned<Self> {
        let suite = Self::with_name(class, &ns_format!("{case_class}"));
        for invocation in
            XCTestCase::invocations(case_class).map(|all| all.to_vec()).unwrap_or_default()
        {
            suite.add(&XCTestCase::with_invocation(case_class, Some(invocation.cast())));
        }
        suite
    }

    #[sel("name")]
    fn name(&self) -> Option<Owned<NSString>> {
        self.state().peek(|suite| suite.name.clone())
    }

    #[sel("addTest:")]
    fn add(&self, test: &Object) {
        let test = test.retain();
        self.state().write().tests.push(test);
    }

    #[sel("tests")]
    fn tests(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.state().peek(|suite| suite.tests.clone()))
    }
}

#[derive(Default)]
pub struct Counts {
    pub failures: AtomicUsize,
    pub unexpected: AtomicUsize,
    pub is_skipped: AtomicBool,
}

#[class(extends = Object, state = Counts)]
pub struct XCTestRun;

#[methods]
impl XCTestRun {
    #[sel("failureCount")]
    fn failure_count(&self) -> usize {
        self.state().failures.load(Relaxed)
    }

    #[sel("unexpectedExceptionCount")]
    fn unexpected_count(&self) -> usize {
        self.state().unexpected.load(Relaxed)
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
        self.state().is_skipped.load(Relaxed)
    }
}
