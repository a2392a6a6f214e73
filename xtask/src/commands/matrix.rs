use anyhow::{Result, bail, ensure};
use serde::Serialize;
use serde_json::json;

use super::invocation::Invocation;
use crate::cli::{self, MatrixFormat};
use crate::select::{self, Shard, Target};
use crate::version::Version;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Job {
    name: String,
    llvm_version: Version,
    shard: String,
    /// What every shard of this Clang is given: the list, less what that Clang does not know.
    arch: String,
    /// This shard's part of it.
    processors: Vec<String>,
}

/// Needs no Clang, so that a CI system can plan on any machine.
pub fn run(invocation: &Invocation, options: &cli::Matrix) -> Result<()> {
    ensure!(
        !matches!(options.format, MatrixFormat::Gitlab) || options.shards <= 50,
        "a GitLab job can wait for at most 50 others\nhelp: lower --shards"
    );
    let config = invocation.tree()?.config;
    let tested = &config.tested_llvm_versions;
    let one = invocation.options.llvm_version.is_some() || tested.is_empty();
    let versions = if one { vec![invocation.llvm_version(&config)] } else { tested.clone() };
    let (mut jobs, mut refusal) = (Vec::new(), None);
    for version in &versions {
        let native =
            || bail!("`native` differs from one machine to the next\nhelp: name the processors");
        let chosen = select::targets_where_known(&options.arch, &config.matrix, *version, native)?;
        if !chosen.left_out.is_empty() {
            invocation
                .reporter
                .note(format!("Clang {version} leaves out {}", chosen.left_out.join(", ")));
        }
        refusal = refusal.or(chosen.left_out.first().cloned());
        let mut words: Vec<_> = chosen.targets.iter().map(Target::arch).collect();
        words.dedup();
        let count = usize::from(options.shards).min(select::classes(&chosen.targets).len());
        jobs.extend((1..=count).map(|index| Shard { index, count }).map(|shard| Job {
            name: format!("clang-{version}-share-{}", shard.index),
            llvm_version: *version,
            shard: shard.to_string(),
            arch: words.join(","),
            processors: shard.of(&chosen.targets).iter().map(Target::label).collect(),
        }));
    }
    if jobs.is_empty() {
        let what = refusal.map_or("--arch names no processor".to_owned(), |name| {
            format!("no chosen Clang knows {name}")
        });
        bail!("{what}\nhelp: change --arch, or give another --llvm-version");
    }
    invocation.reporter.data(match options.format {
        MatrixFormat::Json => serde_json::to_string_pretty(&jobs)?,
        MatrixFormat::Github => json!({"include": jobs}).to_string(),
        MatrixFormat::Gitlab => gitlab(&jobs),
    });
    Ok(())
}

/// A child pipeline, whose jobs extend those of ci/gitlab-jobs.yml.
fn gitlab(jobs: &[Job]) -> String {
    // A JSON value is a YAML one, so no text can be taken for structure.
    let job = |name: &str, extends: &str, needs: &[&str], variables: serde_json::Value| {
        format!(
            "\n{}:\n  extends: {extends}\n  needs: {}\n  variables: {variables}\n",
            json!(name),
            json!(needs)
        )
    };
    let mut text = "include:\n  - local: ci/gitlab-jobs.yml\n".to_owned();
    for shards in jobs.chunk_by(|left, right| left.llvm_version == right.llvm_version) {
        let version = shards[0].llvm_version;
        for shard in shards {
            let variables =
                json!({"LLVM_VERSION": version, "SHARD": shard.shard, "SHARE_ARCH": shard.arch});
            text += &job(&shard.name, ".share", &[], variables);
        }
        let [merge, test, gpu, publish] =
            ["merge", "test", "gpu", "publish"].map(|step| format!("clang-{version}-{step}"));
        let shards: Vec<_> = shards.iter().map(|shard| shard.name.as_str()).collect();
        let variables = || json!({"LLVM_VERSION": version});
        text += &job(&merge, ".merge", &shards, variables());
        text += &job(&test, ".test", &[&merge], variables());
        text += &job(&gpu, ".gpu", &[&test], variables());
        text += &job(&publish, ".publish", &[&merge, &test], variables());
    }
    text.trim_end().to_owned()
}
