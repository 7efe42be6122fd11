//! What the imports of a source file say about how to compile it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::memo::Memo;
use crate::project::folder_of;
use crate::search::Search;

pub(crate) const FOUNDATION_IMPORT: &str = "#import <Foundation/Foundation.h>\n";
/// The headers that start with Foundation.h.
const UMBRELLAS: [&str; 3] = ["<Foundation/Foundation.h>", "<XCTest/XCTest.h>", "<Cocoa/Cocoa.h>"];
const MAX_DEPTH: usize = 8;
const BOM: char = '\u{feff}';

/// What each file imports, for one search path.
#[derive(Default)]
pub(crate) struct Imports(Memo<PathBuf, Arc<Scan>>);

#[derive(Default)]
struct Scan {
    has_module: bool,
    /// All that its imports could mean, with links resolved.
    headers: Vec<PathBuf>,
}

impl Imports {
    /// Whether one of the files, or a header of the user's that they reach, has an `@import`.
    pub fn use_modules<'a>(&self, roots: impl Iterator<Item = &'a Path>, search: &Search) -> bool {
        let scan = |file: &Path| self.0.get(file, || Arc::new(Scan::of(file, search)));
        let (mut waiting, mut seen) = (Vec::from_iter(roots.map(scan)), HashSet::new());
        while let Some(next) = waiting.pop() {
            if next.has_module {
                return true;
            }
            let headers = next.headers.iter().map(|header| scan(header));
            waiting.extend(headers.filter(|header| seen.insert(Arc::as_ptr(header))));
        }
        false
    }
}

impl Scan {
    fn of(file: &Path, search: &Search) -> Self {
        let mut scan = Self::default();
        let bytes = fs::read(file).unwrap_or_default();
        for line in String::from_utf8_lossy(&bytes).trim_start_matches(BOM).lines().map(str::trim) {
            scan.has_module |= line.starts_with("@import ");
            if let Some(name) = imported(line).and_then(|rest| rest.split(['"', '<', '>']).nth(1)) {
                let found =
                    search.find(name.as_ref()).into_iter().chain([folder_of(file).join(name)]);
                scan.headers.extend(found.filter_map(|header| header.canonicalize().ok()));
            }
        }
        scan
    }
}

/// Whether the file reads Foundation.h before anything else. Only then can a precompiled copy stand
/// in: nothing is seen in another order, and nothing is declared that the file did not ask for.
///
/// Follows each file's first import until it comes to Foundation.h or a header of ours that
/// starts with it, or to anything else.
pub(crate) fn starts_with_foundation(source: &Path, search: &Search) -> bool {
    let mut file = source.to_owned();
    for _ in 0..MAX_DEPTH {
        let Ok(bytes) = fs::read(&file) else { break };
        let text = String::from_utf8_lossy(&bytes);
        let Some(header) = first_import(&text) else { break };
        if UMBRELLAS.iter().any(|first| header.starts_with(first)) {
            return true;
        }
        let Some(next) = find_quoted(header, &file, search) else { break };
        file = next;
    }
    false
}

/// The header beside the importing file, or else the only one of that name in `search`.
fn find_quoted(header: &str, importer: &Path, search: &Search) -> Option<PathBuf> {
    let name = header.strip_prefix('"')?.split_once('"')?.0;
    let beside = folder_of(importer).join(name);
    if beside.exists() {
        return Some(beside);
    }
    let mut found = search.find(name.as_ref()).into_iter();
    found.next().filter(|first| found.all(|other| other == *first))
}

/// The text from the header's name on, if the file opens with an import.
fn first_import(text: &str) -> Option<&str> {
    let mut rest = text.trim_start_matches(BOM);
    loop {
        rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("//") {
            let (line, after) = comment.split_once('\n')?;
            rest = (!line.trim_end().ends_with('\\')).then_some(after)?;
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1;
        } else if let Some(after) = rest.strip_prefix("#pragma once") {
            rest = after;
        } else {
            return imported(rest);
        }
    }
}

fn imported(directive: &str) -> Option<&str> {
    Some(directive.strip_prefix("#import").or(directive.strip_prefix("#include"))?.trim_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_before_the_import() {
        assert_eq!(first_import("\u{feff}// a\r\n/* b\n */\n#import <A.h>"), Some("<A.h>"));
        assert_eq!(first_import("#pragma once\n#include \"A.h\""), Some("\"A.h\""));
        assert_eq!(first_import("#define NDEBUG\n#import <A.h>"), None);
        assert_eq!(first_import("// a \\\n#import <A.h>"), None);
    }
}
