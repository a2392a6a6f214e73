//! Checks a launch, and gives it to a stream.

use std::ffi::c_int;
use std::slice;

use super::device::{MOST_SHARED_BYTES, MOST_THREADS, stack_bytes};
use super::error::{Error, Outcome};
use super::stream::{Stream, Ticket};
use super::thread::answer;
use crate::dispatch::{self, Launch, Shape, pack_arguments};
use crate::object::kernel::Kernel;
use crate::program::Program;

/// The keys in `hipModuleLaunchKernel`'s list of extras.
const EXTRA_BUFFER: usize = 1;
const EXTRA_BUFFER_SIZE: usize = 2;

pub struct Function {
    pub program: &'static Program,
    pub kernel: &'static Kernel,
}

/// A kernel's arguments, in one of the two forms that HIP takes.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// The caller vouches for one valid pointer for each argument.
    Pointers(*const *const u8),
    Packed(&'a [u8]),
}

pub fn launch(
    &Function { program, kernel }: &Function,
    shape: Shape,
    given: Given,
    stream: &'static Stream,
) -> Outcome<Ticket> {
    check_shape(kernel, &shape)?;
    let arguments = pack_arguments(kernel, |index, argument| match given {
        Given::Pointers(list) if list.is_null() => None,
        Given::Pointers(list) => {
            Some(unsafe { slice::from_raw_parts(*list.add(index), argument.size) })
        }
        Given::Packed(bytes) => bytes.get(argument.offset..argument.offset + argument.size),
    });
    let arguments = arguments.ok_or(Error::InvalidValue)?;
    let launch = Launch { program, kernel, shape, stack_bytes: stack_bytes(kernel), arguments };
    Ok(stream.submit(move |queue| dispatch::run(launch, queue)))
}

fn check_shape(kernel: &Kernel, shape: &Shape) -> Outcome {
    let has_threads = |axis: usize| shape.blocks[axis].checked_mul(shape.threads[axis]) > Some(0);
    if !(0..3).all(has_threads) || shape.threads_in_block() > MOST_THREADS {
        Err(Error::InvalidConfiguration)
    } else if kernel.shared_bytes as usize + shape.dynamic_shared_bytes as usize > MOST_SHARED_BYTES
    {
        Err(Error::InvalidValue)
    } else if shape.threads_in_block() > kernel.most_threads {
        Err(Error::LaunchFailure)
    } else {
        Ok(())
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn hipModuleLaunchKernel(
    function: Option<&Function>,
    blocks_x: u32,
    blocks_y: u32,
    blocks_z: u32,
    threads_x: u32,
    threads_y: u32,
    threads_z: u32,
    dynamic_shared_bytes: u32,
    stream: *const Stream,
    arguments: *const *const u8,
    extras: *const usize,
) -> c_int {
    let (blocks, threads) = ([blocks_x, blocks_y, blocks_z], [threads_x, threads_y, threads_z]);
    let shape = Shape { blocks, threads, dynamic_shared_bytes };
    answer(|| {
        let given = match extras.is_null() {
            true => Given::Pointers(arguments),
            false => Given::Packed(unsafe { read_extras(extras) }.ok_or(Error::InvalidValue)?),
        };
        launch(function.ok_or(Error::InvalidHandle)?, shape, given, Stream::find(stream)?).map(drop)
    })
}

/// The list is a key, the buffer, a key, and a pointer to the buffer's size.
unsafe fn read_extras<'a>(extras: *const usize) -> Option<&'a [u8]> {
    let item = |index| unsafe { extras.add(index).read() };
    (item(0) == EXTRA_BUFFER && item(2) == EXTRA_BUFFER_SIZE)
        .then(|| unsafe { slice::from_raw_parts(item(1) as *const u8, *(item(3) as *const usize)) })
}
