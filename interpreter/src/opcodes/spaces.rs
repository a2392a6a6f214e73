//! How each family of memory opcodes forms an address, and the checks that it must pass.

use crate::machine::memory::{Access, SHARED_APERTURE, STACK_APERTURE};
use crate::machine::registers::Operand;
use crate::machine::wave::Wave;

/// Where a checked access goes.
pub enum Place {
    /// Global memory or LDS.
    Host(*mut u8),
    Stack(u32),
}

/// The operands that make up an address. Each that is absent, or `off`, is 0.
pub struct Address<'a> {
    pub vector: &'a Operand,
    pub scalar: &'a Operand,
    pub offset: i32,
}

pub trait Space: 'static {
    /// Whether a store lists its data before its address.
    const HAS_DESCRIPTOR: bool = false;

    /// Ends the run unless the lane may make this access.
    fn locate(
        wave: &mut Wave,
        address: &Address,
        lane: usize,
        bytes: usize,
        access: Access,
    ) -> Place;

    /// The address, if it is in the stack and the same for every lane.
    fn uniform_stack_address(_wave: &Wave, _address: &Address) -> Option<u32> {
        None
    }
}

/// `global_…`
pub struct Global;
/// `flat_…`, whose addresses may be in any of the three memories.
pub struct Flat;
/// `ds_…`
pub struct Shared;
/// `scratch_…`
pub struct Scratch;
/// `buffer_…`, by which gfx90a reaches the stack.
pub struct StackBuffer;

impl Space for Global {
    #[inline(always)]
    fn locate(
        wave: &mut Wave,
        address: &Address,
        lane: usize,
        bytes: usize,
        access: Access,
    ) -> Place {
        let base: u64 = wave.read(address.scalar, 0);
        let sum = base.wrapping_add(wave.read(address.vector, lane));
        Place::Host(global(wave, sum.wrapping_add(address.offset as u64), lane, bytes, access))
    }
}

impl Space for Flat {
    #[inline(always)]
    fn locate(
        wave: &mut Wave,
        address: &Address,
        lane: usize,
        bytes: usize,
        access: Access,
    ) -> Place {
        // The memory is chosen before the offset is added.
        let base: u64 = wave.read(address.vector, lane);
        let sum = base.wrapping_add(address.offset as u64);
        match base >> 32 {
            STACK_APERTURE => stack(wave, sum as u32, lane, bytes, access),
            SHARED_APERTURE => shared(wave, sum as u32, lane, bytes, access),
            _ => Place::Host(global(wave, sum, lane, bytes, access)),
        }
    }
}

impl Space for Shared {
    #[inline(always)]
    fn locate(
        wave: &mut Wave,
        address: &Address,
        lane: usize,
        bytes: usize,
        access: Access,
    ) -> Place {
        let sum = wave.read::<u32>(address.vector, lane).wrapping_add_signed(address.offset);
        shared(wave, sum, lane, bytes, access)
    }
}

impl Space for Scratch {
    #[inline(always)]
    fn locate(
        wave: &mut Wave,
        address: &Address,
        lane: usize,
        bytes: usize,
        access: Access,
    ) -> Place {
        let sum = stack_address(wave, address, lane, wave.read(address.scalar, 0));
        stack(wave, sum, lane, bytes, access)
    }

    #[inline(always)]
    fn uniform_stack_address(wave: &Wave, address: &Address) -> Option<u32> {
        let base = wave.read(address.scalar, 0);
        (!address.vector.is_vector()).then(|| stack_address(wave, address, 0, base))
    }
}

/// Its scalar operand counts the bytes of all 64 lanes.
impl Space for StackBuffer {
    const HAS_DESCRIPTOR: bool = true;

    #[inline(always)]
    fn locate(
        wave: &mut Wave,
        address: &Address,
        lane: usize,
        bytes: usize,
        access: Access,
    ) -> Place {
        let sum = stack_address(wave, address, lane, wave.read::<u32>(address.scalar, 0) / 64);
        stack(wave, sum, lane, bytes, access)
    }

    #[inline(always)]
    fn uniform_stack_address(wave: &Wave, address: &Address) -> Option<u32> {
        let base = wave.read::<u32>(address.scalar, 0) / 64;
        (!address.vector.is_vector()).then(|| stack_address(wave, address, 0, base))
    }
}

#[inline(always)]
fn stack_address(wave: &Wave, address: &Address, lane: usize, base: u32) -> u32 {
    base.wrapping_add(wave.read(address.vector, lane)).wrapping_add_signed(address.offset)
}

#[inline(always)]
pub fn global(wave: &mut Wave, address: u64, lane: usize, bytes: usize, access: Access) -> *mut u8 {
    if !wave.global.allows(address, bytes, access) {
        refuse(wave, Memory::Global, address, lane, bytes, access);
    }
    address as *mut u8
}

#[inline(always)]
fn shared(wave: &Wave, address: u32, lane: usize, bytes: usize, access: Access) -> Place {
    let host_address = wave.shared.start + u64::from(address);
    if !wave.shared.allows(host_address, bytes, access) {
        refuse(wave, Memory::Shared, address.into(), lane, bytes, access);
    }
    Place::Host(host_address as *mut u8)
}

#[inline(always)]
fn stack(wave: &mut Wave, address: u32, lane: usize, bytes: usize, access: Access) -> Place {
    if !wave.stack.admit(address, bytes) {
        refuse(wave, Memory::Stack, address.into(), lane, bytes, access);
    }
    Place::Stack(address)
}

enum Memory {
    Global,
    Shared,
    Stack,
}

#[cold]
fn refuse(
    wave: &Wave,
    memory: Memory,
    address: u64,
    lane: usize,
    bytes: usize,
    access: Access,
) -> ! {
    let place = match memory {
        Memory::Global => format!("global address {address:#x}, {}", wave.global.describe(address)),
        Memory::Shared => format!("offset {address} of LDS, which has {} bytes", wave.shared.size),
        Memory::Stack => {
            format!("offset {address} of the stack, which has {} bytes", wave.stack.limit)
        }
    };
    let verb = if access == Access::Read { "read" } else { "write" };
    wave.fault_in_lane(lane, &format!("a {bytes}-byte {verb} at {place}"))
}
