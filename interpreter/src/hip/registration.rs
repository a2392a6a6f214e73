//! The device code inside a HIP program.
//!
//! Before `main`, the program registers its bundle, and then the host's address that stands for
//! each kernel and variable. The bundle is loaded when one of them is first used.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int};
use std::sync::{Mutex, OnceLock};

use super::error::{Error, Outcome};
use super::launch::{Given, launch};
use super::module::{Module, read_name};
use super::stream::Stream;
use super::thread::{Dimensions, answer};
use super::{Handles, give};
use crate::dispatch::Shape;
use crate::machine::memory::{Buffer, Region, add_region};
use crate::stop::stop;

/// What the compiler passes to `__hipRegisterFatBinary`.
#[repr(C)]
struct Wrapper {
    magic: u32,
    version: u32,
    bundle: usize,
}

struct Binary {
    bundle: usize,
    module: OnceLock<Outcome<&'static Module>>,
    /// The device reaches each managed variable through a pointer of the variable's name.
    managed: Mutex<Vec<(String, Buffer)>>,
}

static BINARIES: Handles<Binary> = Handles::new();
/// For each of the host's addresses, the binary and the name that it stands for.
static SYMBOLS: Mutex<BTreeMap<usize, (&Binary, String)>> = Mutex::new(BTreeMap::new());

impl Binary {
    fn module(&self) -> Outcome<&'static Module> {
        *self.module.get_or_init(|| {
            let module = unsafe { Module::load(self.bundle as *const u8) }?;
            for (name, buffer) in self.managed.lock().unwrap().iter() {
                let pointer = module.variable(name).ok_or(Error::InvalidSymbol)?;
                unsafe { (pointer.start as *mut u64).write(buffer.start) };
            }
            module.run_constructors()?;
            Ok(module)
        })
    }
}

fn find_symbol(address: usize) -> Option<(&'static Binary, String)> {
    SYMBOLS.lock().unwrap().get(&address).cloned()
}

pub fn find_variable(address: usize) -> Outcome<Region> {
    let (binary, name) = find_symbol(address).ok_or(Error::InvalidSymbol)?;
    binary.module()?.variable(&name).ok_or(Error::InvalidSymbol)
}

unsafe fn register(binary: &'static Binary, address: usize, name: *const c_char) {
    if let Ok(name) = unsafe { read_name(name) } {
        SYMBOLS.lock().unwrap().entry(address).or_insert((binary, name));
    }
}

#[unsafe(no_mangle)]
extern "C" fn __hipRegisterFatBinary(wrapper: &Wrapper) -> &'static Binary {
    if (wrapper.magic, wrapper.version) != (u32::from_be_bytes(*b"HIPF"), 1) {
        stop("the program's device code is in an unknown wrapper");
    }
    BINARIES.add(Binary {
        bundle: wrapper.bundle,
        module: OnceLock::new(),
        managed: Mutex::default(),
    })
}

#[unsafe(no_mangle)]
extern "C" fn __hipUnregisterFatBinary(binary: *const Binary) {
    let Ok(binary) = BINARIES.remove(binary) else { return };
    if let Some(Ok(module)) = binary.module.get() {
        answer(|| module.unload());
    }
    SYMBOLS.lock().unwrap().retain(|_, (owner, _)| !std::ptr::eq(*owner, binary));
}

// The program passes more to these two, which is of no use here.
#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterFunction(
    binary: &'static Binary,
    address: usize,
    name: *const c_char,
) {
    unsafe { register(binary, address, name) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterVar(
    binary: &'static Binary,
    address: usize,
    name: *const c_char,
) {
    unsafe { register(binary, address, name) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterManagedVar(
    binary: &Binary,
    pointer: &mut u64,
    initial_value: *const u8,
    name: *const c_char,
    size: usize,
    alignment: u32,
) {
    let (Ok(name), Some(mut buffer)) =
        (unsafe { read_name(name) }, Buffer::zeroed(size, alignment.max(256) as usize))
    else {
        stop("cannot make a managed variable");
    };
    buffer.bytes().copy_from_slice(unsafe { std::slice::from_raw_parts(initial_value, size) });
    add_region(buffer.region());
    *pointer = buffer.start;
    binary.managed.lock().unwrap().push((name, buffer));
}

#[unsafe(no_mangle)]
extern "C" fn hipGetSymbolAddress(address: Option<&mut u64>, symbol: usize) -> c_int {
    answer(|| give(address, find_variable(symbol)?.start))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetSymbolSize(size: Option<&mut u64>, symbol: usize) -> c_int {
    answer(|| give(size, find_variable(symbol)?.size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipLaunchKernel(
    kernel: usize,
    Dimensions(blocks): Dimensions,
    Dimensions(threads): Dimensions,
    arguments: *const *const u8,
    shared_bytes: usize,
    stream: *const Stream,
) -> c_int {
    answer(|| {
        let (binary, name) = find_symbol(kernel).ok_or(Error::InvalidDeviceFunction)?;
        let function = binary.module()?.function(&name).ok_or(Error::InvalidDeviceFunction)?;
        let dynamic_shared_bytes = shared_bytes.try_into().or(Err(Error::InvalidValue))?;
        let shape = Shape { blocks, threads, dynamic_shared_bytes };
        launch(function, shape, Given::Pointers(arguments), Stream::find(stream)?).map(drop)
    })
}
