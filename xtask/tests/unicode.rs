//! The tables of wide characters against the data from which they are generated.

use std::process::Command;

use crate::need;
use crate::support::{CLANG_19, Run, Tree, checkout, tool};

#[test]
fn the_tables_of_wide_characters_are_current() {
    let (generator, file) = ("libc/generators/unicode.c", "libc/internal/unicode/tables.h");
    let data = need!(tool(CLANG_19, "unicode"));
    let tree = Tree::of_programs();
    let mut compile = tree.tool("clang", "-Wall -Wextra -Werror -o generator -iquote");
    compile.arg(checkout("libc")).arg(checkout(generator)).succeeds();
    let fresh = Command::new(tree.path("generator")).arg(data).succeeds().stdout;
    let is_current = fresh == std::fs::read_to_string(checkout(file)).unwrap();
    assert!(is_current, "{file} is not what {generator} prints; docs/locales.md has the command");
}
