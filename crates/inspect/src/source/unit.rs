//! One file, preprocessed, with whatever it takes for granted supplied.
//!
//! People study fragments: a header alone, an `@interface` pasted with no import, code from before
//! ARC. So when clang refuses a file, it gets another try with what its messages show to be lacking.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fmt, mem};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;
use toolchain::{Build, Compiled, Language, Project, Source, Toolchain};

use super::outline::Outline;
use crate::Arch;

const FOUNDATION: &str = "Foundation/Foundation.h";
const FLAGS: [&str; 4] = ["-w", "-fno-modules", "-fno-sanitize=all", "-fno-crash-diagnostics"];

/// With these in front, glibc's headers serve for Apple's processors.
const APPLE_HEADERS: [(&str, &str); 2] = [
    ("bits/wordsize.h", include_str!("../../apple/bits/wordsize.h")),
    ("gnu/stubs.h", include_str!("../../apple/gnu/stubs.h")),
];

/// clang, set up for one project and processor.
pub struct Compiler<'a> {
    toolchain: &'a Toolchain,
    build: Build<'a>,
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
    /// Where there is none, [`Compiler::text`] preprocesses the file again.
    pub text: Option<Vec<u8>>,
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
        Ok(Self { toolchain, build: Build::new(toolchain, project), arch, apple_headers })
    }

    /// Outlines a source, or a header that is given as one.
    pub fn read(&self, source: &Source) -> Result<Unit> {
        let mut setting = Setting { source: source.clone(), prefix: Vec::new(), is_manual: false };
        self.survey(&setting).or_else(|error| {
            if !setting.try_cxx() {
                return Err(error);
            }
            self.survey(&setting).map_err(|second| closer(error, second))
        })
    }

    /// Does `work` on the unit, and again on amended ones for as long as clang refuses them.
    pub fn attempt<T>(&self, unit: &Unit, work: impl Fn(&Unit) -> Result<T>) -> Result<T> {
        let mut error = match work(unit) {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        let mut setting = unit.setting.clone();
        let mut has_foundation = unit.outline.has_read("Foundation/NSString.h");
        while let Some(refusal) = error.downcast_ref::<Refusal>() {
            if !setting.is_manual && refusal.messages.contains("ARC") {
                setting.is_manual = true;
            } else if !has_foundation {
                setting.prefix.push(FOUNDATION.into());
                has_foundation = true;
            } else if !setting.try_cxx() && mem::replace(&mut setting.is_manual, true) {
                break;
            }
            match self.survey(&setting).and_then(|unit| work(&unit)) {
                Ok(result) => return Ok(result),
                Err(next) => error = closer(error, next),
            }
        }
        Err(error)
    }

    /// The unit, preprocessed.
    pub fn text<'u>(&self, unit: &'u Unit) -> Result<Cow<'u, [u8]>> {
        match &unit.text {
            Some(text) => Ok(text.into()),
            None => Ok(self.preprocess(&unit.setting)?.text.unwrap_or_default().into()),
        }
    }

    /// The object that `flags` make of the unit with `ending` after it.
    pub fn compile(&self, unit: &Unit, ending: &str, flags: &[&str]) -> Result<Vec<u8>> {
        if ending.is_empty() && self.is_ordinary(&unit.setting) {
            let source = unit.setting.source_with(flags);
            return through_cache(unit.path(), |show| self.build.object(&source, show));
        }
        self.run(unit, &[&self.text(unit)?, ending.as_bytes()], &[&["-c"], flags].concat())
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

    /// Whether `isakit run` could compile it, with the cache and a precompiled header.
    fn is_ordinary(&self, setting: &Setting) -> bool {
        self.arch.apple_target().is_none()
            && setting.prefix.is_empty()
            && Language::of(&setting.source.path) == Some(setting.source.language)
    }

    fn survey(&self, setting: &Setting) -> Result<Unit> {
        if self.is_ordinary(setting) {
            let source = setting.source_with(&[]);
            let text = through_cache(&source.path, |show| self.build.text(&source, show))?;
            let outline = Outline::of(&text, &self.toolchain.sdk.headers);
            if outline.modules.is_empty() {
                return Ok(Unit { setting: setting.clone(), text: None, outline });
            }
        }
        self.preprocess(setting)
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
        Ok(Unit { setting: amended, text: Some(text), outline })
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
        let mut command = self.build.compiler_for(&setting.source_with(&[]))?;
        // libstdc++'s headers would use it, and 32-bit iOS lacks it.
        command.args((self.arch.word() == 4).then_some("-fno-aligned-allocation"));
        let has_colour = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
        command.args(has_colour.then_some("-fcolor-diagnostics"));
        Ok(command)
    }
}

impl Setting {
    fn source_with(&self, flags: &[&str]) -> Source {
        let mut source = self.source.clone();
        let manual = self.is_manual.then_some(&"-fno-objc-arc");
        source.flags.extend(FLAGS.iter().chain(manual).chain(flags).map(Into::into));
        source
    }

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
    ensure!(output.status.success(), failure(path, &output.stderr));
    Ok(output.stdout)
}

fn through_cache(
    path: &Path,
    make: impl FnOnce(&mut dyn FnMut(&[u8])) -> Result<Compiled>,
) -> Result<Vec<u8>> {
    let mut messages = Vec::new();
    match make(&mut |text| messages.extend_from_slice(text)) {
        Ok(made) => Ok(fs::read(made.path)?),
        Err(error) if messages.is_empty() => Err(error),
        Err(_) => Err(failure(path, &messages)),
    }
}

fn failure(path: &Path, messages: &[u8]) -> anyhow::Error {
    let messages = String::from_utf8_lossy(messages).into_owned();
    if messages.is_empty() || messages.contains("\nStack dump:") {
        return anyhow!("clang crashed on {}", path.display());
    }
    Refusal { path: path.into(), messages }.into()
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
