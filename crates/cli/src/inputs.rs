//! `[CLANG FLAGS] PATH...`, which every subcommand that compiles takes.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use toolchain::Project;

const CLANG_FLAG: &str = "clang-flag";

/// A subcommand that flattens this in gets every flag that it does not know as a flag for clang.
#[derive(clap::Args)]
pub struct Inputs {
    /// Files or folders of .m, .mm, .c and .cpp, among any flags for clang
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,

    /// Write compile_commands.json in the current folder, for clangd
    #[arg(long)]
    compile_commands: bool,

    #[arg(long = CLANG_FLAG, hide = true)]
    pub flags: Vec<OsString>,
}

impl Inputs {
    /// The program that the paths make up. The user's flags win over `defaults`.
    pub fn project(&self, defaults: &[&str]) -> Result<Project> {
        let flags = defaults.iter().map(OsString::from).chain(self.flags.iter().cloned());
        let database = self.compile_commands.then(|| "compile_commands.json".into());
        Ok(Project { database, ..Project::new(&self.paths, flags.collect())? })
    }
}

/// Rewrites `-O2` as `--clang-flag=-O2`, since clap cannot collect flags that it does not know.
pub fn mark_clang_flags(mut root: clap::Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let Some(command) = arguments.get(1).and_then(|name| root.find_subcommand_mut(name)) else {
        return arguments;
    };
    command.build();
    if option(command, &format!("--{CLANG_FLAG}")).is_none() {
        return arguments;
    }

    let mark = |flag| OsString::from_iter([format!("--{CLANG_FLAG}=").into(), flag]);
    let mut rest = arguments.into_iter();
    let mut marked: Vec<_> = rest.by_ref().take(2).collect();
    while let Some(argument) = rest.next() {
        let text = argument.to_string_lossy().into_owned();
        if text == "--" {
            marked.push(argument);
            marked.extend(rest.by_ref());
        } else if !text.starts_with('-') || option(command, &text).is_some() {
            marked.push(argument);
        } else {
            marked.push(mark(argument));
            marked.extend(rest.by_ref().take(toolchain::value_count(&text)).map(mark));
        }
    }
    marked
}

fn option<'a>(command: &'a clap::Command, text: &str) -> Option<&'a clap::Arg> {
    let name = text.split('=').next()?;
    command.get_arguments().find(|option| {
        option.get_long().is_some_and(|long| name == format!("--{long}"))
            || option.get_short().is_some_and(|short| name == format!("-{short}"))
    })
}
