//! Chooses the objects of a link: those that are named, and the members of libraries that they need.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use object::read::archive::ArchiveFile;
use object::{Object as _, ObjectKind};

use crate::files::{self, Bytes};
use crate::formats::symbols::{BITCODE_MAGIC, Module, Symbol};
use crate::formats::wrapped_bitcode::{self, Wrapped};
use crate::select::Target;

/// As in glibc today, what these once held is in the C library or nowhere.
const PARTS_OF_THE_LIBRARY: [&str; 6] = ["c", "m", "dl", "pthread", "rt", "util"];

pub struct Object {
    /// For messages.
    pub name: String,
    /// Bitcode for a GPU, and machine code for the host.
    pub code: Bytes,
    symbols: Vec<Symbol>,
    /// Whether it is linked only if it defines something that is needed.
    is_optional: bool,
}

/// The file that `-l` means, unless that is the C library.
pub fn find_library(name: &OsStr, folders: &[PathBuf]) -> Result<Option<PathBuf>> {
    if PARTS_OF_THE_LIBRARY.iter().any(|it| name == *it) {
        return Ok(None);
    }
    let files: Vec<PathBuf> = match name.as_bytes().strip_prefix(b":") {
        Some(file) => vec![OsStr::from_bytes(file).into()],
        None => [".a", ".so"]
            .map(|end| std::ffi::OsString::from_iter(["lib".as_ref(), name, end.as_ref()]).into())
            .into(),
    };
    let mut paths = folders.iter().flat_map(|folder| files.iter().map(|file| folder.join(file)));
    paths.find(|path| path.is_file()).map(Some).with_context(|| {
        format!(
            "cannot find -l{}\nhelp: build {} with `cgpu cc` too, and name its folder with -L",
            name.display(),
            files[0].display()
        )
    })
}

/// The object at `path`, or the members of the archive there.
pub fn read(path: &Path, is_whole: bool, target: &Target) -> Result<Vec<Object>> {
    let (file, name) = (fs_err::read(path)?, path.display());
    let Ok(archive) = ArchiveFile::parse(&*file) else {
        return Ok(vec![Object::new(name.to_string(), &file, target)?]);
    };
    let mut objects = Vec::new();
    for member in archive.members() {
        let cut_short = || format!("{name} is cut short\nhelp: build it again");
        let member = member.with_context(cut_short)?;
        let own_name = OsStr::from_bytes(member.name());
        let content = match member.is_thin() {
            true => fs_err::read(path.with_file_name("").join(own_name))?,
            false => member.data(&*file).with_context(cut_short)?.to_vec(),
        };
        let object = Object::new(format!("{name}({})", own_name.display()), &content, target)?;
        objects.push(Object { is_optional: !is_whole, ..object });
    }
    Ok(objects)
}

/// Drops the members that nothing needs. Of two that define a symbol, the first is taken, wherever
/// its library stands in the command.
pub fn needed(objects: Vec<Object>, wanted: &[&str]) -> Vec<Object> {
    let mut definers = HashMap::new();
    for (index, object) in objects.iter().enumerate().rev() {
        definers.extend(object.defined().map(|name| (name, index)));
    }
    let mut is_taken: Vec<_> = objects.iter().map(|it| !it.is_optional).collect();
    let named = || objects.iter().filter(|it| !it.is_optional);
    let mut defined: HashSet<_> = named().flat_map(Object::defined).collect();
    let mut pending: Vec<_> =
        wanted.iter().copied().chain(named().flat_map(Object::needs)).collect();
    while let Some(name) = pending.pop() {
        if let Some(&index) = definers.get(name).filter(|_| !defined.contains(name)) {
            is_taken[index] = true;
            defined.extend(objects[index].defined());
            pending.extend(objects[index].needs());
        }
    }
    objects.into_iter().zip(is_taken).filter(|(_, it)| *it).map(|(object, _)| object).collect()
}

/// Names each symbol that neither an object nor the library defines, and a file that refers to it.
pub fn check_defined(objects: &[Object], in_library: impl Fn(&str) -> bool) -> Result<()> {
    let mut known: HashSet<_> = objects.iter().flat_map(Object::defined).collect();
    let needs = objects.iter().flat_map(|it| it.needs().map(|name| (name, it.name.as_str())));
    let missing: Vec<_> = needs
        .chain([("main", "the start-up code")])
        .filter(|(name, _)| !in_library(name) && known.insert(name))
        .map(|(name, user)| format!("undefined symbol: {name}, which {user} refers to"))
        .collect();
    ensure!(
        missing.is_empty(),
        "{}\nhelp: name the source, object or library that defines it; `cgpu functions` lists the \
         C library's",
        missing.join("\n")
    );
    Ok(())
}

impl Object {
    pub fn new(name: String, file: &[u8], target: &Target) -> Result<Self> {
        let wanted = target.arch();
        let is_object = object::File::parse(file).map(|it| it.kind() == ObjectKind::Relocatable);
        let code = match (wrapped_bitcode::read(file), is_object) {
            (Some(Wrapped { arch, bitcode }), _) if arch == wanted => bitcode,
            (Some(Wrapped { arch, .. }), _) => bail!(
                "{name} was compiled for {arch}, and this link is for {wanted}\n\
                 help: compile it again, as after `make clean`"
            ),
            (None, Ok(true)) if target.is_host() => file,
            (None, _) if file.starts_with(BITCODE_MAGIC) && !target.is_host() => file,
            (None, Ok(_)) => bail!(
                "{name} is not an object or a library for {wanted}\n\
                 help: build it from its sources with `cgpu cc --arch {wanted}`"
            ),
            (None, Err(_)) => bail!(
                "{name} is not a C source, an object or a library\n\
                 help: a source's name ends in .c, and `run` takes the program's arguments after `--`"
            ),
        };
        let module = Module::of(code).with_context(|| format!("cannot read {name}"))?;
        let symbols = module.unwrap_or_default().symbols;
        Ok(Self { name, code: files::bytes(code), symbols, is_optional: false })
    }

    /// A plain name that no other object of the link has.
    pub fn file_name(&self, index: usize) -> String {
        let last = self.name.trim_end_matches(')').rsplit(['/', '(']).next().unwrap_or_default();
        let stem = last.rsplit_once('.').map_or(last, |(stem, _)| stem);
        format!("{index}-{:.100}", stem.replace(|it: char| !it.is_ascii_alphanumeric(), "_"))
    }

    fn defined(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().filter(|it| it.defined).map(|it| it.name.as_str())
    }

    fn needs(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().filter(|it| !it.defined && !it.weak).map(|it| it.name.as_str())
    }
}
