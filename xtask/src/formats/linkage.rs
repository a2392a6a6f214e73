//! Changes the linkage of the definitions in LLVM's textual IR.

/// A definition or declaration with one of these is not for other modules to link to.
const UNSHARED: [&str; 6] =
    ["private", "internal", "available_externally", "appending", "external", "extern_weak"];
const REPLACED: [&str; 9] = [
    "weak",
    "weak_odr",
    "linkonce",
    "linkonce_odr",
    "common",
    "dso_local",
    "default",
    "hidden",
    "protected",
];

/// Makes each shared definition weak and hidden if it `is_public`, and otherwise internal.
pub fn restrict(module: &str, is_public: impl Fn(&str) -> bool) -> String {
    let line = |line: &str| {
        let (head, rest) = match line.strip_prefix("define ") {
            Some(rest) => ("define ", rest),
            None => line.split_at(line.starts_with('@').then(|| line.find(" = "))?? + 3),
        };
        let words = rest.split_inclusive(' ');
        if UNSHARED.contains(&words.clone().next()?.trim_end()) {
            return None;
        }
        let rest: String = words.skip_while(|word| REPLACED.contains(&word.trim_end())).collect();
        let name = line.split_once('@')?.1.split(['(', ' ']).next()?;
        Some([head, if is_public(name) { "weak hidden " } else { "internal " }, &rest].concat())
    };
    module.split_inclusive('\n').map(|it| line(it).unwrap_or_else(|| it.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_definitions_change() {
        let cases = [
            (
                "define dso_local noundef i32 @open(ptr %0) {",
                "define weak hidden noundef i32 @open(ptr %0) {",
            ),
            ("define weak hidden void @shut() {", "define internal void @shut() {"),
            ("@open = common protected global i32 0", "@open = weak hidden global i32 0"),
            ("@shut = constant ptr @open\n", "@shut = internal constant ptr @open\n"),
        ];
        for (before, after) in cases {
            assert_eq!(restrict(before, |name| name == "open"), after);
        }
        let same = "@a = external global i8\n@.str = private constant [6 x i8] c\"@ = a\"\n\
                    declare void @open()\ndefine internal void @b() {\n  call void @open()\n}\n";
        assert_eq!(restrict(same, |_| true), same);
    }
}
