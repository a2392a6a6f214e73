//! The pkg-config file of each recipe.

use super::scripts;
use crate::config::RECIPES;
use crate::files::{self, Files};
use crate::library::UserLibrary;

const NVCC: &str = "cgpu-nvcc";

/// A recipe's flags, which name the package's folders as `${prefix}` and `${libdir}`.
pub struct Flags {
    pub compile: String,
    /// Empty for a recipe that links nothing.
    pub link: String,
}

pub fn flags(name: &str, has_host_library: bool) -> Flags {
    let recipe = RECIPES.get(name);
    let line = |parts: &[&str]| {
        parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
    };
    let include = format!("-I${{prefix}}/{}", recipe.include);
    let response_file = response_file(name).map(|(path, _)| format!("@${{prefix}}/{path}"));
    let host = if has_host_library { &*RECIPES.host_link } else { "" };
    let link = (!recipe.link.is_empty()).then(|| line(&["-L${libdir}", &recipe.link, host]));
    Flags {
        compile: line(&[&include, &recipe.compile, &response_file.unwrap_or_default()]),
        link: link.unwrap_or_default(),
    }
}

pub(super) fn files(has_nvcc: bool, has_host_library: bool) -> Files {
    let texts = recipes(has_nvcc)
        .flat_map(|name| [Some(pkg_config_file(name, has_host_library)), response_file(name)]);
    texts.flatten().map(|(path, text)| (path, files::bytes(text))).collect()
}

/// A file for each linked recipe, which adds the library to that recipe's flags.
pub(super) fn of_user_library(library: &UserLibrary, include: &str, has_nvcc: bool) -> Files {
    let UserLibrary { name, version, .. } = library;
    let linked = recipes(has_nvcc).filter(|recipe| !RECIPES.get(recipe).link.is_empty());
    let file = |recipe: &str| {
        let archive = if recipe == NVCC { "nvcc" } else { "gpu" };
        let lines = format!(
            "Description: {name} for device code in {}\n\
             Version: {version}\n\
             Requires: {recipe}\n\
             Cflags: -I${{prefix}}/{include}\n\
             Libs: -L${{libdir}} -l{name}-{archive}\n",
            RECIPES.get(recipe).users,
        );
        with_heading(&recipe.replacen("cgpu", name, 1), &lines)
    };
    linked.map(file).map(|(path, text)| (path, files::bytes(text))).collect()
}

pub(super) fn recipes(has_nvcc: bool) -> impl Iterator<Item = &'static str> {
    RECIPES.names().filter(move |name| has_nvcc || *name != NVCC)
}

fn pkg_config_file(name: &str, has_host_library: bool) -> (String, String) {
    let Flags { compile, link } = flags(name, has_host_library);
    let libraries = if link.is_empty() { link } else { format!("Libs: {link}\n") };
    let lines = format!(
        "Description: The C library for device code in {}\n\
         Version: {}\n\
         Cflags: {compile}\n{libraries}",
        RECIPES.get(name).users,
        env!("CARGO_PKG_VERSION"),
    );
    with_heading(name, &lines)
}

/// The path and the text of the file called `name`.
fn with_heading(name: &str, lines: &str) -> (String, String) {
    // pkg-config escapes the spaces in `pcfiledir` itself, so quotes would double that.
    let text =
        format!("prefix=${{pcfiledir}}/../..\nlibdir=${{prefix}}/lib\n\nName: {name}\n{lines}");
    (format!("lib/pkgconfig/{name}.pc"), text)
}

/// A command that has no use for one of its flags must not warn of it.
fn response_file(name: &str) -> Option<(String, String)> {
    let lines = &RECIPES.get(name).response_file;
    let text =
        format!("--start-no-unused-arguments\n{}\n--end-no-unused-arguments\n", lines.join("\n"));
    (!lines.is_empty())
        .then(|| (format!("{}/{}.rsp", scripts::FOLDER, name.trim_start_matches("cgpu-")), text))
}
