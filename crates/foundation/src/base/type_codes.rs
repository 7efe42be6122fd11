//! Classic Mac OS's four-character codes, as strings such as `'TEXT'`.

use crate::prelude::*;

#[export("NSFileTypeForHFSTypeCode")]
fn file_type(code: u32) -> Owned<NSString> {
    let characters = code.to_be_bytes().into_iter().filter(|_| code != 0).map(char::from);
    ns_format!("'{}'", String::from_iter(characters))
}

/// Zero unless the string is four characters in single quotes.
#[export("NSHFSTypeCodeFromFileType")]
fn type_code(file_type: Option<&NSString>) -> u32 {
    let bytes = file_type.and_then(|text| {
        text.contents()
            .chars()
            .units()
            .map(|unit| u8::try_from(unit).ok())
            .collect::<Option<Vec<_>>>()
    });
    match bytes.as_deref() {
        Some(&[b'\'', a, b, c, d, b'\'']) => u32::from_be_bytes([a, b, c, d]),
        _ => 0,
    }
}
