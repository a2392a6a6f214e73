//! Takes back what Clang concluded about functions before they were rewritten. The link's optimiser
//! finds again what is still true.

use std::collections::{HashMap, HashSet};

use super::module::Module;
use super::tokens;

/// What stops being true of a function that returns early, of its result and of its parameters.
/// `optnone` goes because `reg2mem` would pass over the function.
const OF_FUNCTIONS: [&str; 4] = ["noreturn", "memory", "speculatable", "optnone"];
const OF_RESULTS: [&str; 3] = ["noundef", "dereferenceable", "dereferenceable_or_null"];
const OF_PARAMETERS: [&str; 2] = ["initializes", "returned"];

/// An AMD function with one of these is not told where its thread or its shared memory is.
const WITHOUT_A_PLACE: [&str; 6] = [
    "\"amdgpu-no-dispatch-ptr",
    "\"amdgpu-no-implicitarg-ptr",
    "\"amdgpu-no-lds-kernel-id",
    "\"amdgpu-no-queue-ptr",
    "\"amdgpu-no-workgroup-id",
    "\"amdgpu-no-workitem-id",
];

/// Lets every function that is defined ask for its thread's place, and read more memory than it did.
pub fn allow_thread_state(module: &mut Module) {
    let headers = module.functions.iter().flat_map(|function| tokens::split(&function.header));
    let of_functions: HashSet<_> = headers.filter(|word| word.starts_with('#')).collect();
    for group in module.trailer.iter_mut().filter(|line| is_group(line)) {
        let mut words = tokens::split(group);
        words.retain(|word| !WITHOUT_A_PLACE.iter().any(|start| word.starts_with(start)));
        let number = words[1];
        *group =
            without(words, number, if of_functions.contains(number) { &["memory"] } else { &[] });
    }
}

/// Lets a program through that calls `name`, which has Clang's attribute `error`.
pub fn allow_calls(module: &mut Module, name: &str) {
    let Some(function) = module.function(name) else { return };
    let number = function.header_tokens().0.into_iter().find(|word| word.starts_with('#'));
    let opening = format!("attributes {} ", number.unwrap_or_default());
    for group in module.trailer.iter_mut().filter(|line| line.starts_with(&opening)) {
        *group = group.replace("\"dontcall-error\"", "\"cgpu-allowed\"");
    }
}

/// For each group of attributes, a copy that suits a function which returns early.
pub struct EarlyReturns(HashMap<String, String>);

impl EarlyReturns {
    pub fn add_to(module: &mut Module) -> Self {
        let groups: Vec<_> = module.trailer.iter().filter(|line| is_group(line)).collect();
        let (mut copies, mut numbers) = (Vec::new(), HashMap::new());
        for (index, group) in groups.iter().enumerate() {
            let (words, number) = (tokens::split(group), format!("#{}", groups.len() + index));
            numbers.insert(words[1].to_owned(), number.clone());
            copies.push(without(words, &number, &OF_FUNCTIONS));
        }
        module.trailer.extend(copies);
        Self(numbers)
    }

    /// `words` are a call or a function's header, and `name` is the place of the function in them.
    pub fn allow(&self, mut words: Vec<&str>, name: usize) -> String {
        let parameters = name..words.len();
        tokens::remove(&mut words, parameters, &OF_PARAMETERS);
        tokens::remove(&mut words, 0..name, &OF_RESULTS);
        let words = words.into_iter().map(|word| self.0.get(word).map_or(word, String::as_str));
        words.collect::<Vec<_>>().join(" ")
    }
}

fn is_group(line: &str) -> bool {
    line.starts_with("attributes ")
}

/// A group under `number`, without `names`. It gains one attribute, since no group may be empty.
fn without(mut group: Vec<&str>, number: &str, names: &[&str]) -> String {
    let all = 0..group.len();
    tokens::remove(&mut group, all, names);
    format!("attributes {number} = {{ \"cgpu-rewritten\" {}", group[4..].join(" "))
}
