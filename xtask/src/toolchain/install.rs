//! `--install-tools`: by apt where it has the version, else from conda-forge, which needs no root.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::process::quietly;
use crate::report::Reporter;
use crate::version::Version;
use crate::{files, wording};

pub struct Installer<'a> {
    pub reporter: &'a Reporter,
    pub tools_folder: &'a Path,
    /// The words that run apt-get as root, once its lists are fresh. Empty where that is impossible.
    apt: OnceCell<Vec<&'static str>>,
    _lock: std::fs::File,
}

impl<'a> Installer<'a> {
    pub fn new(tools_folder: &'a Path, reporter: &'a Reporter) -> Result<Self> {
        let _lock = files::lock(&tools_folder.join("lock"), |it| reporter.status("Blocking", it))?;
        Ok(Self { reporter, tools_folder, apt: OnceCell::new(), _lock })
    }

    pub fn llvm(&self, version: Version) -> Result<()> {
        let apt =
            ["clang", "lld", "llvm", "clang-tools"].map(|name| format!("{name}-{}", version.major));
        if self.apt_offers(&apt[0], Some(version))? {
            return self.apt(&apt);
        }
        let prefix = conda_llvm(self.tools_folder, version);
        if !conda_clang(self.tools_folder, version).exists() {
            self.conda(&prefix, &[format!("clang={version}")]).with_context(|| {
                format!("cannot install Clang {version}: apt does not offer it to this user")
            })?;
        }
        // conda-forge may have a new Clang before these, and the library needs only Clang.
        let tools = ["lld", "llvm-tools", "clang-tools"].map(|name| format!("{name}={version}"));
        if let Err(error) = self.run_conda("install", &prefix, &tools) {
            self.reporter.note(format!(
                "Clang {version} comes without the tools that link programs, so it can `build` and \
                 `package` but not `run` or `test`: {error:#}"
            ));
        }
        Ok(())
    }

    /// Whether apt can install `package` here, and, if a version is given, at that LLVM release.
    pub fn apt_offers(&self, package: &str, version: Option<Version>) -> Result<bool> {
        if self.apt_get().is_empty() {
            return Ok(false);
        }
        let shell = Shell::new()?;
        let policy = cmd!(shell, "apt-cache policy {package}").env("LC_ALL", "C").read()?;
        let candidate = policy.lines().find_map(|line| line.trim().strip_prefix("Candidate: "));
        Ok(candidate.is_some_and(|candidate| {
            let offered = Version::in_banner(candidate, &[":", ""]);
            candidate != "(none)" && version.is_none_or(|wanted| offered == Some(wanted))
        }))
    }

    /// The installed packages that apt would have to remove for these.
    pub fn apt_conflicts(&self, packages: &[String]) -> Result<Vec<String>> {
        let shell = Shell::new()?;
        let simulate =
            cmd!(shell, "apt-get --simulate install --no-install-recommends {packages...}");
        // If it fails for another reason, so will the real one, with apt's own message.
        let plan = simulate.env("LC_ALL", "C").ignore_status().ignore_stderr().read()?;
        let removed = plan.lines().filter_map(|line| line.strip_prefix("Remv ")?.split(' ').next());
        Ok(removed.map(str::to_owned).collect())
    }

    pub fn apt(&self, packages: &[String]) -> Result<()> {
        self.reporter.status("Installing", format!("{} with apt", packages.join(" ")));
        let options = ["install", "--yes", "--no-remove", "--no-install-recommends"];
        let words = self.apt_get().iter().copied().chain(options);
        self.run(words.chain(packages.iter().map(String::as_str)).map(OsString::from).collect())
    }

    /// Makes `prefix` a new conda environment. If that fails, nothing of it stays.
    pub fn conda(&self, prefix: &Path, packages: &[String]) -> Result<()> {
        files::remove_folder(prefix)?;
        let created = self.run_conda("create", prefix, packages);
        created.or_else(|error| files::remove_folder(prefix).and(Err(error)))
    }

    /// Moves to `place` the folder that `unpack` makes in a temporary one.
    pub fn sources(
        &self,
        place: &Path,
        package: &str,
        unpack: impl FnOnce(&Path) -> Result<PathBuf>,
    ) -> Result<()> {
        self.reporter.status("Downloading", format!("the sources of {package}"));
        let scratch = tempfile::tempdir_in(self.tools_folder)?;
        let unpacked = unpack(scratch.path())?;
        files::remove_folder(place)?;
        Ok(fs_err::rename(unpacked, place)?)
    }

    fn run_conda(&self, action: &str, prefix: &Path, packages: &[String]) -> Result<()> {
        let Some(client) = conda_client() else {
            bail!(
                "conda-forge has {}, but there is no conda client\n\
                 help: put micromamba, mamba or conda on PATH, and run the command again",
                packages.join(" ")
            );
        };
        self.reporter.status("Installing", format!("{} from conda-forge", packages.join(" ")));
        let options =
            [action, "--yes", "--quiet", "--override-channels", "-c", "conda-forge", "-p"];
        let mut words = vec![client.into_os_string()];
        words.extend(options.map(OsString::from));
        words.push(prefix.into());
        words.extend(packages.iter().map(OsString::from));
        self.run(words)
    }

    fn apt_get(&self) -> &[&'static str] {
        self.apt.get_or_init(|| {
            let Some(root) = which::which("apt-get").ok().and_then(|_| as_root()) else {
                return Vec::new();
            };
            let apt =
                ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-oDPkg::Lock::Timeout=300"];
            let words = [root, &apt].concat();
            self.reporter.status("Updating", "apt's package lists");
            // One unreachable source fails the update, though the others may have what is needed.
            if let Err(error) =
                self.run(words.iter().chain(&["update"]).map(OsString::from).collect())
            {
                self.reporter.note(format!("{error:#}"));
            }
            words
        })
    }

    fn run(&self, words: Vec<OsString>) -> Result<()> {
        self.reporter.detail("Running", wording::shell_line(&words));
        quietly(Shell::new()?.cmd(&words[0]).args(&words[1..]))
    }
}

pub fn conda_client() -> Option<PathBuf> {
    ["micromamba", "mamba", "conda"].into_iter().find_map(|name| which::which(name).ok())
}

pub fn conda_clang(tools_folder: &Path, version: Version) -> PathBuf {
    conda_llvm(tools_folder, version).join("bin/clang")
}

fn conda_llvm(tools_folder: &Path, version: Version) -> PathBuf {
    tools_folder.join(format!("llvm-{version}"))
}

/// What makes a command run as root. A password is asked for only when conda is no way out.
fn as_root() -> Option<&'static [&'static str]> {
    if rustix::process::geteuid().is_root() {
        return Some(&[]);
    }
    let shell = Shell::new().ok()?;
    let ask = conda_client().is_some().then_some("--non-interactive");
    cmd!(shell, "sudo {ask...} true").ignore_stderr().read().ok().map(|_| &["sudo"][..])
}
