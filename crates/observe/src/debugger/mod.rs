//! What a debugger calls in a stopped program.
//!
//! Every address that comes from the user is checked before it is used. Only `po` runs the user's code.

mod class;
mod frame;
mod methods;
mod object;
mod types;
mod value;

use std::ffi::CString;

use foundation::prelude::*;
use runtime::registry;
use sys::Mutex;

use value::Inspector;

/// The text, or why there is none.
type Answer = Result<String, String>;

/// Keeps the text until the next call.
fn keep(text: &str) -> Text {
    static LAST: Mutex<Option<CString>> = Mutex::new(None);
    let text = CString::new(text.replace('\0', "\\0")).unwrap_or_default();
    // SAFETY: a debugger copies it before it calls again.
    unsafe { Text::from_ptr(LAST.lock().insert(text).as_ptr()) }.unwrap_or(Text::EMPTY)
}

/// Answers the LLDB plug-in. The request is lines: a verb, `colour` or `plain`, and the arguments.
/// The answer starts with `+`, or with `-` if it is a complaint.
#[unsafe(no_mangle)]
extern "C-unwind" fn isakit_debugger(request: Text) -> Text {
    keep(&match answer(&request.to_str().split('\n').collect::<Vec<_>>()) {
        Ok(text) => format!("+{text}"),
        Err(complaint) => format!("-{complaint}"),
    })
}

/// What gdb's `po` calls.
#[unsafe(no_mangle)]
extern "C-unwind" fn _NSPrintForDebugger(address: usize) -> Text {
    let text = Inspector::new(false).and_then(|inspector| inspector.describe(address));
    keep(&text.unwrap_or_else(|complaint| complaint))
}

fn answer(request: &[&str]) -> Answer {
    let [verb, ink, arguments @ ..] = request else {
        return Err("the request is too short".into());
    };
    let inspector = Inspector::new(*ink == "colour")?;
    match (*verb, arguments) {
        ("describe", [address]) => inspector.describe(number(address)?),
        ("value", [address]) => inspector.outline(number(address)?),
        ("object", [address, stack_pointers @ ..]) => {
            inspector.object_text(number(address)?, &numbers(stack_pointers)?)
        }
        ("class", [name]) => inspector.class_text(name),
        ("frame", [start, end, variables @ ..]) => {
            inspector.frame_text(number(start)?..number(end)?, variables)
        }
        ("methods", words) => Ok(inspector.declarations(words)),
        _ => Err(format!("the runtime does not know the request {verb}")),
    }
}

fn number(digits: &str) -> Result<usize, String> {
    digits.parse().map_err(|_| format!("{digits} is not an address"))
}

fn numbers(words: &[&str]) -> Result<Vec<usize>, String> {
    words.iter().copied().map(number).collect()
}

fn check_lock() -> Result<(), String> {
    if registry::is_locked() {
        return Err(
            "the program is stopped inside the runtime's lock; step out, and try again".into()
        );
    }
    Ok(())
}
