//! Waiting for expectations, while the thread's run loop runs.

use std::time::{Duration, Instant};

use foundation::collection::NSArray;
use foundation::prelude::*;
use foundation::run_loop;
use foundation::value::NSError;
use sys::Mutex;

use crate::case::{self, XCTestCase};
use crate::expectation::{Progress, XCTestExpectation};
use crate::issue::{Place, kind};

/// How often predicates are tried.
const POLL: Duration = Duration::from_millis(10);

constants!(XCTestErrorDomain = "com.apple.XCTestErrorDomain");

/// An `XCTWaiterResult`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Completed = 1,
    TimedOut,
    IncorrectOrder,
    InvertedFulfillment,
}

/// The run loop of the thread that began the latest wait. Any other notices when it next polls.
static WAITER: Mutex<Option<run_loop::Handle>> = Mutex::new(None);

pub fn wake() {
    let waiter = WAITER.lock().clone();
    waiter.inspect(run_loop::wake);
}

/// The outcome and the descriptions of those to blame, if the wait is over.
fn judge(all: &[Progress], in_order: bool, is_late: bool) -> Option<(Outcome, String)> {
    let names = |is_named: &dyn Fn(&Progress) -> bool| {
        let names: Vec<_> = all
            .iter()
            .filter(|one| is_named(one))
            .map(|one| format!("\"{}\"", one.description))
            .collect();
        Some(names.join(", ")).filter(|names| !names.is_empty())
    };
    let required = || all.iter().filter(|one| !one.is_inverted);
    if let Some(names) = names(&|one| one.is_inverted && one.fulfilled_at.is_some()) {
        return Some((Outcome::InvertedFulfillment, names));
    }
    if in_order && !required().map(|one| one.fulfilled_at.unwrap_or(usize::MAX)).is_sorted() {
        return Some((Outcome::IncorrectOrder, names(&|one| !one.is_inverted)?));
    }
    match names(&|one| !one.is_inverted && one.fulfilled_at.is_none()) {
        Some(names) => is_late.then_some((Outcome::TimedOut, names)),
        // With only inverted ones, waiting is the whole point.
        None => (is_late || all.iter().all(|one| !one.is_inverted))
            .then_some((Outcome::Completed, String::new())),
    }
}

fn wait(
    expectations: &[Owned<XCTestExpectation>],
    seconds: f64,
    in_order: bool,
) -> (Outcome, String) {
    if expectations.is_empty() {
        raise!(
            NSInternalInconsistencyException,
            "API violation - call made to wait without any expectations having been set."
        );
    }
    if let Some(case) = case::current() {
        let is_awaited = |pending: &mut Owned<XCTestExpectation>| {
            expectations.iter().any(|awaited| awaited.is(pending))
        };
        let _awaited: Vec<_> =
            case.state().pending.lock().expectations.extract_if(.., is_awaited).collect();
    }
    let _previous = WAITER.lock().replace(run_loop::current_handle());
    let (start, limit) =
        (Instant::now(), Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
    loop {
        let unfulfilled = expectations.iter().filter(|one| one.progress().fulfilled_at.is_none());
        autorelease_pool(|| unfulfilled.for_each(|one| one.poll()));
        let left = limit.saturating_sub(start.elapsed());
        let progress: Vec<_> = expectations.iter().map(|one| one.progress()).collect();
        if let Some(result) = judge(&progress, in_order, left.is_zero()) {
            expectations.iter().for_each(|one| one.stop());
            return result;
        }
        autorelease_pool(|| run_loop::run_current_for(left.min(POLL)));
    }
}

fn expectations_in(array: &NSArray) -> Vec<Owned<XCTestExpectation>> {
    array.to_vec().into_iter().map(Owned::into_type).collect()
}

#[class(extends = Object)]
struct XCTWaiter;

#[methods]
impl XCTWaiter {
    #[sel("+waitForExpectations:timeout:")]
    fn wait(expectations: &NSArray, seconds: f64) -> isize {
        Self::wait_in_order(expectations, seconds, false)
    }

    #[sel("+waitForExpectations:timeout:enforceOrder:")]
    fn wait_in_order(expectations: &NSArray, seconds: f64, in_order: bool) -> isize {
        wait(&expectations_in(expectations), seconds, in_order).0 as isize
    }

    #[sel("waitForExpectations:timeout:")]
    fn wait_as_instance(&self, expectations: &NSArray, seconds: f64) -> isize {
        Self::wait(expectations, seconds)
    }

    #[sel("waitForExpectations:timeout:enforceOrder:")]
    fn wait_in_order_as_instance(
        &self,
        expectations: &NSArray,
        seconds: f64,
        in_order: bool,
    ) -> isize {
        Self::wait_in_order(expectations, seconds, in_order)
    }
}

impl XCTestCase {
    pub fn must_wait_for(&self, expectation: &XCTestExpectation) -> Owned<XCTestExpectation> {
        self.state().pending.lock().expectations.push(expectation.retain());
        expectation.retain()
    }

    pub fn check_all_were_waited_for(&self) {
        let forgotten = std::mem::take(&mut self.state().pending.lock().expectations);
        for expectation in forgotten {
            expectation.stop();
            let message = format!(
                "Failed due to unwaited expectation '{}'.",
                expectation.progress().description
            );
            case::fail(kind::ASSERTION_FAILURE, &message, Place::default());
        }
    }

    /// Waits, and records a failure unless all went well.
    fn require_fulfillment(
        &self,
        expectations: &[Owned<XCTestExpectation>],
        seconds: f64,
        in_order: bool,
    ) -> Outcome {
        let (outcome, names) = wait(expectations, seconds, in_order);
        let message = match outcome {
            Outcome::Completed => return outcome,
            Outcome::TimedOut => format!(
                "Asynchronous wait failed: Exceeded timeout of {seconds} seconds, with unfulfilled expectations: {names}."
            ),
            Outcome::IncorrectOrder => {
                format!("Failed due to expectation fulfilled in incorrect order: requires {names}.")
            }
            Outcome::InvertedFulfillment => format!("Fulfilled inverted expectation {names}."),
        };
        case::fail(kind::ASSERTION_FAILURE, &message, Place::default());
        outcome
    }
}

#[methods]
impl XCTestCase {
    #[sel("expectationWithDescription:")]
    fn expect(&self, description: Option<&NSString>) -> Owned<XCTestExpectation> {
        let expectation =
            XCTestExpectation::init_with_description(alloc(XCTestExpectation::CLASS), description);
        expectation.set_forbids_extra(true);
        self.must_wait_for(&expectation)
    }

    #[sel("waitForExpectationsWithTimeout:handler:")]
    fn wait_for_all(&self, seconds: f64, handler: Option<&Block<(Option<&NSError>,)>>) {
        let expectations = self.state().pending.lock().expectations.clone();
        let error = match self.require_fulfillment(&expectations, seconds, false) {
            Outcome::Completed => None,
            outcome => {
                Some(NSError::new(XCTestErrorDomain, (outcome != Outcome::TimedOut).into(), None))
            }
        };
        handler.inspect(|handler| handler.call(error.as_deref()));
    }

    #[sel("waitForExpectations:timeout:")]
    fn wait_for(&self, expectations: &NSArray, seconds: f64) {
        self.wait_in_order_for(expectations, seconds, false);
    }

    #[sel("waitForExpectations:timeout:enforceOrder:")]
    fn wait_in_order_for(&self, expectations: &NSArray, seconds: f64, in_order: bool) {
        self.require_fulfillment(&expectations_in(expectations), seconds, in_order);
    }
}
