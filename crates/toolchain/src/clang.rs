//! Finding an installed clang.

use std::env;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const VERSIONS: RangeInclusive<u32> = 14..=22;
const ADVICE: &str = "Install clang 14 or newer (`sudo apt install clang` on Debian and Ubuntu, \
    `sudo dnf install clang` on Fedora), or name one in ISAKIT_CLANG";

#[derive(Clone, Debug)]
pub struct Clang {
    pub path: PathBuf,
    /// The major version.
    pub version: u32,
}

impl Clang {
    /// The one that `ISAKIT_CLANG` names, or else the newest on the path.
    pub fn find() -> Result<Self> {
        match env::var_os("ISAKIT_CLANG").filter(|name| !name.is_empty()) {
            Some(name) => Self::named(&name),
            None => Self::installed().next().map_or_else(|| Self::named("clang".as_ref()), Ok),
        }
    }

    /// Each `clang-N` on the path, newest first, and then plain `clang`.
    pub fn installed() -> impl Iterator<Item = Self> {
        let numbered = VERSIONS.rev().map(|version| format!("clang-{version}"));
        numbered.chain(["clang".into()]).filter_map(|name| Self::named(name.as_ref()).ok())
    }

    fn named(name: &OsStr) -> Result<Self> {
        let shown = name.display();
        let path =
            which::which(name).ok().with_context(|| format!("cannot find {shown}. {ADVICE}"))?;
        // Starting clang takes as long as a small compile, so a version in its name is believed.
        let in_name = |path: PathBuf| path.to_str()?.rsplit_once("/clang-")?.1.parse().ok();
        let asked = || {
            let output = Command::new(&path).arg("-dumpversion").output().ok()?;
            str::from_utf8(&output.stdout).ok()?.split_once('.')?.0.parse().ok()
        };
        let version = in_name(path.clone())
            .or_else(|| in_name(path.canonicalize().ok()?))
            .or_else(asked)
            .with_context(|| format!("{shown} is not a working clang. {ADVICE}"))?;
        ensure!(version >= *VERSIONS.start(), "{shown} is version {version}, too old. {ADVICE}");
        Ok(Self { path, version })
    }
}
