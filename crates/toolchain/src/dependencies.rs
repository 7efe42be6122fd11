//! Whether anything that a compile read has changed since.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::cache::Key;
use crate::memo::Memo;
use crate::search::Search;

/// The hash of each file that could be read.
pub(crate) type Digests = Memo<OsString, Option<blake3::Hash>>;

/// The files that clang read.
pub(crate) struct Dependencies(Vec<PathBuf>);

impl Dependencies {
    /// Reads the rule that `-MD` wrote, leaving out the files in `unchanging`.
    pub fn read(rule: &Path, unchanging: &Path) -> Option<Self> {
        let mut files = prerequisites(&fs::read(rule).ok()?);
        files.retain(|file| !file.starts_with(unchanging));
        Some(Self(files))
    }

    /// A hash of the files' contents, and of the names in `searches` that could hide one of them.
    pub fn fingerprint(&self, digests: &Digests, searches: [&Search; 2]) -> Option<Key> {
        let (mut key, mut names) = (Key::default(), HashSet::new());
        for file in &self.0 {
            let digest =
                digests.get(file.as_os_str(), || Some(blake3::hash(&fs::read(file).ok()?)));
            key.add_bytes(digest?.as_bytes());
            for name in file.iter().filter(|&name| names.insert(name)) {
                for folder in searches.iter().flat_map(|search| search.holding(name)) {
                    key.add(folder).add(name);
                }
            }
        }
        Some(key)
    }

    /// Whether a file was saved after `start`, so that clang may have read it either way.
    pub fn changed_since(&self, start: SystemTime) -> bool {
        self.0.iter().any(|file| {
            file.metadata().map_or(true, |metadata| {
                let changed = Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
                SystemTime::UNIX_EPOCH + changed > start
            })
        })
    }
}

/// The words of a Make rule after its target.
fn prerequisites(rule: &[u8]) -> Vec<PathBuf> {
    let mut words = vec![Vec::new()];
    let mut bytes = rule.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        let literal = match byte {
            b' ' | b'\n' => None,
            b'\\' if bytes.peek() == Some(&b'\n') => None,
            b'\\' => bytes.next_if(|next| b" #".contains(next)).or(Some(byte)),
            b'$' => bytes.next_if_eq(&b'$').or(Some(byte)),
            _ => Some(byte),
        };
        match (literal, words.last_mut()) {
            (Some(byte), Some(word)) => word.push(byte),
            _ => words.push(Vec::new()),
        }
    }
    let words = words.into_iter().filter(|word| !word.is_empty());
    words.skip(1).map(|word| OsString::from_vec(word).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_in_a_rule_are_undone() {
        let rule = "out: my\\ file.m \\\n  /a/\\#1$$.h 人.h\n";
        assert_eq!(
            prerequisites(rule.as_bytes()),
            ["my file.m", "/a/#1$.h", "人.h"].map(Path::new)
        );
    }
}
