//! What the assertion macros call.

use std::ffi::c_void;

use foundation::prelude::*;
use runtime::abi::encoding::{Kind, Type};

use crate::case::{self, ExpectedFailure, Interruption, XCTestCase, name_and_reason};
use crate::issue::{Place, kind};

/// `text`, and after it the user's own message if there is one.
fn with_message(text: String, format: &NSString, arguments: &mut Varargs) -> String {
    match NSString::formatted(format, arguments).to_string() {
        message if message.is_empty() => text,
        message => format!("{text} - {message}"),
    }
}

fn current() -> Owned<XCTestCase> {
    case::current()
        .unwrap_or_else(|| raise!(NSInternalInconsistencyException, "*** No test is running"))
}

#[export("_XCTRecordFailure")]
fn record_failure(
    file: Text,
    line: isize,
    condition: Text,
    problem: &NSString,
    format: &NSString,
    mut arguments: Varargs,
) {
    let text = match (condition.to_str(), problem.to_string()) {
        (condition, problem) if condition.is_empty() && problem.is_empty() => "failed".to_owned(),
        (condition, problem) if condition.is_empty() => problem,
        (condition, problem) if problem.is_empty() => format!("({condition}) failed"),
        (condition, problem) => format!("({condition}) failed: {problem}"),
    };
    case::fail(
        kind::ASSERTION_FAILURE,
        &with_message(text, format, &mut arguments),
        Place::at(file, line),
    );
}

#[export("_XCTSkip")]
fn skip(file: Text, line: isize, cause: Text, format: &NSString, mut arguments: Varargs) {
    current().skip(
        &with_message(format!("Test skipped{cause}"), format, &mut arguments),
        Place::at(file, line),
    )
}

/// What to say of an exception that an assertion's own expression threw. One that is meant to end
/// the test goes on its way.
#[export("_XCTDescribeThrown")]
fn describe_thrown(thrown: Option<&Object>) -> Owned<NSString> {
    if let Some(interruption) = thrown.filter(|thrown| thrown.isa() == Interruption::CLASS) {
        runtime::exception::throw(Some(interruption.id()));
    }
    let (name, reason) = name_and_reason(thrown);
    ns_format!("throwing \"{name}\", \"{reason}\"")
}

#[export("_XCTDescribeValue")]
fn describe_value(value: *const c_void, encoding: Text) -> Owned<NSString> {
    let Ok(Type { kind, size, .. }) = Type::parse(encoding.bytes()) else {
        return ns!("?").retain();
    };
    let mut bytes = [0; 16];
    // SAFETY: the macro passes a value with its own encoding.
    unsafe { bytes.as_mut_ptr().copy_from(value.cast(), size.min(16)) };
    let bits = u128::from_le_bytes(bytes);
    let unused = 128 - 8 * size.clamp(1, 16);
    match kind {
        Kind::Bool => ns_format!("{}", bits != 0),
        Kind::Signed if size == 1 && bits <= 1 => {
            ns_format!("{}", if bits == 0 { "NO" } else { "YES" })
        }
        Kind::Signed => ns_format!("{}", (bits << unused) as i128 >> unused),
        Kind::Unsigned => ns_format!("{bits}"),
        Kind::Float if size == 4 => ns_format!("{}", f32::from_bits(bits as u32)),
        Kind::Float => ns_format!("{}", f64::from_bits(bits as u64)),
        Kind::LongDouble => NSString::formatted(ns!("%.21Lg"), &mut bridge::VaList::holding(&bits)),
        // SAFETY: a class or a selector is nil or lives for ever.
        Kind::Class | Kind::Selector if bits != 0 => unsafe {
            match kind {
                Kind::Class => ns_format!("{}", value.cast::<Class>().read()),
                _ => ns_format!("{}", value.cast::<Sel>().read()),
            }
        },
        _ => ns_format!("{bits:#x}"),
    }
}

/// Gives how many had been announced before.
fn announce(case: &XCTestCase, reason: Option<&NSString>) -> usize {
    let reason = reason.map(NSString::to_string).unwrap_or_default();
    let expected = &mut case.state().pending.lock().expected_failures;
    expected.push(ExpectedFailure { reason, is_matched: false });
    expected.len() - 1
}

#[export("XCTExpectFailure")]
fn expect_failure(reason: Option<&NSString>) {
    announce(&current(), reason);
}

#[export("XCTExpectFailureInBlock")]
fn expect_failure_in_block(reason: Option<&NSString>, block: &Block<()>) {
    let case = current();
    let before = announce(&case, reason);
    case.attempt(|| block.call());
    case.settle_expected_failures(before);
}
