//! XCTest, the class of anything that can be run, and suites of them.

use foundation::collection::NSArray;
use foundation::prelude::*;
use foundation::value::NSError;
use sys::Mutex;

use crate::case::XCTestCase;
use crate::run::{XCTestRun, XCTestSuiteRun};

/// Its state is its latest run.
#[class(extends = Object, state = Mutex<Option<Owned<XCTestRun>>>)]
pub struct XCTest;

fn as_test(object: &Object) -> &XCTest {
    object.downcast().unwrap_or_else(|| {
        raise!(
            NSInvalidArgumentException,
            "*** A suite holds a {}, which is no test",
            object.class()
        )
    })
}

impl XCTest {
    pub fn new_run(&self) -> Owned<XCTestRun> {
        XCTestRun::with_test(self.run_class().unwrap_or(XCTestRun::CLASS), self)
    }

    pub fn begin(&self, run: &XCTestRun) {
        let previous = self.state().lock().replace(run.retain());
        drop(previous);
        run.start();
    }

    /// This test if it is a case, and otherwise all the cases in it.
    pub fn cases(&self) -> Vec<Owned<XCTestCase>> {
        match (self.downcast::<XCTestCase>(), self.downcast::<XCTestSuite>()) {
            (Some(case), _) => vec![case.retain()],
            (_, Some(suite)) => {
                suite.tests().to_vec().iter().flat_map(|test| as_test(test).cases()).collect()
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
    pub fn case_count(&self) -> usize {
        self.cases().len()
    }

    #[sel("runTest")]
    pub fn run_test(&self) {
        self.perform(&self.new_run());
    }

    #[sel("performTest:")]
    fn perform(&self, run: &XCTestRun) {
        self.begin(run);
        run.stop();
    }

    #[sel("testRun")]
    pub fn test_run(&self) -> Option<Owned<XCTestRun>> {
        self.state().lock().clone()
    }

    #[sel("testRunClass")]
    fn run_class(&self) -> Option<Class> {
        None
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
    /// The class whose `+setUp` has run, and whose `+tearDown` has not.
    prepared: Option<Class>,
}

#[class(extends = XCTest, state = Shared<Suite>)]
pub struct XCTestSuite;

impl XCTestSuite {
    pub fn open(&self, run: &XCTestRun) {
        self.begin(run);
        self.set_up();
    }

    pub fn run_part(&self, test: &XCTest) {
        self.prepare(test.downcast::<XCTestCase>().map(|case| case.class()));
        test.run_test();
        self.count_in(test);
    }

    /// Makes the test's latest run a part of this suite's.
    pub fn count_in(&self, test: &XCTest) {
        self.test_run().zip(test.test_run()).inspect(|(whole, part)| whole.add(part));
    }

    pub fn close(&self) {
        self.prepare(None);
        self.tear_down();
        self.test_run().inspect(|run| run.stop());
    }

    fn prepare(&self, class: Option<Class>) {
        let previous = std::mem::replace(&mut self.state().write().prepared, class);
        if previous != class {
            previous.inspect(|&class| XCTestCase::tear_down_class(class));
            class.inspect(|&class| XCTestCase::set_up_class(class));
        }
    }
}

#[methods]
impl XCTestSuite {
    #[sel("+testSuiteWithName:")]
    pub fn with_name(class: Class, name: &NSString) -> Owned<Self> {
        Self::init_with_name(alloc(class), name)
    }

    #[sel("initWithName:")]
    fn init_with_name(this: Owned<Self>, name: &NSString) -> Owned<Self> {
        this.state().replace(Suite { name: Some(name.copied()), ..Suite::default() });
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

    #[sel("performTest:")]
    fn perform(&self, run: &XCTestRun) {
        self.open(run);
        self.tests().to_vec().iter().for_each(|test| self.run_part(as_test(test)));
        self.close();
    }

    #[sel("testRunClass")]
    fn run_class(&self) -> Option<Class> {
        Some(XCTestSuiteRun::CLASS)
    }

    #[sel("addTest:")]
    pub fn add(&self, test: &Object) {
        let test = test.retain();
        self.state().write().tests.push(test);
    }

    #[sel("tests")]
    pub fn tests(&self) -> Owned<NSArray> {
        NSArray::from_vec(self.state().peek(|suite| suite.tests.clone()))
    }
}
