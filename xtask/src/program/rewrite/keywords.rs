//! Clang refuses thread-local variables for NVIDIA, and writes invalid IR for them for AMD. So macros
//! turn the keywords into a mark on an ordinary variable.

use std::ffi::OsString;

/// The text of that annotation.
pub const MARK: &str = "cgpu.thread_local";

/// What to add to a program's own `flags` when it is compiled for a GPU.
pub fn compile_flags(flags: &[OsString]) -> Vec<String> {
    let (mut words, mut standard) = (flags.iter().filter_map(|flag| flag.to_str()), "");
    while let Some(word) = words.next() {
        let joined = word.strip_prefix("-std=").or(word.strip_prefix("--std="));
        standard = if word == "--std" { words.next() } else { joined }.unwrap_or(standard);
    }
    // Before C23 a program may use `thread_local` as it likes.
    let year = standard.trim_start_matches(char::is_alphabetic).trim_start_matches("9899:");
    let is_c23 = matches!(year, "2x" | "23" | "2y" | "2024");
    let keywords =
        ["_Thread_local", "__thread"].into_iter().chain(is_c23.then_some("thread_local"));
    let marks = keywords.map(|it| format!("-D{it}=__attribute__((__annotate__(\"{MARK}\")))"));
    // Clang allows this attribute only beside a keyword.
    marks.chain(["tls_model", "__tls_model__"].map(|it| format!("-D{it}(model)="))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thread_local_is_a_keyword_only_from_c23() {
        for (flags, is_keyword) in [
            ("-O2", false),
            ("-std=gnu23", true),
            ("--std c2x", true),
            ("--std=iso9899:2024", true),
            ("-std=c23 -std=c11", false),
            ("-std=iso9899:2017", false),
        ] {
            let added = compile_flags(&flags.split(' ').map(OsString::from).collect::<Vec<_>>());
            assert_eq!(
                added.iter().any(|it| it.starts_with("-Dthread_local")),
                is_keyword,
                "{flags}"
            );
        }
    }
}
