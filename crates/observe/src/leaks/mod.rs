//! `isakit leaks`: the objects alive at exit, and the cycles among them.
//!
//! The report is made by a forked child, in whose memory no other thread can change anything.

mod census;
mod cycles;
mod graph;
mod library;
mod references;
mod report;

use std::ffi::{c_int, c_void};
use std::ptr;

use runtime::Id;
use runtime::diagnostics::write_to_stderr;
use runtime::observer::Observer;
use sys::Mutex;

use crate::{output, zombies};
use census::Census;

/// Every block of every heap is aligned to this.
const QUANTUM: usize = 16;

/// There is none once the report has begun, after which nothing is freed.
static CENSUS: Mutex<Option<Census>> = Mutex::new(Some(Census::new()));

struct Leaks;

pub fn start() -> &'static dyn Observer {
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), context: *mut c_void) -> c_int;
    }
    // SAFETY: the handler lives as long as the process. It is the first, so it runs last.
    unsafe { on_exit(at_exit, ptr::null_mut()) };
    &Leaks
}

impl Observer for Leaks {
    fn allocated(&self, object: Id, size: usize) {
        if !output::is_child()
            && let Some(census) = &mut *CENSUS.lock()
        {
            census.add(object.address(), size);
        }
    }

    unsafe fn free(&self, object: Id) {
        let strike = |census: &mut Census| census.remove(object.address());
        if output::is_child() || CENSUS.lock().as_mut().map(strike).is_some() {
            // SAFETY: the caller's duty.
            unsafe { zombies::free(object) }
        }
    }
}

extern "C" fn at_exit(program_status: c_int, _: *mut c_void) {
    let Some(census) = (!output::is_child()).then(|| CENSUS.lock().take()).flatten() else {
        return;
    };
    output::flush_program();
    let mut status = -1;
    // SAFETY: the child only reads the objects, and leaves by `_exit`.
    unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        match libc::fork() {
            0 => libc::_exit(report::write(&graph::Findings::of(census)).into()),
            child => {
                while libc::waitpid(child, &mut status, 0) < 0
                    && *libc::__errno_location() == libc::EINTR
                {}
            }
        }
        if !libc::WIFEXITED(status) {
            write_to_stderr(
                b"isakit: cannot examine the objects; the program may have corrupted them\n",
            );
        }
        if status != 0 && program_status == 0 {
            libc::fflush(ptr::null_mut());
            libc::_exit(1);
        }
    }
}
