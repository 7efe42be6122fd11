//! The standard output that the process started with, which the program may close or redirect.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bytemap::Ink;

static FILE: OnceLock<File> = OnceLock::new();
static HAS_COLOUR: AtomicBool = AtomicBool::new(false);
static IS_CHILD: AtomicBool = AtomicBool::new(false);

pub fn open(colour: bool) {
    extern "C" fn in_child() {
        IS_CHILD.store(true, Relaxed);
    }
    HAS_COLOUR.store(colour, Relaxed);
    if let Ok(copy) = io::stdout().as_fd().try_clone_to_owned() {
        FILE.get_or_init(|| copy.into());
    }
    // SAFETY: the handler lives as long as the process.
    unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
}

/// A forked child is not observed: the observer's locks may belong to threads that it lacks.
pub fn is_child() -> bool {
    IS_CHILD.load(Relaxed)
}

pub fn has_colour() -> bool {
    HAS_COLOUR.load(Relaxed)
}

pub fn paint(ink: Ink, text: impl ToString) -> String {
    ink.paint(&text.to_string(), has_colour())
}

/// Puts what the program has printed ahead of what we write next. It takes stdio's lock.
pub fn flush_program() {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
    }
    // SAFETY: glibc's standard streams stay valid even when closed.
    unsafe { libc::fflush(stdout) };
}

pub fn write(text: &str) {
    FILE.get().map(|mut file| file.write_all(text.as_bytes()));
}
