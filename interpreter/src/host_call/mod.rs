//! The host's side of HIP's own `printf`, `assert` and `malloc`.
//!
//! A wave takes a packet from a list of free ones, fills in eight words for each lane, pushes the
//! packet on a list of ready ones, and sleeps until the packet's flag is cleared. Only the thread
//! that runs the waves serves them, so the lists need no locks.

mod print;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use crate::machine::memory::{Buffer, add_region, remove_region};
use crate::machine::registers::Lanes;
use crate::stop::stop;

const SERVICE_PRINT: u32 = 2;
const SERVICE_MEMORY: u32 = 3;

/// One for each wave that can be resident.
const PACKETS: usize = 512;

/// A list's head or link has a packet's index in its low bits, and 0 means the end.
#[repr(C)]
struct Mailbox {
    headers_address: u64,
    payloads_address: u64,
    doorbell_address: u64,
    free: u64,
    ready: u64,
    index_mask: u64,
    /// An HSA signal, to which waves add. Nothing waits for it.
    doorbell: [u64; 8],
    headers: [Header; PACKETS],
    payloads: [[Payload; 64]; PACKETS],
}

#[repr(C)]
struct Header {
    next: u64,
    lanes: u64,
    service: u32,
    is_pending: u32,
}

/// A lane's request. The answer replaces its first words.
type Payload = [u64; 8];

pub struct HostCalls {
    buffer: Buffer,
    printer: print::Printer,
}

impl HostCalls {
    pub fn new() -> Self {
        let buffer = Buffer::zeroed(size_of::<Mailbox>(), 4096).expect("the host has memory");
        let mailbox = unsafe { &mut *(buffer.start as *mut Mailbox) };
        mailbox.headers_address = &raw mut mailbox.headers as u64;
        mailbox.payloads_address = &raw mut mailbox.payloads as u64;
        mailbox.doorbell_address = &raw mut mailbox.doorbell as u64;
        mailbox.index_mask = PACKETS as u64 - 1;
        for (index, header) in mailbox.headers.iter_mut().enumerate() {
            // A bit above the index keeps the first packet apart from the end.
            header.next = std::mem::replace(&mut mailbox.free, (PACKETS + index) as u64);
        }
        add_region(buffer.region());
        Self { buffer, printer: print::Printer::default() }
    }

    pub fn address(&self) -> u64 {
        self.buffer.start
    }

    /// Answers every packet that is ready.
    pub fn serve(&mut self) {
        let mailbox = unsafe { &mut *(self.buffer.start as *mut Mailbox) };
        while mailbox.ready != 0 {
            let index = mailbox.ready as usize % PACKETS;
            let header = &mut mailbox.headers[index];
            for lane in Lanes(header.lanes) {
                let payload = &mut mailbox.payloads[index][lane];
                match header.service {
                    SERVICE_PRINT => self.printer.receive(payload),
                    SERVICE_MEMORY => serve_memory(payload),
                    other => stop(format!("HIP's host service {other} is not modelled")),
                }
            }
            header.is_pending = 0;
            mailbox.ready = header.next;
        }
    }
}

impl Drop for HostCalls {
    fn drop(&mut self) {
        remove_region(self.buffer.start);
    }
}

/// The records of HIP's own `malloc`, which start as zeros.
pub fn heap_address() -> u64 {
    static HEAP: LazyLock<Buffer> = LazyLock::new(|| {
        let buffer = Buffer::zeroed(128 << 10, 4096).expect("the host has memory");
        add_region(buffer.region());
        buffer
    });
    HEAP.start
}

/// Frees the address in the first word, or else allocates the size in the second.
fn serve_memory([address, size, ..]: &mut Payload) {
    /// `malloc` finds a slab's records by rounding an address down.
    const SLAB_ALIGNMENT: usize = 2 << 20;
    static GIVEN: Mutex<BTreeMap<u64, Buffer>> = Mutex::new(BTreeMap::new());
    if *address != 0 {
        if let Some(buffer) = GIVEN.lock().unwrap().remove(address) {
            remove_region(buffer.start);
        }
    } else if let Some(buffer) = Buffer::poisoned(*size as usize, SLAB_ALIGNMENT) {
        add_region(buffer.region());
        *address = buffer.start;
        GIVEN.lock().unwrap().insert(buffer.start, buffer);
    }
}
