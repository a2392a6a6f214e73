//! HIP's functions, as ROCm 7 has them, for one device.
//!
//! Each has the contract of HIP's own: its pointers must be valid for what HIP does with them.

mod allocation;
mod copy;
mod device;
mod error;
mod event;
mod launch;
mod module;
mod registration;
mod stream;
mod thread;
mod virtual_memory;

use std::sync::Mutex;

use error::{Error, Outcome};

/// Stores a result where the caller asked for it.
fn give<T>(place: Option<&mut T>, value: T) -> Outcome {
    *place.ok_or(Error::InvalidValue)? = value;
    Ok(())
}

/// The objects of one kind that a program holds handles to. A handle is the object's address.
/// Objects are never freed, so a stale handle is an error and not another object.
struct Handles<T: 'static>(Mutex<Vec<&'static T>>);

impl<T> Handles<T> {
    const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    fn add(&self, object: T) -> &'static T {
        let object = Box::leak(Box::new(object));
        self.0.lock().unwrap().push(object);
        object
    }

    fn get(&self, handle: *const T) -> Outcome<&'static T> {
        let objects = self.0.lock().unwrap();
        objects.iter().copied().find(|it| std::ptr::eq(*it, handle)).ok_or(Error::InvalidHandle)
    }

    fn remove(&self, handle: *const T) -> Outcome<&'static T> {
        let object = self.get(handle)?;
        self.0.lock().unwrap().retain(|it| !std::ptr::eq(*it, handle));
        Ok(object)
    }

    fn all(&self) -> Vec<&'static T> {
        self.0.lock().unwrap().clone()
    }
}
