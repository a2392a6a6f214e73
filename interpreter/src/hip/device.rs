//! The one device: what it says of itself, and its limits.

use std::ffi::c_int;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::error::{Error, Outcome};
use super::thread::answer;
use super::{allocation, give, stream};
use crate::dispatch::RESIDENT_THREADS;
use crate::object::kernel::Kernel;
use crate::settings::SETTINGS;

pub const MOST_THREADS: usize = 1024;
pub const MOST_SHARED_BYTES: usize = 64 << 10;
const THREADS_PER_UNIT: usize = 2048;
const UNITS: usize = RESIDENT_THREADS / THREADS_PER_UNIT;
const CLOCK_KILOHERTZ: usize = 1_000_000;
const VERSION: c_int = 70_000_000;

const LIMIT_STACK_SIZE: c_int = 0;
const DEFAULT_STACK_BYTES: u32 = 1024;
const MOST_STACK_LIMIT: usize = (128 << 10) - 16;

static STACK_LIMIT: AtomicU32 = AtomicU32::new(DEFAULT_STACK_BYTES);

/// The stack of each thread. The limit matters only where the compiler could not tell the need.
pub fn stack_bytes(kernel: &Kernel) -> u32 {
    let bytes = match kernel.has_dynamic_stack {
        true => kernel.stack_bytes.max(STACK_LIMIT.load(Relaxed)),
        false => kernel.stack_bytes,
    };
    bytes.next_multiple_of(16)
}

pub fn check_device(device: c_int) -> Outcome {
    if device == 0 { Ok(()) } else { Err(Error::InvalidDevice) }
}

fn name() -> String {
    format!("interpreted {}", SETTINGS.processor.name)
}

#[unsafe(no_mangle)]
extern "C" fn hipInit(flags: u32) -> c_int {
    answer(|| if flags == 0 { Ok(()) } else { Err(Error::InvalidValue) })
}

#[unsafe(no_mangle)]
extern "C" fn hipRuntimeGetVersion(version: Option<&mut c_int>) -> c_int {
    answer(|| give(version, VERSION))
}

#[unsafe(no_mangle)]
extern "C" fn hipDriverGetVersion(version: Option<&mut c_int>) -> c_int {
    answer(|| give(version, VERSION))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDeviceCount(count: Option<&mut c_int>) -> c_int {
    answer(|| give(count, 1))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDevice(device: Option<&mut c_int>) -> c_int {
    answer(|| give(device, 0))
}

#[unsafe(no_mangle)]
extern "C" fn hipSetDevice(device: c_int) -> c_int {
    answer(|| check_device(device))
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGet(device: Option<&mut c_int>, ordinal: c_int) -> c_int {
    answer(|| check_device(ordinal).and_then(|()| give(device, 0)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipDeviceGetName(text: *mut u8, size: c_int, device: c_int) -> c_int {
    answer(|| {
        check_device(device)?;
        if text.is_null() || size <= 0 {
            return Err(Error::InvalidValue);
        }
        let mut name = name().into_bytes();
        name.truncate(size as usize - 1);
        name.push(0);
        unsafe { text.copy_from(name.as_ptr(), name.len()) };
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSetLimit(limit: c_int, value: usize) -> c_int {
    answer(|| match limit {
        LIMIT_STACK_SIZE if value > MOST_STACK_LIMIT => Err(Error::InvalidValue),
        LIMIT_STACK_SIZE => {
            STACK_LIMIT.store(value as u32, Relaxed);
            Ok(())
        }
        _ => Err(Error::UnsupportedLimit),
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetLimit(value: Option<&mut usize>, limit: c_int) -> c_int {
    answer(|| match limit {
        LIMIT_STACK_SIZE => give(value, STACK_LIMIT.load(Relaxed) as usize),
        _ => Err(Error::UnsupportedLimit),
    })
}

/// A fact about the device: its number for `hipDeviceGetAttribute`, the offset of its `int` in
/// HIP 5's `hipDeviceProp_t`, and its value.
fn facts() -> [(c_int, usize, usize); 16] {
    let most_blocks = i32::MAX as usize;
    [
        (3, 388, 1), // It can map the host's memory.
        (5, 308, CLOCK_KILOHERTZ),
        (8, 360, 1),  // Kernels can run at the same time.
        (10, 656, 0), // It has no cooperative launches.
        (24, 772, 1), // It has managed memory.
        (26, 284, MOST_THREADS),
        (27, 288, MOST_THREADS),
        (28, 292, MOST_THREADS),
        (29, 296, most_blocks),
        (30, 300, most_blocks),
        (31, 304, most_blocks),
        (56, 280, MOST_THREADS),
        (57, 344, THREADS_PER_UNIT),
        (63, 336, UNITS),
        (74, 264, MOST_SHARED_BYTES),
        (87, 276, SETTINGS.processor.lanes as usize),
    ]
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceGetAttribute(
    value: Option<&mut c_int>,
    attribute: c_int,
    device: c_int,
) -> c_int {
    answer(|| {
        check_device(device)?;
        let fact = facts().into_iter().find(|fact| fact.0 == attribute);
        give(value, fact.ok_or(Error::InvalidValue)?.2 as c_int)
    })
}

/// Programs built with HIP 5's headers call this. The fields that it does not know are zero.
#[unsafe(no_mangle)]
extern "C" fn hipGetDeviceProperties(properties: Option<&mut [u8; 792]>, device: c_int) -> c_int {
    const NAME: usize = 0;
    const TOTAL_MEMORY: usize = 256;
    const PROCESSOR_NAME: usize = 396;
    answer(|| {
        check_device(device)?;
        let mut bytes = [0; 792];
        let mut put = |offset: usize, field: &[u8]| {
            bytes[offset..][..field.len()].copy_from_slice(field);
        };
        put(NAME, name().as_bytes());
        put(TOTAL_MEMORY, &allocation::TOTAL_BYTES.to_le_bytes());
        put(PROCESSOR_NAME, SETTINGS.processor.name.as_bytes());
        for (_, offset, value) in facts() {
            put(offset, &(value as u32).to_le_bytes());
        }
        give(properties, bytes)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipDeviceSynchronize() -> c_int {
    answer(|| {
        stream::finish_all();
        Ok(())
    })
}

/// It frees what the program allocated or registered. Code objects and their variables stay.
#[unsafe(no_mangle)]
extern "C" fn hipDeviceReset() -> c_int {
    answer(|| {
        stream::finish_all();
        allocation::release_all();
        Ok(())
    })
}
