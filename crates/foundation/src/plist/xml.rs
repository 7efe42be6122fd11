//! The XML form. Of entities, only XML's own five are known.

use std::borrow::Cow;

use jiff::Timestamp;

use super::cursor::Cursor;
use super::node::{MAX_DEPTH, Mutability, Node};
use super::{TOO_DEEP, Uid, key_text, unwritable, writable};
use crate::date::{NSDate, UNIX_TO_REFERENCE};
use crate::prelude::*;
use crate::string::Contents;
use crate::value::digits::General;
use crate::value::{NSNumber, Scalar, base64};

const PROLOGUE: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
"#;

const UID_KEY: &str = "CF$UID";
const ENDED: &str = "Encountered unexpected EOF";

type Parsed<T = Owned<Object>> = Result<T, String>;

/// Data in the OpenStep form starts with `<` too, and has only hexadecimal digits.
pub fn is_xml(text: &[u8]) -> bool {
    let is_data = |byte: &&u8| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace();
    let inside = text.trim_ascii_start().strip_prefix(b"<");
    inside.is_some_and(|inside| inside.iter().find(|byte| !is_data(byte)) != Some(&b'>'))
}

pub fn read(text: &[u8], mutability: Mutability) -> Parsed {
    let declaration =
        Cursor::new(text).take_until(b"?>").filter(|start| start.starts_with(b"<?xml"));
    let label = declaration.and_then(|text| text.split(|byte| b"\"'".contains(byte)).nth(3));
    let text = match label.and_then(encoding_rs::Encoding::for_label) {
        Some(encoding) if encoding.output_encoding() != encoding_rs::UTF_8 => {
            Cow::Owned(encoding.decode(text).0.into_owned().into_bytes())
        }
        _ => text.into(),
    };
    let mut reader = Reader { cursor: Cursor::new(&text), mutability };
    let object = reader.child(b"", 0).and_then(|object| object.ok_or(ENDED.into()));
    object.map_err(|problem| format!("{problem} on line {}", reader.cursor.line_and_column().0))
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    mutability: Mutability,
}

/// An opening tag's name, and whether it closes itself.
type Tag<'a> = (&'a [u8], bool);

impl<'a> Reader<'a> {
    fn until(&mut self, end: &[u8]) -> Parsed<&'a [u8]> {
        self.cursor.take_until(end).ok_or_else(|| ENDED.into())
    }

    /// The next opening tag, or `None` when `parent` closes.
    fn tag(&mut self, parent: &[u8]) -> Parsed<Option<Tag<'a>>> {
        loop {
            self.cursor.skip_space();
            if !self.cursor.eat(b"<") {
                let byte = self.cursor.peek().ok_or(ENDED)?;
                return Err(format!("Encountered unexpected character {}", byte.escape_ascii()));
            }
            if self.cursor.eat(b"!--") {
                self.until(b"-->")?;
                continue;
            }
            let inside = self.cursor.take_while(|byte| byte != b'>');
            self.cursor.take_byte().ok_or(ENDED)?;
            return match inside {
                [b'?' | b'!', ..] => continue,
                [b'/', name @ ..] if name.trim_ascii_end() == parent => Ok(None),
                [b'/', name @ ..] => Err(format!(
                    "Close tag {:.40} does not match open tag {}",
                    name.escape_ascii().to_string(),
                    parent.escape_ascii()
                )),
                _ => {
                    let name =
                        inside.split(|&byte| byte == b'/' || byte.is_ascii_whitespace()).next();
                    Ok(Some((name.unwrap_or_default(), inside.ends_with(b"/"))))
                }
            };
        }
    }

    fn child(&mut self, parent: &[u8], depth: usize) -> Parsed<Option<Owned<Object>>> {
        self.tag(parent)?.map(|tag| self.element(tag, depth)).transpose()
    }

    fn element(&mut self, tag @ (name, is_empty): Tag, depth: usize) -> Parsed {
        match name {
            b"array" | b"dict" if depth == MAX_DEPTH => Err(TOO_DEEP.into()),
            b"array" => {
                let mut elements = Vec::new();
                while !is_empty && let Some(element) = self.child(name, depth + 1)? {
                    elements.push(element);
                }
                Ok(self.mutability.array(elements.into_iter()))
            }
            b"dict" => self.dictionary(is_empty, depth + 1),
            b"plist" if depth == 0 => {
                let inner = self
                    .tag(name)?
                    .filter(|&(inner, _)| inner != name)
                    .ok_or("Encountered empty plist tag")?;
                let object = self.element(inner, 0)?;
                self.tag(name)?
                    .map_or(Ok(object), |_| Err("Encountered a second element in a plist".into()))
            }
            // A Mac takes <data></data>, but not this.
            b"data" if is_empty => Err("Encountered empty <data>".into()),
            _ => self.leaf(tag),
        }
    }

    fn dictionary(&mut self, is_empty: bool, depth: usize) -> Parsed {
        let mut pairs = Vec::<(Owned<Object>, _)>::new();
        while !is_empty && let Some(tag) = self.tag(b"dict")? {
            if tag.0 != b"key" {
                return Err("Found non-key inside <dict>".into());
            }
            let key = NSString::from_str(&self.text(tag)?).into_type();
            pairs.push((
                key,
                self.child(b"dict", depth)?.ok_or("Value missing for key inside <dict>")?,
            ));
        }
        if let [(key, value)] = &pairs[..]
            && let Some(Scalar::Signed(uid @ 0..=0xffff_ffff)) = NSNumber::direct_scalar_of(value)
            && key.cast::<NSString>().contents().chars().to_str() == UID_KEY
        {
            return Ok(Uid::new(uid as u32).into_type());
        }
        Ok(self.mutability.dictionary(pairs))
    }

    #[inline(never)]
    fn leaf(&mut self, tag @ (name, _): Tag) -> Parsed {
        let mutability = self.mutability;
        let convert: &dyn Fn(&str) -> Option<Owned<Object>> = match name {
            b"string" | b"key" => &|text| Some(mutability.string(Contents::of_str(text).chars())),
            b"true" | b"false" => &|text| {
                text.trim().is_empty().then(|| NSNumber::from_bool(name == b"true").into_type())
            },
            b"integer" => {
                &|text| Some(NSNumber::from_i128(parse_integer(text.trim())?)?.into_type())
            }
            b"real" => &|text| Some(NSNumber::from_f64(text.trim().parse().ok()?).into_type()),
            b"date" => &|text| {
                let seconds = text.trim().parse::<Timestamp>().ok()?.as_duration().as_secs_f64();
                Some(NSDate::from_reference_seconds(seconds - UNIX_TO_REFERENCE).into_type())
            },
            b"data" => &|text| {
                Some(mutability.data(base64::decode(text.as_bytes(), base64::IGNORE_UNKNOWN)?))
            },
            _ => {
                return Err(format!(
                    "Encountered unknown tag {:.40}",
                    name.escape_ascii().to_string()
                ));
            }
        };
        let text = self.text(tag)?;
        convert(&text)
            .ok_or_else(|| format!("Could not interpret '{text:.40}' in <{}>", name.escape_ascii()))
    }

    /// An element's text, up to and past its closing tag.
    fn text(&mut self, (name, is_empty): Tag) -> Parsed<Cow<'a, str>> {
        let utf8 = |bytes| str::from_utf8(bytes).map_err(|_| "Encountered text that is not UTF-8");
        let mut text = Cow::default();
        if is_empty {
            return Ok(text);
        }
        loop {
            text += utf8(self.cursor.take_while(|byte| byte != b'<' && byte != b'&'))?;
            if self.cursor.eat(b"&") {
                let entity = parse_entity(utf8(self.until(b";")?)?);
                text.to_mut().push(entity.ok_or("Encountered unknown ampersand-escape sequence")?);
            } else if self.cursor.eat(b"<![CDATA[") {
                text += utf8(self.until(b"]]>")?)?;
            } else if self.cursor.eat(b"<!--") {
                self.until(b"-->")?;
            } else {
                return self.tag(name)?.map_or(Ok(text), |_| {
                    Err(format!("Encountered an element inside <{}>", name.escape_ascii()))
                });
            }
        }
    }
}

fn parse_entity(name: &str) -> Option<char> {
    Some(match name {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        })?,
    })
}

fn parse_integer(text: &str) -> Option<i128> {
    match text.split_once(['x', 'X']) {
        Some((start @ ("0" | "-0" | "+0"), digits)) => {
            i128::from_str_radix(&format!("{start}{digits}"), 16).ok()
        }
        _ => text.parse().ok(),
    }
}

pub fn write(object: &Object) -> Parsed<Vec<u8>> {
    let mut writer = Writer(PROLOGUE.into());
    writer.object(object, 0)?;
    writer.line(0, &[b"</plist>"]);
    Ok(writer.0)
}

struct Writer(Vec<u8>);

impl Writer {
    fn line(&mut self, depth: usize, parts: &[&[u8]]) {
        self.0.resize(self.0.len() + depth, b'\t');
        parts.iter().for_each(|part| self.0.extend_from_slice(part));
        self.0.push(b'\n');
    }

    fn element(&mut self, depth: usize, name: &[u8], text: &[u8]) {
        self.line(depth, &[b"<", name, b">", text, b"</", name, b">"]);
    }

    fn string(&mut self, depth: usize, name: &[u8], string: &NSString) -> Parsed<()> {
        let contents = string.contents();
        let mut text =
            contents.chars().to_valid_str().ok_or("a string has half of a surrogate pair")?;
        if memchr::memchr3(b'&', b'<', b'>', text.as_bytes()).is_some() {
            text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").into();
        }
        self.element(depth, name, text.as_bytes());
        Ok(())
    }

    fn object(&mut self, object: &Object, depth: usize) -> Parsed<()> {
        match writable(object, depth)? {
            Node::Array(array) if array.count() == 0 => self.line(depth, &[b"<array/>"]),
            Node::Array(array) => {
                self.line(depth, &[b"<array>"]);
                array.objects().iter().try_for_each(|element| self.object(element, depth + 1))?;
                self.line(depth, &[b"</array>"]);
            }
            Node::Dictionary(dictionary) if dictionary.count() == 0 => {
                self.line(depth, &[b"<dict/>"])
            }
            Node::Dictionary(dictionary) => {
                let pairs = dictionary.to_pairs();
                let mut pairs = pairs
                    .iter()
                    .map(|(key, value)| Ok((key_text(key)?, value)))
                    .collect::<Parsed<Vec<_>>>()?;
                pairs.sort_by(|(left, _), (right, _)| {
                    left.contents().chars().compare_literally(right.contents().chars())
                });
                self.line(depth, &[b"<dict>"]);
                for (key, value) in pairs {
                    self.string(depth + 1, b"key", key)?;
                    self.object(value, depth + 1)?;
                }
                self.line(depth, &[b"</dict>"]);
            }
            Node::String(string) => self.string(depth, b"string", string)?,
            Node::Number(number) => self.number(depth, number.scalar()),
            Node::Date(date) => {
                self.element(depth, b"date", &date_text(date).ok_or("a date is out of range")?)
            }
            Node::Data(data) => {
                let indent = depth.min(8);
                self.line(depth, &[b"<data>"]);
                base64::encode(data.as_slice(), 0)
                    .chunks(76 - 8 * indent)
                    .for_each(|line| self.line(indent, &[line]));
                self.line(depth, &[b"</data>"]);
            }
            Node::Uid(uid) => {
                self.line(depth, &[b"<dict>"]);
                self.element(depth + 1, b"key", UID_KEY.as_bytes());
                self.number(depth + 1, Scalar::Signed(uid.into()));
                self.line(depth, &[b"</dict>"]);
            }
            Node::Null | Node::Other => return Err(unwritable(object)),
        }
        Ok(())
    }

    fn number(&mut self, depth: usize, scalar: Scalar) {
        match scalar {
            Scalar::Bool(value) => {
                self.line(depth, &[if value { b"<true/>" } else { b"<false/>" }])
            }
            Scalar::Float(f64::INFINITY) => self.element(depth, b"real", b"+infinity"),
            Scalar::Float(f64::NEG_INFINITY) => self.element(depth, b"real", b"-infinity"),
            Scalar::Float(0.0) => self.element(depth, b"real", b"0.0"),
            Scalar::Float(value) => {
                self.element(depth, b"real", General(value, 17).to_string().as_bytes())
            }
            _ => self.element(
                depth,
                b"integer",
                itoa::Buffer::new().format(scalar.as_i128()).as_bytes(),
            ),
        }
    }
}

fn date_text(date: &NSDate) -> Option<Vec<u8>> {
    let seconds = Some(date.unix_seconds().floor()).filter(|seconds| seconds.is_finite())?;
    Some(Timestamp::from_second(seconds as i64).ok()?.to_string().into_bytes())
}
