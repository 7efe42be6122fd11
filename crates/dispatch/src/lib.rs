//! Grand Central Dispatch, and the other Darwin calls for threads and time.
//!
//! A queue passes its work on to its target, and so down to the main queue or to a global one, which
//! feeds the [`pool`] of workers. The logic has Rust names; `api` wraps it in those that C sees.
//!
//! Locks are taken in this order: a source's or a group's, a queue's, its target's, the pool's, the
//! timers'. No user code runs under any of them, so what a lock guarded is dropped after it.

mod api;
mod apply;
mod attribute;
mod block;
mod darwin;
mod fork;
mod group;
mod object;
mod once;
pub mod pool;
mod qos;
pub mod queue;
mod semaphore;
mod source;
mod spin;
pub mod thread;
mod time;
mod timers;
mod work;

pub use darwin::getprogname;
pub use fork::{AfterFork, ForkSafe};
pub use group::Group;
pub use qos::Qos;
pub use queue::Queue;
pub use semaphore::Permits;
pub use time::Deadline;
pub use work::Work;

/// Ends the process for a misuse that a Mac also stops at, in its words.
#[cold]
fn client_bug(message: impl std::fmt::Display) -> ! {
    let line = format!("BUG IN CLIENT OF LIBDISPATCH: {message}\n");
    runtime::diagnostics::write_to_stderr(line.as_bytes());
    std::process::abort()
}
