//! ICU's patterns in PCRE2's spelling. The two differ in little but escapes and sets.

/// ICU's names for properties that PCRE2 knows by another.
const PROPERTIES: &str = "letter=L uppercaseletter=Lu lowercaseletter=Ll mark=M number=N digit=Nd \
    decimalnumber=Nd alnum=Xan punct=P punctuation=P symbol=S currencysymbol=Sc separator=Z \
    control=Cc cntrl=Cc";

fn property(name: &str) -> &str {
    let name = ["gc=", "General_Category=", "Is"]
        .iter()
        .find_map(|it| name.strip_prefix(it))
        .unwrap_or(name);
    let key = name.replace(['_', ' '], "").to_lowercase();
    PROPERTIES
        .split(' ')
        .find_map(|pair| pair.strip_prefix(&key)?.strip_prefix('='))
        .unwrap_or(name)
}

fn hexadecimal(text: &str, count: usize) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at_checked(count)?;
    Some((u32::from_str_radix(digits, 16).ok()?, rest))
}

/// Translates the escape whose backslash came before `text`, and gives the text after it.
fn escape<'a>(text: &'a str, output: &mut String) -> Option<&'a str> {
    let mut characters = text.chars();
    let (letter, rest) = (characters.next()?, characters.as_str());
    let (translation, rest) = match letter {
        'u' | 'U' => {
            let (mut point, mut rest) = hexadecimal(rest, if letter == 'u' { 4 } else { 8 })?;
            let next = rest.strip_prefix("\\u").and_then(|rest| hexadecimal(rest, 4));
            if let (0xd800..0xdc00, Some((low @ 0xdc00..0xe000, tail))) = (point, next) {
                (point, rest) = (0x10000 + ((point & 0x3ff) << 10 | low & 0x3ff), tail);
            }
            (format!("\\x{{{point:x}}}"), rest)
        }
        'Q' => {
            let (quoted, rest) = rest.split_once("\\E").unwrap_or((rest, ""));
            (format!("\\Q{quoted}\\E"), rest)
        }
        'p' | 'P' => {
            let (name, rest) = rest.strip_prefix('{')?.split_once('}')?;
            (format!("\\{letter}{{{}}}", property(name)), rest)
        }
        // These mean themselves to ICU. `\C` would let PCRE2 split a character.
        'C' | 'F' | 'I' | 'J' | 'K' | 'L' | 'M' | 'O' | 'T' | 'Y' | 'g' | 'i' | 'j' | 'l' | 'm'
        | 'o' | 'q' | 'y' => (letter.into(), rest),
        _ => (format!("\\{letter}"), rest),
    };
    output.push_str(&translation);
    Some(rest)
}

fn is_class_escape(text: &str) -> bool {
    text.strip_prefix('\\')
        .is_some_and(|rest| rest.starts_with(|letter| "dDhHsSvVwWpP".contains(letter)))
}

/// `None` if an escape is not well formed.
pub fn translate(mut pattern: &str) -> Option<String> {
    let (mut output, mut depth, mut follows_class) = (String::new(), 0, false);
    while let Some(character) = pattern.chars().next() {
        let mut rest = &pattern[character.len_utf8()..];
        let posix = rest.strip_prefix(':').and_then(|tail| {
            let name = tail.trim_start_matches(|it: char| it.is_ascii_alphabetic() || it == '^');
            name.strip_prefix(":]")
        });
        match (character, posix) {
            ('\\', _) => rest = escape(rest, &mut output)?,
            ('[', Some(tail)) => {
                output.extend(["[", &pattern[..pattern.len() - tail.len()], "]"]);
                rest = tail;
            }
            ('[', None) => {
                depth += 1;
                output.push('[');
            }
            (']', _) if depth > 0 => {
                depth -= 1;
                output.push(']');
            }
            ('-', _)
                if depth > 0
                    && (rest.starts_with("-[")
                        || rest.strip_prefix('-').is_some_and(is_class_escape)) =>
            {
                output.push_str("--");
                rest = &rest[1..];
            }
            ('-', _) if depth > 0 && (follows_class || is_class_escape(rest)) => {
                output.push_str("\\-")
            }
            ('|' | '~' | ':' | '.' | '=', _) if depth > 0 => output.extend(['\\', character]),
            _ => output.push(character),
        }
        (follows_class, pattern) = (is_class_escape(pattern), rest);
    }
    Some(output)
}
