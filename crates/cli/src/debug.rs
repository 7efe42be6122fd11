use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, iter};

use anyhow::{Context, Result, ensure};

use crate::launch::{Launch, take_over};
use crate::sdk;
use crate::subject::has_colour;

/// The plug-in needs what LLDB's Python gained in 19.
const VERSIONS: std::ops::RangeInclusive<u32> = 19..=22;
const ADVICE: &str = "Install LLDB 19 or newer (`sudo apt install lldb-22` on Debian and Ubuntu, \
    `sudo dnf install lldb` on Fedora), or name one in ISAKIT_LLDB";

/// Compile a program and open it in LLDB, with `po`, `objc object`, `objc class` and `objc frame`
#[derive(clap::Args)]
#[command(override_usage = "isakit debug [CLANG FLAGS] PATH... [--commands FILE] [-- ARGS]")]
pub struct Debug {
    #[command(flatten)]
    launch: Launch,

    /// Run the LLDB commands in this file, and exit
    #[arg(long, value_name = "FILE")]
    commands: Option<PathBuf>,
}

impl Debug {
    pub fn execute(self) -> Result<ExitCode> {
        let mut lldb = Command::new(find_lldb()?);
        if let Some(path) = &self.commands {
            let is_file =
                File::open(path).and_then(|file| file.metadata()).map(|found| !found.is_dir());
            let cannot_read = || format!("cannot read {}", path.display());
            ensure!(is_file.with_context(cannot_read)?, "{}: it is a folder", cannot_read());
        }
        let toolchain = sdk::toolchain()?;
        let program = self.launch.build(&toolchain)?;

        lldb.args((!has_colour()).then_some("--no-use-colors")).arg("--source-quietly");
        lldb.arg("-O")
            .arg(format!("command script import {}", quote(&toolchain.sdk.debugger_plug_in())));
        if let Some(path) = &self.commands {
            lldb.args(["-O", "settings set auto-confirm true", "-o"]);
            lldb.arg(format!("command source -e false -c false -s false {}", quote(path)))
                .args(["-o", "quit"]);
        }
        take_over(lldb.arg("--").arg(program).args(&self.launch.arguments))
    }
}

/// The one that `ISAKIT_LLDB` names, or else the newest on the path.
fn find_lldb() -> Result<PathBuf> {
    if let Some(name) = env::var_os("ISAKIT_LLDB").filter(|name| !name.is_empty()) {
        return which::which(&name)
            .ok()
            .with_context(|| format!("cannot find {}. {ADVICE}", name.display()));
    }
    let mut names =
        VERSIONS.rev().map(|version| format!("lldb-{version}")).chain(iter::once("lldb".into()));
    names
        .find_map(|name| which::which(name).ok())
        .with_context(|| format!("cannot find LLDB. {ADVICE}"))
}

/// One argument of an LLDB command. Nothing is special between single quotes.
fn quote(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r#"'"'"'"#))
}
