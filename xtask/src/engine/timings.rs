//! `--timings`: when each step ran, in the trace format of ui.perfetto.dev and chrome://tracing.

use std::ops::Range;
use std::time::Instant;

use serde_json::json;

#[derive(Default)]
pub struct Timings {
    spans: Vec<(String, Range<Instant>)>,
}

impl Timings {
    pub fn add(&mut self, label: &str, span: Range<Instant>) {
        self.spans.push((label.to_owned(), span));
    }

    /// The first row is the whole command, so what no step covers there is cgpu's own work.
    pub fn trace(self, started: Instant) -> String {
        let mut spans = self.spans;
        spans.push(("cgpu".to_owned(), started..Instant::now()));
        spans.sort_by_key(|(_, span)| span.start);
        let mut row_ends: Vec<Instant> = Vec::new();
        let mut events = Vec::new();
        for (name, Range { start, end }) in spans {
            let row =
                row_ends.iter().position(|row_end| *row_end <= start).unwrap_or(row_ends.len());
            row_ends.resize(row_ends.len().max(row + 1), end);
            row_ends[row] = end;
            let (offset, duration) = ((start - started).as_micros(), (end - start).as_micros());
            events.push(json!({"name": name, "ph": "X", "pid": 1, "tid": row, "ts": offset, "dur": duration}));
        }
        json!({"traceEvents": events}).to_string()
    }
}
