//! Standing in for a Mac's clang in someone else's build.

use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use crate::link::Runtime;
use crate::{Toolchain, flags, mac};

const STOP_BEFORE_LINKING: [&str; 8] =
    ["-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only", "--analyze"];

impl Toolchain {
    /// The command that does here what `clang ARGUMENTS` does on a Mac.
    pub fn stand_in(&self, arguments: Vec<OsString>) -> Result<Command> {
        let given = mac::translate(&arguments, &self.sdk)?;
        let mut command = self.compiler();
        // All code is position-independent on a Mac, so builds written for one do not ask for it.
        flags::add_unchecked(&mut command, |command| {
            command.arg("-fPIC");
            // Such a rule names our headers, and Make must not miss them once the cache is cleared.
            command.args(flags::has(&given, &["-MD"]).then_some("-MP"));
        });
        command.args(&given);
        if links(&given) {
            flags::add_unchecked(&mut command, |command| {
                self.add_runtime(command, Runtime::kept(&given), &given);
            });
        }
        Ok(command)
    }
}

fn links(arguments: &[OsString]) -> bool {
    let firsts = || flags::groups(arguments).map(|group| group[0].to_string_lossy());
    let is_input = |word: &str| word == "-" || !(word.starts_with('-') || word.ends_with(".h"));
    let makes_header = flags::groups(arguments)
        .filter_map(|group| flags::value(group, "-x")?.to_str())
        .any(|language| language.ends_with("-header"));
    firsts().any(|word| is_input(&word))
        && !makes_header
        && !firsts().any(|word| STOP_BEFORE_LINKING.contains(&&*word))
}
