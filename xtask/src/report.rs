//! The only module that prints. As with Cargo, status goes to stderr and data to stdout.

use std::fmt::Display;
use std::io::{IsTerminal, Write};

use console::{Color, style};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

pub struct Reporter {
    pub quiet: bool,
    pub verbose: bool,
    pub json: bool,
    /// False while stdout belongs to a user's program.
    pub owns_stdout: bool,
}

/// Turns colour on or off, whether or not stderr is a terminal.
pub fn force_colour(on: bool) {
    console::set_colors_enabled_stderr(on);
}

pub fn has_colour() -> bool {
    console::colors_enabled_stderr()
}

impl Reporter {
    pub fn status(&self, verb: &str, message: impl Display) {
        if !self.quiet {
            to_stderr(format!("{} {message}", emphasis(format!("{verb:>12}"), Color::Green)));
        }
    }

    /// A status line that only `-v` shows.
    pub fn detail(&self, verb: &str, message: impl Display) {
        if self.verbose {
            self.status(verb, message);
        }
    }

    pub fn note(&self, message: impl Display) {
        self.event(json!({"reason": "note", "message": message.to_string()}));
        if !self.quiet {
            to_stderr(format!("{}: {message}", emphasis("note", Color::Cyan)));
        }
    }

    pub fn error(&self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        self.event(json!({"reason": "error", "message": message}));
        let message = message.replace("\nhelp:", &format!("\n{}:", emphasis("help", Color::Cyan)));
        to_stderr(format!("{}: {message}", emphasis("error", Color::Red)));
    }

    /// What a tool printed, whole.
    pub fn tool_output(&self, step: &str, text: &str) {
        self.event(json!({"reason": "compiler-message", "step": step, "message": text}));
        to_stderr(text.trim_end());
    }

    /// A line for programs, printed only with `--message-format json`.
    pub fn event(&self, event: Value) {
        if self.json {
            self.data(event);
        }
    }

    /// A command's result: `text` for people, or `events` for programs.
    pub fn result(&self, text: impl Display, events: impl IntoIterator<Item = Value>) {
        if self.json {
            events.into_iter().for_each(|event| self.event(event));
        } else {
            self.data(text);
        }
    }

    /// Prints on stdout in every format. A reader that went away, such as `head`, is no error.
    pub fn data(&self, text: impl Display) {
        if self.owns_stdout {
            let _ = writeln!(std::io::stdout(), "{text}");
        } else {
            to_stderr(text);
        }
    }

    pub fn progress(&self, verb: &'static str, total: usize) -> Progress<'_> {
        let draw = std::io::stderr().is_terminal() && !self.quiet && !self.verbose;
        let bar = (draw && !console::is_dumb()).then(|| {
            let template = "{prefix:>12.cyan.bold} [{bar:25}] {pos}/{len}: {wide_msg}";
            let look = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::new(total as u64).with_style(look.progress_chars("=> ")).with_prefix(verb)
        });
        Progress { reporter: self, bar }
    }
}

/// A bar on a terminal, and one line for each piece of work elsewhere.
pub struct Progress<'a> {
    reporter: &'a Reporter,
    bar: Option<ProgressBar>,
}

impl Progress<'_> {
    pub fn started(&self, verb: &str, label: &str) {
        match &self.bar {
            Some(bar) => bar.set_message(label.to_owned()),
            None => self.reporter.status(verb, label),
        }
    }

    /// Counts a piece of work that need not be done.
    pub fn skipped(&self) {
        self.bar.iter().for_each(|bar| bar.inc(1));
    }

    /// Counts one piece of work, and runs `print` with the bar out of the way.
    pub fn finished(&self, print: impl FnOnce()) {
        match &self.bar {
            Some(bar) => {
                bar.suspend(print);
                bar.inc(1);
            }
            None => print(),
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// Left-aligned columns under a heading.
pub fn table<const N: usize>(heading: [&str; N], rows: &[[String; N]]) -> String {
    let heading = heading.map(str::to_owned);
    let rows = || std::iter::once(&heading).chain(rows);
    let widths: [usize; N] =
        std::array::from_fn(|i| rows().map(|row| row[i].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows().map(line).collect::<Vec<_>>().join("\n")
}

fn emphasis(text: impl Display, colour: Color) -> impl Display {
    style(text).for_stderr().bold().fg(colour)
}

fn to_stderr(line: impl Display) {
    let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
}
