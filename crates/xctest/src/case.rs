//! XCTestCase: one test method, with its set-up, its teardown and its failures.
//!
//! Failures may be recorded from any thread. Stopping a test early is an exception, `Interruption`,
//! which only the thread that runs the test throws.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use foundation::base::description::describe;
use foundation::base::exception::NSException;
use foundation::collection::NSArray;
use foundation::forwarding::{Forwarding, NSInvocation};
use foundation::prelude::*;
use foundation::value::NSError;

use runtime::send::lookup;
use runtime::{Method, registry};
use sys::Mutex;

use crate::channel::{report, report_at};
use crate::expectation::XCTestExpectation;
use crate::issue::{Place, XCTIssue, kind};
use crate::run::{XCTestCaseRun, XCTestRun};
use crate::suite::{XCTest, XCTestSuite};

/// What `XCTExpectFailure` has announced.
pub struct ExpectedFailure {
    pub reason: String,
    pub is_matched: bool,
}

#[derive(Default)]
pub struct Pending {
    teardown_blocks: Vec<Owned<Block<()>>>,
    pub expectations: Vec<Owned<XCTestExpectation>>,
    pub expected_failures: Vec<ExpectedFailure>,
    pub stopwatch: crate::measure::Stopwatch,
}

#[derive(Default)]
pub struct State {
    invocation: Shared<Option<Owned<NSInvocation>>>,
    stops_at_failure: AtomicBool,
    /// The thread that runs it.
    thread: AtomicUsize,
    pub pending: Mutex<Pending>,
}

#[class(extends = XCTest, state = State)]
pub struct XCTestCase;

#[class(extends = Object, name = "_XCTestCaseInterruptionException")]
pub struct Interruption;

pub fn interrupt() -> ! {
    runtime::exception::throw(Some(Interruption::create(()).autorelease().id()))
}

static CURRENT: Mutex<Option<Owned<XCTestCase>>> = Mutex::new(None);

/// The test that is running, or that ran last.
pub fn current() -> Option<Owned<XCTestCase>> {
    CURRENT.lock().clone()
}

/// Records an issue against the current test.
pub fn fail(kind: isize, message: &str, place: Place) {
    match current() {
        Some(case) => case.record_issue(&XCTIssue::new(kind, message, place)),
        None => _ = report_at("unexpected", message, &place.0, place.1),
    }
}

/// As in `NSRangeException`, `index 3 beyond bounds`.
pub fn name_and_reason(thrown: Option<&Object>) -> (String, String) {
    let text = |string: Option<Owned<NSString>>| {
        describe(string.as_deref().map(|string| &**string)).to_string()
    };
    match thrown.and_then(Object::downcast::<NSException>) {
        Some(exception) => (text(exception.name()), text(exception.reason())),
        None => (
            thrown.map_or("nil".into(), |object| object.class().to_string()),
            describe(thrown).to_string(),
        ),
    }
}

impl XCTestCase {
    /// As in `-[PersonTests testName]`, whatever a subclass makes of `-name`.
    pub fn title(&self) -> String {
        let name = self.name().to_string();
        if name.starts_with("-[") && name.ends_with(']') {
            name
        } else {
            format!("-[{} {name}]", self.class())
        }
    }

    /// Runs one step of this test. An exception ends the step, and is a failure.
    pub fn attempt(&self, step: impl FnOnce()) {
        let previous = CURRENT.lock().replace(self.retain());
        drop(previous);
        self.state().thread.store(sys::thread_id(), Relaxed);
        autorelease_pool(|| {
            let Err(thrown) = bridge::catch(step) else { return };
            if thrown.as_deref().is_none_or(|thrown| thrown.isa() != Interruption::CLASS) {
                let (name, reason) = name_and_reason(thrown.as_deref());
                let message = format!("failed: caught \"{name}\", \"{reason}\"");
                let _ =
                    bridge::catch(|| fail(kind::UNCAUGHT_EXCEPTION, &message, Place::default()));
            }
        });
    }

    /// A case that was never started can still be given failures.
    fn run(&self) -> Owned<XCTestRun> {
        self.test_run().unwrap_or_else(|| self.new_run())
    }

    pub fn skip(&self, message: &str, place: Place) -> ! {
        self.run().skip(message, place);
        interrupt()
    }

    /// A subclass may override either of the two methods that record a failure, so the one that is
    /// called first goes on to the other, which accepts it.
    fn relay(&self, issue: &XCTIssue, call_other: impl FnOnce()) {
        thread_local!(static IS_RELAYING: Cell<bool> = const { Cell::new(false) });
        if IS_RELAYING.replace(true) {
            return self.accept(issue);
        }
        let result = bridge::catch(call_other);
        IS_RELAYING.set(false);
        if let Err(thrown) = result {
            runtime::exception::throw(thrown.map(|thrown| thrown.autorelease().id()));
        }
    }

    fn accept(&self, issue: &XCTIssue) {
        let excuse = self.state().pending.lock().expected_failures.last_mut().map(|expected| {
            expected.is_matched = true;
            expected.reason.clone()
        });
        if let Some(reason) = excuse {
            let (title, message) = (self.title(), issue.message());
            report("note", &format!("Expected failure in {title}: {message}\nReason: ({reason})"));
        } else {
            self.run().record_issue(issue);
        }
        if !self.continues_after_failure() && self.state().thread.load(Relaxed) == sys::thread_id()
        {
            interrupt();
        }
    }

    /// Ends the step if `method` gives an error.
    fn require(&self, method: impl FnOnce(Out<NSError>) -> bool) {
        if let (false, error) = Out::capture(method) {
            let error = describe(error.as_deref().map(|error| &**error));
            fail(
                kind::THROWN_ERROR,
                &format!("failed: caught error: \"{}\"", *error),
                Place::default(),
            );
            interrupt();
        }
    }

    /// Fails for each failure that was announced since there were `count`, and did not come.
    pub fn settle_expected_failures(&self, count: usize) {
        let announced = self.state().pending.lock().expected_failures.split_off(count);
        for ExpectedFailure { reason, .. } in
            announced.into_iter().filter(|expected| !expected.is_matched)
        {
            fail(
                kind::UNMATCHED_EXPECTED_FAILURE,
                &format!("Expected failure '{reason}' but none recorded"),
                Place::default(),
            );
        }
    }
}

fn is_test(method: &Method) -> bool {
    let types =
        method.types.and_then(|types| runtime::abi::encoding::signature(types.bytes()).ok());
    method.selector().name().bytes().starts_with(b"test")
        && types.is_some_and(|types| types.len() == 3 && types[0].unqualified() == b"v")
}

#[methods]
impl XCTestCase {
    #[sel("+testCaseWithInvocation:")]
    pub fn with_invocation(class: Class, invocation: Option<&NSInvocation>) -> Owned<Self> {
        Self::init_with_invocation(alloc(class), invocation)
    }

    #[sel("initWithInvocation:")]
    fn init_with_invocation(this: Owned<Self>, invocation: Option<&NSInvocation>) -> Owned<Self> {
        let this: Owned<Self> = Object::init(this.into_type())
            .unwrap_or_else(|| {
                raise!(NSInternalInconsistencyException, "*** A test case's -init gave nil")
            })
            .into_type();
        this.set_invocation(invocation);
        this
    }

    #[sel("+testCaseWithSelector:")]
    fn with_selector(class: Class, selector: Sel) -> Owned<Self> {
        Self::init_with_selector(alloc(class), selector)
    }

    #[sel("initWithSelector:")]
    fn init_with_selector(this: Owned<Self>, selector: Sel) -> Owned<Self> {
        let invocation = invocation_of(this.class(), selector);
        Self::init_with_invocation(this, Some(&invocation))
    }

    #[sel("+testInvocations")]
    pub fn invocations(class: Class) -> Option<Owned<NSArray>> {
        let registry = registry::lock_for(class);
        let methods: Vec<_> = class.lineage().flat_map(|class| registry.methods(class)).collect();
        drop(registry);
        let names: BTreeSet<_> = methods
            .into_iter()
            .filter(|method| is_test(method))
            .map(|method| method.selector().name().bytes())
            .collect();
        let mut names: Vec<_> = names.into_iter().collect();
        names.sort_by_key(|name| name.to_ascii_lowercase());
        Some(NSArray::from_vec(
            names
                .into_iter()
                .map(|name| invocation_of(class, runtime::selector::register(name)).into_type())
                .collect(),
        ))
    }

    #[sel("+defaultTestSuite")]
    pub fn default_suite(class: Class) -> Option<Owned<XCTestSuite>> {
        Some(XCTestSuite::for_class(XCTestSuite::CLASS, class))
    }

    #[sel("+setUp")]
    pub fn set_up_class(class: Class) {
        let _ = class;
    }

    #[sel("+tearDown")]
    pub fn tear_down_class(class: Class) {
        let _ = class;
    }

    #[sel("invocation")]
    fn invocation(&self) -> Option<Owned<NSInvocation>> {
        self.state().invocation.peek(Clone::clone)
    }

    #[sel("setInvocation:")]
    fn set_invocation(&self, invocation: Option<&NSInvocation>) {
        self.state().invocation.replace(invocation.map(ObjectType::retain));
    }

    #[sel("name")]
    #[sel("description")]
    fn name(&self) -> Owned<NSString> {
        let selector = self.invocation().and_then(|invocation| invocation.selector());
        ns_format!("-[{} {}]", self.class(), selector.map_or(Text::new(c"(null)"), Sel::name))
    }

    #[sel("testRunClass")]
    fn run_class(&self) -> Option<Class> {
        Some(XCTestCaseRun::CLASS)
    }

    #[sel("performTest:")]
    fn perform(&self, run: &XCTestRun) {
        // One test may run another.
        let outer = current();
        self.begin(run);
        self.attempt(|| self.invoke_test());
        run.stop();
        let inner = std::mem::replace(&mut *CURRENT.lock(), outer);
        drop(inner);
    }

    #[sel("continueAfterFailure")]
    fn continues_after_failure(&self) -> bool {
        !self.state().stops_at_failure.load(Relaxed)
    }

    #[sel("setContinueAfterFailure:")]
    fn set_continues_after_failure(&self, continues: bool) {
        self.state().stops_at_failure.store(!continues, Relaxed);
    }

    #[sel("addTeardownBlock:")]
    fn add_teardown_block(&self, block: &Block<()>) {
        let block = block.retain();
        self.state().pending.lock().teardown_blocks.push(block);
    }

    #[sel("invokeTest")]
    pub fn invoke_test(&self) {
        self.attempt(|| {
            self.require(|error| self.set_up_with_error(error));
            self.set_up();
            self.invocation().inspect(|invocation| invocation.invoke_with_target(Some(self.id())));
            self.check_all_were_waited_for();
        });
        for block in std::iter::from_fn(|| self.state().pending.lock().teardown_blocks.pop()) {
            self.attempt(|| block.call());
        }
        self.attempt(|| self.tear_down());
        self.attempt(|| self.require(|error| self.tear_down_with_error(error)));
        self.attempt(|| self.settle_expected_failures(0));
    }

    #[sel("recordIssue:")]
    pub fn record_issue(&self, issue: &XCTIssue) {
        let older = sel!(c"recordFailureWithDescription:inFile:atLine:expected:");
        let method = |class| lookup::method(class, older).map(std::ptr::from_ref);
        if method(self.isa()) == method(Self::CLASS) {
            return self.accept(issue);
        }
        self.relay(issue, || {
            let Place(file, line) = issue.place();
            let [text, file] = [issue.message(), file].map(|text| NSString::from_str(&text));
            self.record_failure(Some(&text), Some(&file), line as usize, !issue.is_unexpected());
        });
    }

    #[sel("recordFailureWithDescription:inFile:atLine:expected:")]
    fn record_failure(
        &self,
        text: Option<&NSString>,
        file: Option<&NSString>,
        line: usize,
        is_expected: bool,
    ) {
        let issue = XCTIssue::from_failure(text, file, line, is_expected);
        self.relay(&issue, || self.record_issue(&issue));
    }

    /// Private on a Mac, where test frameworks call it for the exceptions that they catch.
    #[sel("_recordUnexpectedFailureWithDescription:exception:")]
    fn record_unexpected(&self, text: Option<&NSString>, _: Option<&Object>) {
        self.record_failure(text, None, 0, false);
    }
}

fn invocation_of(class: Class, selector: Sel) -> Owned<NSInvocation> {
    let invocation = NSInvocation::with_signature(
        Object::instance_method_signature(class, Some(selector)).as_deref(),
    );
    invocation.set_selector(Some(selector));
    invocation
}
