//! Zones, which are all the one heap; pages; and Foundation's version.

use std::ffi::c_void;

use crate::prelude::*;

/// The major version of that in macOS 14.
#[unsafe(no_mangle)]
static NSFoundationVersionNumber: f64 = 2048.0;
#[unsafe(no_mangle)]
static kCFCoreFoundationVersionNumber: f64 = NSFoundationVersionNumber;

#[export("NSDefaultMallocZone")]
fn default_zone() -> Zone {
    Zone::default()
}

#[export("NSZoneMalloc")]
fn allocate(_: Zone, size: usize) -> *mut c_void {
    // SAFETY: it has no preconditions.
    unsafe { libc::malloc(size) }
}

#[export("NSZoneCalloc")]
fn allocate_zeroed(_: Zone, count: usize, size: usize) -> *mut c_void {
    // SAFETY: it has no preconditions.
    unsafe { libc::calloc(count, size) }
}

#[export("NSZoneRealloc")]
fn resize(_: Zone, memory: *mut c_void, size: usize) -> *mut c_void {
    // SAFETY: the caller owns the memory.
    unsafe { libc::realloc(memory, size) }
}

#[export("NSZoneFree")]
fn free(_: Zone, memory: *mut c_void) {
    // SAFETY: the caller owns the memory.
    unsafe { libc::free(memory) }
}

#[export("NSPageSize")]
fn page_size() -> usize {
    // SAFETY: it has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

#[methods]
impl Finalizing for Object {
    /// Only a garbage collector would send it, but old classes still override it and call super's.
    #[sel("finalize")]
    fn finalize(&self) {}
}
