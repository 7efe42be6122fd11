//! Strings to and from files.

use super::bytes::{decode, store};
use super::creation::adopt;
use super::encoding::{self, Encoding};
use crate::collection::NSDictionary;
use crate::file;
use crate::prelude::*;
use crate::url::NSURL;
use crate::value::{NSError, NSNumber};

const READ_INVALID_NAME: isize = 258;
const READ_INAPPLICABLE_ENCODING: isize = 261;
const READ_UNSUPPORTED_SCHEME: isize = 262;
const READ_UNKNOWN_ENCODING: isize = 264;
const WRITE_INAPPLICABLE_ENCODING: isize = 517;
const WRITE_UNSUPPORTED_SCHEME: isize = 518;

fn path_of(url: Option<&NSURL>, code: isize) -> Result<Owned<NSString>, Owned<NSError>> {
    let path = url.and_then(NSURL::file_path);
    path.map(|path| NSString::from_path(&path))
        .ok_or_else(|| NSError::cocoa(code, "The URL is not that of a file."))
}

fn encoding_error(code: isize, path: &NSString, encoding: Option<usize>) -> Owned<NSError> {
    let name = path.last_path_component();
    let title = encoding.and_then(Encoding::numbered).map_or("", |encoding| encoding.title);
    let description = match code {
        READ_INAPPLICABLE_ENCODING => {
            ns_format!("The file “{}” couldn’t be opened using text encoding {title}.", *name)
        }
        WRITE_INAPPLICABLE_ENCODING => {
            ns_format!("The file “{}” couldn’t be saved using text encoding {title}.", *name)
        }
        _ => ns_format!(
            "The file “{}” couldn’t be opened because the text encoding of its contents can’t be determined.",
            *name
        ),
    };
    let number = encoding.map(|encoding| NSNumber::from_u64(encoding as u64).into_type());
    let entries: [(_, Option<Owned<Object>>); 3] = [
        (ns!("NSFilePath"), Some(path.copied().into_type())),
        (ns!("NSLocalizedDescription"), Some(description.into_type())),
        (ns!("NSStringEncoding"), number),
    ];
    let pairs =
        entries.into_iter().filter_map(|(key, value)| Some((key.retain().into_type(), value?)));
    NSError::new(ns!("NSCocoaErrorDomain"), code, Some(&NSDictionary::from_pairs(pairs)))
}

/// The encoding that a byte order mark names, or else UTF-8.
fn marked_encoding(bytes: &[u8]) -> usize {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => encoding::UTF32,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => encoding::UTF16,
        _ => encoding::UTF8,
    }
}

/// Initializes `this` with the file's text, and gives the encoding that it was read in.
fn read(
    this: Owned<NSString>,
    path: Option<&NSString>,
    encoding: Option<usize>,
) -> Result<(Option<Owned<NSString>>, usize), Owned<NSError>> {
    let path = path.ok_or_else(|| NSError::cocoa(READ_INVALID_NAME, "The path is nil."))?;
    let bytes = file::read(&path.to_path())?;
    let used = encoding.unwrap_or_else(|| marked_encoding(&bytes));
    let code = encoding.map_or(READ_UNKNOWN_ENCODING, |_| READ_INAPPLICABLE_ENCODING);
    let contents = decode(&bytes, used).ok_or_else(|| encoding_error(code, path, encoding))?;
    Ok((adopt(this, contents.chars()), used))
}

#[methods]
impl NSString {
    #[sel("initWithContentsOfFile:encoding:error:")]
    fn init_with_file(
        this: Owned<Self>,
        path: Option<&NSString>,
        encoding: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        error.report(read(this, path, Some(encoding)))?.0
    }

    #[sel("initWithContentsOfFile:usedEncoding:error:")]
    fn init_detecting(
        this: Owned<Self>,
        path: Option<&NSString>,
        used: Option<&mut usize>,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        let (string, encoding) = error.report(read(this, path, None))?;
        store(used, encoding);
        string
    }

    #[sel("initWithContentsOfURL:encoding:error:")]
    fn init_with_url(
        this: Owned<Self>,
        url: Option<&NSURL>,
        encoding: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        let path = error.report(path_of(url, READ_UNSUPPORTED_SCHEME))?;
        Self::init_with_file(this, Some(&path), encoding, error)
    }

    #[sel("initWithContentsOfURL:usedEncoding:error:")]
    fn init_detecting_url(
        this: Owned<Self>,
        url: Option<&NSURL>,
        used: Option<&mut usize>,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        let path = error.report(path_of(url, READ_UNSUPPORTED_SCHEME))?;
        Self::init_detecting(this, Some(&path), used, error)
    }

    #[sel("+stringWithContentsOfFile:encoding:error:")]
    fn with_file(
        class: Class,
        path: Option<&NSString>,
        encoding: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        Self::init_with_file(alloc(class), path, encoding, error)
    }

    #[sel("+stringWithContentsOfFile:usedEncoding:error:")]
    fn detecting(
        class: Class,
        path: Option<&NSString>,
        used: Option<&mut usize>,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        Self::init_detecting(alloc(class), path, used, error)
    }

    #[sel("+stringWithContentsOfURL:encoding:error:")]
    fn with_url(
        class: Class,
        url: Option<&NSURL>,
        encoding: usize,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        Self::init_with_url(alloc(class), url, encoding, error)
    }

    #[sel("+stringWithContentsOfURL:usedEncoding:error:")]
    fn detecting_url(
        class: Class,
        url: Option<&NSURL>,
        used: Option<&mut usize>,
        error: Out<NSError>,
    ) -> Option<Owned<Self>> {
        Self::init_detecting_url(alloc(class), url, used, error)
    }

    #[sel("+stringWithContentsOfFile:")]
    fn with_any_file(class: Class, path: Option<&NSString>) -> Option<Owned<Self>> {
        Self::detecting(class, path, None, Out::IGNORED)
    }

    #[sel("writeToFile:atomically:")]
    fn write_as_utf8(&self, path: &NSString, atomically: bool) -> bool {
        self.write_to_file(path, atomically, encoding::UTF8, Out::IGNORED)
    }

    #[sel("writeToFile:atomically:encoding:error:")]
    fn write_to_file(
        &self,
        path: &NSString,
        atomically: bool,
        encoding: usize,
        error: Out<NSError>,
    ) -> bool {
        let bytes = self.external_bytes(encoding, None);
        let bytes =
            bytes.ok_or_else(|| encoding_error(WRITE_INAPPLICABLE_ENCODING, path, Some(encoding)));
        error
            .report(bytes.and_then(|bytes| file::write(&path.to_path(), &bytes, atomically)))
            .is_some()
    }

    #[sel("writeToURL:atomically:encoding:error:")]
    fn write_to_url(
        &self,
        url: Option<&NSURL>,
        atomically: bool,
        encoding: usize,
        error: Out<NSError>,
    ) -> bool {
        let path = error.report(path_of(url, WRITE_UNSUPPORTED_SCHEME));
        path.is_some_and(|path| self.write_to_file(&path, atomically, encoding, error))
    }
}
