//! Times work, and takes medians.

use std::time::Instant;

use anyhow::Result;

pub fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64())
}

pub fn median_of(runs: usize, measure: impl Fn() -> Result<f64>) -> Result<f64> {
    (0..runs).map(|_| measure()).collect::<Result<_>>().map(median)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
