//! MATCHES and LIKE, both as regular expressions that must match the whole text.

use std::sync::{Arc, OnceLock};

use crate::base::description::describe;
use crate::collection::equal;
use crate::prelude::*;
use crate::string::folding::option;
use crate::text::pattern::{CASE_INSENSITIVE, Pattern};

#[derive(Clone, Copy)]
pub enum Syntax {
    Regular,
    Wildcards,
}

/// As on a Mac, `.` matches a line's end, and `^` and `$` match at each line.
const LINE_OPTIONS: usize = 8 | 16;

/// Keeps the first pattern that one comparison sees, which is nearly always its only one.
#[derive(Default)]
pub struct Matcher(OnceLock<(Owned<NSString>, Arc<Pattern>)>);

impl Matcher {
    /// `options` are NSStringCompareOptions.
    pub fn matches(&self, text: &Object, source: &Object, syntax: Syntax, options: usize) -> bool {
        let [text, source] = [text, source].map(|object| {
            object.downcast::<NSString>().unwrap_or_else(|| {
                let object = describe(Some(object));
                raise!(NSInvalidArgumentException, "Can't do regex matching on object {}.", *object)
            })
        });
        let other;
        let pattern = match self.0.get().filter(|(known, _)| equal(known, source)) {
            Some((_, pattern)) => pattern,
            None => {
                other = compile(source, syntax, options);
                let _ = self.0.set((source.copied(), other.clone()));
                &other
            }
        };
        let text = without_marks(text, options);
        let contents = text.contents();
        let mut matches = pattern.matches(&text, contents.chars(), 0..contents.chars().len(), 0);
        let is_match = matches.next().is_some();
        if matches.gave_up {
            refuse("The match takes too many steps", source);
        }
        is_match
    }
}

fn refuse(reason: &str, source: &NSString) -> ! {
    raise!(
        NSInternalInconsistencyException,
        "Can't do regex matching, reason: {reason} (pattern {source})"
    )
}

fn without_marks(text: &NSString, options: usize) -> Owned<NSString> {
    match options & option::DIACRITIC {
        0 => text.retain(),
        _ => text.folded(option::DIACRITIC, None),
    }
}

fn compile(source: &NSString, syntax: Syntax, options: usize) -> Arc<Pattern> {
    let flags = LINE_OPTIONS | if options & option::CASE == 0 { 0 } else { CASE_INSENSITIVE };
    let compiled = |text: &NSString| {
        Pattern::get(text, flags).unwrap_or_else(|| refuse("Can't open pattern", source))
    };
    let plain = without_marks(source, options);
    let body = match syntax {
        Syntax::Wildcards => from_wildcards(&plain.to_string()),
        Syntax::Regular => plain.to_string(),
    };
    // Brackets around it would make `a)(b` valid.
    if matches!(syntax, Syntax::Regular) && body.contains(')') {
        compiled(&plain);
    }
    compiled(&ns_format!(r"\A(?:{body})\z"))
}

/// Each run between two stars takes its first place and is never tried again, so that many stars
/// cost no more than one.
fn from_wildcards(source: &str) -> String {
    let literal = |character: char| format!(r"\x{{{:x}}}", u32::from(character));
    let (mut runs, mut run) = (Vec::new(), String::new());
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        match character {
            '*' => runs.push(std::mem::take(&mut run)),
            '?' => run.push('.'),
            '\\' => run += &literal(characters.next().unwrap_or('\\')),
            _ => run += &literal(character),
        }
    }
    let Some((first, middle)) = runs.split_first() else { return run };
    let middle = String::from_iter(middle.iter().map(|run| format!("(?>.*?{run})")));
    format!("{first}{middle}.*{run}")
}
