//! The pkg-config file of each recipe.

use super::scripts;
use crate::config::RECIPES;
use crate::files::{self, Files};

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
    let names = RECIPES.names().filter(|name| has_nvcc || *name != "cgpu-nvcc");
    let texts =
        names.flat_map(|name| [Some(pkg_config_file(name, has_host_library)), response_file(name)]);
    texts.flatten().map(|(path, text)| (path, files::bytes(text))).collect()
}

fn pkg_config_file(name: &str, has_host_library: bool) -> (String, String) {
    let Flags { compile, link } = flags(name, has_host_library);
    let libraries = if link.is_empty() { link } else { format!("Libs: {link}\n") };
    // pkg-config escapes the spaces in `pcfiledir` itself, so quotes would double that.
    let text = format!(
        "prefix=${{pcfiledir}}/../..\n\
         libdir=${{prefix}}/lib\n\n\
         Name: {name}\n\
         Description: The C library for device code in {}\n\
         Version: {}\n\
         Cflags: {compile}\n{libraries}",
        RECIPES.get(name).users,
        env!("CARGO_PKG_VERSION"),
    );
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
