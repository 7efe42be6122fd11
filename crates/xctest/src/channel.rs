//! The conversation with `isakit test`, over a socket that it leaves open.
//!
//! A report is four fields, each ending in a zero byte: a kind, a text, a file and a line. The
//! answer is eight bytes, and waiting for it keeps the command's output in order with the test's.
//!
//! | Kind | Meaning | Answer |
//! |---|---|---|
//! | `start` | A process has started | 1 if it is the first, which must list the tests |
//! | `found` | A test's title, with its number as the line | None, since there may be very many |
//! | `next` | | The number of the test to run, or all ones |
//! | Any other | News for the report | 0 |

use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;

use runtime::fatal;
use sys::Mutex;

const VARIABLE: &str = "ISAKIT_TEST_CHANNEL";

pub fn is_offered() -> bool {
    std::env::var_os(VARIABLE).is_some()
}

fn open() -> Mutex<UnixStream> {
    let Some(descriptor) = std::env::var(VARIABLE).ok().and_then(|text| text.parse().ok()) else {
        fatal!("XCTest works only under `isakit test`")
    };
    // SAFETY: the command opened it for us alone. Programs that a test starts must not keep it open.
    unsafe {
        libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        Mutex::new(UnixStream::from_raw_fd(descriptor))
    }
}

fn encode(kind: &str, text: &str, file: &str, line: isize) -> String {
    [kind, text, file, &line.to_string()].map(|field| field.replace('\0', "\\0") + "\0").concat()
}

fn exchange(reports: &str, answer: &mut [u8]) {
    static SOCKET: OnceLock<Mutex<UnixStream>> = OnceLock::new();
    let mut socket = SOCKET.get_or_init(open).lock();
    // SAFETY: null means every stream.
    unsafe { libc::fflush(std::ptr::null_mut()) };
    if socket.write_all(reports.as_bytes()).and_then(|()| socket.read_exact(answer)).is_err() {
        fatal!("`isakit test` has gone away");
    }
}

pub fn report_found(tests: impl Iterator<Item = (String, usize)>) {
    let reports = tests.map(|(title, number)| encode("found", &title, "", number as isize));
    exchange(&String::from_iter(reports), &mut []);
}

/// Gives the answer.
pub fn report_at(kind: &str, text: &str, file: &str, line: isize) -> usize {
    let mut answer = [0; 8];
    exchange(&encode(kind, text, file, line), &mut answer);
    usize::from_ne_bytes(answer)
}

pub fn report(kind: &str, text: &str) -> usize {
    report_at(kind, text, "", 0)
}
