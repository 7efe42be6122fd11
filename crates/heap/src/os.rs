//! The system calls. None changes `errno`, which `free` must keep.

use std::ffi::c_int;
use std::time::Duration;

pub fn set_errno(value: c_int) {
    // SAFETY: errno is this thread's own.
    unsafe { *libc::__errno_location() = value };
}

pub fn keeping_errno<T>(call: impl FnOnce() -> T) -> T {
    // SAFETY: errno is this thread's own.
    unsafe {
        let errno = libc::__errno_location();
        let (before, result) = (*errno, call());
        *errno = before;
        result
    }
}

/// Maps zeroed memory at each address for its length, or maps nothing. Replaces no other mapping.
pub fn map_all(ranges: &[(*mut u8, usize)]) -> bool {
    let Some((&(address, length), rest)) = ranges.split_first() else { return true };
    if length == 0 {
        return map_all(rest);
    }
    let (access, flags) =
        (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: without MAP_FIXED the address is only a hint, and only the new mapping is unmapped.
    keeping_errno(|| unsafe {
        let mapped = libc::mmap(address.cast(), length, access, flags, -1, 0);
        let is_mapped = mapped == address.cast() && map_all(rest);
        if !is_mapped && mapped != libc::MAP_FAILED {
            libc::munmap(mapped, length);
        }
        is_mapped
    })
}

/// Brings mapped pages into memory at once. Before Linux 5.14 they come in as they are touched.
pub fn populate(address: *mut u8, length: usize) {
    // SAFETY: this advice changes no contents.
    keeping_errno(|| unsafe { libc::madvise(address.cast(), length, libc::MADV_POPULATE_WRITE) });
}

/// Gives the memory of the system pages within a range back. They stay mapped.
///
/// # Safety
/// The range's contents are not needed.
pub unsafe fn release(address: *mut u8, length: usize) {
    let start = address.map_addr(|address| address.next_multiple_of(page_size()));
    let length = (address.addr() + length).saturating_sub(start.addr()) / page_size() * page_size();
    // SAFETY: the caller's duty.
    keeping_errno(|| unsafe { libc::madvise(start.cast(), length, libc::MADV_DONTNEED) });
}

pub fn page_size() -> usize {
    // SAFETY: no precondition.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// Steady time, good to a few milliseconds, without entering the kernel.
pub fn coarse_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is writable.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC_COARSE, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// A random word, or an arbitrary one where the kernel has none to give.
pub fn random() -> usize {
    let mut word = 0x9e37_79b9_7f4a_7c15_usize;
    // SAFETY: `word` is writable. glibc's wrapper is avoided because it is a cancellation point.
    keeping_errno(|| unsafe {
        libc::syscall(libc::SYS_getrandom, &raw mut word, size_of::<usize>(), libc::GRND_NONBLOCK)
    });
    word
}
