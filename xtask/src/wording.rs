//! Wording that messages share.

/// "did you mean …?" for the closest of `known`, or `otherwise` when nothing is close.
pub fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    let typed = typed.to_lowercase();
    let tolerance = (typed.chars().count() / 3).max(1);
    known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= tolerance)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map_or_else(|| otherwise.to_owned(), |(_, name)| format!("did you mean `{name}`?"))
}

/// How the user starts this tool.
pub fn program() -> &'static str {
    if std::env::var_os("CARGO_MANIFEST_DIR").is_some() { "cargo xtask" } else { "cgpu" }
}

/// "1 function", "2 functions".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The words as a POSIX shell reads them back.
pub fn shell_line<S: AsRef<std::ffi::OsStr>>(words: impl IntoIterator<Item = S>) -> String {
    let quote = |word: S| {
        let word = word.as_ref().to_string_lossy();
        // shlex would also quote `=`, `+` and `,`, which nearly every compiler flag has.
        let plain = |c: char| c.is_ascii_alphanumeric() || "-_./=+,:".contains(c);
        match shlex::try_quote(&word) {
            Ok(quoted) if word.is_empty() || !word.chars().all(plain) => quoted.into_owned(),
            _ => word.to_string(),
        }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_close() {
        let known = ["strlen", "sm_90", "gfx90a"];
        assert_eq!(closest("strlne", known, "no"), "did you mean `strlen`?");
        assert_eq!(closest("SM90", known, "no"), "did you mean `sm_90`?");
        assert_eq!(closest("printf", known, "no"), "no");
    }

    #[test]
    fn a_shell_reads_the_words_back() {
        let words = ["clang", "-DX=1", "a b", "", "it's", "$HOME", "`id`", "é;*", "lto<O2>"];
        assert_eq!(shlex::split(&shell_line(words)).unwrap(), words);
        assert_eq!(shell_line(["--offload-arch=gfx90a:xnack+"]), "--offload-arch=gfx90a:xnack+");
    }
}
