//! A stand-in for `libamdhip64.so` that runs AMD code objects on the host, by interpreting
//! `llvm-objdump`'s listing of them. `docs/interpreter.md` is its manual.
//!
//! Each module uses only those after it: `hip`, `dispatch`, `host_call`, `program`, `decode`,
//! `opcodes`, `machine`, `object`, `settings`, `stop`.

mod decode;
mod dispatch;
mod hip;
mod host_call;
mod machine;
mod object;
mod opcodes;
mod program;
mod settings;
mod stop;
