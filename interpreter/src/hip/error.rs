//! HIP's error codes.

use std::ffi::{CStr, c_char, c_int};

pub type Outcome<T = ()> = Result<T, Error>;

#[derive(Clone, Copy, PartialEq)]
pub enum Error {
    InvalidValue = 1,
    OutOfMemory = 2,
    InvalidConfiguration = 9,
    InvalidSymbol = 13,
    InvalidDeviceFunction = 98,
    InvalidDevice = 101,
    InvalidImage = 200,
    NoBinaryForGpu = 209,
    UnsupportedLimit = 215,
    SharedObjectInitFailed = 303,
    InvalidHandle = 400,
    NotFound = 500,
    NotReady = 600,
    HostMemoryAlreadyRegistered = 712,
    HostMemoryNotRegistered = 713,
    LaunchFailure = 719,
}

const NAMES: [(Error, &CStr); 16] = [
    (Error::InvalidValue, c"hipErrorInvalidValue"),
    (Error::OutOfMemory, c"hipErrorOutOfMemory"),
    (Error::InvalidConfiguration, c"hipErrorInvalidConfiguration"),
    (Error::InvalidSymbol, c"hipErrorInvalidSymbol"),
    (Error::InvalidDeviceFunction, c"hipErrorInvalidDeviceFunction"),
    (Error::InvalidDevice, c"hipErrorInvalidDevice"),
    (Error::InvalidImage, c"hipErrorInvalidImage"),
    (Error::NoBinaryForGpu, c"hipErrorNoBinaryForGpu"),
    (Error::UnsupportedLimit, c"hipErrorUnsupportedLimit"),
    (Error::SharedObjectInitFailed, c"hipErrorSharedObjectInitFailed"),
    (Error::InvalidHandle, c"hipErrorInvalidHandle"),
    (Error::NotFound, c"hipErrorNotFound"),
    (Error::NotReady, c"hipErrorNotReady"),
    (Error::HostMemoryAlreadyRegistered, c"hipErrorHostMemoryAlreadyRegistered"),
    (Error::HostMemoryNotRegistered, c"hipErrorHostMemoryNotRegistered"),
    (Error::LaunchFailure, c"hipErrorLaunchFailure"),
];

#[unsafe(no_mangle)]
extern "C" fn hipGetErrorName(code: c_int) -> *const c_char {
    let unnamed = if code == 0 { c"hipSuccess" } else { c"hipErrorUnknown" };
    NAMES.iter().find(|(error, _)| *error as c_int == code).map_or(unnamed, |it| it.1).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn hipGetErrorString(code: c_int) -> *const c_char {
    hipGetErrorName(code)
}
