//! What a kernel reads about its launch: its arguments, and HSA's dispatch packet.

use super::{Launch, Shape};
use crate::machine::memory::{
    Buffer, HOST_CALL_APERTURE, Region, SHARED_APERTURE, STACK_APERTURE, add_region, remove_region,
};
use crate::object::kernel::{Argument, Kernel};

/// `given` supplies the bytes of each argument that the source declares, from its index.
pub fn pack_arguments<'a>(
    kernel: &Kernel,
    shape: &Shape,
    given: impl Fn(usize, &Argument) -> Option<&'a [u8]>,
) -> Option<Buffer> {
    // Compilers widen a load of the last arguments, up to 64 bytes.
    let mut buffer = Buffer::poisoned(kernel.argument_bytes.next_multiple_of(64) + 64, 256)?;
    for (index, argument) in kernel.arguments.iter().enumerate() {
        let place = buffer.bytes().get_mut(argument.offset..argument.offset + argument.size)?;
        match argument.kind.strip_prefix("hidden_") {
            Some(name) => {
                let value = hidden_value(name, shape).to_le_bytes();
                place.iter_mut().zip(value).for_each(|(byte, value)| *byte = value);
            }
            None => place.copy_from_slice(given(index, argument)?),
        }
    }
    Some(buffer)
}

fn hidden_value(name: &str, shape: &Shape) -> u64 {
    let axis = ["_x", "_y", "_z"].iter().position(|suffix| name.ends_with(suffix));
    match (name, axis) {
        (_, Some(axis)) if name.starts_with("block_count") => shape.blocks[axis].into(),
        (_, Some(axis)) if name.starts_with("group_size") => shape.threads[axis].into(),
        ("grid_dims", _) => 3,
        ("dynamic_lds_size", _) => shape.dynamic_shared_bytes.into(),
        ("shared_base", _) => SHARED_APERTURE,
        ("private_base", _) => STACK_APERTURE,
        ("hostcall_buffer" | "printf_buffer" | "heap_v1", _) => HOST_CALL_APERTURE << 32,
        _ => 0,
    }
}

const PACKET_BYTES: usize = 64;
const PACKETS: usize = 4096;

/// A queue's packets. As on a GPU, a packet's address returns only after many launches.
pub struct PacketRing {
    buffer: Buffer,
    /// The number of packets written so far.
    pub count: u64,
}

impl PacketRing {
    pub fn new() -> Self {
        let buffer = Buffer::zeroed(PACKETS * PACKET_BYTES, 4096).expect("the host has memory");
        add_region(Region { is_writable: false, ..buffer.region() });
        Self { buffer, count: 0 }
    }

    /// Gives the new packet's address.
    pub fn write(&mut self, launch: &Launch) -> u64 {
        const KERNEL_DISPATCH: u16 = 2;
        const DIMENSIONS: u16 = 3;
        let Shape { blocks, threads, .. } = launch.shape;
        let [x, y, z] = threads.map(|count| count as u16);
        let mut packet = [KERNEL_DISPATCH, DIMENSIONS, x, y, z, 0].map(u16::to_le_bytes).concat();
        packet.extend((0..3).flat_map(|axis| (blocks[axis] * threads[axis]).to_le_bytes()));
        packet.extend([launch.stack_bytes, launch.shared_bytes()].map(u32::to_le_bytes).concat());
        packet.extend([0, launch.arguments.start, 0, 0].map(u64::to_le_bytes).concat());

        let offset = self.count as usize % PACKETS * PACKET_BYTES;
        self.count += 1;
        self.buffer.bytes()[offset..][..PACKET_BYTES].copy_from_slice(&packet);
        self.buffer.start + offset as u64
    }
}

impl Drop for PacketRing {
    fn drop(&mut self) {
        remove_region(self.buffer.start);
    }
}
