//! Draws each side's share of the limit and the peer's for each function, in a panel for each case.

use super::results::{Results, Row, figure};

/// The easiest and the hardest of the long cases.
const SHAPES: [&str; 2] = ["aligned 4096", "misaligned 256"];
const LIMIT_COLOUR: &str = "#eef0f2";
const OUR_COLOURS: [&str; 3] = ["#1f6fb2", "#3a9d5d", "#d98e2b"];
const PEER_COLOUR: &str = "#b0b6bd";

const PANEL_WIDTH: f64 = 480.0;
const NAME_WIDTH: f64 = 76.0;
const LONGEST_BAR: f64 = 300.0;
const TOP: f64 = 84.0;
const BAR_HEIGHT: f64 = 12.0;
const BAR_PITCH: f64 = BAR_HEIGHT + 1.0;
const FUNCTION_GAP: f64 = 8.0;
const LEGEND_PITCH: f64 = 210.0;

struct Bar {
    share: f64,
    colour: &'static str,
    label: String,
}

pub fn draw(results: &Results) -> String {
    let mut sides = results.sides();
    sides.retain(|rows| rows.iter().any(|row| SHAPES.contains(&row.shape)));
    let panels = SHAPES.map(|shape| panel(&sides, shape));

    let title = format!(
        "Share of the limit, and GB/s, on an {}; each thread has its own bytes",
        results.card
    );
    let mut parts = vec![heading(12.0, 22.0, &title)];
    let legend = sides.iter().map(|rows| rows[0].built_with()).zip(OUR_COLOURS.into_iter().cycle());
    for (index, (name, colour)) in legend.chain([("the peer".into(), PEER_COLOUR)]).enumerate() {
        parts.push(bar(12.0 + LEGEND_PITCH * index as f64, 32.0, BAR_HEIGHT, colour, &name));
    }
    let mut height = TOP;
    for (column, (shape, functions)) in SHAPES.iter().zip(&panels).enumerate() {
        let (left, mut top) = (PANEL_WIDTH * column as f64 + NAME_WIDTH, TOP);
        parts.push(heading(left, TOP - 12.0, &format!("{shape} bytes")));
        for (function, bars) in functions {
            let (x, y) = (left - 8.0, top + BAR_PITCH * bars.len() as f64 / 2.0 + 3.0);
            parts.push(format!(r#"<text x="{x}" y="{y}" text-anchor="end">{function}</text>"#));
            for Bar { share, colour, label } in bars {
                parts.push(bar(left, top, LONGEST_BAR, LIMIT_COLOUR, ""));
                parts.push(bar(left, top, share * LONGEST_BAR, colour, label));
                top += BAR_PITCH;
            }
            top += FUNCTION_GAP;
        }
        height = height.max(top);
    }
    let width = PANEL_WIDTH * SHAPES.len() as f64;
    let frame = [
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="12">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
    ];
    format!("{}\n{}\n</svg>\n", frame.join("\n"), parts.join("\n"))
}

/// Each function that has the case, with its bars.
fn panel<'a, 'b>(sides: &'b [Vec<&'b Row<'a>>], shape: &str) -> Vec<(&'a str, Vec<Bar>)> {
    let mut functions = Vec::new();
    for first in sides.iter().flatten().filter(|row| row.shape == shape) {
        if functions.iter().any(|(function, _)| *function == first.function) {
            continue;
        }
        let rows_of = |rows: &'b Vec<&'b Row<'a>>| {
            rows.iter().filter(|it| (it.function, it.shape) == (first.function, shape))
        };
        let peer_of =
            |rows, limit| rows_of(rows).flat_map(|it| &it.peer).find(|it| it.limit == limit);
        let fastest = sides.iter().flat_map(rows_of).map(|it| it.rate).fold(0.0, f64::max);
        let bar_of = |rate: f64, rows, colour, name: String| match peer_of(rows, true) {
            Some(limit) => {
                let share = rate / limit.rate;
                Bar {
                    share,
                    colour,
                    label: format!("{:.0}%, {}{name}", 100.0 * share, figure(rate)),
                }
            }
            // A tree from an earlier release measures no limit.
            None => Bar { share: rate / fastest, colour, label: format!("{}{name}", figure(rate)) },
        };
        let ours =
            sides.iter().zip(OUR_COLOURS.into_iter().cycle()).filter_map(|(rows, colour)| {
                Some(bar_of(rows_of(rows).next()?.rate, rows, colour, String::new()))
            });
        let peer = sides.iter().find_map(|rows| {
            let peer = peer_of(rows, false)?;
            Some(bar_of(
                peer.rate,
                rows,
                PEER_COLOUR,
                format!(" ({}; {})", peer.name, peer.compiler),
            ))
        });
        functions.push((first.function, ours.chain(peer).collect()));
    }
    functions
}

fn heading(x: f64, y: f64, text: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" font-size="14" font-weight="bold">{text}</text>"#)
}

fn bar(x: f64, y: f64, length: f64, colour: &str, label: &str) -> String {
    format!(
        r#"<rect x="{x}" y="{y}" width="{length:.1}" height="{BAR_HEIGHT}" fill="{colour}"/><text x="{:.1}" y="{}">{label}</text>"#,
        x + length + 5.0,
        y + BAR_HEIGHT - 2.0
    )
}

#[cfg(test)]
mod tests {
    use super::super::results::tests::{NONE, beside_a_limit, three_sides};
    use super::*;

    #[test]
    fn a_sides_bar_has_the_colour_that_the_legend_gives_it() {
        let chart = draw(&Results::new(&three_sides(), &NONE).unwrap());
        let labels = |colour: &str| -> Vec<_> {
            let bars = chart.lines().filter(|line| line.contains(colour));
            bars.filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect()
        };
        assert_eq!(labels(OUR_COLOURS[0]), ["Clang with LTO, cgpu-cuda", "100"]);
        assert_eq!(labels(OUR_COLOURS[1]), ["nvcc, cgpu-inline", "92.0"]);
        assert_eq!(labels(OUR_COLOURS[2]), ["nvcc, cgpu-nvcc", "40.0"]);
        assert_eq!(labels(PEER_COLOUR), ["the peer", "10.0 (CUDA; nvcc)"]);
    }

    #[test]
    fn a_bar_is_as_long_as_its_share_of_the_limit() {
        let chart = draw(&Results::new(&beside_a_limit(), &NONE).unwrap());
        for (width, label) in [("209.7", ">70%, 140<"), ("15.0", ">5%, 10.0 (CUDA; nvcc)<")] {
            let bar = chart.lines().find(|line| line.contains(label)).expect(label);
            assert!(bar.contains(&format!(r#"width="{width}""#)), "{bar}");
        }
    }
}
