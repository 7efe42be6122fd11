//! Runs each program in `examples/` and `tests/programs/` under each configuration.
//! `docs/testing.md` describes the programs' directives.

mod expectation;

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output, Stdio};
use std::time::Duration;
use std::{env, io};

use anyhow::{Result, bail, ensure};
use libtest_mimic::{Arguments, Trial};
use toolchain::{Clang, Language};
use wait_timeout::ChildExt;

use expectation::Directives;

const TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Clone)]
struct Configuration {
    clang: Clang,
    /// `O0`, `O2` or `asan`.
    mode: &'static str,
}

impl Configuration {
    /// All of them, or those that `ISAKIT_TEST_CONFIG` lists, such as `O0,clang-14-O2`.
    fn chosen() -> Result<Vec<Self>> {
        let newest = Clang::find()?;
        let mut all =
            ["O0", "O2", "asan"].map(|mode| Self { clang: newest.clone(), mode }).to_vec();
        let oldest = Clang::installed().min_by_key(|clang| clang.version);
        if let Some(oldest) = oldest.filter(|oldest| oldest.version < newest.version) {
            all.extend(["O0", "O2"].map(|mode| Self { clang: oldest.clone(), mode }));
        }
        let Ok(wanted) = env::var("ISAKIT_TEST_CONFIG") else { return Ok(all) };
        let find = |name| match all.iter().find(|it| it.mode == name || it.name() == name) {
            Some(configuration) => Ok(configuration.clone()),
            None => bail!("{name} is none of {:?}", Vec::from_iter(all.iter().map(Self::name))),
        };
        wanted.split(',').map(find).collect()
    }

    fn compiler(&self) -> String {
        format!("clang-{}", self.clang.version)
    }

    fn name(&self) -> String {
        format!("{}-{}", self.compiler(), self.mode)
    }

    fn flag(&self) -> String {
        if self.mode == "asan" { "-fsanitize=address".into() } else { format!("-{}", self.mode) }
    }
}

fn main() -> Result<ExitCode> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let configurations = Configuration::chosen()?;
    let mut trials = Vec::new();
    for program in programs() {
        let stem = program.strip_prefix("tests/programs").unwrap_or(&program).with_extension("");
        let directives = Directives::read(&program);
        for configuration in configurations.iter().cloned() {
            let name = format!("{}:{}", stem.display(), configuration.name());
            let tags = [configuration.mode.into(), configuration.compiler(), configuration.name()];
            let is_skipped = directives.as_ref().is_ok_and(|directives| directives.skips(&tags));
            let program = program.clone();
            let test = move || test(&program, &configuration).map_err(|error| error.into());
            trials.push(Trial::test(name, test).with_ignored_flag(is_skipped));
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The source files and folders of sources, each of which is one program.
fn programs() -> Vec<PathBuf> {
    let is_source = |path: &PathBuf| Language::of(path).is_some();
    let areas = ["examples".into()].into_iter().chain(listing("tests/programs".as_ref()));
    let paths = areas.flat_map(|area| listing(&area));
    paths.filter(|path| is_source(path) || listing(path).iter().any(is_source)).collect()
}

fn test(program: &Path, configuration: &Configuration) -> Result<()> {
    let directives = Directives::read(program)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_isakit"));
    command.args(["run", "-Itests/support", &configuration.flag()]);
    command.args(&directives.flags).arg(program);
    command.env("ISAKIT_CLANG", &configuration.clang.path);
    command.env("ISAKIT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    // As on a Mac, ASan looks for no leaks.
    command.env("ASAN_OPTIONS", "detect_leaks=0").envs(directives.environment.iter().cloned());

    let output = run(&mut command)?;
    let verdict = directives.check(&output);
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    verdict.or_else(|error| bail!("{error}\n--- stdout\n{stdout}--- stderr\n{stderr}"))
}

/// Output goes to files, so that neither a full pipe nor a child left behind can hold up the test.
fn run(command: &mut Command) -> Result<Output> {
    let folder = tempfile::tempdir()?;
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| folder.path().join(name));
    command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let mut child = command.process_group(0).spawn()?;
    let Some(status) = child.wait_timeout(TIMEOUT)? else {
        // SAFETY: a plain system call, on the group of a child that has not been waited for.
        let result = unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
        ensure!(result == 0, io::Error::last_os_error());
        child.wait()?;
        bail!("still running after {TIMEOUT:?}\n{}", String::from_utf8_lossy(&fs::read(stderr)?));
    };
    Ok(Output { status, stdout: fs::read(stdout)?, stderr: fs::read(stderr)? })
}
