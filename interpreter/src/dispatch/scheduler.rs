//! Gives the waves of a launch their turns, on one thread of the host.
//!
//! The seed decides which wave is next and how long its turn is.

use super::arguments::add_hidden_arguments;
use super::queue::Packet;
use super::start::start_wave;
use super::{Launch, Queue};
use crate::machine::float::check_mode;
use crate::machine::memory::{Buffer, Region, add_region, remove_region};
use crate::machine::wave::{Identity, State, Wave};
use crate::settings::SETTINGS;
use crate::stop::stop;

/// Blocks start in order, while their waves have room for no more threads than this.
pub const RESIDENT_THREADS: usize = 16384;
/// A turn has up to 2 to this power steps. Short turns are as common as long ones.
const LONGEST_TURN_POWER: u64 = 12;

struct Block {
    /// Those that have not ended.
    waves: Vec<Wave>,
    /// Keeps the LDS alive.
    _shared: Buffer,
}

pub fn run(mut launch: Launch, queue: &mut Queue) {
    if let Err(reason) = check_mode(launch.kernel.float_mode) {
        stop(format!("cannot run the kernel {}: {reason}", launch.kernel.name));
    }
    add_hidden_arguments(&mut launch, queue);
    add_region(Region { is_writable: false, ..launch.arguments.region() });
    run_blocks(&launch, queue);
    remove_region(launch.arguments.start);
}

fn run_blocks(launch: &Launch, queue: &mut Queue) {
    let packet = queue.write_packet(launch);
    let [width, height, depth] = launch.shape.blocks;
    let mut waiting = (0..depth)
        .flat_map(|z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
        .map(|index| Block::start(launch, packet, index));
    let room = RESIDENT_THREADS / launch.shape.threads_in_block().next_multiple_of(64);
    let mut blocks: Vec<_> = waiting.by_ref().take(room).collect();
    let mut random = Random(SETTINGS.seed ^ packet.number << 32);
    let mut sleeps = 0;
    while !blocks.is_empty() {
        let index = random.below(blocks.len() as u64) as usize;
        if blocks[index].take_turn(launch, &mut random) == State::Sleeping {
            queue.host_calls.serve();
            // What they wait for may be up to a thread of the host that needs this core.
            sleeps += 1;
            if sleeps >= blocks.len() * blocks[index].waves.len() {
                sleeps = 0;
                std::thread::yield_now();
            }
        }
        if blocks[index].waves.is_empty() {
            blocks.swap_remove(index);
            blocks.extend(waiting.next());
        }
    }
}

impl Block {
    fn start(launch: &Launch, packet: Packet, block: [u32; 3]) -> Self {
        let shared = Buffer::poisoned(launch.shared_bytes() as usize, 16);
        let shared = shared.expect("the host has memory");
        let start = |first_thread| {
            let identity = Identity { kernel: launch.kernel, block, first_thread };
            start_wave(launch, packet, identity, shared.region())
        };
        let first_threads =
            (0..launch.shape.threads_in_block()).step_by(launch.kernel.lanes as usize);
        Self { waves: first_threads.map(start).collect(), _shared: shared }
    }

    /// Runs one of the waves for a while, and says how its turn ended.
    fn take_turn(&mut self, launch: &Launch, random: &mut Random) -> State {
        let count = self.waves.len();
        let first = random.below(count as u64) as usize;
        let is_free = |index: &usize| self.waves[*index].state != State::AtBarrier;
        // A barrier opens when every wave that has not ended is at one.
        let index = (first..count).chain(0..first).find(is_free).unwrap_or_else(|| {
            self.waves.iter_mut().for_each(|wave| wave.state = State::Running);
            first
        });
        let longest = 1 << random.below(LONGEST_TURN_POWER + 1);
        let wave = &mut self.waves[index];
        wave.state = State::Running;
        launch.program.run(wave, 1 + random.below(longest) as usize);
        let state = wave.state;
        if state == State::Ended {
            self.waves.swap_remove(index);
        }
        state
    }
}

/// A linear congruential generator, of which only the high bits are used.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((self.0 >> 32) * limit) >> 32
    }
}
