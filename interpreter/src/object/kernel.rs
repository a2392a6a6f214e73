//! What a code object says about each kernel, in its metadata and in the kernel's descriptor.

use super::bytes::number;
use super::elf::Elf;
use super::message_pack::Node;

pub struct Kernel {
    pub name: String,
    /// `init` and `fini` kernels run as their code object is loaded and unloaded.
    pub kind: String,
    /// The address of its first instruction in the code object.
    pub entry: usize,
    pub arguments: Vec<Argument>,
    pub argument_bytes: usize,
    pub most_threads: usize,
    pub lanes: u32,
    pub shared_bytes: u32,
    pub stack_bytes: u32,
    /// Whether recursion or indirect calls may need more than `stack_bytes`.
    pub has_dynamic_stack: bool,
    /// The first value of the MODE register.
    pub float_mode: u32,
    pub inputs: Inputs,
}

pub struct Argument {
    /// Those that HIP fills in itself start with `hidden_`.
    pub kind: String,
    pub offset: usize,
    pub size: usize,
}

/// The values that a wave expects in its first scalar registers, in this order.
pub struct Inputs {
    pub stack_descriptor: bool,
    pub dispatch_packet: bool,
    pub queue: bool,
    pub arguments: bool,
    pub dispatch_id: bool,
    pub flat_stack_base: bool,
    pub stack_size: bool,
    /// The words of the arguments that are loaded ahead.
    pub preloaded_words: std::ops::Range<usize>,
    /// Where the remaining inputs start.
    pub first_system_register: u16,
    pub block_index: [bool; 3],
    pub block_information: bool,
    pub stack_offset: bool,
    /// How many parts of a thread's index it expects in v0.
    pub thread_axes: usize,
}

pub fn read_kernels(elf: &Elf) -> Option<Vec<Kernel>> {
    let mut kernels = Vec::new();
    for mut document in elf.metadata.iter().copied() {
        for node in Node::parse(&mut document)?.list("amdhsa.kernels") {
            kernels.push(read_kernel(elf, node)?);
        }
    }
    Some(kernels)
}

fn read_kernel(elf: &Elf, node: &Node) -> Option<Kernel> {
    let address = elf.symbol(node.text(".symbol")?)?.address?;
    let descriptor = elf.bytes_at(address)?;
    let first_resources = number(descriptor, 48, 4)?;
    let second_resources = number(descriptor, 52, 4)?;
    let properties = number(descriptor, 56, 2)?;
    let preload = number(descriptor, 58, 2)?;
    let has = |word: usize, bit: u32| word >> bit & 1 == 1;

    // Hardware that loads arguments ahead skips the code that would load them.
    let (first_preloaded, preloaded) = (preload >> 7, preload & 127);
    let skipped = if preloaded > 0 { 256 } else { 0 };
    // Rounding and denormals, then the clamping of NaNs, then IEEE's treatment of signalling NaNs.
    let float_mode = (first_resources >> 12 & 255)
        | (first_resources >> 21 & 1) << 8
        | (first_resources >> 23 & 1) << 9;
    Some(Kernel {
        name: node.text(".name")?.to_owned(),
        kind: node.text(".kind").unwrap_or("normal").to_owned(),
        entry: address.wrapping_add(number(descriptor, 16, 8)?) + skipped,
        arguments: node.list(".args").iter().map(read_argument).collect::<Option<_>>()?,
        argument_bytes: node.number(".kernarg_segment_size")?,
        most_threads: node.number(".max_flat_workgroup_size")?,
        lanes: if has(properties, 10) { 32 } else { 64 },
        shared_bytes: number(descriptor, 0, 4)? as u32,
        stack_bytes: number(descriptor, 4, 4)? as u32,
        has_dynamic_stack: has(properties, 11),
        float_mode: float_mode as u32,
        inputs: Inputs {
            stack_descriptor: has(properties, 0),
            dispatch_packet: has(properties, 1),
            queue: has(properties, 2),
            arguments: has(properties, 3),
            dispatch_id: has(properties, 4),
            flat_stack_base: has(properties, 5),
            stack_size: has(properties, 6),
            preloaded_words: first_preloaded..first_preloaded + preloaded,
            first_system_register: (second_resources >> 1 & 31) as u16,
            block_index: [7, 8, 9].map(|bit| has(second_resources, bit)),
            block_information: has(second_resources, 10),
            stack_offset: has(second_resources, 0),
            thread_axes: (second_resources >> 11 & 3) + 1,
        },
    })
}

fn read_argument(node: &Node) -> Option<Argument> {
    Some(Argument {
        kind: node.text(".value_kind")?.to_owned(),
        offset: node.number(".offset")?,
        size: node.number(".size")?,
    })
}
