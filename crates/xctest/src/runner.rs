//! Finds the tests, and runs those that the command asks for.

use std::cell::OnceCell;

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

/// A test's number is its class's place times this, plus its place among the class's cases.
const CLASS_STRIDE: usize = 1 << 32;

/// A class, whose suite is made at first need. A process that takes over after a crash then spends
/// no time on the tests that it will not reach.
struct TestClass {
    class: Class,
    cases: OnceCell<Vec<(Owned<XCTestSuite>, Owned<XCTestCase>)>>,
}

impl TestClass {
    /// In the order of their names.
    fn all() -> Vec<Self> {
        let listed = XCTestCase::all_subclasses(XCTestCase::CLASS).to_vec();
        let mut classes: Vec<_> = listed.iter().filter_map(|class| class.id().as_class()).collect();
        classes.sort_by_cached_key(|class| class.name().bytes());
        classes.into_iter().map(|class| Self { class, cases: OnceCell::new() }).collect()
    }

    /// Each with the class's suite, which becomes a part of `all`.
    fn cases(&self, all: &XCTestSuite) -> &[(Owned<XCTestSuite>, Owned<XCTestCase>)] {
        let discover = || {
            let suite = XCTestCase::default_suite(self.class)?;
            all.add(&suite);
            let cases = XCTest::cases(suite.downcast::<XCTestSuite>()?).into_iter();
            Some(cases.map(|case| (suite.clone(), case)).collect())
        };
        self.cases.get_or_init(|| autorelease_pool(discover).unwrap_or_default())
    }
}

#[export("_XCTestMain")]
fn main() -> i32 {
    autorelease_pool(|| observation::bundle_will_start(|| NSBundle::main()));
    // As in Xcode, a test's ivars outlive it.
    let all =
        autorelease_pool(|| XCTestSuite::with_name(XCTestSuite::CLASS, ns!("All tests"))).leak();
    let classes = autorelease_pool(TestClass::all);
    if report("start", "") == 1 {
        report_found(classes.iter().enumerate().flat_map(|(place, class)| {
            let titles = class.cases(all).iter().map(|(_, case)| autorelease_pool(|| case.title()));
            titles.zip(place * CLASS_STRIDE..)
        }));
    }
    autorelease_pool(|| all.open(&all.new_run()));
    let mut open: Option<&XCTestSuite> = None;
    loop {
        let number = report("next", "");
        let class = classes.get(number / CLASS_STRIDE);
        let next = class.and_then(|class| class.cases(all).get(number % CLASS_STRIDE));
        if let Some(suite) = open.take_if(|open| next.is_none_or(|(suite, _)| !suite.is(open))) {
            autorelease_pool(|| {
                suite.close();
                all.count_in(suite);
            });
        }
        let Some((suite, case)) = next else { break };
        report("begin", &autorelease_pool(|| case.title()));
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
