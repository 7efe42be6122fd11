//! Work on every core, with a progress bar on a terminal when it takes a while.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(500);
const TEMPLATE: &str = "Compiling {bar:30} {pos}/{len} {wide_msg}";

/// The results are in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T, &ProgressBar) -> R + Sync) -> Vec<R> {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
    let progress =
        ProgressBar::with_draw_target(Some(items.len() as u64), ProgressDrawTarget::hidden())
            .with_style(style);
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();

    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last worker is done.
        let (working, done) = mpsc::channel::<()>();
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(items.len()) {
            let working = working.clone();
            scope.spawn(|| {
                while let Some((item, result)) = next() {
                    *result = Some(work(item, &progress));
                    progress.inc(1);
                }
                drop(working);
            });
        }
        drop(working);
        if done.recv_timeout(QUIET_START) == Err(mpsc::RecvTimeoutError::Timeout) {
            progress.set_draw_target(ProgressDrawTarget::stderr());
            progress.tick();
        }
    });
    progress.finish_and_clear();
    results.into_iter().flatten().collect()
}
