//! Ranges of addresses that a program reserves, and then maps piece by piece.
//!
//! A range is one buffer of the host, and a piece becomes a region when it is given access. So the
//! bytes belong to the address and not to the handle, which can therefore be mapped only once.

use std::ffi::c_int;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::device::check_device;
use super::error::{Error, Outcome};
use super::thread::answer;
use super::{Handles, give, stream};
use crate::machine::memory::{Buffer, Region, add_region, poison, remove_region};
use crate::stop::stop;

const PAGE_BYTES: usize = 4096;
const ALLOCATION_PINNED: c_int = 1;
const LOCATION_DEVICE: c_int = 1;
const ACCESS_NONE: c_int = 0;
const ACCESS_READ_WRITE: c_int = 3;

#[repr(C)]
struct Location {
    kind: c_int,
    device: c_int,
}

/// The start of `hipMemAllocationProp`, as it is from HIP 6.0 on.
#[repr(C)]
struct Properties {
    kind: c_int,
    handle_kinds: c_int,
    location: Location,
}

/// `hipMemAccessDesc`.
#[repr(C)]
struct Permission {
    location: Location,
    access: c_int,
}

struct Physical {
    size: usize,
    was_mapped: AtomicBool,
}

static RESERVED: Mutex<Vec<Buffer>> = Mutex::new(Vec::new());
static MAPPED: Mutex<Vec<Range<u64>>> = Mutex::new(Vec::new());
static PHYSICAL: Handles<Physical> = Handles::new();

fn require(condition: bool) -> Outcome {
    if condition { Ok(()) } else { Err(Error::InvalidValue) }
}

fn check_location(location: &Location) -> Outcome {
    require(location.kind == LOCATION_DEVICE).and(check_device(location.device))
}

fn check_properties(properties: Option<&Properties>) -> Outcome {
    let properties = properties.ok_or(Error::InvalidValue)?;
    require(properties.kind == ALLOCATION_PINNED).and(check_location(&properties.location))
}

fn pages(start: u64, size: usize) -> Outcome<Range<u64>> {
    require(size > 0 && (start as usize | size) & (PAGE_BYTES - 1) == 0)?;
    Ok(start..start.checked_add(size as u64).ok_or(Error::InvalidValue)?)
}

/// The mappings that make up a range exactly.
fn mappings_in(range: &Range<u64>) -> Outcome<Vec<Range<u64>>> {
    let mut pieces = MAPPED.lock().unwrap().clone();
    pieces.retain(|piece| range.start <= piece.start && piece.end <= range.end);
    require(pieces.iter().map(|it| it.end - it.start).sum::<u64>() == range.end - range.start)?;
    Ok(pieces)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemGetAllocationGranularity(
    bytes: Option<&mut usize>,
    properties: Option<&Properties>,
    _option: c_int,
) -> c_int {
    answer(|| check_properties(properties).and_then(|()| give(bytes, PAGE_BYTES)))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAddressReserve(
    address: Option<&mut u64>,
    size: usize,
    alignment: usize,
    _hint: u64,
    flags: u64,
) -> c_int {
    answer(|| {
        pages(0, size)?;
        require(flags == 0 && (alignment == 0 || alignment.is_power_of_two()))?;
        let buffer = Buffer::zeroed(size, alignment.max(PAGE_BYTES)).ok_or(Error::OutOfMemory)?;
        give(address, buffer.start)?;
        RESERVED.lock().unwrap().push(buffer);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemAddressFree(address: u64, size: usize) -> c_int {
    answer(|| {
        let range = pages(address, size)?;
        require(!MAPPED.lock().unwrap().iter().any(|piece| range.contains(&piece.start)))?;
        let mut reserved = RESERVED.lock().unwrap();
        let index = reserved.iter().position(|it| (it.start, it.size) == (address, size));
        reserved.remove(index.ok_or(Error::InvalidValue)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemCreate(
    handle: Option<&mut *const Physical>,
    size: usize,
    properties: Option<&Properties>,
    flags: u64,
) -> c_int {
    answer(|| {
        pages(0, size)?;
        check_properties(properties).and(require(flags == 0))?;
        give(handle, PHYSICAL.add(Physical { size, was_mapped: false.into() }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemRelease(handle: *const Physical) -> c_int {
    answer(|| PHYSICAL.remove(handle).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemMap(
    address: u64,
    size: usize,
    offset: usize,
    handle: *const Physical,
    flags: u64,
) -> c_int {
    answer(|| {
        let (range, physical) = (pages(address, size)?, PHYSICAL.get(handle)?);
        require(offset == 0 && flags == 0 && size <= physical.size)?;
        let holds = |it: &Buffer| it.start <= range.start && range.end <= it.start + it.size as u64;
        require(RESERVED.lock().unwrap().iter().any(holds))?;
        let mut mapped = MAPPED.lock().unwrap();
        require(mapped.iter().all(|piece| piece.end <= range.start || range.end <= piece.start))?;
        if physical.was_mapped.swap(true, Relaxed) {
            stop("hipMemMap: mapping a handle a second time is not modelled");
        }
        unsafe { poison(address, size) };
        mapped.push(range);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemUnmap(address: u64, size: usize) -> c_int {
    answer(|| {
        let pieces = mappings_in(&pages(address, size)?)?;
        stream::finish_all();
        pieces.iter().for_each(|piece| remove_region(piece.start));
        MAPPED.lock().unwrap().retain(|piece| !pieces.contains(piece));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemSetAccess(
    address: u64,
    size: usize,
    permission: Option<&Permission>,
    count: usize,
) -> c_int {
    answer(|| {
        let permission = permission.filter(|_| count == 1).ok_or(Error::InvalidValue)?;
        check_location(&permission.location)?;
        let is_writable = permission.access == ACCESS_READ_WRITE;
        for Range { start, end } in mappings_in(&pages(address, size)?)? {
            remove_region(start);
            if permission.access != ACCESS_NONE {
                add_region(Region { start, size: end - start, is_writable });
            }
        }
        Ok(())
    })
}
