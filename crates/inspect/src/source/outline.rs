//! Which classes a preprocessed file declares and implements.
//!
//! Only the `@` keywords and the names after them are read. The rest is clang's business.

use std::collections::HashSet;
use std::ffi::OsString;
use std::iter::Peekable;
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub struct Outline {
    /// The user's classes, categories and extensions.
    pub interfaces: Vec<Interface>,
    /// Classes, in order.
    pub implementations: Vec<String>,
    /// The classes with an ivar that an attribute aligns, which leaves no trace in their metadata.
    pub hand_aligned: HashSet<String>,
    pub implements_category: bool,
    /// The modules that `@import` names, with the bytes of each statement.
    pub modules: Vec<(String, Range<usize>)>,
    /// The files that it read from outside the SDK.
    pub files: HashSet<PathBuf>,
    /// The SDK's headers that it read, by the names that import them.
    pub sdk_headers: HashSet<PathBuf>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Interface {
    pub class: String,
    /// Empty for an extension.
    pub category: Option<String>,
    /// Each with its sign: `-name`, `+new`.
    pub methods: Vec<String>,
}

impl Outline {
    pub fn of(text: &[u8], sdk: &Path) -> Self {
        let mut outline = Self::default();
        let mut is_in_sdk = false;
        let mut tokens = Tokens { text, rest: text }.peekable();
        while let Some(token) = tokens.next() {
            match token {
                [b'#', ..] => is_in_sdk = outline.enter(token, sdk).unwrap_or(is_in_sdk),
                b"@interface" if !is_in_sdk => {
                    let (class, category) = (name(&mut tokens), category(&mut tokens));
                    outline.note_alignment(&class, tokens.clone());
                    let methods = methods(tokens.clone());
                    outline.interfaces.push(Interface { class, category, methods });
                }
                b"@implementation" => {
                    let class = name(&mut tokens);
                    outline.note_alignment(&class, tokens.clone());
                    match category(&mut tokens) {
                        Some(_) => outline.implements_category = true,
                        None => outline.implementations.push(class),
                    }
                }
                b"@import" => {
                    let module = name(&mut tokens);
                    let end = tokens.find(|token| *token == b";").unwrap_or(token);
                    let position = |token: &[u8]| token.as_ptr().addr() - text.as_ptr().addr();
                    outline.modules.push((module, position(token)..position(end) + end.len()));
                }
                _ => {}
            }
        }
        outline
    }

    pub fn mentions_classes(&self) -> bool {
        self.implements_category || self.has_read("objc/NSObject.h") || !self.interfaces.is_empty()
    }

    pub fn has_read(&self, sdk_header: &str) -> bool {
        self.sdk_headers.contains(Path::new(sdk_header))
    }

    /// Looks through the ivars, which end at the first method, property or `@end`.
    fn note_alignment(&mut self, class: &str, tokens: Peekable<Tokens>) {
        let mut ivars =
            tokens.take_while(|token| !matches!(*token, b"-" | b"+" | b"@property" | b"@end"));
        let aligns = |token: &[u8]| {
            matches!(
                token,
                b"aligned" | b"__aligned__" | b"packed" | b"__packed__" | b"alignas" | b"_Alignas"
            )
        };
        if ivars.any(aligns) {
            self.hand_aligned.insert(class.into());
        }
    }

    /// If the directive is a line marker, notes its file and says whether that is in the SDK.
    fn enter(&mut self, directive: &[u8], sdk: &Path) -> Option<bool> {
        let file = marked_file(directive)?;
        if let Ok(header) = file.strip_prefix(sdk) {
            self.sdk_headers.insert(header.into());
            return Some(true);
        }
        self.files.insert(file);
        Some(false)
    }
}

pub fn is_line_marker(line: &[u8]) -> bool {
    matches!(line, [b'#', b' ', b'0'..=b'9', ..])
}

/// The file of `# 12 "name" 1`, where clang writes unusual bytes as C escapes.
fn marked_file(line: &[u8]) -> Option<PathBuf> {
    let quote = line.iter().position(|&byte| byte == b'"').filter(|_| is_line_marker(line))?;
    let (mut rest, mut name) = (&line[quote + 1..], Vec::new());
    loop {
        let (byte, length) = match *rest {
            [b'"', ..] | [] => return Some(OsString::from_vec(name).into()),
            [b'\\', high @ b'0'..=b'3', middle, low, ..] => {
                ((high & 3) << 6 | (middle & 7) << 3 | low & 7, 4)
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte, ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        name.push(byte);
        rest = &rest[length..];
    }
}

fn name(tokens: &mut Peekable<Tokens>) -> String {
    let word = tokens.find(|token| token[0] != b'#');
    String::from_utf8_lossy(word.unwrap_or_default()).into()
}

/// The name in the parentheses that follow a class's name and any generic parameters.
fn category(tokens: &mut Peekable<Tokens>) -> Option<String> {
    if tokens.next_if(|token| *token == b"<").is_some() {
        skip_to_match(tokens, b"<", b">");
    }
    tokens.next_if(|token| *token == b"(")?;
    Some(name(tokens)).filter(|name| name != ")").or(Some(String::new()))
}

/// The methods that are declared before the next `@end`.
fn methods(mut tokens: Peekable<Tokens>) -> Vec<String> {
    let mut methods = Vec::new();
    while let Some(token) = tokens.next_if(|token| !matches!(*token, b"@end" | b"@interface")) {
        match token {
            b"{" => skip_to_match(&mut tokens, b"{", b"}"),
            b"(" => skip_to_match(&mut tokens, b"(", b")"),
            b"=" => drop(tokens.find(|token| *token == b";")),
            b"-" | b"+" => {
                methods.push(
                    String::from_utf8_lossy(&[token, &selector(&mut tokens)].concat()).into(),
                );
            }
            _ => {}
        }
    }
    methods
}

fn selector(tokens: &mut Peekable<Tokens>) -> Vec<u8> {
    let mut words = Vec::new();
    while let Some(token) = tokens.next_if(|token| !matches!(*token, b";" | b"@end")) {
        match token {
            b"(" => skip_to_match(tokens, b"(", b")"),
            [b'#', ..] | b"__attribute__" => {}
            _ => words.push(token),
        }
    }
    let mut selector = Vec::new();
    let mut rest = &words[..];
    while let [keyword @ .., b":", _] = match rest {
        [b":", _, ..] => rest.split_off(..2).unwrap_or_default(),
        _ => rest.split_off(..3).unwrap_or_default(),
    } {
        selector.extend(keyword.concat().into_iter().chain(*b":"));
    }
    if selector.is_empty() { words.first().copied().unwrap_or_default().into() } else { selector }
}

fn skip_to_match(tokens: &mut Peekable<Tokens>, open: &[u8], close: &[u8]) {
    let mut depth = 1;
    while depth > 0
        && let Some(token) = tokens.next_if(|token| *token != b"@end")
    {
        depth += i32::from(token == open) - i32::from(token == close);
    }
}

/// Words, `@` keywords, literals, whole directives, and single marks. None is empty.
#[derive(Clone)]
struct Tokens<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        self.rest = self.rest.trim_ascii_start();
        while let Some(length) = wide_space(self.rest) {
            self.rest = self.rest[length..].trim_ascii_start();
        }
        let rest = self.rest;
        let length = match *rest.first()? {
            b'#' => rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len()),
            b'"' if self.follows_raw_prefix() => raw_string_length(rest),
            b'"' | b'\'' => quoted_length(rest),
            b'0'..=b'9' => rest.iter().take_while(|&&byte| is_word(byte) || byte == b'\'').count(),
            byte if byte == b'@' || is_word(byte) => {
                let ends = |&at: &usize| !is_word(rest[at]) || wide_space(&rest[at..]).is_some();
                (1..rest.len()).find(ends).unwrap_or(rest.len())
            }
            _ => 1,
        };
        self.rest.split_off(..length.min(rest.len()))
    }
}

impl Tokens<'_> {
    fn follows_raw_prefix(&self) -> bool {
        let before = &self.text[..self.text.len() - self.rest.len()];
        let word = before.rsplit(|&byte| !is_word(byte)).next();
        matches!(word, Some(b"R" | b"LR" | b"uR" | b"UR" | b"u8R"))
    }
}

/// The length of a leading space from beyond ASCII. Code pasted from the web has them.
fn wide_space(text: &[u8]) -> Option<usize> {
    text.first().filter(|byte| !byte.is_ascii())?;
    let first = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
    first.is_whitespace().then(|| first.len_utf8())
}

fn is_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x80..)
}

fn quoted_length(text: &[u8]) -> usize {
    let mut length = 1;
    while let Some(&byte) = text.get(length).filter(|&&byte| byte != text[0] && byte != b'\n') {
        length += if byte == b'\\' { 2 } else { 1 };
    }
    length + 1
}

fn raw_string_length(text: &[u8]) -> usize {
    let delimiter = text[1..].split(|&byte| byte == b'(').next().unwrap_or_default();
    let end = [b")", delimiter, b"\""].concat();
    text.windows(end.len()).position(|part| part == end).map_or(text.len(), |at| at + end.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_are_told_from_categories_and_from_text() {
        let text = r#"# 1 "/sdk/NSObject.h" 1 3
            @interface NSObject @end
            # 2 "\344\272\272.m" 2
            @import Foundation.NSString;
            const char *a = "\" @interface A", b = '"', *c = R"x(" @implementation B )x";
            @interface 人<T : id<P>> : NSObject { int c[2 - 1]; }
            - (void)set:(void (^)(int))a :(int)b and:c, ... __attribute__((deprecated));
            + (id)one;
            @end
            @interface 人<T> () @end
            @implementation 人 @end
            @implementation 人 (More) @end"#;
        let outline = Outline::of(text.as_bytes(), "/sdk".as_ref());
        let methods = vec!["-set::and:".into(), "+one".into()];
        let class = Interface { class: "人".into(), category: None, methods };
        let extension =
            Interface { class: "人".into(), category: Some("".into()), methods: vec![] };
        assert_eq!(outline.interfaces, [class, extension]);
        assert_eq!(outline.implementations, ["人"]);
        assert!(outline.has_read("NSObject.h"));
        assert_eq!(outline.files, ["人.m".into()].into());
        assert_eq!(&text[outline.modules[0].1.clone()], "@import Foundation.NSString;");
    }
}
