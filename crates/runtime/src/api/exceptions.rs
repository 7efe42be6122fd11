//! Exceptions and `@synchronized`.

use std::ffi::{c_int, c_void};

use crate::diagnostics::breakpoint;
use crate::exception::{self, Exception, Matcher, Preprocessor, UncaughtHandler};
use crate::switches::Switch;
use crate::{Id, fatal, inform, report, sync};

const SUCCESS: c_int = 0;
const NOT_OWNING_THREAD: c_int = -1;

/// Never inlined, since people stop here to see where an exception comes from.
#[inline(never)]
#[unsafe(no_mangle)]
pub(crate) extern "C-unwind" fn objc_exception_throw(object: Option<Id>) -> ! {
    exception::start_unwinding(object)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_exception_rethrow() -> ! {
    report!(PrintExceptions, "EXCEPTIONS: rethrowing current exception");
    // SAFETY: the caller's duty.
    unsafe { exception::rethrow() }
}

/// Called by `link/resume.s` when a frame has cleaned up, with the `_Unwind_Resume` that it replaces.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn isakit_resume(
    exception: *mut Exception,
    fall_back: unsafe extern "C-unwind" fn(*mut Exception) -> !,
) -> ! {
    // SAFETY: the exception is in flight.
    unsafe {
        exception::resume(exception);
        fall_back(exception)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_begin_catch(exception: *mut c_void) -> Option<Id> {
    report!(PrintExceptions, "EXCEPTIONS: handling exception {exception:p}");
    // SAFETY: the caller's duty.
    unsafe { exception::__cxa_begin_catch(exception) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_end_catch() {
    report!(PrintExceptions, "EXCEPTIONS: finishing handler");
    // SAFETY: the caller's duty.
    unsafe { exception::__cxa_end_catch() }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_terminate() -> ! {
    exception::terminate()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setExceptionPreprocessor(
    new: Option<Preprocessor>,
) -> Option<Preprocessor> {
    exception::PREPROCESSOR.replace(new)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setExceptionMatcher(new: Option<Matcher>) -> Option<Matcher> {
    exception::MATCHER.replace(new)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_setUncaughtExceptionHandler(
    new: Option<UncaughtHandler>,
) -> Option<UncaughtHandler> {
    exception::UNCAUGHT_HANDLER.replace(new)
}

breakpoint!(objc_sync_nil);

#[cold]
fn synchronized_on_nil() {
    if Switch::DebugNilSync.is_on() {
        inform!("NIL SYNC DEBUG: @synchronized(nil); set a breakpoint on objc_sync_nil to debug");
    }
    objc_sync_nil();
    if Switch::DebugNilSync.is_fatal() {
        fatal!("@synchronized(nil) is fatal");
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_enter(object: usize) -> c_int {
    if object == 0 {
        synchronized_on_nil()
    } else {
        sync::enter(object)
    }
    SUCCESS
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_try_enter(object: usize) -> bool {
    if object == 0 {
        synchronized_on_nil();
    }
    object == 0 || sync::try_enter(object)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_sync_exit(object: usize) -> c_int {
    if object == 0 || sync::exit(object) {
        return SUCCESS;
    }
    report!(DebugSyncErrors, "objc_sync_exit({object:#x}) returned error {NOT_OWNING_THREAD}");
    NOT_OWNING_THREAD
}
