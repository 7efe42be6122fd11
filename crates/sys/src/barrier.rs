//! A memory barrier on all of the process's threads, so that only the rare side of a race pays for one.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

static IS_AVAILABLE: AtomicBool = AtomicBool::new(false);

/// Says whether the kernel has such a barrier. A child inherits it.
pub(crate) fn register() -> bool {
    IS_AVAILABLE.store(membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED), Relaxed);
    is_available()
}

#[inline(always)]
pub(crate) fn is_available() -> bool {
    IS_AVAILABLE.load(Relaxed)
}

pub(crate) fn on_every_thread() {
    if !membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED) {
        // A sandbox has forbidden the call since. No store stays in a processor's buffer this long.
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

fn membarrier(command: c_int) -> bool {
    // SAFETY: the call touches no memory.
    unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 }
}
