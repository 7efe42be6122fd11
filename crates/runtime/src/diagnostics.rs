//! Messages on standard error, in the form that a Mac gives them.

use std::fmt::Arguments;
use std::io::Write;
use std::os::fd::FromRawFd;

use crate::switches::Switch;

/// Writes a line after `objc[PID]: `.
#[macro_export]
macro_rules! inform {
    ($($format:tt)*) => { $crate::diagnostics::inform(format_args!($($format)*)) };
}

/// Writes a line, and ends the process.
#[macro_export]
macro_rules! fatal {
    ($($format:tt)*) => { $crate::diagnostics::fatal(format_args!($($format)*)) };
}

/// Writes a line if a switch is on, and ends the process if that switch is fatal.
#[macro_export]
macro_rules! report {
    ($switch:ident, $($format:tt)*) => {
        if $crate::switches::Switch::$switch.is_on() {
            $crate::diagnostics::report($crate::switches::Switch::$switch, format_args!($($format)*));
        }
    };
}

/// Writes `text` whole, with no lock that a `fork` could leave held.
pub fn write_to_stderr(text: &[u8]) {
    // SAFETY: the descriptor is only borrowed, and a closed one just fails the write.
    let mut stderr = std::mem::ManuallyDrop::new(unsafe { std::fs::File::from_raw_fd(2) });
    let _ = stderr.write_all(text);
}

#[cold]
pub fn inform(message: Arguments) {
    write_to_stderr(format!("objc[{}]: {message}\n", std::process::id()).as_bytes());
}

#[cold]
pub fn fatal(message: Arguments) -> ! {
    inform(message);
    if Switch::DebugDontCrash.is_on() {
        inform!("HALTED");
        // SAFETY: `_exit` has no preconditions.
        unsafe { libc::_exit(1) }
    }
    std::process::abort()
}

#[cold]
pub fn report(switch: Switch, message: Arguments) {
    if switch.is_fatal() { fatal(message) } else { inform(message) }
}

/// Keeps the enclosing function from being merged with another that has the same code, so that it
/// has its own address for backtraces and breakpoints.
#[macro_export]
macro_rules! keep_distinct {
    ($name:expr) => {
        // SAFETY: the assembly is only a comment.
        unsafe {
            ::std::arch::asm!(
                concat!("/* ", $name, " */"),
                options(nomem, nostack, preserves_flags)
            )
        }
    };
}

/// Defines an exported function that does nothing, for a message to name as a place to stop.
macro_rules! breakpoint {
    ($name:ident) => {
        #[unsafe(no_mangle)]
        #[inline(never)]
        extern "C" fn $name() {
            $crate::keep_distinct!(stringify!($name));
        }
    };
}
pub(crate) use breakpoint;
