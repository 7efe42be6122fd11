//! Finds the tests, and runs those that the command asks for.

use foundation::prelude::*;
use runtime::registry;

use crate::case::XCTestCase;
use crate::channel::report;
use crate::suite::XCTest;

/// Every test case, by class and then by name.
fn discover() -> Vec<Owned<XCTestCase>> {
    let mut classes = registry::lock().classes();
    classes.retain(|&class| class != XCTestCase::CLASS && class.is_subclass_of(XCTestCase::CLASS));
    classes.sort_by_key(|class| class.name().bytes());
    let suites = classes.into_iter().filter_map(XCTestCase::default_suite);
    suites.flat_map(|suite| XCTest::cases(&suite)).collect()
}

#[export("_XCTestMain")]
fn main() -> i32 {
    let mut cases: Vec<_> = autorelease_pool(discover).into_iter().map(Some).collect();
    for case in cases.iter().flatten() {
        autorelease_pool(|| report("found", &case.title()));
    }
    let mut prepared: Option<Class> = None;
    loop {
        let case = cases.get_mut(report("next", "") as usize).and_then(Option::take);
        let class = case.as_ref().map(|case| case.class());
        if class != prepared {
            prepared.inspect(|&class| autorelease_pool(|| XCTestCase::tear_down_class(class)));
        }
        let Some(case) = case else { return 0 };
        report("begin", "");
        case.attempt(|| {
            if class != std::mem::replace(&mut prepared, class) {
                XCTestCase::set_up_class(case.class());
            }
            case.run_test();
        });
        report("end", "");
        // As in Xcode, a test's ivars outlive it.
        case.leak();
    }
}
