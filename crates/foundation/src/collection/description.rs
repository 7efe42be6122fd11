//! A collection's description, in the old property list style.

use std::iter::repeat_n;

use super::{NSArray, NSDictionary, NSOrderedSet, NSSet, objects_of, sort};
use crate::base::description::describe;
use crate::prelude::*;

/// Nesting past this is refused, which also stops a collection that holds itself.
const MAX_LEVEL: usize = 512;

fn indentation(level: usize) -> String {
    if level > MAX_LEVEL {
        raise!(
            NSInvalidArgumentException,
            "*** Collections nested over {MAX_LEVEL} deep cannot be described"
        );
    }
    repeat_n("    ", level).collect()
}

/// Anything but ASCII letters and digits needs quotes.
fn push_quoted(text: &mut StringBuilder, string: &NSString) {
    let contents = string.contents();
    let chars = contents.chars();
    let is_plain = |unit| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphanumeric());
    if !chars.is_empty() && chars.position(0, |unit| !is_plain(unit)).is_none() {
        return text.push(chars);
    }
    text.push_str("\"");
    let mut copied = 0;
    while let Some(index) =
        chars.position(copied, |unit| matches!(unit, 7..=12 | 0x22 | 0x5c | 128..))
    {
        text.push(chars.slice(copied..index));
        match chars.get(index).unwrap_or_default() {
            unit @ 7..=12 => write!(text, "\\{}", char::from(b"abtnvf"[usize::from(unit - 7)])),
            unit @ ..128 => write!(text, "\\{}", char::from(unit as u8)),
            unit => write!(text, "\\U{unit:04x}"),
        }
        copied = index + 1;
    }
    text.push(chars.slice(copied..chars.len()));
    text.push_str("\"");
}

fn push_element(text: &mut StringBuilder, object: &Object, locale: Option<&Object>, level: usize) {
    if let Some(string) = object.downcast() {
        push_quoted(text, string);
    } else if object.is_kind_of(NSArray::CLASS) || object.is_kind_of(NSDictionary::CLASS) {
        text.push_string(&object.cast::<NSArray>().indented(locale, level));
    } else if object.is_kind_of(crate::value::NSData::CLASS) {
        text.push_string(&describe(Some(object)));
    } else {
        push_quoted(text, &describe(Some(object)));
    }
}

/// One object a line. As on a Mac, a nested collection's opening is indented twice over.
fn list(
    collection: &Object,
    [open, close]: [&str; 2],
    level: usize,
    push: impl Fn(&mut StringBuilder, &Object),
) -> Owned<NSString> {
    let (mut text, margin) = (StringBuilder::new(), indentation(level));
    write!(text, "{margin}{open}");
    let separator = [",\n", &margin, "    "].concat();
    for (index, object) in objects_of(collection).iter().enumerate() {
        text.push_str(&separator[usize::from(index == 0)..]);
        push(&mut text, object);
    }
    write!(text, "\n{margin}{close}");
    text.finish()
}

#[methods(also(NSDictionary, NSSet, NSOrderedSet))]
impl NSArray {
    #[sel("description")]
    fn unlocalized(&self) -> Owned<NSString> {
        self.localized(None)
    }

    #[sel("descriptionWithLocale:")]
    fn localized(&self, locale: Option<&Object>) -> Owned<NSString> {
        self.indented(locale, 0)
    }
}

#[methods]
impl NSArray {
    #[sel("descriptionWithLocale:indent:")]
    fn indented(&self, locale: Option<&Object>, level: usize) -> Owned<NSString> {
        list(self, ["(", ")"], level, |text, object| push_element(text, object, locale, level + 1))
    }
}

#[methods(also(NSOrderedSet))]
impl NSSet {
    #[sel("descriptionWithLocale:indent:")]
    fn indented(&self, locale: Option<&Object>, level: usize) -> Owned<NSString> {
        list(self, ["{(", ")}"], level, |text, object| {
            if object.is_kind_of(NSSet::CLASS) || object.is_kind_of(NSOrderedSet::CLASS) {
                text.push_string(&object.cast::<NSSet>().indented(locale, level + 1));
            } else {
                push_element(text, object, locale, level + 1);
            }
        })
    }
}

#[methods]
impl NSDictionary {
    /// Keys are sorted if they are all strings.
    #[sel("descriptionWithLocale:indent:")]
    fn indented(&self, locale: Option<&Object>, level: usize) -> Owned<NSString> {
        let (mut text, margin, pairs) = (StringBuilder::new(), indentation(level), self.to_pairs());
        let sorts = pairs.iter().all(|(key, _)| key.is_kind_of(NSString::CLASS));
        writeln!(text, "{margin}{{");
        for (key, object) in sort::sorted(pairs.iter(), |first, second| match sorts {
            true => sort::compare_with(sel!(c"compare:"), &first.0, &second.0).into(),
            false => std::cmp::Ordering::Equal,
        }) {
            write!(text, "{margin}    ");
            push_element(&mut text, key, locale, level + 1);
            text.push_str(" = ");
            push_element(&mut text, object, locale, level + 1);
            text.push_str(";\n");
        }
        write!(text, "{margin}}}");
        text.finish()
    }
}
