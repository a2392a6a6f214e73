//! A kernel's arguments: those that its source declares, and the hidden ones that HIP adds.

use super::{Launch, Queue, Shape};
use crate::host_call::heap_address;
use crate::machine::memory::{Buffer, SHARED_APERTURE, STACK_APERTURE};
use crate::object::kernel::{Argument, Kernel};

/// `given` supplies the bytes of each declared argument, from its index.
pub fn pack_arguments<'a>(
    kernel: &Kernel,
    given: impl Fn(usize, &Argument) -> Option<&'a [u8]>,
) -> Option<Buffer> {
    // Compilers widen a load of the last arguments, up to 64 bytes.
    let mut buffer = Buffer::poisoned(kernel.argument_bytes.next_multiple_of(64) + 64, 256)?;
    for (index, argument) in kernel.arguments.iter().enumerate() {
        let place = buffer.bytes().get_mut(argument.offset..argument.offset + argument.size)?;
        if !argument.kind.starts_with("hidden_") {
            place.copy_from_slice(given(index, argument)?);
        }
    }
    Some(buffer)
}

pub fn add_hidden_arguments(launch: &mut Launch, queue: &mut Queue) {
    for argument in &launch.kernel.arguments {
        if let Some(name) = argument.kind.strip_prefix("hidden_") {
            let value = hidden_value(name, &launch.shape, queue).to_le_bytes();
            let place = &mut launch.arguments.bytes()[argument.offset..][..argument.size];
            place.iter_mut().zip(value).for_each(|(byte, value)| *byte = value);
        }
    }
}

fn hidden_value(name: &str, shape: &Shape, queue: &mut Queue) -> u64 {
    let axis = ["_x", "_y", "_z"].iter().position(|suffix| name.ends_with(suffix));
    match (name, axis) {
        (_, Some(axis)) if name.starts_with("block_count") => shape.blocks[axis].into(),
        (_, Some(axis)) if name.starts_with("group_size") => shape.threads[axis].into(),
        ("grid_dims", _) => 3,
        ("dynamic_lds_size", _) => shape.dynamic_shared_bytes.into(),
        ("shared_base", _) => SHARED_APERTURE,
        ("private_base", _) => STACK_APERTURE,
        ("hostcall_buffer", _) => queue.host_calls.address(),
        ("heap_v1", _) => heap_address(),
        _ => 0,
    }
}
