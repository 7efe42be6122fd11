//! Data as base 64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use super::NSData;
use crate::prelude::*;
use crate::string::Chars;

const ENGINE: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

const LINES_OF_64: usize = 1;
const LINES_OF_76: usize = 2;
const END_WITH_RETURN: usize = 1 << 4;
const END_WITH_LINE_FEED: usize = 1 << 5;
pub const IGNORE_UNKNOWN: usize = 1;

pub fn encode(bytes: &[u8], options: usize) -> Vec<u8> {
    let text = ENGINE.encode(bytes).into_bytes();
    let width = match options & (LINES_OF_64 | LINES_OF_76) {
        LINES_OF_64 => 64,
        LINES_OF_76 => 76,
        _ => return text,
    };
    let ending: &[u8] = match options & (END_WITH_RETURN | END_WITH_LINE_FEED) {
        END_WITH_RETURN => b"\r",
        END_WITH_LINE_FEED => b"\n",
        _ => b"\r\n",
    };
    text.chunks(width).collect::<Vec<_>>().join(ending)
}

pub fn decode(text: &[u8], options: usize) -> Option<Vec<u8>> {
    if options & IGNORE_UNKNOWN == 0 {
        return ENGINE.decode(text).ok();
    }
    let is_known = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    decode(&text.iter().copied().filter(is_known).collect::<Vec<_>>(), 0)
}

#[methods]
impl NSData {
    #[sel("base64EncodedStringWithOptions:")]
    fn base64_string(&self, options: usize) -> Owned<NSString> {
        NSString::from_chars(Chars::Ascii(&encode(self.as_slice(), options)))
    }

    #[sel("base64EncodedDataWithOptions:")]
    fn base64_data(&self, options: usize) -> Owned<NSData> {
        Self::from_vec(encode(self.as_slice(), options))
    }

    #[sel("initWithBase64EncodedString:options:")]
    fn init_with_base64_string(
        this: Owned<Self>,
        text: &NSString,
        options: usize,
    ) -> Option<Owned<Self>> {
        Self::adopt(this, decode(text.contents().chars().to_str().as_bytes(), options)?)
    }

    #[sel("initWithBase64EncodedData:options:")]
    fn init_with_base64_data(
        this: Owned<Self>,
        text: &NSData,
        options: usize,
    ) -> Option<Owned<Self>> {
        Self::adopt(this, decode(text.as_slice(), options)?)
    }
}
