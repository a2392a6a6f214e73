//! The tables of wide characters, and the locale that a program's environment chooses.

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

#[test]
fn the_environment_chooses_only_the_encoding() {
    let tree = Tree::of_programs();
    tree.real("run --arch host own_locale.c --emit out").succeeds();
    for (variables, expected) in [
        ("", "C C"),
        ("LANG=de_DE.ISO-8859-1", "C C"),
        ("LANG=de_DE.utf8@euro LC_ALL=", "C.UTF-8 C.UTF-8"),
        ("LANG=C LC_CTYPE=en_US.UTF-8", "C.UTF-8 C"),
        ("LC_CTYPE=C.UTF-8 LC_ALL=POSIX", "C C"),
    ] {
        let mut run = Command::new(tree.path("out/run"));
        run.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        let ran = run.envs(variables.split(' ').filter_map(|it| it.split_once('='))).succeeds();
        assert_eq!(ran.stdout, expected, "{variables}");
    }
}
