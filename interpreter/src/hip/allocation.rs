//! Memory that a program allocates, or lends to the device.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::Mutex;

use super::error::{Error, Outcome};
use super::thread::answer;
use super::{give, stream};
use crate::machine::memory::{Buffer, Region, add_region, region_at, remove_region};

pub const TOTAL_BYTES: usize = 8 << 30;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Device,
    Pinned,
    /// The program's own memory.
    Registered,
}

struct Allocation {
    kind: Kind,
    size: usize,
    _buffer: Option<Buffer>,
}

static ALLOCATIONS: Mutex<BTreeMap<u64, Allocation>> = Mutex::new(BTreeMap::new());

fn free_bytes() -> usize {
    let allocations = ALLOCATIONS.lock().unwrap();
    let on_device = allocations.values().filter(|allocation| allocation.kind == Kind::Device);
    TOTAL_BYTES.saturating_sub(on_device.map(|allocation| allocation.size).sum())
}

fn remember(start: u64, allocation: Allocation) {
    add_region(Region::writable(start, allocation.size));
    ALLOCATIONS.lock().unwrap().insert(start, allocation);
}

fn allocate(kind: Kind, size: usize) -> Outcome<u64> {
    if size == 0 {
        return Ok(0);
    }
    let buffer = (size <= free_bytes()).then(|| Buffer::poisoned(size, 4096)).flatten();
    let start = buffer.as_ref().ok_or(Error::OutOfMemory)?.start;
    remember(start, Allocation { kind, size, _buffer: buffer });
    Ok(start)
}

/// As in HIP, it first waits for the device.
fn release(start: u64, is_registered: bool) -> Option<()> {
    stream::finish_all();
    let mut allocations = ALLOCATIONS.lock().unwrap();
    allocations.get(&start).filter(|it| (it.kind == Kind::Registered) == is_registered)?;
    remove_region(start);
    allocations.remove(&start).map(drop)
}

pub fn release_all() {
    let allocations = std::mem::take(&mut *ALLOCATIONS.lock().unwrap());
    allocations.keys().copied().for_each(remove_region);
}

#[unsafe(no_mangle)]
extern "C" fn hipMalloc(address: Option<&mut u64>, size: usize) -> c_int {
    answer(|| give(address, allocate(Kind::Device, size)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipMallocManaged(address: Option<&mut u64>, size: usize, _flags: u32) -> c_int {
    answer(|| give(address, allocate(Kind::Device, size)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipHostMalloc(address: Option<&mut u64>, size: usize, _flags: u32) -> c_int {
    answer(|| give(address, allocate(Kind::Pinned, size)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipFree(address: u64) -> c_int {
    answer(
        || if address == 0 { Ok(()) } else { release(address, false).ok_or(Error::InvalidValue) },
    )
}

#[unsafe(no_mangle)]
extern "C" fn hipHostFree(address: u64) -> c_int {
    hipFree(address)
}

#[unsafe(no_mangle)]
extern "C" fn hipHostRegister(address: u64, size: usize, _flags: u32) -> c_int {
    answer(|| {
        if address == 0 || size == 0 {
            return Err(Error::InvalidValue);
        }
        if region_at(address).is_some() {
            return Err(Error::HostMemoryAlreadyRegistered);
        }
        remember(address, Allocation { kind: Kind::Registered, size, _buffer: None });
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipHostUnregister(address: u64) -> c_int {
    answer(|| release(address, true).ok_or(Error::HostMemoryNotRegistered))
}

#[unsafe(no_mangle)]
extern "C" fn hipHostGetDevicePointer(
    mapped: Option<&mut u64>,
    address: u64,
    _flags: u32,
) -> c_int {
    answer(|| region_at(address).ok_or(Error::InvalidValue).and_then(|_| give(mapped, address)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetInfo(free: Option<&mut usize>, total: Option<&mut usize>) -> c_int {
    answer(|| give(free, free_bytes()).and(give(total, TOTAL_BYTES)))
}
