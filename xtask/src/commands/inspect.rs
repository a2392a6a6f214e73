use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde_json::json;

use crate::files::Bytes;
use crate::formats::archive;
use crate::formats::symbols::Module;
use crate::library::PROCESSOR_MARK;
use crate::package::{stored, tarball};
use crate::report::{self, Reporter};
use crate::version::Version;

/// All the images of one processor. Other tools write one for each source file.
#[derive(Serialize, Default)]
struct Row {
    processor: String,
    triple: String,
    images: usize,
    bytes: usize,
    functions: BTreeSet<String>,
    clang: BTreeSet<Version>,
}

pub fn run(path: &Path, reporter: &Reporter) -> Result<()> {
    let cure = "help: give a fat static library, or a package's folder or tarball";
    let libraries = if path.is_dir() || tarball::is_compressed(path) {
        let is_library = |name: &Path| {
            name.parent() == Some("lib".as_ref()) && name.extension() == Some("a".as_ref())
        };
        let files = stored::verified(path, reporter)?.into_iter();
        files.filter(|(name, _)| is_library(name.as_ref())).map(|(_, content)| content).collect()
    } else {
        vec![fs_err::read(path).map_err(|error| anyhow!("{error}\n{cure}"))?.into()]
    };
    let rows = rows(&libraries)
        .map_err(|error| anyhow!("cannot inspect {}: {error:#}\n{cure}", path.display()))?;

    let cells = |row: &Row| {
        let clang: Vec<_> = row.clang.iter().map(Version::to_string).collect();
        [
            if row.processor.is_empty() { "generic".to_owned() } else { row.processor.clone() },
            row.triple.clone(),
            row.functions.len().to_string(),
            row.bytes.to_string(),
            if clang.is_empty() { "unknown".to_owned() } else { clang.join(", ") },
        ]
    };
    let cells: Vec<_> = rows.iter().map(cells).collect();
    let table = report::table(["Processor", "Triple", "Functions", "Bytes", "Clang"], &cells);
    let all: BTreeSet<_> = rows.iter().flat_map(|row| &row.functions).map(String::as_str).collect();
    let text = format!("{table}\n\n{}", wrapped("Functions:", all));
    reporter.result(text, rows.iter().map(|row| json!({"reason": "processor", "image": row})));
    Ok(())
}

/// In the order of the archives.
fn rows(libraries: &[Bytes]) -> Result<Vec<Row>> {
    let mut images = Vec::new();
    for library in libraries {
        images.extend(archive::images(library)?);
    }
    ensure!(!images.is_empty(), "it holds no device image");
    let mut rows = Vec::new();
    let mut positions = BTreeMap::new();
    for image in &images {
        let position = *positions.entry((&image.triple, &image.arch)).or_insert_with(|| {
            rows.push(Row {
                processor: image.arch.clone(),
                triple: image.triple.clone(),
                ..Row::default()
            });
            rows.len() - 1
        });
        let contents =
            Module::of(image.content).with_context(|| format!("cannot read {}", image.arch))?;
        let contents = contents.unwrap_or_default();
        let row = &mut rows[position];
        row.images += 1;
        row.bytes += image.content.len();
        let functions = contents.defined().filter(|it| it.function && it.name != PROCESSOR_MARK);
        row.functions.extend(functions.map(|it| it.name.clone()));
        row.clang.extend(contents.producer);
    }
    Ok(rows)
}

fn wrapped<'a>(heading: &str, words: impl IntoIterator<Item = &'a str>) -> String {
    let mut lines = vec![heading.to_owned()];
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 80 => *line += &format!(" {word}"),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}
