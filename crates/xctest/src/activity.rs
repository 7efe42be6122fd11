//! XCTContext: named steps inside a test.

use foundation::prelude::*;

use crate::observation;

#[protocol]
pub trait XCTActivity {
    #[sel("name")]
    fn activity_name(&self) -> Owned<NSString>;
}

#[class(extends = Object, name = "XCTActivityRecord", state = Option<Owned<NSString>>)]
struct Activity;

#[methods("XCTActivityRecord", adopts(XCTActivity))]
impl Activity {
    #[sel("name")]
    fn name(&self) -> Option<Owned<NSString>> {
        self.state().clone()
    }
}

#[class(extends = Object)]
struct XCTContext;

#[methods]
impl XCTContext {
    #[sel("+runActivityNamed:block:")]
    fn run_activity(name: &NSString, block: &Block<(&Object,)>) {
        observation::report("note", &format!("    {name}"), &Default::default());
        block.call(&Activity::create(Some(name.copied())));
    }
}
