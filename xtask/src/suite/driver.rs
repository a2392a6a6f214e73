//! Asks NVIDIA's driver which GPU a CUDA or OpenMP program would get. It needs no Clang.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

unsafe extern "C" {
    fn dlopen(file: *const c_char, mode: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

const RTLD_NOW: c_int = 2;
/// The device attributes that hold the two parts of a compute capability.
const CAPABILITY: [c_int; 2] = [75, 76];

type Init = unsafe extern "C" fn(c_uint) -> c_int;
type DeviceGet = unsafe extern "C" fn(*mut c_int, c_int) -> c_int;
type GetAttribute = unsafe extern "C" fn(*mut c_int, c_int, c_int) -> c_int;

/// The first device's processor, such as `sm_90`, or why there is none.
pub fn first_gpu() -> Result<String, String> {
    let check = |status| match status {
        0 => Ok(()),
        _ => Err(format!("NVIDIA's driver finds no GPU (error {status})")),
    };
    // SAFETY: the types are those of cuda.h, no address is null, and the library stays loaded.
    unsafe {
        let library = dlopen(c"libcuda.so.1".as_ptr(), RTLD_NOW);
        if library.is_null() {
            return Err("this machine has no NVIDIA driver".to_owned());
        }
        let function = |name: &CStr| {
            let address = dlsym(library, name.as_ptr());
            (!address.is_null()).then_some(address).ok_or(format!("libcuda.so.1 lacks {name:?}"))
        };
        let init = std::mem::transmute::<*mut c_void, Init>(function(c"cuInit")?);
        let get = std::mem::transmute::<*mut c_void, DeviceGet>(function(c"cuDeviceGet")?);
        let attribute =
            std::mem::transmute::<*mut c_void, GetAttribute>(function(c"cuDeviceGetAttribute")?);
        let (mut device, mut major, mut minor) = (0, 0, 0);
        check(init(0))?;
        check(get(&mut device, 0))?;
        check(attribute(&mut major, CAPABILITY[0], device))?;
        check(attribute(&mut minor, CAPABILITY[1], device))?;
        Ok(format!("sm_{major}{minor}"))
    }
}
