//! `-measureBlock:`: ten timed runs, reported and never judged.

use std::time::Instant;

use foundation::collection::NSArray;
use foundation::prelude::*;

use crate::case::XCTestCase;
use crate::channel::report;

const RUNS: usize = 10;

constants!(XCTPerformanceMetric_WallClockTime = "com.apple.XCTPerformanceMetric_WallClockTime");

#[derive(Default)]
pub struct Stopwatch {
    start: Option<Instant>,
    stop: Option<Instant>,
}

#[methods]
impl XCTestCase {
    #[sel("+defaultPerformanceMetrics")]
    fn default_metrics() -> Owned<NSArray> {
        NSArray::from_vec(vec![XCTPerformanceMetric_WallClockTime.retain().into_type()])
    }

    #[sel("measureBlock:")]
    fn measure(&self, block: &Block<()>) {
        self.measure_metrics(None, true, block);
    }

    #[sel("measureMetrics:automaticallyStartMeasuring:forBlock:")]
    fn measure_metrics(&self, _: Option<&NSArray>, _: bool, block: &Block<()>) {
        let time = |_| {
            // A block that starts the watch itself just moves the start.
            self.state().pending.lock().stopwatch =
                Stopwatch { start: Some(Instant::now()), stop: None };
            autorelease_pool(|| block.call());
            let Stopwatch { start, stop } =
                std::mem::take(&mut self.state().pending.lock().stopwatch);
            start.map_or(0.0, |start| (stop.unwrap_or_else(Instant::now) - start).as_secs_f64())
        };
        let times: [f64; RUNS] = std::array::from_fn(time);
        let mean = times.iter().sum::<f64>() / RUNS as f64;
        let deviation =
            (times.iter().map(|time| (time - mean).powi(2)).sum::<f64>() / RUNS as f64).sqrt();
        let values = times.map(|time| format!("{time:.6}")).join(", ");
        report(
            "note",
            &format!(
                "Test Case '{}' measured [Time, seconds] average: {mean:.3}, relative standard deviation: {:.3}%, values: [{values}]",
                self.title(),
                100.0 * deviation / mean.max(f64::MIN_POSITIVE),
            ),
        );
    }

    #[sel("startMeasuring")]
    fn start_measuring(&self) {
        self.state().pending.lock().stopwatch.start = Some(Instant::now());
    }

    #[sel("stopMeasuring")]
    fn stop_measuring(&self) {
        self.state().pending.lock().stopwatch.stop = Some(Instant::now());
    }
}
