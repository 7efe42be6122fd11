//! NSJSONSerialization.

mod reader;
mod strings;
mod writer;

use crate::file::{NSInputStream, NSOutputStream};
use crate::plist::cursor::to_utf8;
use crate::plist::{READ_CORRUPT, WRITE_FAILED};
use crate::prelude::*;
use crate::value::{NSData, NSError};
use writer::Refusal;

#[class(extends = Object)]
pub struct NSJSONSerialization;

fn parse(bytes: &[u8], options: usize) -> Result<Owned<Object>, Owned<NSError>> {
    let text = to_utf8(bytes).ok_or_else(|| NSError::cocoa(READ_CORRUPT, "Unable to convert data to a string using the detected encoding. The data may be corrupt."))?;
    if text.is_empty() {
        return Err(NSError::cocoa(READ_CORRUPT, "Unable to parse empty data."));
    }
    reader::read(&text, options)
}

#[methods]
impl NSJSONSerialization {
    #[sel("+JSONObjectWithData:options:error:")]
    fn object_with_data(
        data: Option<&NSData>,
        options: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        let data =
            data.unwrap_or_else(|| raise!(NSInvalidArgumentException, "data parameter is nil"));
        error.report(parse(data.as_slice(), options))
    }

    #[sel("+dataWithJSONObject:options:error:")]
    fn data_with_object(
        object: Option<&Object>,
        options: usize,
        error: Out<NSError>,
    ) -> Option<Owned<NSData>> {
        let object = object.unwrap_or_else(|| {
            raise!(NSInvalidArgumentException, "*** +[NSJSONSerialization dataWithJSONObject:options:error:]: value parameter is nil")
        });
        error.report(writer::write(object, options).map(NSData::from_vec).map_err(|refusal| {
            match *refusal {
                Refusal::Invalid(reason) => raise!(NSInvalidArgumentException, "{reason}"),
                Refusal::Unwritable(reason) => NSError::cocoa(WRITE_FAILED, reason),
            }
        }))
    }

    #[sel("+isValidJSONObject:")]
    fn is_valid(object: Option<&Object>) -> bool {
        object.is_some_and(|object| writer::write(object, 0).is_ok())
    }

    #[sel("+JSONObjectWithStream:options:error:")]
    fn object_with_stream(
        stream: &NSInputStream,
        options: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Object>> {
        Self::object_with_data(Some(&*error.report(stream.read_to_end())?), options, error)
    }

    #[sel("+writeJSONObject:toStream:options:error:")]
    fn write_to_stream(
        object: Option<&Object>,
        stream: &NSOutputStream,
        options: usize,
        error: Out<NSError>,
    ) -> isize {
        let data = Self::data_with_object(object, options, error);
        data.and_then(|data| error.report(stream.write_all(data.as_slice()))).unwrap_or(0)
    }
}
