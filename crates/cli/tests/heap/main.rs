//! The heap steps aside for tools that bring their own `malloc`, and for a host that loads the library.

use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const ISAKIT: &str = env!("CARGO_BIN_EXE_isakit");
const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/heap");
const SUPPORT: &str = concat!("-I", env!("CARGO_MANIFEST_DIR"), "/../../tests/support");
const VALGRIND: [&str; 3] = ["valgrind", "--quiet", "--error-exitcode=9"];

/// A folder that holds copies of the sources, and in which commands run.
struct Workspace(TempDir);

impl Workspace {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for name in ["objects.m", "host.c"] {
            std::fs::copy(Path::new(SOURCES).join(name), folder.path().join(name)).unwrap();
        }
        Self(folder)
    }

    fn run(&self, words: &[&str]) -> Output {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(self.0.path());
        command.env("ISAKIT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("ASAN_OPTIONS", "detect_leaks=0").output().unwrap()
    }

    /// Gives what the command printed.
    fn succeed(&self, words: &[&str]) -> String {
        let output = self.run(words);
        assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn fail(&self, words: &[&str], expected: &str) {
        let output = self.run(words);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && errors.contains(expected), "{words:?}: {errors}");
    }

    fn compile(&self, flags: &[&str]) {
        self.succeed(&[&[ISAKIT, "cc", "-g", SUPPORT, "objects.m"], flags].concat());
    }

    /// Checks a command that runs `objects.m` under a tool, which must object only to the mistake.
    fn check_tool(&self, words: &[&str], report: &str) {
        assert_eq!(self.succeed(words), "16 32\n");
        self.fail(&[words, &["use-after-free"]].concat(), report);
    }
}

#[test]
fn asan_sees_objects_of_an_executable_with_its_own_runtime() {
    let workspace = Workspace::new();
    workspace.compile(&["-fsanitize=address", "-o", "objects"]);
    workspace.check_tool(&["./objects"], "heap-use-after-free");
}

#[test]
fn asan_sees_objects_of_the_shared_library() {
    let run = [ISAKIT, "run", "-fsanitize=address", "-fno-objc-arc", SUPPORT, "objects.m", "--"];
    Workspace::new().check_tool(&run, "heap-use-after-free");
}

#[test]
fn valgrind_sees_objects_of_an_executable_with_its_own_runtime() {
    let workspace = Workspace::new();
    workspace.compile(&["-o", "objects"]);
    workspace
        .check_tool(&[&VALGRIND[..], &["./objects"]].concat(), "inside a block of size 32 free'd");
}

#[test]
fn valgrind_sees_objects_of_the_shared_library() {
    let workspace = Workspace::new();
    let run = [ISAKIT, "run", "-fno-objc-arc", SUPPORT, "objects.m", "--", "print-path"];
    let program = workspace.succeed(&run);
    workspace
        .check_tool(&[&VALGRIND[..], &[&program]].concat(), "inside a block of size 32 free'd");
}

#[test]
fn sizes_are_a_macs_with_the_nano_zone_off() {
    let workspace = Workspace::new();
    workspace.compile(&["-o", "objects"]);
    assert_eq!(workspace.succeed(&["env", "MallocNanoZone=0", "./objects"]), "16 32\n");
}

#[test]
fn a_host_that_loads_the_library_keeps_its_malloc() {
    let workspace = Workspace::new();
    workspace.succeed(&[ISAKIT, "install", "--prefix", "prefix"]);
    workspace.compile(&["-bundle", "-o", "objects.so"]);
    workspace.succeed(&["cc", SUPPORT, "host.c", "-o", "host"]);
    // glibc's blocks have 8 bytes more than a multiple of 16.
    assert_eq!(
        workspace.succeed(&["./host", "prefix/lib/libisakit.so.0", "./objects.so"]),
        "24 40\n"
    );
}
