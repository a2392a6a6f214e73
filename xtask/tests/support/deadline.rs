//! The only ways in which tests wait for a program. Past the deadline the test fails, and the
//! program is killed with all that it started.

use std::ffi::c_int;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// It marks a program's descendants, even those that have lost their parent.
const MARK: &str = "CGPU_TEST_COMMAND";

/// A program may have to wait its turn at the shared cache, on a busy machine.
pub fn allowance() -> Duration {
    Duration::from_secs(600) * super::scale()
}

#[derive(Clone)]
struct Deadline {
    end: Instant,
    command: String,
    mark: String,
}

impl Deadline {
    fn set(command: &mut Command, allowance: Duration) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let mark = format!("{}.{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let shown = format!("{command:?}");
        command.env(MARK, &mark);
        Self { end: Instant::now() + allowance, command: shown, mark }
    }

    /// `None` when nothing more will come.
    #[track_caller]
    fn receive<T>(&self, receiver: &Receiver<T>) -> Option<T> {
        match receiver.recv_timeout(self.end.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Timeout) => {
                self.kill_all();
                panic!("the deadline has passed for {}", self.command)
            }
            received => received.ok(),
        }
    }

    fn kill_all(&self) {
        let setting = format!("{MARK}={}", self.mark);
        for entry in std::fs::read_dir("/proc").unwrap().flatten() {
            let pid = entry.file_name().to_string_lossy().parse().ok().and_then(Pid::from_raw);
            let environment = std::fs::read(entry.path().join("environ")).unwrap_or_default();
            let is_marked = environment.split(|byte| *byte == 0).any(|it| it == setting.as_bytes());
            if let Some(pid) = pid.filter(|_| is_marked) {
                let _ = kill_process(pid, Signal::KILL);
            }
        }
    }
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || sender.send(work()));
    receiver
}

#[track_caller]
pub fn output(command: &mut Command, allowance: Duration) -> Output {
    let deadline = Deadline::set(command, allowance);
    let mut lent = std::mem::replace(command, Command::new(""));
    let output;
    (output, *command) = deadline.receive(&in_background(|| (lent.output(), lent))).unwrap();
    output.unwrap_or_else(|error| panic!("{}: {error}", deadline.command))
}

/// A program that runs beside the test, in a process group of its own. Dropping this kills it.
pub struct Started {
    pub pid: Pid,
    pub stdout: Lines,
    pub stderr: Lines,
    status: Receiver<ExitStatus>,
    deadline: Deadline,
}

pub struct Lines {
    receiver: Receiver<String>,
    deadline: Deadline,
}

impl Started {
    #[track_caller]
    pub fn new(command: &mut Command, allowance: Duration) -> Self {
        unsafe extern "C" {
            fn signal(number: c_int, handler: usize) -> usize;
        }
        let deadline = Deadline::set(command, allowance);
        // A shell's background job ignores Ctrl-C, and would pass that on.
        let heed_interrupts = || {
            const DEFAULT: usize = 0;
            unsafe { signal(Signal::INT.as_raw(), DEFAULT) };
            Ok(())
        };
        unsafe { command.pre_exec(heed_interrupts) };
        command.process_group(0).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect(&deadline.command);
        Self {
            pid: Pid::from_child(&child),
            stdout: Lines::of(child.stdout.take().unwrap(), &deadline),
            stderr: Lines::of(child.stderr.take().unwrap(), &deadline),
            status: in_background(move || child.wait().unwrap()),
            deadline,
        }
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        self.deadline.receive(&self.status).expect("a program is waited for once")
    }

    /// Kills the program alone, and waits for it.
    #[track_caller]
    pub fn kill(&mut self) {
        kill_process(self.pid, Signal::KILL).unwrap();
        self.wait();
    }

    /// Sends a signal to its whole group, as a terminal does.
    pub fn signal(&self, signal: Signal) {
        kill_process_group(self.pid, signal).unwrap();
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        let _ = kill_process_group(self.pid, Signal::KILL);
    }
}

impl Lines {
    fn of(stream: impl Read + Send + 'static, deadline: &Deadline) -> Self {
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            let lines = BufReader::new(stream).split(b'\n').map_while(Result::ok);
            lines.for_each(|line| _ = sender.send(String::from_utf8_lossy(&line).into_owned()));
        });
        Self { receiver, deadline: deadline.clone() }
    }

    /// `None` at the end.
    #[track_caller]
    pub fn line(&mut self) -> Option<String> {
        self.deadline.receive(&self.receiver)
    }

    /// Reads on to a line that has `part`.
    #[track_caller]
    pub fn until(&mut self, part: &str) {
        let mut passed = String::new();
        while let Some(line) = self.line() {
            if line.contains(part) {
                return;
            }
            passed += &(line + "\n");
        }
        panic!("{} never printed {part:?}:\n{passed}", self.deadline.command);
    }

    pub fn rest(&mut self) -> String {
        std::iter::from_fn(|| self.line()).map(|line| line + "\n").collect()
    }
}

#[test]
fn a_program_that_overstays_is_killed_with_its_orphans() {
    let mut shell = Command::new("sh");
    shell.args(["-c", "setsid sh -c 'echo ready; exec sleep 900' &"]);
    let mut started = Started::new(&mut shell, allowance());
    started.stdout.until("ready");
    let passed = Deadline { end: Instant::now(), ..started.deadline.clone() };
    let (_sender, silent) = channel::<()>();
    assert!(std::thread::spawn(move || passed.receive(&silent)).join().is_err());
    // The orphan held the pipe open.
    assert_eq!(started.stdout.line(), None);

    let overstay = || output(Command::new("sleep").arg("900"), Duration::from_millis(200));
    assert!(std::panic::catch_unwind(overstay).is_err());
}

#[test]
fn no_test_waits_in_another_way() {
    let entries = walkdir::WalkDir::new(super::checkout("xtask/tests")).into_iter().flatten();
    for path in entries.map(walkdir::DirEntry::into_path) {
        if path.extension() == Some("rs".as_ref()) && !path.ends_with(file!()) {
            let text = std::fs::read_to_string(&path).unwrap();
            for call in [".spawn()", ".output()", ".status()"] {
                assert!(!text.contains(call), "{path:?} has {call}; use `ran`, `bytes` or `start`");
            }
        }
    }
}
