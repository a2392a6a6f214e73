//! Parts cgpu's own options from a C compiler's arguments, which `cc` and `run` mix with them.

use std::ffi::OsString;

use clap::{Arg, Command};

/// Gives the words that are for `cgpu` to parse, and the compiler's.
pub fn split(mut cgpu: Command, words: Vec<OsString>) -> (Vec<OsString>, Vec<OsString>) {
    cgpu.build();
    let (mut own, mut compilers, mut command) = (Vec::new(), Vec::new(), &cgpu);
    let mut words = words.into_iter();
    own.extend(words.next());
    while let Some(word) = words.next() {
        let (text, name) = (word.to_string_lossy().into_owned(), command.get_name());
        let option = option(command, &text).filter(|_| name != "cc" || text.starts_with("--"));
        if let Some((option, has_value)) = option {
            own.push(word);
            own.extend(
                (option.get_action().takes_values() && !has_value).then(|| words.next()).flatten(),
            );
        } else if name == "cc" || name == "run" && text != "--" && !is_misspelt(command, &text) {
            compilers.push(word);
        } else {
            own.push(word);
            match cgpu.find_subcommand(&text).filter(|_| name == cgpu.get_name()) {
                Some(found) if ["cc", "run"].contains(&text.as_str()) => command = found,
                _ => own.extend(&mut words),
            }
        }
    }
    (own, compilers)
}

/// The option that `word` is, and whether the word holds its value too.
fn option<'a>(command: &'a Command, word: &str) -> Option<(&'a Arg, bool)> {
    if let Some(long) = word.strip_prefix("--") {
        let name = long.split('=').next();
        let is_it = |it: &&Arg| {
            it.get_long() == name
                || it.get_all_aliases().unwrap_or_default().contains(&name.unwrap_or_default())
        };
        return command.get_arguments().find(is_it).map(|it| (it, long.contains('=')));
    }
    // Short options can share a word, as in `-vj4`.
    let (mut letters, mut last) = (word.strip_prefix('-')?.chars(), None);
    while let Some(letter) = letters.next() {
        let option = command.get_arguments().find(|it| it.get_short() == Some(letter))?;
        last = Some((option, !letters.as_str().is_empty()));
        if option.get_action().takes_values() {
            break;
        }
    }
    last
}

/// The parser has a better message for such a word than the compiler.
fn is_misspelt(command: &Command, word: &str) -> bool {
    let name = word.strip_prefix("--").and_then(|it| it.split('=').next());
    let mut known = command.get_arguments().filter_map(Arg::get_long);
    name.is_some_and(|name| known.any(|it| strsim::osa_distance(it, name) == 1))
}
