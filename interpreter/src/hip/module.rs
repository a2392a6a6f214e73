//! Modules: code objects that are loaded into the device's memory.

use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_int};
use std::ptr::null;

use super::error::{Error, Outcome};
use super::launch::{Function, Given, launch};
use super::stream::{self, Stream};
use super::thread::answer;
use super::{Handles, give};
use crate::dispatch::Shape;
use crate::machine::memory::{Buffer, Region, add_region, remove_region};
use crate::machine::wave::Code;
use crate::object::bundle::{self, Contents};
use crate::object::elf::{self, Elf};
use crate::object::kernel::read_kernels;
use crate::object::listing::Listing;
use crate::object::release;
use crate::program::Program;
use crate::settings::SETTINGS;
use crate::stop::{print, stop};

const RELOCATION_ABSOLUTE: usize = 3;
const RELOCATION_RELATIVE: usize = 13;

pub struct Module {
    _image: Buffer,
    segments: Vec<Region>,
    functions: Vec<Function>,
    variables: HashMap<String, Region>,
}

static MODULES: Handles<Module> = Handles::new();

impl Module {
    /// # Safety
    /// `start` must point to a code object, or to a bundle of them.
    pub unsafe fn load(start: *const u8) -> Outcome<&'static Self> {
        let file = match unsafe { bundle::find(start, SETTINGS.processor.name) } {
            Contents::Found(start) => unsafe { elf::file_at(start) }.ok_or(Error::InvalidImage)?,
            Contents::OnlyOtherProcessors => return Err(Error::NoBinaryForGpu),
            Contents::Compressed => {
                stop("cannot read compressed device code; compile with --no-offload-compress")
            }
        };
        let elf = Elf::parse(file).ok_or(Error::InvalidImage)?;
        if elf.machine != SETTINGS.processor.elf_machine {
            return Err(Error::NoBinaryForGpu);
        }
        check_release(file)?;
        let kernels = read_kernels(&elf).ok_or(Error::InvalidImage)?.leak();
        let image = place_in_memory(&elf)?;
        let code = Code { listing: Box::leak(Box::new(disassemble(file))), base: image.start };
        let program = &*Box::leak(Box::new(Program::new(code)));

        let region = |address: usize, size| Region::writable(image.start + address as u64, size);
        let segments = elf.segments.iter();
        let segments: Vec<_> = segments
            .map(|it| Region { is_writable: it.is_writable, ..region(it.address, it.size) })
            .collect();
        segments.iter().copied().for_each(add_region);
        let symbols = elf.symbols.iter();
        let variables =
            symbols.filter_map(|it| Some((it.name.into(), region(it.address?, it.size))));
        Ok(MODULES.add(Self {
            variables: variables.collect(),
            functions: kernels.iter().map(|kernel| Function { program, kernel }).collect(),
            segments,
            _image: image,
        }))
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.kernel.name == name)
    }

    pub fn variable(&self, name: &str) -> Option<Region> {
        self.variables.get(name).copied()
    }

    pub fn run_constructors(&self) -> Outcome {
        self.run_kernels_of_kind("init")
    }

    pub fn unload(&self) -> Outcome {
        stream::finish_all();
        self.run_kernels_of_kind("fini")?;
        self.segments.iter().for_each(|segment| remove_region(segment.start));
        MODULES.remove(self).map(drop)
    }

    fn run_kernels_of_kind(&self, kind: &str) -> Outcome {
        let one_thread = Shape { blocks: [1; 3], threads: [1; 3], dynamic_shared_bytes: 0 };
        for function in self.functions.iter().filter(|function| function.kernel.kind == kind) {
            launch(function, one_thread, Given::Packed(&[]), Stream::find(null())?)?.wait();
        }
        Ok(())
    }
}

fn place_in_memory(elf: &Elf) -> Outcome<Buffer> {
    let size = elf.segments.iter().map(|it| it.address.saturating_add(it.size)).max().unwrap_or(0);
    let mut image = Buffer::zeroed(size, 1 << 16).ok_or(Error::OutOfMemory)?;
    for segment in &elf.segments {
        image.bytes()[segment.address..][..segment.bytes.len()].copy_from_slice(segment.bytes);
    }
    for relocation in &elf.relocations {
        let target = match relocation.kind {
            RELOCATION_RELATIVE => Some(0),
            RELOCATION_ABSOLUTE => elf.symbols.get(relocation.symbol).and_then(|it| it.address),
            kind => stop(format!("unknown relocation of type {kind} in a code object")),
        };
        let target = target.ok_or(Error::SharedObjectInitFailed)?;
        let value = (image.start + target as u64).wrapping_add(relocation.addend as u64);
        let place = image.bytes().get_mut(relocation.address..).and_then(<[u8]>::first_chunk_mut);
        *place.ok_or(Error::InvalidImage)? = value.to_le_bytes();
    }
    Ok(image)
}

fn check_release(file: &[u8]) -> Outcome<()> {
    match release::of_code_object(file).zip(release::of_objdump(&SETTINGS.objdump)) {
        Some((made_by, listed_by)) if made_by > listed_by => {
            print(format!(
                "LLVM {made_by} made this code, and the llvm-objdump of LLVM {listed_by} may misread it; \
                 choose a release from {made_by} on with `--llvm-version X.Y.Z --install-tools`"
            ));
            Err(Error::InvalidImage)
        }
        _ => Ok(()),
    }
}

fn disassemble(file: &[u8]) -> Listing {
    Listing::disassemble(&SETTINGS.objdump, file).unwrap_or_else(|error| {
        stop(format!(
            "cannot list a code object with {}: {error}; set CGPU_INTERPRETER_OBJDUMP to the \
             llvm-objdump of the Clang that made it",
            SETTINGS.objdump.display()
        ))
    })
}

/// # Safety
/// `name` must be null or a C string.
pub unsafe fn read_name(name: *const c_char) -> Outcome<String> {
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) });
    Ok(name.ok_or(Error::InvalidValue)?.to_string_lossy().into_owned())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipModuleLoadData(
    module: Option<&mut *const Module>,
    image: *const u8,
) -> c_int {
    answer(|| {
        if image.is_null() {
            return Err(Error::InvalidValue);
        }
        let loaded = unsafe { Module::load(image) }?;
        loaded.run_constructors()?;
        give(module, loaded)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleUnload(module: *const Module) -> c_int {
    answer(|| MODULES.get(module)?.unload())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipModuleGetFunction(
    function: Option<&mut *const Function>,
    module: *const Module,
    name: *const c_char,
) -> c_int {
    answer(|| {
        let name = unsafe { read_name(name) }?;
        give(function, MODULES.get(module)?.function(&name).ok_or(Error::NotFound)?)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipModuleGetGlobal(
    address: Option<&mut u64>,
    size: Option<&mut u64>,
    module: *const Module,
    name: *const c_char,
) -> c_int {
    answer(|| {
        let name = unsafe { read_name(name) }?;
        let variable = MODULES.get(module)?.variable(&name).ok_or(Error::NotFound)?;
        address.into_iter().for_each(|address| *address = variable.start);
        size.into_iter().for_each(|size| *size = variable.size);
        Ok(())
    })
}
