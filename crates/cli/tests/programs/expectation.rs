//! How a program is to be run, and what it must then do.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{ExitStatus, Output};

use anyhow::{Context, Result, bail, ensure};
use regex_lite::{Regex, RegexBuilder};
use toolchain::Language;

#[derive(Default)]
pub struct Directives {
    pub flags: Vec<String>,
    pub environment: Vec<(String, String)>,
    skipped: Vec<String>,
    status: ExitStatus,
    stdout: Vec<Regex>,
    stderr: Vec<Regex>,
    exact_stdout: Option<String>,
}

impl Directives {
    /// From the comments that open the file, or each source in the folder, and the `.out` beside it.
    pub fn read(program: &Path) -> Result<Self> {
        let exact_stdout = fs::read_to_string(program.with_extension("out")).ok();
        let mut directives = Self { exact_stdout, ..Self::default() };
        let files = [program.to_owned()].into_iter().chain(crate::listing(program));
        for source in files.filter(|file| Language::of(file).is_some()) {
            let bytes = fs::read(&source)?;
            let text = String::from_utf8_lossy(&bytes);
            let comments =
                text.lines().take_while(|line| line.is_empty() || line.starts_with("//"));
            for (name, value) in
                comments.filter_map(|line| line.strip_prefix("// ")?.split_once(": "))
            {
                directives
                    .add(name, value.trim())
                    .with_context(|| format!("bad `{name}:` line"))?;
            }
        }
        Ok(directives)
    }

    fn add(&mut self, name: &str, value: &str) -> Result<()> {
        let pattern = || RegexBuilder::new(value).multi_line(true).build();
        match name {
            "flags" => self.flags.extend(value.split_whitespace().map(Into::into)),
            "env" => {
                let (name, value) = value.split_once('=').context("write NAME=value")?;
                self.environment.push((name.into(), value.into()));
            }
            "status" if value == "abort" => self.status = ExitStatus::from_raw(libc::SIGABRT),
            "status" => self.status = ExitStatus::from_raw(i32::from(value.parse::<u8>()?) << 8),
            "stdout" => self.stdout.push(pattern()?),
            "stderr" => self.stderr.push(pattern()?),
            "skip" => {
                let (tags, _) = value.split_once('(').context("give a reason in parentheses")?;
                self.skipped.extend(tags.split([' ', ',']).map(Into::into));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn skips(&self, tags: &[String]) -> bool {
        tags.iter().any(|tag| self.skipped.contains(tag))
    }

    pub fn check(&self, output: &Output) -> Result<()> {
        // A shell reports a signal as 128 and its number, and so may a directive.
        let number =
            |status: ExitStatus| status.code().or(status.signal().map(|signal| 128 + signal));
        let (status, expected) = (output.status, self.status);
        ensure!(number(status) == number(expected), "ended with {status}, not {expected}");

        let stdout = String::from_utf8_lossy(&output.stdout);
        if let Some(expected) = self.exact_stdout.as_ref().filter(|expected| **expected != stdout) {
            let same = stdout.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
            let [got, wanted] =
                [&*stdout, expected].map(|text| text.lines().nth(same).unwrap_or(""));
            bail!("stdout differs at line {}:\n     got {got:?}\nexpected {wanted:?}", same + 1);
        }
        match_in_order("stdout", &stdout, &self.stdout)?;
        match_in_order("stderr", &String::from_utf8_lossy(&output.stderr), &self.stderr)
    }
}

fn match_in_order(stream: &str, text: &str, patterns: &[Regex]) -> Result<()> {
    let mut position = 0;
    for pattern in patterns {
        let found = pattern.find_at(text, position);
        position =
            found.with_context(|| format!("{stream} lacks `{pattern}`, in its order"))?.end();
    }
    Ok(())
}
