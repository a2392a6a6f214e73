//! One line of LLVM's textual IR as words and brackets. Joined with spaces, they mean the same again.

use std::ops::Range;

/// A comment is left out.
pub fn split(line: &str) -> Vec<&str> {
    let (mut rest, mut tokens) = (line.trim_ascii_start(), Vec::new());
    loop {
        let length = match rest.as_bytes() {
            [] | [b';', ..] => return tokens,
            [b'<', b'{', ..] | [b'}', b'>', ..] => 2,
            [first, ..] if is_punctuation(*first) => 1,
            bytes => word_length(bytes),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_ascii_start();
    }
}

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>')
}

fn word_length(bytes: &[u8]) -> usize {
    let (mut length, mut is_quoted) = (0, false);
    while length < bytes.len() && (is_quoted || !is_punctuation(bytes[length])) {
        is_quoted ^= bytes[length] == b'"';
        length += 1;
    }
    length
}

/// 1 for a bracket that opens, and -1 for one that closes.
pub fn nesting(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" | "<" | "<{" => 1,
        ")" | "]" | "}" | ">" | "}>" => -1,
        _ => 0,
    }
}

/// The other one of the pair of brackets at `at`. Any other token is its own partner.
pub fn partner(tokens: &[&str], mut at: usize) -> usize {
    let direction = nesting(tokens[at]);
    let mut depth = direction;
    while depth != 0 {
        at = at.wrapping_add_signed(direction as isize);
        depth += nesting(tokens[at]);
    }
    at
}

/// The parts between the commas that are in no bracket.
pub fn items<'a, 'text>(tokens: &'a [&'text str]) -> Vec<&'a [&'text str]> {
    let mut depth = 0;
    let is_separator = |token: &&str| {
        depth += nesting(token);
        depth == 0 && *token == ","
    };
    tokens.split(is_separator).filter(|item| !item.is_empty()).collect()
}

/// The length of the type that `tokens` begin with.
pub fn type_length(tokens: &[&str]) -> usize {
    if tokens.starts_with(&["ptr", "addrspace"]) { 5 } else { partner(tokens, 0) + 1 }
}

/// The type that `tokens` end with.
pub fn last_type(tokens: &[&str]) -> String {
    let last = tokens.len() - 1;
    // Only `ptr addrspace(N)` ends so.
    let start = if tokens[last] == ")" { last - 4 } else { partner(tokens, last) };
    tokens[start..].join(" ")
}

/// Leaves out those of the attributes `names` that begin in `range`, with their parentheses.
pub fn remove(tokens: &mut Vec<&str>, range: Range<usize>, names: &[&str]) {
    for at in range.rev() {
        if names.contains(&tokens[at]) {
            let end = if tokens.get(at + 1) == Some(&"(") { partner(tokens, at + 1) } else { at };
            tokens.drain(at..=end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_one_token_whatever_it_holds() {
        let line = r#"@"a (b" = constant <{ [2 x i8] }> <{ [2 x i8] c"; @x" }>, align 1 ; @y"#;
        let tokens = split(line);
        assert_eq!(tokens[..4], [r#"@"a (b""#, "=", "constant", "<{"]);
        assert_eq!(type_length(&tokens[3..]), 7);
        assert_eq!(items(&tokens)[1], ["align", "1"]);
        assert!(tokens.contains(&r#"c"; @x""#) && !tokens.contains(&"@y"));
    }
}
