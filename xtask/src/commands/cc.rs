use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};

use super::invocation::Invocation;
use crate::cli;
use crate::program::cc::{Arguments, Compiler, Kit};
use crate::select::{Class, Target};
use crate::toolchain::Toolbox;

/// The host form has no more of Unix than a GPU has, and a portable project goes by these names.
const NO_SYSTEM: &str = "-Ulinux -U__linux -U__linux__ -U__gnu_linux__ -Uunix -U__unix -U__unix__";

pub fn run(invocation: &Invocation, options: &cli::Cc) -> Result<ExitCode> {
    let words = NO_SYSTEM.split(' ').map(OsString::from).chain(options.words.iter().cloned());
    let arguments = &Arguments::parse(&words.collect::<Vec<_>>())?;
    let kit = &kit(invocation, &options.arch, |_| Ok(()))?;
    compiler(invocation, kit, arguments).run()
}

pub fn compiler<'a>(
    invocation: &'a Invocation,
    kit: &'a Kit,
    arguments: &'a Arguments,
) -> Compiler<'a> {
    // A direct program needs no CUDA, so none is installed for it.
    let toolbox = Toolbox { may_install: false, ..invocation.toolbox() };
    Compiler {
        kit,
        arguments,
        toolbox,
        jobs: invocation.options.jobs(),
        reporter: invocation.reporter,
    }
}

/// The kit for `arch`, which is built first if it must be. `check` can refuse the target before that.
pub fn kit(
    invocation: &Invocation,
    arch: &str,
    check: impl Fn(&Target) -> Result<()>,
) -> Result<Kit> {
    let (options, folders) = (invocation.options, &invocation.folders);
    // Several machines may share a cache, and `native` is not the same on all of them.
    let boot = || std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok();
    let machine = arch.to_lowercase().contains("native").then(boot);
    let clang = options.clang.as_ref().map(|name| which::which(name).ok());
    let choice = format!("{:?}", (arch, machine, clang, options.llvm_version));
    let saved = || Kit::saved(folders, &choice).map(|kit| check(&kit.target).map(|()| kit));
    if let Some(kit) = saved() {
        return kit;
    }
    let engine = invocation.engine()?;
    // Under `make -j`, another has built it while this one waited.
    if let Some(kit) = saved() {
        return kit;
    }
    let (stamp, tree) = (folders.stamp_of_tree(), invocation.tree()?);
    let toolchain = invocation.toolchain(&tree.config)?;
    let targets = invocation.targets(&[arch.to_owned()], &tree.config, &toolchain)?;
    let [target @ (Target::Exact { .. } | Target::Any(Class::Host))] = targets.as_slice() else {
        bail!(
            "a program runs on one processor, and `{arch}` is not one\nhelp: try `--arch sm_90` or `--arch host`"
        );
    };
    check(target)?;
    let kit = Kit::build(&engine, folders, (&tree, stamp), toolchain, target.clone())?;
    kit.save(folders, &choice)?;
    Ok(kit)
}
