//! What to build: the sources that the user's paths stand for, and their flags.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    C,
    Cxx,
    ObjC,
    ObjCxx,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cxx),
            "m" => Some(Self::ObjC),
            "mm" => Some(Self::ObjCxx),
            _ => None,
        }
    }

    pub fn is_objc(self) -> bool {
        matches!(self, Self::ObjC | Self::ObjCxx)
    }

    pub fn is_cxx(self) -> bool {
        matches!(self, Self::Cxx | Self::ObjCxx)
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub language: Language,
    /// Flags for this file alone, which win over the project's.
    pub flags: Vec<OsString>,
}

/// One program. Its Objective-C is built with ARC unless a flag says otherwise.
#[derive(Clone, Debug)]
pub struct Project {
    /// The name of its process: that of the first path.
    pub name: OsString,
    pub sources: Vec<Source>,
    /// The headers among the paths, and in their folders.
    pub headers: Vec<PathBuf>,
    /// Objects and libraries to link as they are.
    pub libraries: Vec<PathBuf>,
    /// Where `#import "X.h"` looks: as in Xcode, wherever the project has headers.
    pub header_folders: BTreeSet<PathBuf>,
    /// Flags for compiling and linking, as on a Mac.
    pub flags: Vec<OsString>,
    /// Where a build writes its compile commands, for an editor.
    pub database: Option<PathBuf>,
}

impl Project {
    /// Takes files as they are, and searches folders to any depth, leaving out what is hidden.
    pub fn new(paths: &[PathBuf], flags: Vec<OsString>) -> Result<Self> {
        let project = Self::gather(paths, flags)?;
        let shown = paths[0].display();
        ensure!(!project.sources.is_empty(), "found no .m, .mm, .c or .cpp file in {shown}");
        Ok(project)
    }

    /// The same, but content with headers alone.
    pub fn gather(paths: &[PathBuf], flags: Vec<OsString>) -> Result<Self> {
        let mut project = Self {
            name: name_after(paths.first().context("no source file was given")?),
            sources: Vec::new(),
            headers: Vec::new(),
            libraries: Vec::new(),
            header_folders: BTreeSet::new(),
            flags,
            database: None,
        };
        for path in paths {
            let metadata =
                path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
            if metadata.is_dir() {
                visible_files(path)?.iter().for_each(|file| _ = project.add_file(file));
            } else if is_library(path) {
                project.libraries.push(path.clone());
            } else if !project.add_file(path) {
                bail!(
                    "{} is not a .m, .mm, .c or .cpp file (a program's own arguments go after --)",
                    path.display()
                );
            }
        }
        let mut seen = HashSet::new();
        project.sources.retain(|source| seen.insert(source.path.canonicalize().ok()));
        Ok(project)
    }

    /// Returns whether the file is a source or a header.
    fn add_file(&mut self, path: &Path) -> bool {
        if let Some(language) = Language::of(path) {
            self.sources.push(Source { path: path.into(), language, flags: Vec::new() });
        } else if is_header(path) {
            self.headers.push(path.into());
            self.header_folders.insert(folder_of(path).into());
        } else {
            return false;
        }
        true
    }
}

/// The files in a folder to any depth, leaving out what is hidden; or else the one file.
pub(crate) fn visible_files(path: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    let mut files = entries.collect::<Result<Vec<_>, _>>()?;
    files.retain(|file| file.file_type().is_file() || file.path().is_file());
    Ok(files.into_iter().map(DirEntry::into_path).collect())
}

pub(crate) fn is_header(path: &Path) -> bool {
    has_extension(path, &["h", "hh", "hpp", "pch"])
}

/// The folder that holds a file, which for a bare name is the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|known| extension == *known))
}

fn is_library(path: &Path) -> bool {
    has_extension(path, &["o", "a", "so", "dylib"])
}

fn name_after(path: &Path) -> OsString {
    let name = if path.is_dir() {
        path.canonicalize().ok().and_then(|folder| Some(folder.file_name()?.to_owned()))
    } else {
        path.file_stem().map(ToOwned::to_owned)
    };
    name.unwrap_or_else(|| "main".into())
}
