//! xtask/data/recipes.toml: the flags of each way to use a package. They go with this program's
//! scripts and templates and not with a tree, so it carries them itself.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub static RECIPES: LazyLock<Recipes> = LazyLock::new(|| {
    toml::from_str(include_str!("../../data/recipes.toml")).expect("recipes.toml is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Recipes {
    pub host_link: String,
    recipes: BTreeMap<String, Recipe>,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub struct Recipe {
    pub users: String,
    pub include: String,
    pub compile: String,
    pub link: String,
    pub response_file: Vec<String>,
    pub language_flags: String,
    pub language_libraries: String,
}

impl Recipes {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.recipes.keys().map(String::as_str)
    }

    pub fn get(&self, name: &str) -> &Recipe {
        &self.recipes[name]
    }
}
