//! From an address in code to its function and line.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use sys::Mutex;

pub struct Place {
    pub function: String,
    /// As in `main.m:12`. Only the program has lines: the C library's sources are not there.
    pub line: Option<String>,
}

/// The place of the call that returns to `address`.
pub fn of_call(address: usize) -> &'static Place {
    static KNOWN: LazyLock<Mutex<FxHashMap<usize, &Place>>> = LazyLock::new(Mutex::default);
    let known = KNOWN.lock().get(&address).copied();
    known.unwrap_or_else(|| {
        let place = Box::leak(Box::new(resolve(address)));
        KNOWN.lock().insert(address, place);
        place
    })
}

pub fn of_function(start: usize) -> &'static Place {
    of_call(start + 1)
}

/// Unpacking its debug information, where that is installed, takes longer than most traces.
fn is_in_c_library(address: usize) -> bool {
    static CODE: LazyLock<Option<Range<usize>>> = LazyLock::new(|| {
        let known = (libc::gnu_get_libc_version as *const ()).addr();
        crate::memory::mappings().into_iter().find(|mapping| mapping.contains(&known))
    });
    CODE.as_ref().is_some_and(|code| code.contains(&address))
}

fn resolve(address: usize) -> Place {
    let mut place = Place { function: String::new(), line: None };
    if is_in_c_library(address) {
        return place;
    }
    // The answers go from the innermost inlined function outwards.
    backtrace::resolve(address as *mut c_void, |symbol| {
        place.function = symbol.name().map(|name| format!("{name:#}")).unwrap_or_default();
        if let (None, Some(file)) = (
            &place.line,
            symbol.filename().filter(|path| path.exists()).and_then(|path| path.file_name()),
        ) {
            let number = symbol.lineno().filter(|&line| line != 0).map(|line| format!(":{line}"));
            place.line = Some(format!("{}{}", file.display(), number.unwrap_or_default()));
        }
    });
    place
}
