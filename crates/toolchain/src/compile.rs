//! Compiling a project's sources into the cache, in parallel, and only those that changed.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use crate::cache::Key;
use crate::dependencies::Dependencies;
use crate::project::folder_of;
use crate::{Language, Project, Source, Toolchain, flags, imports, mac, parallel};

/// The variables through which the environment adds to clang's search for headers and libraries.
const SEARCH_VARIABLES: [&str; 6] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "OBJC_INCLUDE_PATH",
    "OBJCPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
];

/// A file that clang made, in the cache.
pub(crate) struct Compiled {
    pub path: PathBuf,
    /// Changes whenever the file does.
    pub version: String,
}

impl Compiled {
    fn at(path: PathBuf) -> Result<Self> {
        let metadata = path.metadata()?;
        Ok(Self { version: format!("{:?} {}", metadata.modified()?, metadata.ino()), path })
    }
}

/// One run of clang, lacking only its output.
struct Job<'a> {
    command: Command,
    search: &'a [PathBuf],
    /// The precompiled header that it reads.
    prefix: Option<Compiled>,
}

impl Toolchain {
    /// clang with all the flags that `source` is compiled with, but no action and no file.
    pub fn compiler_for(&self, project: &Project, source: &Source) -> Result<Command> {
        let mut command = self.compiler();
        command.arg("-fPIE").args(source.language.is_objc().then_some("-fobjc-arc"));
        for folder in &project.header_folders {
            command.arg("-iquote").arg(folder);
        }
        let given = mac::translate(&[&project.flags[..], &source.flags].concat(), &self.sdk)?;
        // Xcode turns modules on for everything, but they are slower than a precompiled header.
        let mut search = flags::search_folders(&given);
        search.extend(project.header_folders.iter().cloned());
        let prefixes = flags::groups(&given).filter_map(|group| flags::value(group, "-include"));
        let mut roots = prefixes.map(Path::new).chain([source.path.as_path()]);
        if source.language.is_objc() && roots.any(|file| imports::uses_modules(file, &search)) {
            command.arg("-fmodules").args(source.language.is_cxx().then_some("-fcxx-modules"));
        }
        command.arg("-Qunused-arguments").args(flags::for_compiler(&given, source.language));
        Ok(command)
    }

    /// Compiles every source, even after one fails, so that the user sees all the errors at once.
    pub(crate) fn compile(&self, project: &Project) -> Result<Vec<Compiled>> {
        self.write_database(project)?;
        parallel::map(&project.sources, |source, progress| {
            progress.set_message(source.path.display().to_string());
            self.compile_source(project, source, progress)
        })
        .into_iter()
        .collect()
    }

    fn compile_source(
        &self,
        project: &Project,
        source: &Source,
        progress: &ProgressBar,
    ) -> Result<Compiled> {
        let mut command = self.compiler_for(project, source)?;
        let given: Vec<OsString> = command.get_args().map(Into::into).collect();
        let mut search = flags::search_folders(&given);
        search.retain(|folder| *folder != self.sdk.headers);

        let can_precompile = source.language.is_objc()
            && !flags::has(&given, &["-include", "-imacros", "-fmodules", "-x"])
            && imports::starts_with_foundation(&source.path, &search);
        // Where that fails, the source's own compile says why.
        let prefix = can_precompile
            .then(|| self.precompile(&given, source.language, &search).ok())
            .flatten();

        // Debug information and relative paths depend on the current folder.
        command.current_dir(env::current_dir()?).arg("-c").arg(&source.path);
        search.push(folder_of(&source.path).into());
        let show = |text: &[u8]| drop(progress.suspend(|| io::stderr().write_all(text)));
        self.perform(Job { command, search: &search, prefix }, "object.o", show)
            .with_context(|| format!("cannot compile {}", source.path.display()))
    }

    fn precompile(
        &self,
        given: &[OsString],
        language: Language,
        search: &[PathBuf],
    ) -> Result<Compiled> {
        let header = {
            let entry = self.cache.entry("prefix", Key::default().add(imports::FOUNDATION))?;
            let header = entry.folder.join("prefix.h");
            let text = format!("#import {}\n", imports::FOUNDATION);
            if fs::read_to_string(&header).ok().as_ref() != Some(&text) {
                fs::write(&header, text)?;
            }
            header
        };
        let mut command = Command::new(&self.clang.path);
        if search.iter().any(|folder| folder.is_relative()) {
            command.current_dir(env::current_dir()?);
        }
        let kind = if language.is_cxx() { "objective-c++-header" } else { "objective-c-header" };
        command.args(given).args(["-Xclang", "-fno-pch-timestamp", "-x", kind]).arg(header);
        self.perform(Job { command, search, prefix: None }, "prefix.pch", |_| ())
    }

    /// Runs the job unless the cache holds its result, and hands clang's messages to `show`.
    fn perform(&self, job: Job, name: &str, show: impl Fn(&[u8])) -> Result<Compiled> {
        let Job { mut command, search, prefix } = job;
        let entry = self.cache.entry("compiled", &self.key(&command)?)?;
        let [path, partial, rule, record] =
            [name, "partial", "rule.d", "fingerprint"].map(|name| entry.folder.join(name));
        let dependencies = || Dependencies::read(&rule, &self.cache.folder);
        let fingerprint = |dependencies: Dependencies| {
            let prefix = prefix.iter().map(|prefix| &prefix.version);
            Some(dependencies.fingerprint(search)?.add_all(prefix).hex())
        };

        if let Ok(recorded) = fs::read_to_string(&record) {
            if dependencies().and_then(fingerprint) == Some(recorded) {
                return Compiled::at(path);
            }
            fs::remove_file(&record)?;
        }

        if let Some(prefix) = &prefix {
            command.arg("-include-pch").arg(&prefix.path);
        }
        command.args(["-MD", "-MT", "out", "-MF"]).arg(&rule).arg("-o").arg(&partial);
        let start = SystemTime::now();
        run(&mut command, show)?;
        fs::rename(&partial, &path)
            .context("clang wrote no object; is a flag such as -E in the way?")?;

        // The times are read after the contents, so that no change can slip in between.
        let is_settled = || dependencies().is_some_and(|files| !files.changed_since(start));
        if let Some(fingerprint) = dependencies().and_then(fingerprint).filter(|_| is_settled()) {
            fs::write(record, fingerprint)?;
        }
        Compiled::at(path)
    }

    /// Names a command, with the clang and the environment that it runs in.
    pub(crate) fn key(&self, command: &Command) -> Result<Key> {
        let clang = self.clang.path.metadata()?;
        let mut key = Key::default();
        key.add(&self.clang.path).add(format!("{:?} {}", clang.modified()?, clang.len()));
        key.add(command.get_current_dir().unwrap_or(Path::new(""))).add_all(command.get_args());
        key.add_all(SEARCH_VARIABLES.map(|name| env::var_os(name).unwrap_or_default()));
        Ok(key)
    }
}

/// Runs a tool, keeping it off the standard input and output, which are the program's.
pub(crate) fn run(command: &mut Command, show: impl Fn(&[u8])) -> Result<()> {
    if io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none() {
        command.arg("-fcolor-diagnostics");
    }
    let output = command.stdin(Stdio::null()).output().context("cannot run clang")?;
    show(&[output.stdout, output.stderr].concat());
    ensure!(output.status.success(), "see clang's messages above");
    Ok(())
}
