//! What `layout`, `rewrite` and `graph` have in common: the classes to show, and where to put them.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inspect::{Arch, Class, Program};
use toolchain::{Language, Project};

use crate::inputs::Inputs;
use crate::sdk;

const ROOT: &str = "NSObject";

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.help("Files or folders of .m, .mm and .h, among any flags for clang")))]
#[command(mut_arg("compile_commands", |option| option.hide(true)))]
pub struct Subject {
    #[command(flatten)]
    inputs: Inputs,

    /// Show only this class, which may be Foundation's. Can be repeated
    #[arg(long = "class", value_name = "NAME")]
    names: Vec<String>,

    /// The processor to lay classes out for [default: x86_64]
    #[arg(long, value_parser = PossibleValuesParser::new(Arch::ALL.map(Arch::name)).try_map(|name| name.parse::<Arch>()))]
    arch: Option<Arch>,
}

impl Subject {
    pub fn project(&self) -> Result<(Project, Arch)> {
        let mut flags = self.inputs.flags.clone();
        let arch = self.arch.or(Arch::take_from(&mut flags)?).unwrap_or_default();
        Ok((Project::gather(&self.inputs.paths, flags)?, arch))
    }

    pub fn program(&self) -> Result<Program> {
        let (project, arch) = self.project()?;
        let mut program = Program::read(&sdk::toolchain()?, &project, arch)?;
        program.require(&self.names)?;
        program.require(&[ROOT.into()])?;
        Ok(program)
    }

    /// The classes that were named, or else `all`, or else NSObject.
    pub fn classes<'a>(
        &self,
        program: &'a Program,
        all: impl Iterator<Item = &'a Class>,
    ) -> Vec<&'a Class> {
        let mut classes: Vec<_> = match self.names[..] {
            [] => all.collect(),
            _ => self.names.iter().filter_map(|name| program.get(name)).collect(),
        };
        if classes.is_empty() {
            eprintln!("isakit: the source declares no class of its own, so here is {ROOT}");
            classes.extend(program.get(ROOT));
        }
        classes
    }
}

pub fn has_colour() -> bool {
    io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Whether the name ends in `.extension`, in either case.
pub fn is_named(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Writes to the file, or for none or `-` to the standard output, whose reader may leave early.
pub fn deliver(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let Some(path) = path.filter(|path| *path != "-") else {
        return match io::stdout().write_all(bytes) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write the output"),
        };
    };
    let shown = path.display();
    let declares_classes =
        || fs::read(path).is_ok_and(|old| String::from_utf8_lossy(&old).contains("@interface"));
    let is_source = Language::of(path).is_some_and(Language::is_objc)
        || is_named(path, "h") && declares_classes();
    ensure!(!is_source, "{shown} is the name of a source file; give -o another");
    fs::write(path, bytes).with_context(|| format!("cannot write {shown}"))
}
