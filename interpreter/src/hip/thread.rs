//! What HIP keeps for each thread of the host: its last error, and the stack of `<<<...>>>`.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;

use super::error::{Error, Outcome};
use crate::stop::stop;

/// HIP's `dim3`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Dimensions(pub [u32; 3]);

/// What stands between `<<<` and `>>>`.
type Configuration = (Dimensions, Dimensions, usize, usize);

thread_local! {
    static LAST_ERROR: Cell<c_int> = const { Cell::new(0) };
    /// As in HIP, `exit` destroys it before it calls the handlers of `atexit`.
    static LAUNCH_STACK: RefCell<Vec<Configuration>> = const { RefCell::new(Vec::new()) };
}

/// Runs the body of one of HIP's functions, and gives its error code.
pub fn answer(body: impl FnOnce() -> Outcome) -> c_int {
    record(body())
}

fn record(outcome: Outcome) -> c_int {
    // HIP makes all of a thread's state in the thread's first call.
    let _ = LAUNCH_STACK.try_with(|_| {});
    let Err(error) = outcome else { return 0 };
    if error != Error::NotReady {
        LAST_ERROR.set(error as c_int);
    }
    error as c_int
}

#[unsafe(no_mangle)]
extern "C" fn hipGetLastError() -> c_int {
    LAST_ERROR.take()
}

#[unsafe(no_mangle)]
extern "C" fn hipPeekAtLastError() -> c_int {
    LAST_ERROR.get()
}

fn with_launch_stack<T>(body: impl FnOnce(&mut Vec<Configuration>) -> T) -> T {
    LAUNCH_STACK.try_with(|stack| body(&mut stack.borrow_mut())).unwrap_or_else(|_| {
        stop(
            "a launch with <<<...>>> came after HIP destroyed this thread's launch stack, as it \
             does before atexit handlers and static destructors run; use hipLaunchKernel there",
        )
    })
}

#[unsafe(no_mangle)]
extern "C" fn __hipPushCallConfiguration(
    blocks: Dimensions,
    threads: Dimensions,
    shared_bytes: usize,
    stream: usize,
) -> c_int {
    with_launch_stack(|stack| stack.push((blocks, threads, shared_bytes, stream)));
    0
}

#[unsafe(no_mangle)]
extern "C" fn __hipPopCallConfiguration(
    blocks: &mut Dimensions,
    threads: &mut Dimensions,
    shared_bytes: &mut usize,
    stream: &mut usize,
) -> c_int {
    answer(|| {
        let configuration = with_launch_stack(Vec::pop).ok_or(Error::InvalidConfiguration)?;
        (*blocks, *threads, *shared_bytes, *stream) = configuration;
        Ok(())
    })
}
