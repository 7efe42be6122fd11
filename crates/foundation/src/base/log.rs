//! NSLog.

use bridge::VaList;
use runtime::diagnostics::write_to_stderr;

use crate::prelude::*;

/// The last part of the path that the program was started by.
pub fn process_name() -> Text {
    // SAFETY: it is a C string that lasts as long as the process.
    unsafe { Text::from_ptr(dispatch::getprogname()) }.unwrap_or(Text::EMPTY)
}

/// Writes one line to standard error, whole, after the time, the process and the thread.
pub fn log(message: &str) {
    let time = jiff::ZonedDateTime::now().strftime("%F %T%.6f%z");
    // SAFETY: `gettid` has no preconditions.
    let thread = unsafe { libc::gettid() };
    let message = message.strip_suffix('\n').unwrap_or(message);
    write_to_stderr(
        format!("{time} {}[{}:{thread}] {message}\n", process_name(), std::process::id())
            .as_bytes(),
    );
}

#[export("NSLogv")]
fn log_with_list(format: Option<&NSString>, arguments: &mut VaList) {
    let Some(format) = format else { return };
    let mut message = StringBuilder::new();
    autorelease_pool(|| message.push_format(format, None, arguments));
    log(&message.chars().to_str());
}

#[export("NSLog")]
fn log_with_arguments(format: Option<&NSString>, mut arguments: Varargs) {
    log_with_list(format, &mut arguments);
}
