//! Who hears of a test's progress: the user's observers, and `isakit test`.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foundation::base::singleton::Singleton;
use foundation::prelude::*;
use sys::Mutex;

use crate::case::XCTestCase;
use crate::channel::report_at;
use crate::issue::{Place, XCTIssue};
use crate::suite::XCTest;

#[protocol]
pub trait XCTestObservation {
    #[sel("testBundleWillStart:", optional)]
    fn bundle_will_start(&self, bundle: &Object);
    #[sel("testBundleDidFinish:", optional)]
    fn bundle_did_finish(&self, bundle: &Object);
    #[sel("testSuiteWillStart:", optional)]
    fn suite_will_start(&self, suite: &Object);
    #[sel("testSuiteDidFinish:", optional)]
    fn suite_did_finish(&self, suite: &Object);
    #[sel("testCaseWillStart:", optional)]
    fn case_will_start(&self, case: &Object);
    #[sel("testCaseDidFinish:", optional)]
    fn case_did_finish(&self, case: &Object);
    #[sel("testCase:didRecordIssue:", optional)]
    fn case_did_record(&self, case: &Object, issue: &Object);
    #[sel("testCase:didFailWithDescription:inFile:atLine:", optional)]
    fn case_did_fail(&self, case: &Object, text: &NSString, file: &NSString, line: usize);
}

static OBSERVERS: Mutex<Vec<Owned<Object>>> = Mutex::new(Vec::new());
static SUSPENSIONS: AtomicUsize = AtomicUsize::new(0);

fn is_suspended() -> bool {
    SUSPENSIONS.load(Relaxed) > 0
}

/// The observers that have this method.
fn listening_for(selector: Sel) -> impl Iterator<Item = Owned<Object>> {
    let observers = if is_suspended() { Vec::new() } else { OBSERVERS.lock().clone() };
    observers.into_iter().filter(move |observer| observer.responds_to(Some(selector)))
}

/// Tells `isakit test`.
pub fn report(kind: &str, message: &str, Place(file, line): &Place) {
    if !is_suspended() {
        report_at(kind, message, file, *line);
    }
}

pub fn bundle_will_start(bundle: fn() -> &'static Object) {
    listening_for(sel!(c"testBundleWillStart:")).for_each(|each| each.bundle_will_start(bundle()));
}

pub fn bundle_did_finish(bundle: fn() -> &'static Object) {
    listening_for(sel!(c"testBundleDidFinish:")).for_each(|each| each.bundle_did_finish(bundle()));
}

pub fn will_start(test: &XCTest) {
    if test.is_kind_of(XCTestCase::CLASS) {
        listening_for(sel!(c"testCaseWillStart:")).for_each(|each| each.case_will_start(test));
    } else {
        listening_for(sel!(c"testSuiteWillStart:")).for_each(|each| each.suite_will_start(test));
    }
}

pub fn did_finish(test: &XCTest) {
    if test.is_kind_of(XCTestCase::CLASS) {
        listening_for(sel!(c"testCaseDidFinish:")).for_each(|each| each.case_did_finish(test));
    } else {
        listening_for(sel!(c"testSuiteDidFinish:")).for_each(|each| each.suite_did_finish(test));
    }
}

pub fn did_record(test: &XCTest, issue: &XCTIssue) {
    let newer = sel!(c"testCase:didRecordIssue:");
    listening_for(newer).for_each(|each| each.case_did_record(test, issue));
    for observer in listening_for(sel!(c"testCase:didFailWithDescription:inFile:atLine:"))
        .filter(|observer| !observer.responds_to(Some(newer)))
    {
        let Place(file, line) = issue.place();
        let [text, file] = [issue.message(), file].map(|text| NSString::from_str(&text));
        observer.case_did_fail(test, &text, &file, line as usize);
    }
}

#[class(extends = Object)]
pub struct XCTestObservationCenter;

root::immortal!("XCTestObservationCenter", XCTestObservationCenter);

#[methods]
impl XCTestObservationCenter {
    #[sel("+sharedTestObservationCenter")]
    fn shared() -> &'static Self {
        static SHARED: Singleton = Singleton::of::<XCTestObservationCenter>();
        SHARED.get()
    }

    #[sel("addTestObserver:")]
    fn add(&self, observer: &Object) {
        let observer = observer.retain();
        OBSERVERS.lock().push(observer);
    }

    #[sel("removeTestObserver:")]
    fn remove(&self, observer: &Object) {
        let removed: Vec<_> = OBSERVERS.lock().extract_if(.., |each| each.is(observer)).collect();
        drop(removed);
    }

    /// Private on a Mac, where test frameworks use it to run tests of their own that are meant to fail.
    #[sel("_suspendObservationForBlock:")]
    fn suspend_for(&self, block: &Block<()>) {
        struct Suspension;
        impl Drop for Suspension {
            fn drop(&mut self) {
                SUSPENSIONS.fetch_sub(1, Relaxed);
            }
        }
        SUSPENSIONS.fetch_add(1, Relaxed);
        let _suspension = Suspension;
        block.call();
    }
}
