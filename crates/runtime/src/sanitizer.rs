//! Lets AddressSanitizer explain a message to a freed object.
//!
//! The runtime is not instrumented, and the sanitizer overwrites the isa of what it frees, so such a
//! message would end in a bare segmentation fault. A handler in front of the sanitizer's own looks
//! for the freed object that the fault came from, and has it reported as a use after free.

use std::ffi::{CStr, c_int, c_void};
use std::sync::OnceLock;
use std::{mem, ptr};

use abi::isa::Isa;
use abi::metadata;

use crate::arch::Interrupted;

type Handler = unsafe extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

struct Sanitizer {
    handler: Handler,
    /// Gives the number of frames, which is zero unless the address is in a freed block.
    free_stack: extern "C" fn(
        address: usize,
        frames: &mut usize,
        capacity: usize,
        thread: &mut u32,
    ) -> usize,
    report: extern "C" fn(
        pc: usize,
        frame: usize,
        stack: usize,
        address: usize,
        is_write: c_int,
        size: usize,
    ),
    add_roots: Option<extern "C" fn(start: usize, size: usize)>,
}

static SANITIZER: OnceLock<Sanitizer> = OnceLock::new();

/// # Safety
/// `F` is the function's type.
unsafe fn function<F>(name: &CStr) -> Option<F> {
    // SAFETY: the caller's duty.
    unsafe { mem::transmute_copy(&libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr())) }
}

pub(crate) fn install_handler() -> Option<()> {
    // SAFETY: zero bytes are a valid action, the flag gives its handler's type, and the functions
    // have the types of <sanitizer/asan_interface.h>.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGSEGV, ptr::null(), &mut action);
        if action.sa_flags & libc::SA_SIGINFO == 0 {
            return None;
        }
        let sanitizer = Sanitizer {
            handler: mem::transmute::<usize, Option<Handler>>(action.sa_sigaction)?,
            free_stack: function(c"__asan_get_free_stack")?,
            report: function(c"__asan_report_error")?,
            add_roots: function(c"__lsan_register_root_region"),
        };
        SANITIZER.set(sanitizer).ok()?;
        action.sa_sigaction = on_fault as Handler as usize;
        libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut());
    }
    Some(())
}

pub(crate) fn is_present() -> bool {
    SANITIZER.get().is_some()
}

/// Makes the check for leaks look for pointers in memory that we mapped.
pub(crate) fn add_roots(start: usize, size: usize) {
    if let Some(add) = SANITIZER.get().and_then(|sanitizer| sanitizer.add_roots) {
        add(start, size);
    }
}

unsafe extern "C" fn on_fault(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    let Some(sanitizer) = SANITIZER.get() else { return };
    // SAFETY: these are a signal handler's arguments, and a freed block stays mapped in quarantine.
    unsafe {
        let (fault, state) = ((*info).si_addr() as usize, Interrupted::new(&*context.cast()));
        let is_culprit = |&address: &usize| {
            (sanitizer.free_stack)(address, &mut 0, 1, &mut 0) > 0 && {
                let class = Isa((address as *const usize).read_unaligned()).class();
                fault.wrapping_sub(class) < size_of::<metadata::Class>()
            }
        };
        if let Some(object) = state.registers.into_iter().find(is_culprit) {
            (sanitizer.report)(state.pc, state.frame, state.stack, object, 0, size_of::<Isa>());
        }
        (sanitizer.handler)(signal, info, context);
    }
}
