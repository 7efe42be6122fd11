//! XCTest. `isakit test` starts the program and prints the results; this crate runs the tests.

mod activity;
mod assertions;
mod case;
mod channel;
mod expectation;
mod issue;
mod measure;
mod observation;
mod run;
mod runner;
mod suite;
mod triggers;
mod waiting;

/// Programs ask for these classes by name to learn whether they are under test, so they have names
/// only then.
pub fn install() {
    if !channel::is_offered() {
        runtime::registry::lock().forget_class_names(b"XCT");
    }
}
