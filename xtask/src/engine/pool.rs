//! Runs work on several threads. The calling thread owns all state; workers answer over a channel.

use std::ops::{ControlFlow, Range};
use std::panic::AssertUnwindSafe;
use std::sync::{OnceLock, mpsc};

static JOBSERVER: OnceLock<Option<jobserver::Client>> = OnceLock::new();

pub enum Event<R> {
    Started(usize),
    Finished(usize, R),
}

pub type Task<'a, R> = Box<dyn FnOnce() -> R + Send + 'a>;

/// A supply of tasks, which may grow as tasks finish.
pub trait Queue<'a> {
    type Done: Send + 'static;

    fn has_task(&mut self) -> bool;
    fn start(&mut self) -> Task<'a, Self::Done>;
    fn finish(&mut self, done: Self::Done);
}

/// The numbers below a count, as tasks.
struct Counted<'a, R, H> {
    waiting: Range<usize>,
    work: &'a (dyn Fn(usize) -> R + Sync),
    handle: H,
}

enum Message<R> {
    Done(std::thread::Result<R>),
    Token(std::io::Result<jobserver::Acquired>),
}

/// Shares the job limit of the `make` or Cargo that started this process. `main` calls it first.
pub fn join_jobserver() {
    // SAFETY: this process has opened no file yet, so the descriptors named can only be inherited.
    JOBSERVER.get_or_init(|| unsafe { jobserver::Client::from_env_ext(true) }.client.ok());
}

/// Runs at most `jobs` tasks at a time, until none is left and none is running.
pub fn drain<'a>(queue: &mut impl Queue<'a>, jobs: usize) {
    let (sender, receiver) = mpsc::channel();
    let token_sender = sender.clone();
    let jobserver = JOBSERVER.get().cloned().flatten().and_then(|client| {
        client.into_helper_thread(move |token| _ = token_sender.send(Message::Token(token))).ok()
    });
    // Under a jobserver, each job but the first needs a token.
    let (mut tokens, mut asked, mut running) = (Vec::new(), false, 0);
    std::thread::scope(|scope| {
        loop {
            while running < jobs && queue.has_task() {
                if let Some(jobserver) = jobserver.as_ref().filter(|_| running > tokens.len()) {
                    if !std::mem::replace(&mut asked, true) {
                        jobserver.request_token();
                    }
                    break;
                }
                let (sender, task) = (sender.clone(), AssertUnwindSafe(queue.start()));
                scope.spawn(move || sender.send(Message::Done(std::panic::catch_unwind(task))));
                running += 1;
            }
            if running == 0 {
                return;
            }
            tokens.truncate(running - 1);
            match receiver.recv().expect("this thread holds a sender") {
                Message::Token(token) => {
                    // After a failure it is not asked again, and the work goes on with what it has.
                    asked = token.is_err();
                    tokens.extend(token);
                }
                Message::Done(result) => {
                    running -= 1;
                    queue.finish(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
                }
            }
        }
    });
}

/// Calls `work` for each index below `count`. Once `handle` breaks, no more is started, but what is
/// running is still waited for and handled.
pub fn run<R: Send + 'static>(
    count: usize,
    jobs: usize,
    work: impl Fn(usize) -> R + Sync,
    handle: impl FnMut(Event<R>) -> ControlFlow<()>,
) {
    drain(&mut Counted { waiting: 0..count, work: &work, handle }, jobs);
}

impl<R, H: FnMut(Event<R>) -> ControlFlow<()>> Counted<'_, R, H> {
    fn tell(&mut self, event: Event<R>) {
        if (self.handle)(event).is_break() {
            self.waiting = 0..0;
        }
    }
}

impl<'a, R: Send + 'static, H: FnMut(Event<R>) -> ControlFlow<()>> Queue<'a> for Counted<'a, R, H> {
    type Done = (usize, R);

    fn has_task(&mut self) -> bool {
        !self.waiting.is_empty()
    }

    fn start(&mut self) -> Task<'a, Self::Done> {
        let (index, work) = (self.waiting.next().expect("there is a task"), self.work);
        self.tell(Event::Started(index));
        Box::new(move || (index, work(index)))
    }

    fn finish(&mut self, (index, result): Self::Done) {
        self.tell(Event::Finished(index, result));
    }
}
