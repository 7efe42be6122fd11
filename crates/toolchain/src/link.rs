//! Linking, so that a process has exactly one copy of the runtime.

use std::ffi::{CStr, OsString};
use std::fs;
use std::io::{self, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::compile::{self, Compiled};
use crate::project::folder_of;
use crate::test_target::WRAP_MAIN;
use crate::{Language, Project, Toolchain, flags, mac};

/// Where an image's runtime comes from.
#[derive(Clone, Copy)]
pub(crate) enum Runtime {
    /// The shared library in the cache, which is quick to link.
    Cached,
    /// A copy of its own, exported for the libraries that it loads.
    Own,
    /// The executable that loads it.
    Host,
}

impl Runtime {
    /// For an image that the user keeps.
    pub fn kept(flags: &[OsString]) -> Self {
        if flags.iter().any(|flag| flag == "-shared") { Self::Host } else { Self::Own }
    }
}

impl Toolchain {
    /// Builds an executable to be run at once, and gives its path. It needs the cache.
    pub fn build_in_cache(&self, project: &Project) -> Result<PathBuf> {
        let objects = self.compile(project)?;
        let mut linker = self.linker(project, &objects, Runtime::Cached)?;
        let mut key = self.key(&linker)?;
        let entry = self.cache.entry("program", key.add(&project.name))?;
        let [folder, partial, record] =
            ["bin", "partial", "version"].map(|name| entry.folder.join(name));
        let program = folder.join(&project.name);

        // We do not watch the user's libraries, so a program that has any is linked each time.
        let version = key.add_all(objects.iter().map(|object| &object.version)).hex();
        let is_watched = project.libraries.is_empty()
            && flags::groups(&project.flags).all(|group| {
                group == [WRAP_MAIN]
                    || !flags::has(group, &["-L", "-Wl,", "-Xlinker", "-force_load"])
            });
        if !is_watched || fs::read_to_string(&record).ok().as_ref() != Some(&version) {
            fs::write(&record, "")?;
            if link_directly(&linker, &partial, &entry.folder.join("linker")).is_none() {
                link(&mut linker, &partial)?;
            }
            fs::create_dir_all(folder)?;
            fs::rename(partial, &program)?;
            fs::write(record, version)?;
            self.cache.trim()?;
        }
        Ok(program)
    }

    /// Builds an executable that needs nothing of ours, and replaces `output` with it at one stroke.
    pub fn build(&self, project: &Project, output: &Path) -> Result<()> {
        let shown = output.display();
        let is_source = Language::of(output).is_some() || output.extension() == Some("h".as_ref());
        ensure!(!is_source, "{shown} is the name of a source file; give -o another");
        let runtime = Runtime::kept(&mac::translate(&project.flags, &self.sdk)?);
        let mut project = project.clone();
        if matches!(runtime, Runtime::Own) {
            project.flags.push("-DISAKIT_RUNTIME_IS_LINKED_IN".into());
        }
        let objects = self.compile(&project)?;

        let cannot_write = || format!("cannot write {shown}");
        let scratch = tempfile::tempdir_in(folder_of(output)).with_context(cannot_write)?;
        let partial = scratch.path().join(&project.name);
        link(self.linker(&project, &objects, runtime)?.arg("-Wl,--gc-sections"), &partial)?;
        // A device such as /dev/null is written to, not replaced.
        if output.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            fs::write(output, fs::read(partial)?).with_context(cannot_write)?;
        } else {
            fs::rename(partial, output).with_context(cannot_write)?;
        }
        self.cache.trim()
    }

    fn linker(&self, project: &Project, objects: &[Compiled], runtime: Runtime) -> Result<Command> {
        let libraries = project.libraries.iter().map(OsString::from);
        let given: Vec<_> = libraries.chain(project.flags.iter().cloned()).collect();
        let given = mac::translate(&given, &self.sdk)?;

        let mut command = Command::new(&self.clang.path);
        let has_cxx = project.sources.iter().any(|source| source.language.is_cxx());
        command.args(has_cxx.then_some("--driver-mode=g++")).arg("-Qunused-arguments");
        command.args(objects.iter().map(|object| &object.path)).args(&given);
        self.add_runtime(&mut command, runtime, &given);
        Ok(command)
    }

    /// Loading libstdc++ would double a small program's start-up time and memory, and exceptions need
    /// only its core. That core is exported, so that C++ in a library uses the same copy. Programs
    /// that choose their C++ library, or what they export, are left to do so.
    fn exception_support(&self, given: &[OsString]) -> Option<PathBuf> {
        if flags::has(given, &["-fsanitize", "-stdlib", "-static", "-lc++", "-Wl,", "-Xlinker"]) {
            return None;
        }
        let found = Command::new(&self.clang.path).arg("-print-file-name=libsupc++.a").output();
        let path = OsString::from_vec(found.ok()?.stdout.trim_ascii_end().into());
        Some(PathBuf::from(path)).filter(|path| path.is_absolute())
    }

    /// Adds what every image that holds Objective-C is linked with.
    pub(crate) fn add_runtime(&self, command: &mut Command, runtime: Runtime, given: &[OsString]) {
        command.args(["-x", "none"]).arg(self.sdk.image_object());
        command.arg(self.sdk.resume_object()).arg("-Wl,--wrap=_Unwind_Resume");
        let is_gold = given.iter().any(|flag| flag.as_encoded_bytes().ends_with(b"gold"));
        // Only their bounds refer to the lists of classes. gold keeps them, and lacks this option.
        command.args((!is_gold).then_some("-Wl,-z,nostart-stop-gc"));
        // As on a Mac, an executable's symbols are there for `dlsym` and for plug-ins.
        match runtime {
            Runtime::Cached => {
                command.arg("-rdynamic").arg(self.sdk.shared_library());
                command.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(&self.sdk.libraries);
            }
            Runtime::Own => {
                command.arg("-rdynamic").arg(self.sdk.runtime_object());
                command.args(self.exception_support(given));
                command.args(["-Wl,--push-state,--as-needed", "-l:libstdc++.so.6"]);
                command.arg("-Wl,--pop-state");
                let can_pack =
                    !flags::has(given, &["-fuse-ld", "--ld-path"]) && can_pack_relocations();
                command.args(can_pack.then_some("-Wl,-z,pack-relative-relocs"));
                command.args((!flags::sanitizes_heap(given)).then(|| self.sdk.heap_override()));
            }
            Runtime::Host => {}
        }
        // On a Mac it is part of the C library, so plug-ins and `dlsym` count on it too.
        command.arg("-lm");
    }
}

/// Packing the library's relocations saves half a megabyte that each start would read. glibc has
/// understood them since 2.36, by when a system's own linker could write them.
fn can_pack_relocations() -> bool {
    // SAFETY: it gives a constant C string, such as "2.36".
    let version = unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) }.to_string_lossy();
    version.split('.').map_while(|number| number.parse::<u32>().ok()).ge([2, 36])
}

/// Skips clang, which takes longer to start than the linker to finish, by keeping in `memo` the
/// command that it would run. Where that does not work, clang gets its turn, and says why.
fn link_directly(linker: &Command, output: &Path, memo: &Path) -> Option<()> {
    let line = fs::read(memo).ok().or_else(|| {
        let mut clang = Command::new(linker.get_program());
        let plan = clang.args(linker.get_args()).arg("-o").arg(output).arg("-###").output().ok()?;
        plan.status.success().then_some(())?;
        let line = plan.stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
        let partial = memo.with_extension("partial");
        fs::write(&partial, line).and_then(|()| fs::rename(partial, memo)).ok()?;
        Some(line.to_vec())
    })?;
    let mut words = shlex::bytes::split(&line)?.into_iter().map(OsString::from_vec);
    let result = Command::new(words.next()?).args(words).stdin(Stdio::null()).output().ok()?;
    result.status.success().then(|| drop(io::stderr().write_all(&result.stderr)))
}

fn link(linker: &mut Command, output: &Path) -> Result<()> {
    let show = |text: &[u8]| drop(io::stderr().write_all(text));
    compile::run(linker.arg("-o").arg(output), show).context("cannot link the program")
}
