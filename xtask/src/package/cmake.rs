//! The files that `find_package(cgpu CONFIG)` reads. Their sources are in xtask/cmake.

use super::pkg_config::{self, Flags};
use crate::files::{self, Files};

const FOLDER: &str = "lib/cmake/cgpu";

pub fn files(has_nvcc: bool, has_host_library: bool) -> Files {
    let call = |name: &str| {
        let Flags { compile, link } = pkg_config::flags(name, has_host_library);
        format!("_cgpu_add_recipe({} [[{compile}]] [[{link}]])\n", name.trim_start_matches("cgpu-"))
    };
    let calls: String = pkg_config::recipes(has_nvcc).map(call).collect();
    let recipes = format!(
        "# The recipes of this package, with the flags of their pkg-config files.\n{calls}"
    );
    let version = include_str!("../../cmake/cgpu-config-version.cmake.in")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"));
    let written = [("cgpu-config-version.cmake", &*version), ("recipes.cmake", &recipes)];
    let copied =
        files::carry!["xtask/cmake": "cgpu-config.cmake", "checks.cmake", "consumers.cmake"];
    let all = written.into_iter().chain(copied);
    all.map(|(name, text)| (format!("{FOLDER}/{name}"), files::bytes(text))).collect()
}
