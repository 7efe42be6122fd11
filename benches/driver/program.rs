//! A source file in `benches/`, with the directives among its leading comments.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::group::{GROUPS, Group, Method};
use crate::implementation::Kind;

#[derive(Clone)]
pub struct Program {
    pub group: &'static Group,
    pub source: PathBuf,
    pub flags: Vec<String>,
    pub has_arc: bool,
    /// Tells apart the cases of a file that is built both with and without ARC.
    pub suffix: &'static str,
    peers: Vec<Kind>,
}

/// The programs that may hold a case that one of the filters picks, or all if there is no filter.
pub fn chosen(filters: &[String]) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    for group in GROUPS {
        for source in group.folders.iter().flat_map(|folder| sources(folder)) {
            let text = fs::read_to_string(&source)?;
            for program in Program::parse(group, source, &text)? {
                if filters.is_empty() || filters.iter().any(|word| program.may_match(word, &text)) {
                    programs.push(program);
                }
            }
        }
    }
    Ok(programs)
}

fn sources(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new("benches").join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension() == Some("m".as_ref()));
    paths.sort();
    paths
}

impl Program {
    fn parse(group: &'static Group, source: PathBuf, text: &str) -> Result<Vec<Self>> {
        let directive = |name: &str| {
            let mut comments = text.lines().map_while(|line| line.strip_prefix("// "));
            comments.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
        };
        let shown = source.display();
        let variants: &[_] = match directive("arc") {
            None => &[(false, "")],
            Some("yes") => &[(true, "")],
            Some("both") => &[(false, ", without ARC"), (true, ", with ARC")],
            Some(other) => bail!("{shown}: `arc` is `yes` or `both`, not `{other}`"),
        };
        let usual = if group.name == "foundation" { "gcc libobjc2" } else { "gcc libobjc2 objfw" };
        let names: Vec<_> = directive("peers").unwrap_or(usual).split_whitespace().collect();
        let peers: Vec<_> =
            Kind::PEERS.into_iter().filter(|peer| names.contains(&&*peer.key())).collect();
        ensure!(
            names == ["none"] || peers.len() == names.len(),
            "{shown}: unknown peer in {names:?}"
        );
        let flags =
            Vec::from_iter(directive("flags").unwrap_or("").split_whitespace().map(String::from));

        let program = Self { group, source, flags, has_arc: false, suffix: "", peers };
        Ok(variants
            .iter()
            .map(|&(has_arc, suffix)| Self { has_arc, suffix, ..program.clone() })
            .collect())
    }

    /// The names of its cases are known only once it is built, but their words are in its text.
    fn may_match(&self, filter: &str, text: &str) -> bool {
        let titles = text.lines().filter(|line| line.starts_with(char::is_uppercase));
        let known = format!(
            "{}: {}{} {}",
            self.path(),
            self.title(),
            self.suffix,
            String::from_iter(titles)
        );
        filter.split([' ', ',', ':']).all(|word| known.contains(word))
    }

    pub fn stem(&self) -> String {
        self.source.file_stem().unwrap_or_default().display().to_string()
    }

    pub fn title(&self) -> String {
        self.stem().replace('_', " ")
    }

    /// `group/file`.
    pub fn path(&self) -> String {
        format!("{}/{}", self.group.name, self.stem())
    }

    /// The file in `benches/support` that it is linked with.
    pub fn support(&self) -> &'static Path {
        Path::new(match self.group.method {
            Method::Process => "benches/support/peak_memory.c",
            _ => "benches/support/bench.m",
        })
    }

    pub fn runs_on(&self, kind: Kind) -> bool {
        kind == Kind::Isakit || self.peers.contains(&kind) && !(self.has_arc && kind == Kind::Gcc)
    }
}
