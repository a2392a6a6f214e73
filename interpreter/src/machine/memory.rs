//! Global memory. A device address is the host's address of the same byte, and a kernel may touch
//! only the regions that are listed here.

use std::alloc::{self, Layout};
use std::sync::{Arc, LazyLock, Mutex};

use super::POISON;

/// The high halves of the flat addresses of LDS and of the stack. No host address has them.
pub const SHARED_APERTURE: u64 = 0x1000_0000;
pub const STACK_APERTURE: u64 = 0x2000_0000;

/// A read may run on to a multiple of this, since code may fetch the whole of an aligned unit
/// that holds one valid byte. A write may not.
pub const READ_UNIT: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Clone, Copy, Default)]
pub struct Region {
    pub start: u64,
    pub size: u64,
    pub is_writable: bool,
}

impl Region {
    pub fn writable(start: u64, size: usize) -> Self {
        Self { start, size: size as u64, is_writable: true }
    }

    #[inline(always)]
    pub fn allows(&self, address: u64, bytes: usize, access: Access) -> bool {
        let (start, end) = (self.start, self.start + self.size);
        let (start, end) = match access {
            Access::Read => (start & !(READ_UNIT - 1), (end + READ_UNIT - 1) & !(READ_UNIT - 1)),
            Access::Write if self.is_writable => (start, end),
            Access::Write => return false,
        };
        address >= start && address < end && bytes as u64 <= end - address
    }
}

/// The regions, by rising address. A change makes a new list, so a wave can keep the one it has.
static REGIONS: LazyLock<Mutex<Arc<Vec<Region>>>> = LazyLock::new(Mutex::default);

pub fn add_region(region: Region) {
    let mut regions = REGIONS.lock().unwrap();
    let index = regions.partition_point(|other| other.start < region.start);
    Arc::make_mut(&mut regions).insert(index, region);
}

pub fn remove_region(start: u64) {
    Arc::make_mut(&mut REGIONS.lock().unwrap()).retain(|region| region.start != start);
}

pub fn region_at(address: u64) -> Option<Region> {
    let regions = REGIONS.lock().unwrap();
    let before = regions[..regions.partition_point(|region| region.start <= address)].last();
    before.copied().filter(|region| address - region.start < region.size)
}

/// A wave's knowledge of the regions.
pub struct View {
    regions: Arc<Vec<Region>>,
    /// The region last used for each of a few groups of addresses.
    recent: [Region; 16],
}

impl View {
    pub fn current() -> Self {
        Self { regions: REGIONS.lock().unwrap().clone(), recent: Default::default() }
    }

    #[inline(always)]
    pub fn allows(&mut self, address: u64, bytes: usize, access: Access) -> bool {
        self.recent[group(address)].allows(address, bytes, access)
            || self.search(address, bytes, access)
    }

    #[inline(never)]
    fn search(&mut self, address: u64, bytes: usize, access: Access) -> bool {
        let mut found = find(&self.regions, address, bytes, access);
        if found.is_none() {
            // The host may have allocated since the kernel began.
            *self = Self::current();
            found = find(&self.regions, address, bytes, access);
        }
        self.recent[group(address)] = found.unwrap_or_default();
        // A misaligned access may span two regions that touch.
        let is_in_some = |address| find(&self.regions, address, 1, access).is_some();
        found.is_some() || is_in_some(address) && is_in_some(address + bytes as u64 - 1)
    }

    /// Says where a refused address lies, for a message.
    pub fn describe(&self, address: u64) -> String {
        const NEAR: u64 = 1 << 16;
        let distance = |region: &&Region| {
            region.start.saturating_sub(address)
                + address.saturating_sub(region.start + region.size)
        };
        match self.regions.iter().min_by_key(distance).filter(|it| distance(it) < NEAR) {
            Some(region) => format!(
                "at offset {} of a {}region of {} bytes",
                address.wrapping_sub(region.start) as i64,
                if region.is_writable { "" } else { "read-only " },
                region.size
            ),
            None if address >> 32 == POISON.into() => "which was never set".into(),
            None => "far from any memory of the device".into(),
        }
    }
}

fn group(address: u64) -> usize {
    ((address >> 12 ^ address >> 16) % 16) as usize
}

fn find(regions: &[Region], address: u64, bytes: usize, access: Access) -> Option<Region> {
    let after = regions.partition_point(|region| region.start <= address);
    let neighbours = regions[after.saturating_sub(1)..].iter().take(2);
    neighbours.copied().find(|region| region.allows(address, bytes, access))
}

/// It stops after 64 MiB, so that a large heap costs only what is used of it.
///
/// # Safety
/// The bytes must be the caller's to write.
pub unsafe fn poison(start: u64, size: usize) {
    unsafe { (start as *mut u8).write_bytes(POISON as u8, size.min(64 << 20)) };
}

/// Bytes that the interpreter owns. Spare bytes follow them, so that no two buffers touch.
pub struct Buffer {
    pub start: u64,
    pub size: usize,
    layout: Layout,
}

impl Buffer {
    pub fn zeroed(size: usize, alignment: usize) -> Option<Self> {
        // Plain `calloc` leaves the pages of a large buffer untouched; an aligned one does not.
        let layout = Layout::from_size_align(size.checked_add(2 * alignment + 64)?, 1).ok()?;
        let allocation = unsafe { alloc::alloc_zeroed(layout) } as u64;
        if allocation == 0 {
            return None;
        }
        let start = (allocation + 8).next_multiple_of(alignment as u64);
        // The word before the start remembers the allocation.
        unsafe { ((start - 8) as *mut u64).write_unaligned(allocation) };
        Some(Self { start, size, layout })
    }

    pub fn poisoned(size: usize, alignment: usize) -> Option<Self> {
        let buffer = Self::zeroed(size, alignment)?;
        unsafe { poison(buffer.start, size.next_multiple_of(READ_UNIT as usize)) };
        Some(buffer)
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        unsafe { std::slice::from_raw_parts_mut(self.start as *mut u8, self.size) }
    }

    pub fn region(&self) -> Region {
        Region::writable(self.start, self.size)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let allocation = unsafe { ((self.start - 8) as *const u64).read_unaligned() };
        unsafe { alloc::dealloc(allocation as *mut u8, self.layout) };
    }
}

#[cfg(test)]
mod tests {
    use super::Access::{Read, Write};
    use super::*;

    #[test]
    fn writes_stop_at_the_last_byte_and_reads_at_its_unit() {
        let region = Region::writable(0x1000, 20);
        let cases = [
            (0x1000, 16, Write, true),
            (0x1013, 1, Write, true),
            (0x1011, 4, Write, false),
            (0x0fff, 1, Write, false),
            (0x1010, 16, Read, true),
            (0x101d, 4, Read, false),
            (0x0fff, 2, Read, false),
            (u64::MAX, 4, Read, false),
        ];
        for (address, bytes, access, expected) in cases {
            assert_eq!(region.allows(address, bytes, access), expected, "{access:?} {address:#x}");
        }
        assert!(!Region { is_writable: false, ..region }.allows(0x1000, 1, Write));
        assert!(!Region::default().allows(0, 1, Read));
    }

    #[test]
    fn a_view_learns_of_new_regions_and_a_new_view_forgets_old_ones() {
        let mut buffer = Buffer::poisoned(100, 256).unwrap();
        assert_eq!((buffer.start % 256, buffer.bytes()[99]), (0, 0xa5));
        let mut view = View::current();
        assert!(!view.allows(buffer.start, 4, Read));
        add_region(buffer.region());
        assert!(view.allows(buffer.start + 96, 4, Write));
        assert!(!view.allows(buffer.start + 100, 4, Write));
        assert_eq!(view.describe(buffer.start + 100), "at offset 100 of a region of 100 bytes");
        remove_region(buffer.start);
        assert!(!View::current().allows(buffer.start, 4, Read));
    }
}
