//! isakit and its peers: how each is found, and how it builds a program.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io, path};

use anyhow::{Context, Result, ensure};
use toolchain::Clang;
use walkdir::WalkDir;

use crate::program::Program;

const ISAKIT: &str = env!("CARGO_BIN_EXE_isakit");
const WORK: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bench");

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Isakit,
    Gcc,
    Libobjc2,
    ObjFw,
}

impl Kind {
    pub const PEERS: [Self; 3] = [Self::Gcc, Self::Libobjc2, Self::ObjFw];

    pub fn name(self) -> &'static str {
        match self {
            Self::Isakit => "isakit",
            Self::Gcc => "GCC",
            Self::Libobjc2 => "libobjc2",
            Self::ObjFw => "ObjFW",
        }
    }

    pub fn key(self) -> String {
        self.name().to_lowercase()
    }
}

pub struct Implementation {
    pub kind: Kind,
    compiler: PathBuf,
    flags: Vec<OsString>,
    libraries: Vec<OsString>,
}

impl Implementation {
    /// isakit, and then the peers. Those that use clang use the one that isakit does.
    pub fn installed(libobjc2: Option<&Path>, objfw: Option<&Path>) -> Result<Vec<Self>> {
        let mut all = vec![Self::new(Kind::Isakit, ISAKIT.as_ref(), "", "")];

        let debian = Path::new("/usr/include/GNUstep");
        if debian.join("Foundation/Foundation.h").exists() {
            let flags = "-std=gnu11 -fobjc-exceptions -fconstant-string-class=NSConstantString";
            let mut gcc = Self::new(Kind::Gcc, "gcc".as_ref(), flags, "-lgnustep-base -lobjc -lm");
            gcc.flags.extend(["-isystem".into(), debian.into()]);
            all.push(gcc);
        }

        let clang = Clang::find()?.path;
        if let Some(prefix) = libobjc2 {
            let flags = "-fobjc-runtime=gnustep-2.2 -fblocks -fexceptions";
            let mut peer = Self::new(Kind::Libobjc2, &clang, flags, "-lgnustep-base -lobjc -lm");
            if prefix.join("lib/libdispatch.so").exists() {
                peer.libraries.extend(["-Wl,--as-needed".into(), "-ldispatch".into()]);
            }
            all.push(peer.under(prefix, "Foundation/Foundation.h")?);
        }
        if let Some(prefix) = objfw {
            let flags = "-fobjc-runtime=objfw-1.6 -fblocks -fexceptions \
                -fconstant-string-class=OFConstantString -Xclang -fno-constant-cfstrings";
            let peer = Self::new(Kind::ObjFw, &clang, flags, "-lobjfw -lobjfwrt -lm");
            all.push(peer.under(prefix, "ObjFW/ObjFW.h")?);
        }

        for kind in Kind::PEERS.into_iter().filter(|&kind| all.iter().all(|it| it.kind != kind)) {
            eprintln!("Leaving out {}: docs/benchmarks.md says how to add it", kind.name());
        }
        Ok(all)
    }

    fn new(kind: Kind, compiler: &Path, flags: &str, libraries: &str) -> Self {
        let words = |text: &str| text.split_whitespace().map(OsString::from).collect();
        Self { kind, compiler: compiler.into(), flags: words(flags), libraries: words(libraries) }
    }

    fn under(mut self, prefix: &Path, header: &str) -> Result<Self> {
        let [include, lib] = ["include", "lib"].map(|folder| prefix.join(folder));
        let header = include.join(header);
        ensure!(
            header.exists(),
            "{} is not installed there: no {}",
            self.kind.name(),
            header.display()
        );
        self.flags.extend(["-isystem".into(), include.into()]);
        let lib = OsString::from(path::absolute(lib)?);
        self.libraries.extend([
            "-L".into(),
            lib.clone(),
            "-Xlinker".into(),
            "-rpath".into(),
            "-Xlinker".into(),
            lib,
        ]);
        Ok(self)
    }

    /// Builds an optimized executable.
    pub fn build(&self, program: &Program) -> Result<PathBuf> {
        let mut support = self.compiler(&["cc", "-O2"], false);
        let support = self.make(support.arg("-c"), program.support())?;
        let mut command = self.compiler(&["build"], program.has_arc);
        command.args(&program.flags);
        if self.kind == Kind::Isakit {
            // It keeps track of what has changed by itself.
            let arc = if program.has_arc { "-arc" } else { "" };
            let output =
                self.folder()?.join(format!("{}-{}{arc}", program.group.name, program.stem()));
            run(command.arg(&program.source).arg(support).arg("-o").arg(&output))?;
            return Ok(output);
        }
        self.make(command.arg(support), &program.source)
    }

    /// The commands that compile a source file for debugging, with ARC, and run it.
    pub fn compile_and_run(&self, source: &Path) -> Vec<Command> {
        let mut command = self.compiler(&["run"], true);
        command.arg(source);
        if self.kind == Kind::Isakit {
            return vec![command];
        }
        let output = source.with_extension("");
        command.args(["-O0", "-g"]).args(&self.libraries).arg("-o").arg(&output);
        vec![command, Command::new(output)]
    }

    pub fn folder(&self) -> io::Result<PathBuf> {
        let folder = Path::new(WORK).join(self.kind.key());
        fs::create_dir_all(&folder).map(|()| folder)
    }

    /// `isakit` with a subcommand, or a peer's compiler.
    fn compiler(&self, subcommand: &[&str], has_arc: bool) -> Command {
        let mut command = Command::new(&self.compiler);
        if self.kind == Kind::Isakit {
            command.env("ISAKIT_CACHE", Path::new(WORK).join("cache")).args(subcommand);
            command.args((!has_arc).then_some("-fno-objc-arc"));
        } else {
            command.arg("-O2").args(&self.flags).args(has_arc.then_some("-fobjc-arc"));
            command.arg(format!("-DPEER_{}", self.kind.name().to_uppercase()));
        }
        command.arg("-Ibenches/support").args(has_arc.then_some("-DBENCH_ARC"));
        command
    }

    /// Runs the compiler on a source, unless it has already done so with the same inputs.
    fn make(&self, command: &mut Command, source: &Path) -> Result<PathBuf> {
        let is_object = command.get_args().any(|argument| argument == "-c");
        command.arg(source).args(if is_object { &[][..] } else { &self.libraries });

        let mut hasher = DefaultHasher::new();
        format!("{command:?}").hash(&mut hasher);
        fs::read(source)?.hash(&mut hasher);
        let beside = WalkDir::new(source.parent().unwrap_or(source)).sort_by_file_name();
        for entry in WalkDir::new("benches/support").sort_by_file_name().into_iter().chain(beside) {
            let path = entry?.into_path();
            if path.extension() == Some("h".as_ref()) {
                fs::read(path)?.hash(&mut hasher);
            }
        }

        let stem = source.file_stem().unwrap_or_default().display();
        let extension = if is_object { ".o" } else { "" };
        let output = self.folder()?.join(format!("{stem}-{:016x}{extension}", hasher.finish()));
        if !output.exists() {
            let partial = output.with_extension("partial");
            run(command.arg("-o").arg(&partial))?;
            fs::rename(partial, &output)?;
        }
        Ok(output)
    }
}

/// Runs a command, and gives what it printed.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(
        output.status.success(),
        "{}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
