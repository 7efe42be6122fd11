//! The errors that a Mac gives for files.

use std::io;
use std::path::{Path, PathBuf};

use crate::prelude::*;
use crate::url::NSURL;
use crate::value::NSError;
use crate::value::error::{NSFilePathErrorKey, NSURLErrorKey, NSUnderlyingErrorKey};

pub type Outcome<T = ()> = Result<T, Owned<NSError>>;

/// What was being done, which decides the code in NSCocoaErrorDomain.
#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

impl Access {
    fn code(self, errno: i32) -> isize {
        let (reading, writing) = match errno {
            libc::ENOENT => (260, 4),
            libc::EACCES | libc::EPERM => (257, 513),
            libc::ENAMETOOLONG => (258, 514),
            libc::EEXIST => (256, 516),
            libc::EFBIG => (263, 512),
            libc::ENOSPC | libc::EDQUOT => (256, 640),
            libc::EROFS => (256, 642),
            libc::EPROTONOSUPPORT => (262, 518),
            _ => (256, 512),
        };
        match self {
            Self::Read => reading,
            Self::Write => writing,
        }
    }

    /// For `map_err`. An empty path stands for none.
    pub fn failure(self, path: &Path) -> impl Fn(io::Error) -> Owned<NSError> {
        move |error| {
            let (name, cause) = (NSString::from_path(path), NSError::posix(&error));
            let info: [(_, &Object); _] =
                [(NSFilePathErrorKey, &name), (NSUnderlyingErrorKey, &cause)];
            NSError::cocoa_with(
                self.code(cause.code() as i32),
                &info[usize::from(name.length() == 0)..],
            )
        }
    }

    /// The path that a string or a file URL names.
    pub fn path_of(self, place: Option<&Object>) -> Outcome<PathBuf> {
        let place = place.ok_or_else(|| NSError::cocoa_with(self.code(libc::ENAMETOOLONG), &[]))?;
        match place.downcast::<NSURL>() {
            Some(url) => (url.file_path()).ok_or_else(|| {
                NSError::cocoa_with(self.code(libc::EPROTONOSUPPORT), &[(NSURLErrorKey, url)])
            }),
            None => Ok(place.cast::<NSString>().to_path()),
        }
    }
}
