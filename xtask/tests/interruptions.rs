//! Whatever stops `install`, the prefix holds the old package or the new one, or the next install
//! makes it so. strace stops the program at each of its writes in turn.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use rustix::process::Signal;
use serde_json::json;

use crate::need;
use crate::support::{CGPU, CLANG_19, Run, Tree, tool};

/// Every system call that makes, changes or removes a file, under its names on any processor.
const WRITES: &str = "/^(open|creat|mkdir|p?write|rename|unlink|rmdir|(sym)?link|f?chmod\
                      |f?truncate|fallocate|f(data)?sync|sendfile|copy_file_range)";
const FULL: &str = "error=ENOSPC";
const KILL: &str = "signal=KILL";

/// From one to another a file stays, changes, goes with its folder, and comes with its folder.
const PACKAGES: [(&str, &[(&str, &str)]); 4] = [
    ("old", &[("lib/same", "1"), ("lib/changed", "old"), ("lib/old/deep/only", "old")]),
    ("new", &[("lib/same", "1"), ("lib/changed", "new"), ("lib/new/script", "#!/bin/sh")]),
    ("third", &[("lib/same", "3"), ("lib/changed", "third"), ("lib/new/script", "third")]),
    ("refused", &[("lib/foreign", "ours")]),
];

/// The permissions of everything, and the contents of the files.
type State = BTreeMap<PathBuf, (u32, Option<String>)>;

/// One system call of a run.
#[derive(Debug)]
struct Write {
    call: String,
    /// Among the calls of that name, from 1.
    number: usize,
    line: String,
}

struct Scene {
    tree: Tree,
    strace: PathBuf,
    /// What an undisturbed install of each package leaves.
    clean: BTreeMap<&'static str, State>,
}

impl Scene {
    fn new() -> Option<Self> {
        let (tree, strace) = (Tree::of_programs(), tool(CLANG_19, "strace")?.join("strace"));
        let mut scene = Self { tree, strace, clean: BTreeMap::new() };
        for (name, files) in PACKAGES {
            let mut checksums = BTreeMap::new();
            for (path, content) in files {
                scene.tree.write(format!("{name}/{path}"), content);
                checksums.insert(path, blake3::hash(content.as_bytes()).to_string());
            }
            let manifest = json!({
                "format": 1, "cgpu-version": name, "clang-version": CLANG_19, "processors": [],
                "functions": [], "read-ahead": true, "checksums": checksums,
            });
            scene.tree.write(format!("{name}/manifest.json"), manifest.to_string());
            if name != "refused" {
                scene.start_from(Some(name));
                scene.clean.insert(name, scene.state());
            }
        }
        Some(scene)
    }

    /// A prefix with another's file, and perhaps a package.
    fn start_from(&self, package: Option<&str>) {
        let _ = fs::remove_dir_all(self.tree.path("prefix"));
        self.tree.write("prefix/lib/foreign", "another's");
        package.inspect(|name| _ = self.install(name).succeeds());
    }

    fn restore(&self, state: &State) {
        fs::remove_dir_all(self.tree.path("prefix")).unwrap();
        for (path, (mode, content)) in state {
            let path = self.tree.path("prefix").join(path);
            content
                .as_ref()
                .map_or_else(|| fs::create_dir(&path), |it| fs::write(&path, it))
                .unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(*mode)).unwrap();
        }
    }

    fn state(&self) -> State {
        let top = self.tree.path("prefix");
        let describe = |entry: Result<walkdir::DirEntry, walkdir::Error>| {
            let path = entry.unwrap().into_path();
            let mode = path.metadata().unwrap().permissions().mode() & 0o7777;
            (path.strip_prefix(&top).unwrap().to_owned(), (mode, fs::read_to_string(&path).ok()))
        };
        walkdir::WalkDir::new(&top).into_iter().map(describe).collect()
    }

    fn install(&self, package: &str) -> Command {
        self.tree.bare(&format!("install --prefix prefix --package {package}"))
    }

    fn verify(&self) -> Command {
        self.tree.bare("verify prefix")
    }

    /// A strict umask would show in whatever is left with the permissions that it began with.
    fn traced(&self, package: &str, options: &[&str]) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", "umask 077; exec \"$@\"", "sh"]).arg(&self.strace).args(options);
        command.arg(CGPU).args(self.install(package).get_args());
        // Cargo's folders would add a failed `open` for each library.
        command.current_dir(&self.tree.root).env_remove("LD_LIBRARY_PATH");
        command
    }

    /// What installing `package` would write, from the present state.
    fn writes(&self, package: &str) -> Vec<Write> {
        let before = self.state();
        self.traced(package, &["-y", "-o", "trace", "-e", &format!("trace={WRITES}")]).ran();
        self.restore(&before);
        let (mut counts, mut writes) = (BTreeMap::new(), Vec::new());
        for line in self.tree.read("trace").lines() {
            let Some((call, arguments)) = line.split_once('(') else { continue };
            let number = *counts.entry(call.to_owned()).and_modify(|it| *it += 1).or_insert(1);
            let only_looks = arguments.contains("O_RDONLY") || arguments.contains("= -1 E");
            if arguments.contains("/prefix") && !only_looks && !arguments.starts_with("2<") {
                writes.push(Write { call: call.to_owned(), number, line: line.to_owned() });
            }
        }
        assert!(writes.len() > 3, "{}", self.tree.read("trace"));
        writes
    }

    /// `when` is added to the write's number: "+" disturbs the later calls of its kind too.
    fn disturbed(&self, package: &str, write: &Write, how: &str, when: &str) -> Command {
        let Write { call, number, .. } = write;
        let inject = format!("inject={call}:{how}:when={number}{when}");
        self.traced(package, &["-e", &format!("trace={call}"), "-e", &inject])
    }

    /// Calls `check` after each way of killing an install that starts from the present state.
    fn kill_everywhere(&self, package: &str, mut check: impl FnMut(&Write)) {
        let before = self.state();
        for write in self.writes(package) {
            self.restore(&before);
            let ran = self.disturbed(package, &write, KILL, "").ran();
            assert_eq!(ran.code, None, "{write:?} {ran}");
            check(&write);
        }
    }

    /// The package whose files the prefix has, whatever else it has.
    fn whole(&self) -> Option<&'static str> {
        let state = self.state();
        let has = |clean: &State| clean.iter().all(|(path, it)| state.get(path) == Some(it));
        self.clean.iter().find(|(_, clean)| has(clean)).map(|(name, _)| *name)
    }

    #[track_caller]
    fn installs_cleanly(&self, package: &str, write: &Write) {
        let ran = self.install(package).ran();
        assert_eq!(ran.code, Some(0), "after {write:?}: {ran}");
        assert_eq!(self.state(), self.clean[package], "{package} after {write:?}");
    }

    /// Even an install that is refused leaves one package, whole. Gives its name.
    #[track_caller]
    fn settles(&self, write: &Write) -> &'static str {
        self.install("refused").fails(&["refusing to write over", "foreign"]);
        let whole = self.whole().unwrap_or_else(|| panic!("after {write:?}: {:?}", self.state()));
        assert_eq!(self.state(), self.clean[whole], "after {write:?}");
        whole
    }
}

#[test]
fn after_a_killed_upgrade_any_package_installs() {
    let scene = need!(Scene::new());
    scene.start_from(Some("old"));
    let (mut outcomes, mut mixtures) = (Vec::new(), 0);
    scene.kill_everywhere("new", |write| {
        let (left, verdict) = (scene.state(), scene.verify().ran());
        if verdict.code == Some(0) {
            assert!(scene.whole().is_some(), "after {write:?}");
        } else {
            verdict.says(&["was cut short", "install again"]);
        }
        mixtures += usize::from(scene.whole().is_none());
        outcomes.push(scene.settles(write));
        for package in ["old", "new", "third"] {
            scene.restore(&left);
            scene.installs_cleanly(package, write);
        }
    });
    outcomes.dedup();
    assert!(outcomes == ["old", "new"] && mixtures > 0, "{outcomes:?} {mixtures}");
}

#[test]
fn so_it_does_after_a_killed_first_install() {
    let scene = need!(Scene::new());
    scene.start_from(None);
    scene.kill_everywhere("new", |write| scene.installs_cleanly("old", write));
}

#[test]
fn and_after_the_install_that_was_mending_is_killed_too() {
    let scene = need!(Scene::new());
    scene.start_from(Some("old"));
    let writes = scene.writes("new");
    let mut renames = writes.iter().filter(|write| write.call.starts_with("rename"));
    // The first of them decides the matter.
    for outcome in ["old", "new"] {
        scene.restore(&scene.clean["old"]);
        scene.disturbed("new", renames.next().unwrap(), KILL, "").ran();
        scene.kill_everywhere("refused", |write| assert_eq!(scene.settles(write), outcome));
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_package_or_says_that_it_did_not() {
    let scene = need!(Scene::new());
    scene.start_from(Some("old"));
    let mut undone = BTreeSet::new();
    // A folder that cannot be removed is no failure.
    let is_for_a_file = |it: &&Write| it.call != "rmdir" && !it.line.contains("AT_REMOVEDIR");
    for write in scene.writes("new").iter().filter(is_for_a_file) {
        scene.restore(&scene.clean["old"]);
        let ran = scene.disturbed("new", write, FULL, "").fails(&["No space left", "help: "]);
        if ran.stderr.contains("holds what it did before") {
            assert_eq!(scene.state(), scene.clean["old"], "{write:?}");
            undone.insert(write.call.clone());
        } else {
            ran.says(&["was cut short"]);
            // Only moving and removing files is left by then.
            assert!(["rename", "unlink", "fsync"].iter().any(|it| write.call.starts_with(it)));
            scene.installs_cleanly("old", write);
        }
    }
    assert!(undone.contains("write") && undone.contains("fsync"), "{undone:?}");
}

#[test]
fn a_disk_that_stays_full_keeps_the_old_package() {
    let scene = need!(Scene::new());
    for package in [Some("old"), None] {
        scene.start_from(package);
        let before = scene.state();
        for write in scene.writes("new").iter().filter(|write| write.call == "write") {
            // Its message cannot be written either.
            assert_eq!(scene.disturbed("new", write, FULL, "+").ran().code, Some(1));
            assert_eq!(scene.state(), before, "{write:?}");
        }
    }
}

#[test]
fn a_second_install_and_verify_wait_for_the_first() {
    let scene = need!(Scene::new());
    scene.start_from(Some("old"));
    for write in scene.writes("new") {
        scene.restore(&scene.clean["old"]);
        let mut first = scene.disturbed("new", &write, "signal=STOP", "").start();
        first.stderr.until("stopped by SIGSTOP");
        let paused = scene.state();
        let [mut second, mut verify] = [scene.install("third").start(), scene.verify().start()];
        second.stderr.until("waiting for file lock");
        verify.stderr.until("waiting for file lock");
        assert_eq!(scene.state(), paused, "{write:?}");
        first.signal(Signal::CONT);
        for mut program in [first, second, verify] {
            assert!(program.wait().success(), "{write:?} {}", program.stderr.rest());
        }
        assert_eq!(scene.state(), scene.clean["third"], "{write:?}");
    }
}

#[test]
fn what_people_do_to_a_half_installed_prefix_is_respected() {
    let scene = need!(Scene::new());
    scene.start_from(Some("old"));
    let writes = scene.writes("new");
    let first_move = writes.iter().filter(|it| it.call.starts_with("rename")).nth(1).unwrap();
    scene.disturbed("new", first_move, KILL, "").ran();
    let left = scene.state();

    scene.tree.write("prefix/lib/changed", "mine");
    scene.tree.write("prefix/lib/old/deep/only", "mine too");
    scene.install("new").fails(&["refusing to write over", "lib/changed"]);
    assert_eq!(scene.tree.read("prefix/lib/changed"), "mine");
    assert_eq!(scene.tree.read("prefix/lib/old/deep/only"), "mine too");

    let mut tidied = left.clone();
    tidied.retain(|path, _| !path.to_str().unwrap().contains(".cgpu-new"));
    assert!(tidied.len() < left.len());
    scene.restore(&tidied);
    scene.installs_cleanly("new", first_move);
}

/// After a power cut, the disk may have any part of what was not synced.
#[test]
fn files_reach_the_disk_before_anything_relies_on_them() {
    let scene = need!(Scene::new());
    scene.start_from(Some("old"));
    let writes = scene.writes("new");
    let file_of = |write: &Write| write.line.split(['<', '>']).nth(1).unwrap().to_owned();
    let mut unsynced = BTreeSet::new();
    for write in &writes {
        match &write.call[..] {
            "write" => _ = unsynced.insert(file_of(write)),
            "fsync" => _ = unsynced.remove(&file_of(write)),
            _ => assert!(unsynced.is_empty(), "{unsynced:?} at {write:?}"),
        }
    }
    let decision = writes.iter().position(|it| it.call.starts_with("rename")).unwrap();
    for next_to_a_step in [decision - 1, decision + 1, writes.len() - 2] {
        assert_eq!(writes[next_to_a_step].call, "fsync", "{writes:#?}");
    }
}
