//! Finds the calls from which a `longjmp` can come.

use std::collections::{HashMap, HashSet};

use super::module::{Call, Module};
use super::tokens;

/// The part of `longjmp` that makes a jump pending.
const BEGIN: &str = "@__cgpu_jump_begin";

pub struct Jumpers {
    /// Every function, with whether it may return with a jump pending.
    functions: HashMap<String, bool>,
    /// Whether a pointer may lead to one that does. C programs cast function pointers freely, so
    /// the types of a call rule nothing out.
    through_pointers: bool,
}

impl Jumpers {
    pub fn find(module: &Module) -> Self {
        let declared = module.globals.iter().filter(|line| line.starts_with("declare "));
        let declared = declared.filter_map(|line| names(&tokens::split(line)).next());
        let defined = module.functions.iter().map(|function| function.name.as_str());
        let mut functions: HashMap<_, _> = declared.chain(defined).map(|it| (it, false)).collect();

        // `None` stands for the pointers: it is called by those who call one, and it calls each
        // function whose address is taken. An alias counts as a pointer.
        let mut callers = HashMap::<Option<&str>, HashSet<Option<&str>>>::new();
        let mut taken = Vec::new();
        for line in module.globals.iter().filter(|it| it.starts_with('@')) {
            if !line.starts_with("@llvm.") {
                taken.extend(names(&tokens::split(line)));
            }
        }
        for function in &module.functions {
            for line in function.lines().filter(|line| !line.starts_with("#dbg")) {
                if let Some(mut call) = Call::parse(line) {
                    let target = Some(call.target()).filter(|it| functions.contains_key(it));
                    callers.entry(target).or_default().insert(Some(&function.name));
                    call.tokens.remove(call.callee);
                    taken.extend(names(&call.tokens));
                } else if line.contains('@') {
                    taken.extend(names(&tokens::split(line)));
                }
            }
        }
        for name in taken {
            callers.entry(Some(name)).or_default().insert(None);
        }

        let (mut pending, mut through_pointers) = (vec![Some(BEGIN)], false);
        while let Some(callee) = pending.pop() {
            match callee {
                Some(name) => _ = functions.insert(name, true),
                None => through_pointers = true,
            }
            pending.extend(callers.remove(&callee).unwrap_or_default());
        }
        let functions = functions.into_iter().map(|(name, jumps)| (name.to_owned(), jumps));
        Self { functions: functions.collect(), through_pointers }
    }

    /// Whether a call of `target`, a function or any other value, may return with a jump pending.
    pub fn has(&self, target: &str) -> bool {
        self.functions.get(target).copied().unwrap_or(self.through_pointers)
    }
}

fn names<'a>(words: &[&'a str]) -> impl Iterator<Item = &'a str> {
    words.iter().copied().filter(|word| word.starts_with('@'))
}
