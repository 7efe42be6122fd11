//! Starting threads, and knowing the main one.

use std::ffi::c_void;
use std::io;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::fork;

/// The main thread's `sys::thread_id`, once that thread has asked.
static MAIN: AtomicUsize = AtomicUsize::new(0);

#[inline]
pub fn is_main() -> bool {
    match MAIN.load(Relaxed) {
        0 => ask_kernel_if_main(),
        main => main == sys::thread_id(),
    }
}

#[cold]
fn ask_kernel_if_main() -> bool {
    let is_main = kernel_id() == std::process::id();
    if is_main {
        fork::watch();
        become_main();
    }
    is_main
}

pub(crate) fn become_main() {
    MAIN.store(sys::thread_id(), Relaxed);
}

pub(crate) fn kernel_id() -> u32 {
    // SAFETY: `gettid` has no preconditions.
    unsafe { libc::gettid() as u32 }
}

/// Starts a detached thread, which an exception or `pthread_exit` may unwind.
pub fn spawn<F: FnOnce() + Send + 'static>(stack_size: Option<usize>, body: F) -> io::Result<()> {
    type Start = unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void;
    unsafe extern "C" {
        fn pthread_create(
            thread: *mut libc::pthread_t,
            attributes: *const libc::pthread_attr_t,
            start: Start,
            argument: *mut c_void,
        ) -> i32;
    }
    unsafe extern "C-unwind" fn start<F: FnOnce()>(body: *mut c_void) -> *mut c_void {
        // SAFETY: `spawn` gave up the box.
        let body = unsafe { *Box::from_raw(body.cast::<F>()) };
        body();
        std::ptr::null_mut()
    }

    fork::watch();
    let body = Box::into_raw(Box::new(body));
    let mut attributes = MaybeUninit::uninit();
    let attributes = attributes.as_mut_ptr();
    // SAFETY: the attributes are set up before use, and the box is freed by exactly one thread.
    unsafe {
        libc::pthread_attr_init(attributes);
        libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        if let Some(size) = stack_size {
            libc::pthread_attr_setstacksize(attributes, size);
        }
        let error = pthread_create(&mut 0, attributes, start::<F>, body.cast());
        libc::pthread_attr_destroy(attributes);
        if error != 0 {
            drop(Box::from_raw(body));
            return Err(io::Error::from_raw_os_error(error));
        }
    }
    Ok(())
}

/// Names the calling thread for debuggers. Linux keeps the first 15 bytes.
pub fn set_name(name: &[u8]) {
    let mut kept = [0_u8; 16];
    let length = name.len().min(kept.len() - 1);
    kept[..length].copy_from_slice(&name[..length]);
    // SAFETY: the buffer ends in a zero.
    unsafe { libc::prctl(libc::PR_SET_NAME, kept.as_ptr()) };
}

/// The lowest address of a live thread's stack, and its size.
pub fn stack_of(thread: libc::pthread_t) -> (usize, usize) {
    let mut attributes = MaybeUninit::uninit();
    let (mut bottom, mut size) = (std::ptr::null_mut(), 0);
    // SAFETY: the attributes are used only if they were filled.
    unsafe {
        if libc::pthread_getattr_np(thread, attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstack(attributes.as_ptr(), &mut bottom, &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    (bottom as usize, size)
}
