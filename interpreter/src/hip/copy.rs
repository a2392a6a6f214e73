//! Copies and fills. As in HIP, the addresses decide the direction, whatever the caller says.

use std::ffi::c_int;
use std::ptr::null;

use super::error::{Error, Outcome};
use super::registration::find_variable;
use super::stream::Stream;
use super::thread::answer;
use crate::machine::memory::region_at;

#[derive(Clone, Copy, PartialEq)]
enum Return {
    WhenDone,
    /// Unless memory that the device does not know is involved.
    AtOnce,
}

/// Whether the device knows these bytes. It is an error if it knows only the first of them.
fn is_known(address: u64, size: usize) -> Outcome<bool> {
    if address == 0 {
        return Err(Error::InvalidValue);
    }
    let mut reached = address;
    while let Some(region) = region_at(reached) {
        reached = region.start + region.size;
        if reached - address >= size as u64 {
            return Ok(true);
        }
    }
    if reached == address { Ok(false) } else { Err(Error::InvalidValue) }
}

unsafe fn copy(to: u64, from: u64, size: usize, stream: *const Stream, when: Return) -> Outcome {
    let stream = Stream::find(stream)?;
    if size == 0 {
        return Ok(());
    }
    let are_known = is_known(to, size)? & is_known(from, size)?;
    let work = move || unsafe { (to as *mut u8).copy_from(from as *const u8, size) };
    if when == Return::AtOnce && are_known {
        stream.submit(move |_| work());
    } else {
        stream.finish();
        work();
    }
    Ok(())
}

fn fill(address: u64, value: c_int, size: usize, stream: *const Stream, when: Return) -> Outcome {
    let stream = Stream::find(stream)?;
    if size == 0 {
        return Ok(());
    }
    if !is_known(address, size)? {
        return Err(Error::InvalidValue);
    }
    let ticket =
        stream.submit(move |_| unsafe { (address as *mut u8).write_bytes(value as u8, size) });
    if when == Return::WhenDone {
        ticket.wait();
    }
    Ok(())
}

/// The address of some bytes of a device variable.
fn within(symbol: usize, offset: usize, size: usize) -> Outcome<u64> {
    let variable = find_variable(symbol)?;
    let fits = offset.saturating_add(size) as u64 <= variable.size;
    if fits { Ok(variable.start + offset as u64) } else { Err(Error::InvalidValue) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipMemcpy(to: u64, from: u64, size: usize, _direction: c_int) -> c_int {
    answer(|| unsafe { copy(to, from, size, null(), Return::WhenDone) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipMemcpyHtoD(to: u64, from: u64, size: usize) -> c_int {
    answer(|| unsafe { copy(to, from, size, null(), Return::WhenDone) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipMemcpyDtoH(to: u64, from: u64, size: usize) -> c_int {
    answer(|| unsafe { copy(to, from, size, null(), Return::WhenDone) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipMemcpyDtoD(to: u64, from: u64, size: usize) -> c_int {
    answer(|| unsafe { copy(to, from, size, null(), Return::WhenDone) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipMemcpyAsync(
    to: u64,
    from: u64,
    size: usize,
    _direction: c_int,
    stream: *const Stream,
) -> c_int {
    answer(|| unsafe { copy(to, from, size, stream, Return::AtOnce) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipMemcpyToSymbol(
    symbol: usize,
    from: u64,
    size: usize,
    offset: usize,
    _direction: c_int,
) -> c_int {
    answer(|| unsafe { copy(within(symbol, offset, size)?, from, size, null(), Return::WhenDone) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipMemcpyFromSymbol(
    to: u64,
    symbol: usize,
    size: usize,
    offset: usize,
    _direction: c_int,
) -> c_int {
    answer(|| unsafe { copy(to, within(symbol, offset, size)?, size, null(), Return::WhenDone) })
}

#[unsafe(no_mangle)]
extern "C" fn hipMemset(address: u64, value: c_int, size: usize) -> c_int {
    answer(|| fill(address, value, size, null(), Return::WhenDone))
}

#[unsafe(no_mangle)]
extern "C" fn hipMemsetAsync(
    address: u64,
    value: c_int,
    size: usize,
    stream: *const Stream,
) -> c_int {
    answer(|| fill(address, value, size, stream, Return::AtOnce))
}
