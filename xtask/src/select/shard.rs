//! `--shard`: one machine's part of the targets.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::targets::{Target, classes};

pub const MOST_SHARDS: usize = 256;

/// Shard `index` of `count`, counted from 1.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// Whole classes are dealt out in turn, so that no two machines optimise the same code.
    pub fn of(self, targets: &[Target]) -> Vec<Target> {
        let own: Vec<_> =
            classes(targets).into_iter().skip(self.index - 1).step_by(self.count).collect();
        targets.iter().filter(|target| own.contains(&target.class())).cloned().collect()
    }

    pub fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.index) && self.count <= MOST_SHARDS
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        let shard =
            numbers.map(|(index, count)| Self { index, count }).filter(|shard| shard.is_valid());
        shard.ok_or(format!("write I/N, with I from 1 to N and N at most {MOST_SHARDS}, as in 2/4"))
    }
}

impl Display for Shard {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
