//! Property lists: XML and binary both ways, and the OpenStep form for reading.

mod binary;
pub mod cursor;
mod files;
pub mod node;
mod open_step;
mod xml;

use crate::file::{NSInputStream, NSOutputStream, Outcome};
use crate::prelude::*;
use crate::value::{NSData, NSError};
pub use files::read_file;
pub use node::Mutability;
use node::{MAX_DEPTH, Node};

pub const READ_CORRUPT: isize = 3840;
pub const WRITE_FAILED: isize = 3851;

const TOO_DEEP: &str = "Too many nested arrays or dictionaries";

/// An `NSPropertyListFormat`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Format(pub usize);

bridge::plain_values!(Format => "Q");

impl Format {
    pub const OPEN_STEP: Self = Self(1);
    pub const XML: Self = Self(100);
    pub const BINARY: Self = Self(200);
}

/// A keyed archive's reference to one of its objects. In XML it is a dictionary with the key `CF$UID`.
#[class(extends = Object, name = "__NSKeyedArchiverUID", state = u32)]
pub struct Uid;

impl Uid {
    pub fn new(value: u32) -> Owned<Self> {
        Self::create(value)
    }

    pub fn value(&self) -> u32 {
        *self.state()
    }
}

#[methods("__NSKeyedArchiverUID")]
impl Uid {
    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast).map(Self::value) == Some(self.value())
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.value() as usize
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        ns_format!("<CFKeyedArchiverUID {:p}>{{value = {}}}", self.id(), self.value())
    }
}

pub fn parse(bytes: &[u8], mutability: Mutability) -> Outcome<(Owned<Object>, Format)> {
    let parse = || {
        if bytes.is_empty() {
            return Err("Cannot parse a NULL or zero-length data".into());
        }
        if bytes.starts_with(binary::MAGIC) {
            return Ok((binary::read(bytes, mutability)?, Format::BINARY));
        }
        let text = cursor::to_utf8(bytes).ok_or("Conversion of string failed.")?;
        if xml::is_xml(&text) {
            Ok((xml::read(&text, mutability)?, Format::XML))
        } else {
            Ok((open_step::read(&text, mutability)?, Format::OPEN_STEP))
        }
    };
    parse().map_err(|problem: String| NSError::cocoa(READ_CORRUPT, &problem))
}

pub fn write(object: &Object, format: Format) -> Outcome<Vec<u8>> {
    let written = match format {
        Format::XML => xml::write(object),
        Format::BINARY => binary::write(object),
        _ => Err("only XML and binary can be written".into()),
    };
    written.map_err(|problem| {
        NSError::cocoa(
            WRITE_FAILED,
            &format!("Property list invalid for format: {} ({problem})", format.0),
        )
    })
}

/// What an object is, if it may be written at this depth.
fn writable(object: &Object, depth: usize) -> Result<Node<'_>, String> {
    match Node::of(object) {
        Node::Array(_) | Node::Dictionary(_) if depth == MAX_DEPTH => Err(TOO_DEEP.into()),
        node => Ok(node),
    }
}

fn unwritable(object: &Object) -> String {
    let kind = if matches!(Node::of(object), Node::Null) { "CFNull" } else { "CFType" };
    format!("property lists cannot contain objects of type '{kind}'")
}

fn key_text(key: &Object) -> Result<&NSString, String> {
    key.downcast()
        .ok_or_else(|| "property list dictionaries may only have keys which are CFStrings".into())
}

#[class(extends = Object)]
pub struct NSPropertyListSerialization;

#[methods]
impl NSPropertyListSerialization {
    #[sel("+propertyListWithData:options:format:error:")]
    pub fn with_data(
        data: Option<&NSData>,
        options: usize,
        format: Option<&mut Format>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        let data =
            data.unwrap_or_else(|| raise!(NSInvalidArgumentException, "data parameter is nil"));
        let mutability = Mutability { containers: options & 3 != 0, leaves: options & 2 != 0 };
        let (object, found) = error.report(parse(data.as_slice(), mutability))?;
        if let Some(format) = format {
            *format = found;
        }
        Some(object)
    }

    #[sel("+dataWithPropertyList:format:options:error:")]
    pub fn data_with(
        object: Option<&Object>,
        format: Format,
        _: usize,
        error: Out<NSError>,
    ) -> Option<Owned<NSData>> {
        error
            .report(write(object.unwrap_or(crate::value::NSNull::shared()), format))
            .map(NSData::from_vec)
    }

    #[sel("+propertyList:isValidForFormat:")]
    fn is_valid(object: Option<&Object>, format: Format) -> bool {
        object.is_some_and(|object| write(object, format).is_ok())
    }

    #[sel("+propertyListWithStream:options:format:error:")]
    fn with_stream(
        stream: &NSInputStream,
        options: usize,
        format: Option<&mut Format>,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::with_data(Some(&*error.report(stream.read_to_end())?), options, format, error)
    }

    #[sel("+writePropertyList:toStream:format:options:error:")]
    fn write_to_stream(
        object: Option<&Object>,
        stream: &NSOutputStream,
        format: Format,
        options: usize,
        error: Out<NSError>,
    ) -> isize {
        let data = Self::data_with(object, format, options, error);
        data.and_then(|data| error.report(stream.write_all(data.as_slice()))).unwrap_or(0)
    }
}
