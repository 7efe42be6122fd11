//! One file, preprocessed, with whatever it takes for granted supplied.
//!
//! People study fragments: a header alone, an `@interface` pasted with no import, code from before
//! ARC. So when clang refuses a file, it gets another try with what its messages show to be lacking.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fmt, mem};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;
use toolchain::{Language, Project, Source, Toolchain};

use super::outline::Outline;
use crate::Arch;

const FOUNDATION: &str = "Foundation/Foundation.h";

/// With these in front, glibc's headers serve for Apple's processors.
const APPLE_HEADERS: [(&str, &str); 2] = [
    ("bits/wordsize.h", include_str!("../../apple/bits/wordsize.h")),
    ("gnu/stubs.h", include_str!("../../apple/gnu/stubs.h")),
];

/// clang, set up for one project and processor.
pub struct Compiler<'a> {
    toolchain: &'a Toolchain,
    project: &'a Project,
    arch: Arch,
    apple_headers: Option<TempDir>,
}

#[derive(Clone)]
struct Setting {
    source: Source,
    /// Headers to read before the file.
    prefix: Vec<String>,
    is_manual: bool,
}

pub struct Unit {
    setting: Setting,
    /// May be emptied to save memory. [`Compiler::attempt`] then preprocesses the file again.
    pub text: Vec<u8>,
    pub outline: Outline,
}

/// clang's messages about a file that it would not take.
#[derive(Debug)]
pub struct Refusal {
    path: PathBuf,
    pub messages: String,
}

impl Unit {
    pub fn path(&self) -> &Path {
        &self.setting.source.path
    }
}

impl<'a> Compiler<'a> {
    pub fn new(toolchain: &'a Toolchain, project: &'a Project, arch: Arch) -> Result<Self> {
        let apple_headers = arch.apple_target().map(|_| tempfile::tempdir()).transpose()?;
        if let Some(folder) = &apple_headers {
            for (name, text) in APPLE_HEADERS {
                let path = folder.path().join(name);
                fs::create_dir_all(path.with_file_name(""))?;
                fs::write(path, text)?;
            }
        }
        Ok(Self { toolchain, project, arch, apple_headers })
    }

    /// Preprocesses a source, or a header that is given as one.
    pub fn read(&self, source: &Source) -> Result<Unit> {
        let mut setting = Setting { source: source.clone(), prefix: Vec::new(), is_manual: false };
        self.preprocess(&setting).or_else(|error| {
            if !setting.try_cxx() {
                return Err(error);
            }
            self.preprocess(&setting).map_err(|second| closer(error, second))
        })
    }

    /// Does `work` on the unit, and again on amended ones for as long as clang refuses them.
    pub fn attempt<T>(&self, unit: &Unit, work: impl Fn(&Unit) -> Result<T>) -> Result<T> {
        let again = unit.text.is_empty().then(|| self.preprocess(&unit.setting)).transpose()?;
        let mut error = match work(again.as_ref().unwrap_or(unit)) {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        let mut setting = unit.setting.clone();
        let mut has_foundation = unit.outline.known.iter().any(|class| class == "NSString");
        while let Some(refusal) = error.downcast_ref::<Refusal>() {
            if !setting.is_manual && refusal.messages.contains("ARC") {
                setting.is_manual = true;
            } else if !has_foundation {
                setting.prefix.push(FOUNDATION.into());
                has_foundation = true;
            } else if !setting.try_cxx() && mem::replace(&mut setting.is_manual, true) {
                break;
            }
            match self.preprocess(&setting).and_then(|unit| work(&unit)) {
                Ok(result) => return Ok(result),
                Err(next) => error = closer(error, next),
            }
        }
        Err(error)
    }

    /// Runs clang with `action` on the unit's text, or text made from it, and gives its output.
    pub fn run(&self, unit: &Unit, text: &[&[u8]], action: &[&str]) -> Result<Vec<u8>> {
        let mut input: File = tempfile::tempfile().context("cannot write a temporary file")?;
        text.iter().try_for_each(|part| input.write_all(part))?;
        input.rewind()?;
        let mut command = self.command(&unit.setting)?;
        command.args(self.arch.apple_target().map(|(triple, _)| format!("--target={triple}")));
        let language = format!("{}-cpp-output", unit.setting.language());
        command.args(action).args(["-o", "-", "-x", &language, "-"]).stdin(input);
        output(&mut command, unit.path())
    }

    fn preprocess(&self, setting: &Setting) -> Result<Unit> {
        let mut command = self.command(setting)?;
        // Only the front end hears of the target, so the driver still finds this machine's headers.
        if let Some(((triple, cpu), folder)) =
            self.arch.apple_target().zip(self.apple_headers.as_ref())
        {
            for flag in ["-triple", triple, "-target-cpu", cpu, "-tune-cpu", cpu] {
                command.args(["-Xclang", flag]);
            }
            command.arg("-isystem").arg(folder.path());
        }
        for header in &setting.prefix {
            command.arg("-include").arg(self.toolchain.sdk.headers.join(header));
        }
        let path = &setting.source.path;
        command.args(["-E", "-x", setting.language()]).arg(path).stdin(Stdio::null());
        let mut text = output(&mut command, path)?;
        let outline = Outline::of(&text, &self.toolchain.sdk.headers);

        // A module's headers take its place, since its macros must be known by now.
        let mut amended = setting.clone();
        for (module, statement) in &outline.modules {
            text[statement.clone()].fill(b' ');
            let headers = self.headers_of(module).with_context(|| lacking(path, module))?;
            amended.prefix.extend(headers.into_iter().filter(|new| !setting.prefix.contains(new)));
        }
        if amended.prefix != setting.prefix {
            return self.preprocess(&amended);
        }
        Ok(Unit { setting: amended, text, outline })
    }

    fn headers_of(&self, module: &str) -> Option<Vec<String>> {
        let headers = match module {
            "ObjectiveC" => {
                vec!["objc/runtime.h".into(), "objc/message.h".into(), "objc/NSObject.h".into()]
            }
            "Darwin" => vec![FOUNDATION.into(), "malloc/malloc.h".into()],
            "Dispatch" => vec!["dispatch/dispatch.h".into()],
            _ => vec![format!("{module}/{module}.h")],
        };
        self.toolchain.sdk.headers.join(&headers[0]).exists().then_some(headers)
    }

    fn command(&self, setting: &Setting) -> Result<Command> {
        let mut command = self.toolchain.compiler_for(self.project, &setting.source)?;
        command.args(["-w", "-fno-modules", "-fno-sanitize=all", "-fno-crash-diagnostics"]);
        // libstdc++'s headers would use it, and 32-bit iOS lacks it.
        command.args((self.arch.word() == 4).then_some("-fno-aligned-allocation"));
        command.args(setting.is_manual.then_some("-fno-objc-arc"));
        let has_colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
        command.args(has_colour.then_some("-fcolor-diagnostics"));
        Ok(command)
    }
}

impl Setting {
    fn language(&self) -> &'static str {
        if self.source.language.is_cxx() { "objective-c++" } else { "objective-c" }
    }

    /// A header's name does not tell its language. Says whether C++ is still worth a try.
    fn try_cxx(&mut self) -> bool {
        let is_open = Language::of(&self.source.path).is_none() && !self.source.language.is_cxx();
        if is_open {
            self.source.language = Language::ObjCxx;
        }
        is_open
    }
}

fn output(command: &mut Command, path: &Path) -> Result<Vec<u8>> {
    let output = command.output().context("cannot run clang")?;
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    let has_crashed = output.status.code().is_none() || messages.contains("\nStack dump:");
    ensure!(!has_crashed, "clang crashed on {}", path.display());
    ensure!(output.status.success(), Refusal { path: path.into(), messages });
    Ok(output.stdout)
}

/// Of two tries' errors, the one that came closer to compiling. A fatal error hides all others.
fn closer(first: anyhow::Error, second: anyhow::Error) -> anyhow::Error {
    let distance = |error: &anyhow::Error| {
        let messages = &error.downcast_ref::<Refusal>()?.messages;
        Some((messages.contains("fatal error: "), messages.matches("error: ").count()))
    };
    if distance(&second) < distance(&first) { second } else { first }
}

fn lacking(path: &Path, import: &str) -> anyhow::Error {
    anyhow!("{} imports {import}, which is neither in isakit nor among your files", path.display())
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let missing = self.messages.split_once("' file not found");
        match missing.and_then(|(before, _)| before.rsplit_once('\'')) {
            Some((_, header)) => write!(formatter, "{}", lacking(&self.path, header))?,
            None => write!(formatter, "cannot compile {}", self.path.display())?,
        }
        write!(formatter, "\n{}", self.messages.trim_end())
    }
}

impl std::error::Error for Refusal {}
