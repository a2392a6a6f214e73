//! Reads the Makefile rules in which compilers and linkers list the files that they read.

use std::path::PathBuf;

/// What the rules depend on. Tools escape a space, `#` and `$`, and leave `:` as it is.
pub fn prerequisites(text: &str) -> Vec<PathBuf> {
    const SPACE: &str = "\0";
    let text = text.replace("\\\n", " ").replace("\\ ", SPACE);
    let lists = text.lines().filter_map(|rule| Some(rule.split_once(": ")?.1));
    let unescaped = |word: &str| word.replace(SPACE, " ").replace("\\#", "#").replace("$$", "$");
    lists
        .flat_map(|list| list.split(' '))
        .filter(|it| !it.is_empty())
        .map(|it| unescaped(it).into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoes_escapes_and_joins_lines() {
        let text =
            "my\\ out:put.o: a.c /my\\ tree/\\#1.h \\\n  /gfx90a:xnack+/$$x.h\n\n/lib/c.so:\n";
        let expected = ["a.c", "/my tree/#1.h", "/gfx90a:xnack+/$x.h"].map(PathBuf::from);
        assert_eq!(prerequisites(text), expected);
    }
}
