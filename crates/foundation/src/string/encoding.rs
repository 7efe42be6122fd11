//! The encodings, and turning their bytes to and from characters.

use std::borrow::Cow;
use std::fmt::Write;

use encoding_rs as whatwg;
use unicode_normalization::char::decompose_canonical;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::folding::is_mark;
use super::{Chars, Contents, Unit, with_units};

pub const ASCII: usize = 1;
pub const UTF8: usize = 4;
pub const UTF16: usize = 10;
pub const MAC_ROMAN: usize = 30;
pub const UTF32: usize = 0x8c00_0100;

/// An encoding that NSString has no name for is CFString's number with this bit.
pub const FROM_CF: usize = 0x8000_0000;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// As a byte order mark says. With none it is big-endian.
    Marked,
    Big,
    Little,
}

#[derive(Clone, Copy)]
enum Form {
    /// Each byte is a code point, and those from this limit on cannot be written.
    Direct(u16),
    NonLossyAscii,
    Utf8,
    Utf16(Order),
    Utf32(Order),
    Table(&'static whatwg::Encoding),
}

pub struct Encoding {
    pub number: usize,
    pub cf_number: u32,
    pub iana_name: &'static str,
    pub title: &'static str,
    form: Form,
}

macro_rules! encodings {
    ($($number:expr, $cf:literal, $iana:literal, $title:literal, $form:expr;)*) => {
        &[$(Encoding {
            number: if $number == FROM_CF { FROM_CF | $cf } else { $number },
            cf_number: $cf, iana_name: $iana, title: $title, form: $form,
        }),*]
    };
}

pub static ENCODINGS: &[Encoding] = encodings! {
    4, 0x0800_0100, "utf-8", "Unicode (UTF-8)", Form::Utf8;
    1, 0x600, "us-ascii", "Western (ASCII)", Form::Direct(0x80);
    5, 0x201, "iso-8859-1", "Western (ISO Latin 1)", Form::Direct(0x100);
    7, 0xbff, "", "Non-lossy ASCII", Form::NonLossyAscii;
    10, 0x100, "utf-16", "Unicode (UTF-16)", Form::Utf16(Order::Marked);
    FROM_CF, 0x1000_0100, "utf-16be", "Unicode (UTF-16BE)", Form::Utf16(Order::Big);
    FROM_CF, 0x1400_0100, "utf-16le", "Unicode (UTF-16LE)", Form::Utf16(Order::Little);
    FROM_CF, 0x0c00_0100, "utf-32", "Unicode (UTF-32)", Form::Utf32(Order::Marked);
    FROM_CF, 0x1800_0100, "utf-32be", "Unicode (UTF-32BE)", Form::Utf32(Order::Big);
    FROM_CF, 0x1c00_0100, "utf-32le", "Unicode (UTF-32LE)", Form::Utf32(Order::Little);
    30, 0, "macintosh", "Western (Mac OS Roman)", Form::Table(&whatwg::MACINTOSH_INIT);
    9, 0x202, "iso-8859-2", "Central European (ISO Latin 2)", Form::Table(&whatwg::ISO_8859_2_INIT);
    FROM_CF, 0x205, "iso-8859-5", "Cyrillic (ISO 8859-5)", Form::Table(&whatwg::ISO_8859_5_INIT);
    FROM_CF, 0x207, "iso-8859-7", "Greek (ISO 8859-7)", Form::Table(&whatwg::ISO_8859_7_INIT);
    FROM_CF, 0x20f, "iso-8859-15", "Western (ISO Latin 9)", Form::Table(&whatwg::ISO_8859_15_INIT);
    FROM_CF, 0xa02, "koi8-r", "Cyrillic (KOI8-R)", Form::Table(&whatwg::KOI8_R_INIT);
    12, 0x500, "windows-1252", "Western (Windows Latin 1)", Form::Table(&whatwg::WINDOWS_1252_INIT);
    15, 0x501, "windows-1250", "Central European (Windows Latin 2)", Form::Table(&whatwg::WINDOWS_1250_INIT);
    11, 0x502, "windows-1251", "Cyrillic (Windows)", Form::Table(&whatwg::WINDOWS_1251_INIT);
    13, 0x503, "windows-1253", "Greek (Windows)", Form::Table(&whatwg::WINDOWS_1253_INIT);
    14, 0x504, "windows-1254", "Turkish (Windows Latin 5)", Form::Table(&whatwg::WINDOWS_1254_INIT);
    FROM_CF, 0x505, "windows-1255", "Hebrew (Windows)", Form::Table(&whatwg::WINDOWS_1255_INIT);
    FROM_CF, 0x506, "windows-1256", "Arabic (Windows)", Form::Table(&whatwg::WINDOWS_1256_INIT);
    FROM_CF, 0x507, "windows-1257", "Baltic (Windows)", Form::Table(&whatwg::WINDOWS_1257_INIT);
    FROM_CF, 0x508, "windows-1258", "Vietnamese (Windows)", Form::Table(&whatwg::WINDOWS_1258_INIT);
    3, 0x920, "euc-jp", "Japanese (EUC)", Form::Table(&whatwg::EUC_JP_INIT);
    8, 0x420, "cp932", "Japanese (Windows, DOS)", Form::Table(&whatwg::SHIFT_JIS_INIT);
    FROM_CF, 0xa01, "shift_jis", "Japanese (Shift JIS)", Form::Table(&whatwg::SHIFT_JIS_INIT);
    21, 0x820, "iso-2022-jp", "Japanese (ISO 2022-JP)", Form::Table(&whatwg::ISO_2022_JP_INIT);
    FROM_CF, 0x632, "gb18030", "Chinese (GB 18030)", Form::Table(&whatwg::GB18030_INIT);
    FROM_CF, 0x631, "gbk", "Chinese (GBK)", Form::Table(&whatwg::GBK_INIT);
    FROM_CF, 0x421, "cp936", "Simplified Chinese (Windows, DOS)", Form::Table(&whatwg::GBK_INIT);
    FROM_CF, 0x930, "gb2312", "Simplified Chinese (GB 2312)", Form::Table(&whatwg::GBK_INIT);
    FROM_CF, 0xa03, "big5", "Traditional Chinese (Big 5)", Form::Table(&whatwg::BIG5_INIT);
    FROM_CF, 0xa06, "big5-hkscs", "Traditional Chinese (Big 5 HKSCS)", Form::Table(&whatwg::BIG5_INIT);
    FROM_CF, 0x423, "cp950", "Traditional Chinese (Windows, DOS)", Form::Table(&whatwg::BIG5_INIT);
    FROM_CF, 0x940, "euc-kr", "Korean (EUC)", Form::Table(&whatwg::EUC_KR_INIT);
    FROM_CF, 0x422, "cp949", "Korean (Windows, DOS)", Form::Table(&whatwg::EUC_KR_INIT);
};

impl Order {
    /// The numbers in the bytes, less any byte order mark. A part of one at the end is left out.
    fn read<const SIZE: usize>(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        let read = |bytes: &[u8; SIZE], order| {
            let append = |number, byte: &u8| number << 8 | u32::from(*byte);
            if order == Self::Little {
                bytes.iter().rfold(0, append)
            } else {
                bytes.iter().fold(0, append)
            }
        };
        let chunks = bytes.as_chunks::<SIZE>().0;
        let marked = [Self::Big, Self::Little].into_iter().find(|&order| {
            self == Self::Marked && chunks.first().is_some_and(|first| read(first, order) == 0xfeff)
        });
        chunks[marked.is_some().into()..]
            .iter()
            .map(move |chunk| read(chunk, marked.unwrap_or(self)))
    }

    /// `numbers` gives at most `most`.
    #[inline]
    fn write_utf32(self, most: usize, numbers: impl Iterator<Item = u32>) -> Vec<u8> {
        let (mut written, mut count) = (vec![[0; 4]; most], 0);
        for (bytes, number) in written.iter_mut().zip(numbers) {
            *bytes = number.to_le_bytes();
            if self == Self::Big {
                bytes.reverse();
            }
            count += 1;
        }
        written.truncate(count);
        written.into_flattened()
    }
}

impl Encoding {
    #[inline(always)]
    pub fn numbered(number: usize) -> Option<&'static Self> {
        static NAMED: [Option<&Encoding>; MAC_ROMAN + 1] = {
            let (mut named, mut rest) = ([None; MAC_ROMAN + 1], ENCODINGS);
            while let [encoding, others @ ..] = rest {
                if encoding.number < named.len() {
                    named[encoding.number] = Some(encoding);
                }
                rest = others;
            }
            named
        };
        let search = || ENCODINGS.iter().find(|encoding| encoding.number == number);
        NAMED.get(number).copied().unwrap_or_else(search)
    }

    #[inline]
    pub fn is_read_as_latin1(&self) -> bool {
        matches!(self.form, Form::Direct(_))
    }

    /// The size of a C string's terminator.
    pub fn unit_size(&self) -> usize {
        match self.form {
            Form::Utf16(_) => 2,
            Form::Utf32(_) => 4,
            _ => 1,
        }
    }

    /// The most that this many units can take.
    pub fn most_bytes(&self, length: usize) -> usize {
        length.saturating_mul(match self.form {
            Form::Utf8 => 3,
            Form::NonLossyAscii => 6,
            Form::Table(table) if table == whatwg::ISO_2022_JP => 8,
            Form::Table(table) if !table.is_single_byte() => 4,
            _ => self.unit_size(),
        })
    }

    /// What goes before the text in a file.
    pub fn byte_order_mark(&self) -> &'static [u8] {
        match self.form {
            Form::Utf16(Order::Marked) | Form::Utf32(Order::Marked) => {
                &b"\xff\xfe\0\0"[..self.unit_size()]
            }
            _ => b"",
        }
    }

    /// As on a Mac, UTF-8 loses its byte order mark, and ASCII is read as Latin-1.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Option<Contents<'a>> {
        Some(match self.form {
            Form::Utf8 => decode_utf8(bytes)?,
            Form::Direct(_) if bytes.is_ascii() => Contents::Borrowed(Chars::Ascii(bytes)),
            Form::Direct(_) => Contents::Owned(bytes.iter().map(|&byte| byte.into()).collect()),
            Form::NonLossyAscii => Contents::Owned(unescape(bytes)?),
            Form::Utf16(order) => {
                Contents::Owned(order.read::<2>(bytes).map(|unit| unit as u16).collect())
            }
            Form::Utf32(order) => {
                let mut units = Vec::with_capacity(bytes.len() / 4);
                for point in order.read::<4>(bytes) {
                    match char::from_u32(point)?.encode_utf16(&mut [0; 2]) {
                        [unit] => units.push(*unit),
                        pair => units.extend_from_slice(pair),
                    }
                }
                Contents::Owned(units)
            }
            Form::Table(table) => {
                let text = table.decode_without_bom_handling_and_without_replacement(bytes)?;
                Contents::Owned(text.encode_utf16().collect())
            }
        })
    }

    /// With no byte order mark. `None` if a character cannot be written.
    #[inline(always)]
    pub fn encode<'a>(&self, chars: Chars<'a>) -> Option<Cow<'a, [u8]>> {
        match (self.form, chars) {
            (Form::Utf8, Chars::Ascii(bytes)) => Some(bytes.into()),
            _ => self.convert(chars),
        }
    }

    fn convert<'a>(&self, chars: Chars<'a>) -> Option<Cow<'a, [u8]>> {
        Some(match (self.form, chars) {
            (Form::Direct(_), Chars::Ascii(bytes)) => bytes.into(),
            (Form::Utf8, _) => chars.to_valid_str()?.into_owned().into_bytes().into(),
            (Form::Direct(limit), Chars::Wide(units)) => {
                are_under(limit, units).then(|| units.iter().map(|&unit| unit as u8).collect())?
            }
            (Form::NonLossyAscii, _) => escape(chars).into_bytes().into(),
            (Form::Utf16(Order::Big), _) => with_units!(chars, |units| {
                Vec::from_iter(units.iter().map(|it| it.wide().to_be_bytes()))
                    .into_flattened()
                    .into()
            }),
            (Form::Utf16(_), Chars::Wide(_)) => chars.as_bytes().into(),
            (Form::Utf16(_), Chars::Ascii(bytes)) => {
                Vec::from_iter(bytes.iter().map(|it| it.wide().to_le_bytes()))
                    .into_flattened()
                    .into()
            }
            (Form::Utf32(order), _) if chars.utf8_length().is_some() => {
                with_units!(chars, |units| {
                    order.write_utf32(units.len(), units.iter().map(|it| it.wide().into())).into()
                })
            }
            (Form::Utf32(order), _) => {
                order.write_utf32(chars.len(), chars.to_valid_str()?.chars().map(u32::from)).into()
            }
            (Form::Table(table), _) => {
                let text = chars.to_valid_str()?;
                let (bytes, _, has_loss) = table.encode(&text);
                (!has_loss).then(|| bytes.into_owned())?.into()
            }
        })
    }

    /// The length of what [`Self::encode`] gives.
    #[inline(always)]
    pub fn measure(&self, chars: Chars) -> Option<usize> {
        match (self.form, chars) {
            (Form::Utf8 | Form::Direct(_), Chars::Ascii(bytes)) => Some(bytes.len()),
            (Form::Direct(limit), Chars::Wide(&[first, ..])) if first >= limit => None,
            _ => self.count_bytes(chars),
        }
    }

    #[inline(never)]
    fn count_bytes(&self, chars: Chars) -> Option<usize> {
        match (self.form, chars) {
            (Form::Direct(limit), Chars::Wide(units)) => {
                are_under(limit, units).then_some(units.len())
            }
            (Form::Utf8, _) => chars.utf8_length().or_else(|| Some(chars.to_valid_str()?.len())),
            _ => self.encode(chars).map(|bytes| bytes.len()),
        }
    }

    /// Given a stand-in, a character that cannot be written loses its accents, or else becomes that.
    pub fn encode_with<'a>(
        &self,
        chars: Chars<'a>,
        stand_in: Option<char>,
    ) -> Option<Cow<'a, [u8]>> {
        self.encode(chars).or_else(|| {
            let stand_in = stand_in?;
            let fits = |&character: &char| {
                self.measure(Chars::Wide(character.encode_utf16(&mut [0; 2]))).is_some()
            };
            let replace = |character: char| match character {
                _ if fits(&character) => Some(character),
                _ if is_mark(character.into()) => None,
                _ => {
                    let mut base = None;
                    decompose_canonical(character, |part| base = base.or(Some(part)));
                    base.filter(fits).or(Some(stand_in))
                }
            };
            let text = chars.to_str();
            let text: String = match is_nfc_quick(text.chars()) {
                IsNormalized::Yes => text.chars().filter_map(replace).collect(),
                _ => text.nfc().filter_map(replace).collect(),
            };
            Some(self.encode(Contents::of_str(&text).chars())?.into_owned().into())
        })
    }
}

#[inline(always)]
pub(super) fn decode_utf8(bytes: &[u8]) -> Option<Contents<'_>> {
    Contents::of_utf8(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
}

#[inline]
fn are_under(limit: u16, units: &[u16]) -> bool {
    units.chunks(64).all(|chunk| chunk.iter().fold(0, |all, unit| all | unit) < limit)
}

fn escape(chars: Chars) -> String {
    let mut text = String::with_capacity(chars.len());
    for unit in chars.units() {
        let _ = match unit {
            0x5c => text.write_str("\\\\"),
            0x09 | 0x0a | 0x0d | 0x20..0x80 => text.write_char((unit as u8).into()),
            ..0x100 => write!(text, "\\{unit:03o}"),
            _ => write!(text, "\\u{unit:04x}"),
        };
    }
    text
}

fn unescape(mut bytes: &[u8]) -> Option<Vec<u16>> {
    fn number(bytes: &[u8], count: usize, radix: u32) -> Option<(u16, &[u8])> {
        let (digits, rest) = bytes.split_at_checked(count)?;
        let append = |number, &digit| Some(number * radix + char::from(digit).to_digit(radix)?);
        Some((digits.iter().try_fold(0, append)? as u16, rest))
    }
    let mut units = Vec::with_capacity(bytes.len());
    loop {
        let unit;
        (unit, bytes) = match bytes {
            [] => return Some(units),
            [b'\\', b'\\', rest @ ..] => (b'\\'.into(), rest),
            [b'\\', b'u' | b'U', rest @ ..] => number(rest, 4, 16)?,
            [b'\\', rest @ ..] => number(rest, 3, 8)?,
            [byte @ ..0x80, rest @ ..] => ((*byte).into(), rest),
            _ => return None,
        };
        units.push(unit);
    }
}
