//! Finds the tests, and runs those that the command asks for.

use foundation::collection::NSArray;
use foundation::file::NSBundle;
use foundation::prelude::*;
use runtime::registry;

use crate::case::XCTestCase;
use crate::channel::{report, report_found};
use crate::observation;
use crate::suite::{XCTest, XCTestSuite};

#[methods]
impl XCTestCase {
    /// Private on a Mac, where test frameworks replace it to hide their own base classes.
    #[sel("+allSubclasses")]
    fn all_subclasses(class: Class) -> Owned<NSArray> {
        let mut classes = registry::lock().classes();
        classes.retain(|&other| other != class && other.is_subclass_of(class));
        NSArray::from_vec(
            classes.into_iter().map(|class| Object::from_class(class).retain()).collect(),
        )
    }
}

/// A suite for each class, by name.
fn discover() -> Owned<XCTestSuite> {
    let listed = XCTestCase::all_subclasses(XCTestCase::CLASS).to_vec();
    let mut classes: Vec<_> = listed.iter().filter_map(|class| class.id().as_class()).collect();
    classes.sort_by_key(|class| class.name().bytes());
    let all = XCTestSuite::with_name(XCTestSuite::CLASS, ns!("All tests"));
    classes.into_iter().filter_map(XCTestCase::default_suite).for_each(|suite| all.add(&suite));
    all
}

/// Every test case, with its class's suite.
fn cases_in(all: &XCTestSuite) -> Vec<(Owned<XCTestSuite>, Owned<XCTestCase>)> {
    let suites = all
        .tests()
        .to_vec()
        .into_iter()
        .filter_map(|test| test.downcast().map(XCTestSuite::retain));
    suites
        .flat_map(|suite| XCTest::cases(&suite).into_iter().map(move |case| (suite.clone(), case)))
        .collect()
}

#[export("_XCTestMain")]
fn main() -> i32 {
    autorelease_pool(|| observation::bundle_will_start(|| NSBundle::main()));
    // As in Xcode, a test's ivars outlive it.
    let all = autorelease_pool(discover).leak();
    let cases = autorelease_pool(|| cases_in(all));
    report_found(cases.iter().map(|(_, case)| autorelease_pool(|| case.title())));
    autorelease_pool(|| all.open(&all.new_run()));
    let mut open: Option<&XCTestSuite> = None;
    loop {
        let next = cases.get(report("next", "") as usize);
        if let Some(suite) = open.take_if(|open| next.is_none_or(|(suite, _)| !suite.is(open))) {
            autorelease_pool(|| {
                suite.close();
                all.count_in(suite);
            });
        }
        let Some((suite, case)) = next else { break };
        report("begin", "");
        case.attempt(|| {
            if open.replace(suite).is_none() {
                suite.open(&suite.new_run());
            }
            suite.run_part(case);
        });
        report("end", "");
    }
    autorelease_pool(|| {
        all.close();
        observation::bundle_did_finish(|| NSBundle::main());
    });
    0
}
