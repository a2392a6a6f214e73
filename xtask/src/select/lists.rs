//! Lists as users type them.

/// The items of lists that are separated by commas, semicolons or spaces.
pub fn items(lists: &[String]) -> impl Iterator<Item = &str> {
    let separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
    lists.iter().flat_map(move |list| list.split(separator)).filter(|item| !item.is_empty())
}
