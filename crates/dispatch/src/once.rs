//! `dispatch_once`.
//!
//! A token is zero at first, and all ones at last, which the header tests inline. In between it
//! names the thread that runs the block, and the fork generation in which that began.

use std::sync::atomic::Ordering::{Acquire, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crate::work::call_out;
use crate::{fork, pool};

const DONE: usize = !0;
/// Addresses, and so thread identities, fit below this bit.
const GENERATION_SHIFT: u32 = 56;

/// All waiters sleep on one word, which counts the blocks that have finished.
static FINISHED: AtomicU32 = AtomicU32::new(0);
static WAITERS: AtomicU32 = AtomicU32::new(0);

pub(crate) fn run(token: &AtomicUsize, body: impl FnOnce()) {
    if token.load(Acquire) == DONE {
        return;
    }
    fork::watch();
    let mine = sys::thread_id() | (fork::generation() as usize) << GENERATION_SHIFT;
    loop {
        let finished = FINISHED.load(SeqCst);
        match token.load(SeqCst) {
            DONE => return,
            owner if owner == mine => crate::client_bug("trying to lock recursively"),
            owner if owner == 0 || (owner ^ mine) >> GENERATION_SHIFT != 0 => {
                if token.compare_exchange(owner, mine, SeqCst, SeqCst).is_ok() {
                    break;
                }
            }
            _ => {
                WAITERS.fetch_add(1, SeqCst);
                pool::while_blocked(|| sys::futex::wait(&FINISHED, finished));
                WAITERS.fetch_sub(1, SeqCst);
            }
        }
    }
    call_out(body);
    token.store(DONE, SeqCst);
    FINISHED.fetch_add(1, SeqCst);
    if WAITERS.load(SeqCst) > 0 {
        sys::futex::wake_all(&FINISHED);
    }
}
