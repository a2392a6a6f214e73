//! The header that stops a compile which the package cannot serve, before the linker would.

use super::{banner, paragraphs};
use crate::config::{Matrix, Processor, Vendor};
use crate::files::{self, Bytes};
use crate::select::{Platform, Target};
use crate::version::Version;

const NAME: &str = "cgpu-support/guard.h";

/// What a package was built with, and for.
pub struct Served<'a> {
    pub clang: Version,
    /// Those of the fat library.
    pub targets: &'a [&'a Target],
    pub nvcc: bool,
}

pub fn guard(folder: &str, matrix: &Matrix, served: &Served) -> (String, Bytes) {
    let Served { clang, targets, nvcc } = *served;
    let mut names: Vec<_> = targets.iter().map(|target| target.arch()).collect();
    names.dedup();
    let names = names.join(",");
    let command =
        format!("cargo xtask package{} --arch {names}", if nvcc { " --nvcc" } else { "" });
    let matches: Vec<_> = targets.iter().map(|target| compiles_for(target)).collect();
    let without_nvcc = format!(
        "#pragma GCC error \"cgpu: this package has no library for nvcc. \
         Build one that has with: {command} --nvcc\"\n"
    );
    let checks = format!(
        "#if __CGPU_NVCC\n{}\
         #elif __clang_major__ < {}\n\
         #pragma GCC error \"cgpu: this package was made by Clang {clang}, whose bitcode Clang \" \\\n  \
         __CGPU_CLANG \" cannot read. Build one that it can with: \" \\\n  \
         \"{command} --llvm-version \" __CGPU_CLANG\n\
         #elif !({})\n{}\
         #pragma GCC error \"cgpu: this package has no code for this processor. \" \\\n  \
         \"Build one that has with: {command},\" __CGPU_PROCESSOR \" --llvm-version \" __CGPU_CLANG\n\
         #endif\n",
        if nvcc { "" } else { &without_nvcc },
        clang.major,
        matches.join(" || \\\n        "),
        name_of_processor(matrix),
    );
    let text = paragraphs([banner(NAME, "what this package can serve"), checks]);
    (format!("{folder}/{NAME}"), files::bytes(text))
}

/// Defines the word that `--arch` needs for the processor of this compile.
fn name_of_processor(matrix: &Matrix) -> String {
    let branch = |processor: &Processor| {
        let test = compiles_for(&Target::exact(processor));
        format!("#elif {test}\n#define __CGPU_PROCESSOR \"{}\"\n", processor.name)
    };
    let branches: String = matrix.processors.iter().map(branch).collect();
    format!("#if 0\n{branches}#else\n#define __CGPU_PROCESSOR \"generic\"\n#endif\n")
}

/// The preprocessor's test of whether the linker will match this compile with the target's image.
fn compiles_for(target: &Target) -> String {
    match target {
        Target::Exact { id, processor } if processor.vendor == Vendor::Nvidia => {
            let number = id.matches(|c: char| c.is_ascii_digit()).collect::<String>();
            let not = if id.ends_with('a') { "" } else { "!" };
            format!("(__CUDA_ARCH__ == {number}0 && {not}defined(__CUDA_ARCH_FEAT_SM{number}_ALL))")
        }
        // A program that leaves a feature open matches an image with either setting.
        Target::Exact { id, processor } => {
            let agrees = |setting: &str| {
                let (feature, sign) = setting.split_at(setting.len() - 1);
                let name = format!("__amdgcn_feature_{feature}__");
                format!(" && (!defined({name}) || {name} == {})", u8::from(sign == "+"))
            };
            let features: String = id.split(':').skip(1).map(agrees).collect();
            format!("(defined(__{}__){features})", processor.name.replace('-', "_"))
        }
        Target::Any(Platform::Gpu { vendor: Vendor::Nvidia, .. }) => "defined(__NVPTX__)".into(),
        Target::Any(_) => "defined(__AMDGPU__)".into(),
    }
}
