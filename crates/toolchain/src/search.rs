//! The folders where clang looks for headers, each listed once, so that a look-up does not cost
//! more as a project gains folders.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

pub(crate) struct Search {
    pub folders: Vec<PathBuf>,
    /// For each name, the places in `folders` of those that hold it.
    holders: HashMap<OsString, Vec<usize>>,
}

impl Search {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        let mut holders = HashMap::<_, Vec<_>>::new();
        for (place, folder) in folders.iter().enumerate() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                holders.entry(entry.file_name()).or_default().push(place);
            }
        }
        Self { folders, holders }
    }

    /// The folders that have a file or folder of this name, in order.
    pub fn holding(&self, name: &OsStr) -> impl Iterator<Item = &PathBuf> {
        self.holders.get(name).into_iter().flatten().map(|&place| &self.folders[place])
    }

    /// Every file that an import of `header` could mean, in order.
    pub fn find(&self, header: &Path) -> Vec<PathBuf> {
        let folders: Vec<_> = match header.components().next() {
            Some(Component::Normal(first)) => self.holding(first).collect(),
            _ => self.folders.iter().collect(),
        };
        folders.into_iter().map(|folder| folder.join(header)).filter(|path| path.exists()).collect()
    }
}
