//! Streams. Each has a thread of the host that does its work in order.

use std::ffi::c_int;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Condvar, LazyLock, Mutex};

use super::error::{Error, Outcome};
use super::thread::answer;
use super::{Handles, give};
use crate::dispatch::Queue;

const NON_BLOCKING: u32 = 1;
/// The null handle, `hipStreamLegacy` and `hipStreamPerThread` all mean the default stream here.
const DEFAULT_HANDLES: usize = 3;

type Work = Box<dyn FnOnce(&mut Queue) + Send>;

pub struct Stream {
    /// Whether it and the default stream wait for each other.
    is_blocking: bool,
    progress: Mutex<Progress>,
    advanced: Condvar,
}

#[derive(Default)]
struct Progress {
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
        STREAMS.add(Self { is_blocking, progress: Mutex::default(), advanced: Condvar::new() })
    }

    pub fn find(handle: *const Self) -> Outcome<&'static Self> {
        if handle.addr() < DEFAULT_HANDLES { Ok(*DEFAULT) } else { STREAMS.get(handle) }
    }

    fn end(&'static self) -> Ticket {
        Ticket { stream: self, count: self.progress.lock().unwrap().submitted }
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

    pub fn submit(&'static self, work: impl FnOnce(&mut Queue) + Send + 'static) -> Ticket {
        self.submit_boxed(Box::new(work))
    }

    fn submit_boxed(&'static self, work: Work) -> Ticket {
        let predecessors = self.predecessors();
        let mut progress = self.progress.lock().unwrap();
        let sent =
            progress.sender.get_or_insert_with(|| self.start_thread()).send(Box::new(|queue| {
                predecessors.into_iter().for_each(Ticket::wait);
                work(queue);
            }));
        sent.expect("the stream's thread lives as long as its sender");
        progress.submitted += 1;
        Ticket { stream: self, count: progress.submitted }
    }

    fn start_thread(&'static self) -> Sender<Work> {
        let (sender, receiver) = channel::<Work>();
        std::thread::spawn(move || {
            use_default_arithmetic();
            let mut queue = Queue::new();
            for work in receiver {
                work(&mut queue);
                self.progress.lock().unwrap().finished += 1;
                self.advanced.notify_all();
            }
        });
        sender
    }

    pub fn finish(&'static self) {
        self.predecessors().into_iter().for_each(Ticket::wait);
    }
}

/// A thread inherits its program's way to round, and `-ffast-math` has it flush denormals.
fn use_default_arithmetic() {
    unsafe extern "C" {
        fn fesetenv(environment: isize) -> std::ffi::c_int;
    }
    const FE_DFL_ENV: isize = -1;
    assert_eq!(unsafe { fesetenv(FE_DFL_ENV) }, 0);
}

impl Ticket {
    pub fn is_reached(self) -> bool {
        self.stream.progress.lock().unwrap().finished >= self.count
    }

    pub fn wait(self) {
        let progress = self.stream.progress.lock().unwrap();
        drop(self.stream.advanced.wait_while(progress, |progress| progress.finished < self.count));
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
        STREAMS.remove(stream)?.progress.lock().unwrap().sender = None;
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
