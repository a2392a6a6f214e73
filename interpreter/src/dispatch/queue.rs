//! What the launches of one stream share: HSA's ring of dispatch packets, and the way to the host.

use super::{Launch, Shape};
use crate::host_call::HostCalls;
use crate::machine::memory::{Buffer, Region, add_region, remove_region};

const PACKET_BYTES: usize = 64;
/// As on a GPU, a packet's address returns only after many launches.
const PACKETS: usize = 4096;

pub struct Queue {
    ring: Buffer,
    launches: u64,
    pub host_calls: HostCalls,
}

/// The dispatch packet of a launch, in which a kernel may read its shape.
#[derive(Clone, Copy)]
pub struct Packet {
    pub address: u64,
    pub number: u64,
}

impl Queue {
    pub fn new() -> Self {
        let ring = Buffer::zeroed(PACKETS * PACKET_BYTES, 4096).expect("the host has memory");
        add_region(Region { is_writable: false, ..ring.region() });
        Self { ring, launches: 0, host_calls: HostCalls::new() }
    }

    pub fn write_packet(&mut self, launch: &Launch) -> Packet {
        const KERNEL_DISPATCH: u16 = 2;
        const DIMENSIONS: u16 = 3;
        let Shape { blocks, threads, .. } = launch.shape;
        let [x, y, z] = threads.map(|count| count as u16);
        let mut packet = [KERNEL_DISPATCH, DIMENSIONS, x, y, z, 0].map(u16::to_le_bytes).concat();
        packet.extend((0..3).flat_map(|axis| (blocks[axis] * threads[axis]).to_le_bytes()));
        packet.extend([launch.stack_bytes, launch.shared_bytes()].map(u32::to_le_bytes).concat());
        packet.extend([0, launch.arguments.start, 0, 0].map(u64::to_le_bytes).concat());

        let number = self.launches;
        self.launches += 1;
        let offset = number as usize % PACKETS * PACKET_BYTES;
        self.ring.bytes()[offset..][..PACKET_BYTES].copy_from_slice(&packet);
        Packet { address: self.ring.start + offset as u64, number }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        remove_region(self.ring.start);
    }
}
