//! What the imports of a source file say about how to compile it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::project::folder_of;

pub(crate) const FOUNDATION: &str = "<Foundation/Foundation.h>";
const MAX_DEPTH: usize = 8;
const BOM: char = '\u{feff}';

/// Whether the file, or a header of the user's that it reaches, has an `@import`.
pub(crate) fn uses_modules(source: &Path, search: &[PathBuf]) -> bool {
    let mut seen = HashSet::new();
    let mut files = vec![source.to_owned()];
    while let Some(file) = files.pop() {
        let is_new = file.canonicalize().is_ok_and(|file| seen.insert(file));
        let Some(bytes) = is_new.then(|| fs::read(&file).ok()).flatten() else { continue };
        for line in String::from_utf8_lossy(&bytes).trim_start_matches(BOM).lines().map(str::trim) {
            if line.starts_with("@import ") {
                return true;
            }
            let name = imported(line).and_then(|header| header.split(['"', '<', '>']).nth(1));
            let folders = search.iter().map(PathBuf::as_path).chain([folder_of(&file)]);
            files.extend(
                name.iter().flat_map(|name| folders.clone().map(move |folder| folder.join(name))),
            );
        }
    }
    false
}

/// Whether the file reads Foundation.h before anything else. Only then can a precompiled copy stand
/// in: nothing is seen in another order, and nothing is declared that the file did not ask for.
///
/// Follows each file's first import until it comes to Foundation.h or a header of ours that
/// starts with it, or to anything else.
pub(crate) fn starts_with_foundation(source: &Path, search: &[PathBuf]) -> bool {
    let mut file = source.to_owned();
    for _ in 0..MAX_DEPTH {
        let Ok(bytes) = fs::read(&file) else { break };
        let text = String::from_utf8_lossy(&bytes);
        let Some(header) = first_import(&text) else { break };
        if [FOUNDATION, "<XCTest/XCTest.h>", "<Cocoa/Cocoa.h>"]
            .iter()
            .any(|first| header.starts_with(first))
        {
            return true;
        }
        let Some(next) = find_quoted(header, &file, search) else { break };
        file = next;
    }
    false
}

/// The header beside the importing file, or else the only one of that name in `search`.
fn find_quoted(header: &str, importer: &Path, search: &[PathBuf]) -> Option<PathBuf> {
    let name = header.strip_prefix('"')?.split_once('"')?.0;
    let beside = folder_of(importer).join(name);
    if beside.exists() {
        return Some(beside);
    }
    let mut found = search.iter().map(|folder| folder.join(name)).filter(|path| path.exists());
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
