//! The state in which a wave starts, as the kernel's descriptor asks for it.

use super::Launch;
use super::queue::Packet;
use crate::machine::memory::{Region, View};
use crate::machine::registers::{Operand, Registers};
use crate::machine::stack::{STACK_DESCRIPTOR, Stack};
use crate::machine::wave::{Identity, State, Wave};
use crate::stop::stop;

pub fn start_wave(launch: &Launch, packet: Packet, identity: Identity, shared: Region) -> Wave {
    let (kernel, code) = (launch.kernel, launch.program.code);
    let entry = code.listing.find(kernel.entry as u64);
    let mut wave = Wave {
        registers: Registers::poisoned(),
        condition: false,
        mode: kernel.float_mode,
        indexed_operands: 0,
        width: kernel.lanes as usize,
        next: entry
            .unwrap_or_else(|| stop(format!("the listing lacks the kernel {}", kernel.name))),
        pending: &[],
        state: State::Running,
        stack: Stack::new(launch.stack_bytes),
        shared,
        global: View::current(),
        code,
        identity,
    };
    let system_start = kernel.inputs.first_system_register;
    let user = (0..).zip(user_inputs(launch, packet));
    for (number, value) in user.chain((system_start..).zip(system_inputs(launch, &identity))) {
        wave.write(&Operand::scalar(number), 0, value);
    }
    start_lanes(&mut wave, launch);
    wave
}

fn user_inputs(launch: &Launch, packet: Packet) -> Vec<u32> {
    let inputs = &launch.kernel.inputs;
    let pair = |value: u64| [value as u32, (value >> 32) as u32];
    let choices: [(bool, &[u32]); 7] = [
        (inputs.stack_descriptor, &[STACK_DESCRIPTOR, 0, 0, 0]),
        (inputs.dispatch_packet, &pair(packet.address)),
        (inputs.queue, &pair(0)),
        (inputs.arguments, &pair(launch.arguments.start)),
        (inputs.dispatch_id, &pair(packet.number)),
        (inputs.flat_stack_base, &pair(0)),
        (inputs.stack_size, &[launch.stack_bytes]),
    ];
    let wanted = choices.into_iter().filter(|(is_wanted, _)| *is_wanted).flat_map(|it| it.1);
    let arguments = launch.arguments.start as *const u32;
    let words = inputs.preloaded_words.clone().filter(|word| 4 * word < launch.arguments.size);
    wanted.copied().chain(words.map(|word| unsafe { arguments.add(word).read() })).collect()
}

fn system_inputs(launch: &Launch, identity: &Identity) -> Vec<u32> {
    let inputs = &launch.kernel.inputs;
    let waves = launch.shape.threads_in_block().div_ceil(launch.kernel.lanes as usize) as u32;
    let information = u32::from(identity.first_thread == 0) << 31 | waves;
    let others = [(inputs.block_information, information), (inputs.stack_offset, 0)];
    let choices = inputs.block_index.into_iter().zip(identity.block).chain(others);
    choices.filter_map(|(is_wanted, value)| is_wanted.then_some(value)).collect()
}

/// v0 holds a thread's index, with ten bits for each axis.
fn start_lanes(wave: &mut Wave, launch: &Launch) {
    let first = wave.identity.first_thread;
    let lanes = wave.width.min(launch.shape.threads_in_block() - first);
    wave.set_exec(u64::MAX >> (64 - lanes));
    let [width, height, _] = launch.shape.threads;
    for lane in 0..lanes {
        let thread = (first + lane) as u32;
        let index = [thread % width, thread / width % height, thread / width / height];
        let wanted = &index[..launch.kernel.inputs.thread_axes.min(3)];
        let packed = wanted.iter().rev().fold(0, |packed, part| packed << 10 | part);
        wave.write(&Operand::vector(0, 1), lane, packed);
    }
}
