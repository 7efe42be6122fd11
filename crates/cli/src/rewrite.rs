use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use inspect::{Arch, rewrite};
use toolchain::Project;

use crate::sdk;
use crate::subject::{Subject, deliver};

/// Print classes as the C structs that they are
#[derive(clap::Args)]
#[command(override_usage = "isakit rewrite [OPTIONS] [CLANG FLAGS] PATH...")]
pub struct Rewrite {
    #[command(flatten)]
    subject: Subject,

    /// Give clang's whole rewrite into C++, method bodies included
    #[arg(long, conflicts_with = "names")]
    full: bool,

    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Rewrite {
    pub fn execute(self) -> Result<ExitCode> {
        let text = if self.full {
            let (project, arch) = self.subject.project()?;
            let files = rewrite::full(&mut sdk::toolchain()?, &project, arch)?;
            files.into_iter().flat_map(|(_, text)| text).collect()
        } else {
            let program = self.subject.program()?;
            let classes = self.subject.classes(&program, program.own_classes());
            rewrite::structs(&program, &classes).into_bytes()
        };
        deliver(self.output.as_deref(), &text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Does what `clang -rewrite-objc` does with the rest of its command line.
pub fn stand_in(mut arguments: Vec<OsString>) -> Result<ExitCode> {
    let arch = Arch::take_from(&mut arguments)?.unwrap_or_default();
    let (mut paths, mut flags, mut output) = (Vec::new(), vec!["-fno-objc-arc".into()], None);
    let mut rest = arguments.into_iter();
    while let Some(argument) = rest.next() {
        match &*argument.to_string_lossy() {
            "-rewrite-objc" => {}
            "-o" => output = Some(PathBuf::from(rest.next().context("-o needs a file's name")?)),
            flag if flag.starts_with('-') => {
                flags.push(argument.clone());
                flags.extend(rest.by_ref().take(toolchain::value_count(flag)));
            }
            _ => paths.push(PathBuf::from(&argument)),
        }
    }

    let files = rewrite::full(&mut sdk::toolchain()?, &Project::gather(&paths, flags)?, arch)?;
    ensure!(output.is_none() || files.len() == 1, "-o cannot name the output of several files");
    for (path, text) in files {
        let beside = Path::new(path.file_name().unwrap_or_default()).with_extension("cpp");
        deliver(Some(output.as_ref().unwrap_or(&beside)), &text)?;
    }
    Ok(ExitCode::SUCCESS)
}
