//! What C text includes and names, in any branch of an `#if`.

use std::collections::HashMap;

/// The most telling of the ways in which a file has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Mentioned,
    /// It follows a type, as a variable called `index` does.
    Declared,
    Called,
}

struct Token<'a> {
    start: usize,
    text: &'a str,
    previous: &'a str,
}

/// The names that are included with quotes.
pub fn includes(text: &str) -> impl Iterator<Item = &str> {
    // Every build asks this of every source, and most of a source comes after its includes.
    let last = text.rfind("include").unwrap_or(0);
    tokens(text)
        .take_while(move |token| token.start <= last || token.previous == "include")
        .filter(|token| token.previous == "include" && token.text.starts_with('"'))
        .map(|token| token.text.trim_matches('"'))
}

/// What its directives have in quotes or angle brackets, and whether in quotes. That takes in the
/// files which `#include` and `#embed` name through a macro.
pub fn file_names(text: &str) -> Vec<(String, bool)> {
    let mut names = Vec::new();
    for line in lines(text).filter(|line| is_directive(line)) {
        let quoted = line.split('"').skip(1).step_by(2).map(|name| (name, true));
        let angled = line.split('<').skip(1).filter_map(|it| Some((it.split_once('>')?.0, false)));
        names.extend(quoted.chain(angled).map(|(name, is_quoted)| (name.to_owned(), is_quoted)));
    }
    names
}

/// The lines that the preprocessor sees: continued ones are joined, and comments are blanks.
pub fn lines(text: &str) -> impl Iterator<Item = String> + use<> {
    let text = text.trim_start_matches('\u{feff}').replace("\\\r\n", "").replace("\\\n", "");
    let (mut lines, mut end) = (vec![String::new()], 0);
    for Token { start, text: word, .. } in tokens(&text) {
        let gap = &text[end..start];
        // A line break inside a comment ends no line.
        let outside = gap.split("/*").enumerate().map(|(position, part)| match position {
            0 => part,
            _ => part.split_once("*/").map_or(part, |(_, after)| after),
        });
        if text[..end].ends_with('\n') || outside.into_iter().any(|part| part.contains('\n')) {
            lines.push(String::new());
        }
        let line = lines.last_mut().expect("there is a line");
        line.extend([if gap.is_empty() { "" } else { " " }, word]);
        end = start + word.len();
    }
    lines.into_iter()
}

pub fn is_directive(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Each identifier outside comments and literals, members aside.
pub fn usages(text: &str) -> HashMap<String, Usage> {
    let mut usages = HashMap::new();
    for Token { text, previous, .. } in tokens(text) {
        if text.starts_with(in_word) && ![".", "->"].contains(&previous) {
            let after_type =
                previous == "*" || previous.starts_with(in_word) && previous != "return";
            let usage = if after_type { Usage::Declared } else { Usage::Mentioned };
            let known = usages.entry(text.to_owned()).or_insert(usage);
            *known = usage.max(*known);
        } else if let ("(", Some(usage)) = (text, usages.get_mut(previous)) {
            *usage = Usage::Called;
        }
    }
    usages
}

/// The text of each token. An operator may come as its single characters.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).map(|token| token.text)
}

/// `folder/name` without `.` and `..`, unless it leaves the root.
pub fn join(folder: &str, name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// All but comments and white space.
fn tokens(whole: &str) -> impl Iterator<Item = Token<'_>> {
    let after = |text: &str, end: &str| text.find(end).map_or(text.len(), |at| at + end.len());
    let (mut rest, mut previous) = (whole, "");
    std::iter::from_fn(move || {
        loop {
            let (start, first) = (whole.len() - rest.len(), rest.chars().next()?);
            let comment = rest.starts_with("//") || rest.starts_with("/*");
            let length = match first {
                '/' if comment => {
                    2 + after(&rest[2..], if rest.starts_with("//") { "\n" } else { "*/" })
                }
                '-' if rest.starts_with("->") => 2,
                '<' if previous == "include" => after(rest, ">"),
                '"' | '\'' => literal_length(rest, first),
                _ if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            let text;
            (text, rest) = rest.split_at(length);
            if !comment && !first.is_whitespace() {
                return Some(Token {
                    start,
                    text,
                    previous: std::mem::replace(&mut previous, text),
                });
            }
        }
    })
}

pub fn in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn literal_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    for (at, character) in text.char_indices().skip(1) {
        if !escaped && (character == quote || character == '\n') {
            return at + 1;
        }
        escaped = !escaped && character == '\\';
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn includes_stay_inside_the_root() {
        assert_eq!(join("libc/src/string", "../../x/./y.h").as_deref(), Some("libc/x/y.h"));
        assert_eq!(join("libc", "../../y.h"), None);
    }

    #[test]
    fn finds_calls_and_includes_but_not_in_comments_or_literals() {
        let text = concat!(
            "\u{feff}#include \"a.h\"\r\n#  include /* c */ \"../b.h\"\n#include <errno.h>\n",
            "// strcat(x) #include \"no.h\"\n/* memset(é) */ int index = strlen (\"puts(\\\"\");",
            "char c = '\"'; abs(c); map(toupper, index, p->free); /* unclosed"
        );
        assert_eq!(includes(text).collect::<Vec<_>>(), ["a.h", "../b.h"]);
        let names = usages(text);
        let seen =
            ["strlen", "abs", "index", "toupper", "free", "strcat", "memset", "puts", "errno"];
        let found = [Usage::Called, Usage::Called, Usage::Declared, Usage::Mentioned].map(Some);
        let expected = [&found[..], &[None; 5]].concat();
        assert_eq!(seen.map(|name| names.get(name).copied())[..], expected);
    }

    #[test]
    fn finds_the_files_that_any_directive_names() {
        let text = concat!(
            "\u{feff}#include <a/b.h>\r\n  # /* c\n */ include \\\r\n \"c.h\" // \"no.h\"\n",
            "#error don't\n#define CONFIG <d.h>\nchar *e = \"no.h\"; /*\n#include \"no.h\" */"
        );
        let expected = [("a/b.h", false), ("c.h", true), ("d.h", false)];
        assert_eq!(file_names(text), expected.map(|(name, it)| (name.to_owned(), it)));
    }

    #[test]
    fn finds_the_last_include_wherever_it_is() {
        for last in
            ["#include\"z.h\"", "#include /* \n */ \"z.h\"\nint y;", "#include \"z.h\" // include"]
        {
            let text = format!("#include \"a.h\"\nint x(void) {{ return 1; }}\n{last}");
            assert_eq!(includes(&text).collect::<Vec<_>>(), ["a.h", "z.h"], "{last}");
        }
        assert_eq!(includes("char *none = \"a.h\";").count(), 0);
    }
}
