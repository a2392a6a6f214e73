//! Streams. Each has a thread of the host that does its work in order.

use std::ffi::c_int;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Condvar, LazyLock, Mutex};

use super::error::{Error, Outcome};
use super::thread::answer;
use super::{Handles, give};
use crate::dispatch::PacketRing;

const NON_BLOCKING: u32 = 1;
/// The null handle, `hipStreamLegacy` and `hipStreamPerThread` all mean the default stream here.
const DEFAULT_HANDLES: usize = 3;

type Work = Box<dyn FnOnce(&mut PacketRing) + Send>;

pub struct Stream {
    /// Whether it and the default stream wait for each other.
    is_blocking: bool,
    queue: Mutex<Queue>,
    progress: Condvar,
}

#[derive(Default)]
struct Queue {
    /// The way to its thread, which starts with the first piece of work.
    sender: Option<Sender<Work>>,
    submitted: u64,
    finished: u64,
}

/// A point in a stream's work.
#[derive(Clone, Copy)]
pub struct Ticket {
    stream: &'static Stream,
    count: u64,
}

static STREAMS: Handles<Stream> = Handles::new();
static DEFAULT: LazyLock<&Stream> = LazyLock::new(|| Stream::create(true));

impl Stream {
    fn create(is_blocking: bool) -> &'static Self {
        STREAMS.add(Self { is_blocking, queue: Mutex::default(), progress: Condvar::new() })
    }

    pub fn find(handle: *const Self) -> Outcome<&'static Self> {
        if handle.addr() < DEFAULT_HANDLES { Ok(*DEFAULT) } else { STREAMS.get(handle) }
    }

    fn end(&'static self) -> Ticket {
        Ticket { stream: self, count: self.queue.lock().unwrap().submitted }
    }

    /// What new work on this stream must wait for.
    fn predecessors(&'static self) -> Vec<Ticket> {
        let others = match (std::ptr::eq(self, *DEFAULT), self.is_blocking) {
            (true, _) => STREAMS.all().into_iter().filter(|other| other.is_blocking).collect(),
            (false, true) => vec![*DEFAULT, self],
            (false, false) => vec![self],
        };
        others.into_iter().map(Self::end).collect()
    }

    pub fn submit(&'static self, work: impl FnOnce(&mut PacketRing) + Send + 'static) -> Ticket {
        self.submit_boxed(Box::new(work))
    }

    fn submit_boxed(&'static self, work: Work) -> Ticket {
        let predecessors = self.predecessors();
        let mut queue = self.queue.lock().unwrap();
        let sent = queue.sender.get_or_insert_with(|| self.start_thread()).send(Box::new(|ring| {
            predecessors.into_iter().for_each(Ticket::wait);
            work(ring);
        }));
        sent.expect("the stream's thread lives as long as its sender");
        queue.submitted += 1;
        Ticket { stream: self, count: queue.submitted }
    }

    fn start_thread(&'static self) -> Sender<Work> {
        let (sender, receiver) = channel::<Work>();
        std::thread::spawn(move || {
            let mut ring = PacketRing::new();
            for work in receiver {
                work(&mut ring);
                self.queue.lock().unwrap().finished += 1;
                self.progress.notify_all();
            }
        });
        sender
    }

    pub fn finish(&'static self) {
        self.predecessors().into_iter().for_each(Ticket::wait);
    }
}

impl Ticket {
    pub fn is_reached(self) -> bool {
        self.stream.queue.lock().unwrap().finished >= self.count
    }

    pub fn wait(self) {
        let queue = self.stream.queue.lock().unwrap();
        drop(self.stream.progress.wait_while(queue, |queue| queue.finished < self.count));
    }
}

pub fn finish_all() {
    let ends: Vec<_> = STREAMS.all().into_iter().map(Stream::end).collect();
    ends.into_iter().for_each(Ticket::wait);
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreate(stream: Option<&mut *const Stream>) -> c_int {
    hipStreamCreateWithFlags(stream, 0)
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamCreateWithFlags(stream: Option<&mut *const Stream>, flags: u32) -> c_int {
    answer(|| give(stream, Stream::create(flags & NON_BLOCKING == 0)))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamDestroy(stream: *const Stream) -> c_int {
    answer(|| {
        STREAMS.get(stream)?.end().wait();
        STREAMS.remove(stream)?.queue.lock().unwrap().sender = None;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamSynchronize(stream: *const Stream) -> c_int {
    answer(|| Stream::find(stream).map(Stream::finish))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamQuery(stream: *const Stream) -> c_int {
    answer(|| if Stream::find(stream)?.end().is_reached() { Ok(()) } else { Err(Error::NotReady) })
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchHostFunc(
    stream: *const Stream,
    function: Option<extern "C" fn(usize)>,
    argument: usize,
) -> c_int {
    answer(|| {
        let function = function.ok_or(Error::InvalidValue)?;
        Stream::find(stream)?.submit(move |_| function(argument));
        Ok(())
    })
}
