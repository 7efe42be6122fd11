//! A temporary folder to work in, and what to expect of a command.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const ISAKIT: &str = env!("CARGO_BIN_EXE_isakit");

pub struct Sandbox {
    folder: TempDir,
    cache: PathBuf,
}

impl Sandbox {
    /// Holds the given files. All sandboxes share one cache, which saves unpacking the SDK.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        let sandbox = Self { folder: TempDir::new().unwrap(), cache };
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    /// Uses an empty cache in the folder `cache`.
    pub fn with_own_cache(self) -> Self {
        Self { cache: self.path("cache"), ..self }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn write_script(&self, name: &str, body: &str) {
        // Another thread's child could inherit a file that we opened, and keep it from being run.
        self.write("script", &format!("#!/bin/sh\n{body}\n"));
        self.command("cp", &["script", name]).succeeds();
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, run in the sandbox.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.folder).env("ISAKIT_CACHE", &self.cache);
        command.env_remove("LD_LIBRARY_PATH").env_remove("MAKEFLAGS");
        command
    }

    pub fn isakit(&self, arguments: &[&str]) -> Command {
        self.command(ISAKIT, arguments)
    }
}

pub trait Outcome {
    /// Gives the standard output.
    fn succeeds(&mut self) -> String;

    /// Ends with status 1, prints nothing, and says all of `words` on standard error.
    fn fails_with(&mut self, words: &[&str]);
}

impl Outcome for Command {
    #[track_caller]
    fn succeeds(&mut self) -> String {
        let output = self.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|text| lossy(&text));
        assert!(output.status.success(), "{self:?}: {}\n{stdout}{stderr}", output.status);
        stdout
    }

    #[track_caller]
    fn fails_with(&mut self, words: &[&str]) {
        let output = self.output().unwrap();
        let stderr = lossy(&output.stderr);
        assert_eq!((output.status.code(), &*lossy(&output.stdout)), (Some(1), ""), "{stderr}");
        assert!(words.iter().all(|word| stderr.contains(word)), "no {words:?} in:\n{stderr}");
    }
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// A C program with `body` as its `main`.
pub fn program(body: &str) -> String {
    let headers =
        ["signal", "stdio", "stdlib"].map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{headers}int main(int argc, char **argv) {{\n{body}\n}}\n")
}

/// A path in the repository.
pub fn checkout(path: &str) -> String {
    format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The clang that isakit would choose.
pub fn clang() -> String {
    toolchain::Clang::find().unwrap().path.display().to_string()
}
