//! Listing folders. Names come in the order of their bytes, and links are not followed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Access, NSFileManager, as_string, as_url, attributes};
use crate::collection::{NSArray, NSDictionary, NSEnumerator};
use crate::prelude::*;
use crate::value::NSError;

const SKIPS_SUBDIRECTORIES: usize = 1;
const SKIPS_PACKAGES: usize = 2;
const SKIPS_HIDDEN: usize = 4;

type ErrorHandler = Block<(&'static Object, &'static NSError), bool>;

pub fn names(folder: &Path) -> io::Result<Vec<OsString>> {
    let mut names = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name()))
        .collect::<io::Result<Vec<_>>>()?;
    names.sort_unstable();
    Ok(names)
}

fn visible_names(
    folder: &Path,
    options: usize,
) -> io::Result<impl DoubleEndedIterator<Item = OsString> + use<>> {
    Ok(names(folder)?.into_iter().filter(move |name| {
        options & SKIPS_HIDDEN == 0 || !name.as_encoded_bytes().starts_with(b".")
    }))
}

#[derive(Default)]
pub struct Walk {
    root: PathBuf,
    options: usize,
    gives_urls: bool,
    handler: Option<Owned<ErrorHandler>>,
    /// What was last given, from the root, and whether to look inside it next.
    current: PathBuf,
    descends: bool,
    /// The next one is last.
    pending: Vec<PathBuf>,
}

impl Walk {
    fn new(root: PathBuf, options: usize) -> Self {
        Self { root, options, descends: true, ..Self::default() }
    }

    /// After an error, the walk can go on.
    fn advance(&mut self) -> Result<Option<PathBuf>, (PathBuf, io::Error)> {
        if std::mem::take(&mut self.descends) {
            let folder = self.root.join(&self.current);
            let names = visible_names(&folder, self.options).map_err(|error| (folder, error))?;
            self.pending.extend(names.rev().map(|name| self.current.join(name)));
        }
        let Some(next) = self.pending.pop() else { return Ok(None) };
        let path = self.root.join(&next);
        let is_skipped = self.options & SKIPS_SUBDIRECTORIES != 0
            || self.options & SKIPS_PACKAGES != 0 && super::bundle::is_package(&path);
        self.descends =
            !is_skipped && path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir());
        self.current.clone_from(&next);
        Ok(Some(if self.gives_urls { path } else { next }))
    }
}

#[class(extends = NSEnumerator, state = Shared<Walk>)]
pub struct NSDirectoryEnumerator;

#[methods]
impl NSDirectoryEnumerator {
    #[sel("nextObject")]
    fn next_object(&self) -> Option<Owned<Object>> {
        loop {
            let next = self.state().write().advance();
            let (gives_urls, handler) =
                self.state().peek(|walk| (walk.gives_urls, walk.handler.clone()));
            match next {
                Ok(path) => return path.map(if gives_urls { as_url } else { as_string }),
                Err((folder, error)) => {
                    if handler.is_some_and(|handler| {
                        !handler.call(
                            as_url(&folder).autorelease(),
                            Access::Read.failure(&folder)(error).autorelease(),
                        )
                    }) {
                        self.state().write().pending.clear();
                    }
                }
            }
        }
    }

    #[sel("skipDescendants")]
    #[sel("skipDescendents")]
    fn skip_descendants(&self) {
        self.state().write().descends = false;
    }

    #[sel("level")]
    fn level(&self) -> usize {
        self.state().peek(|walk| walk.current.components().count())
    }

    #[sel("fileAttributes")]
    fn file_attributes(&self) -> Option<Owned<NSDictionary>> {
        attributes::of(&self.state().peek(|walk| walk.root.join(&walk.current))).ok()
    }

    #[sel("directoryAttributes")]
    fn directory_attributes(&self) -> Option<Owned<NSDictionary>> {
        attributes::of(&self.state().peek(|walk| walk.root.clone())).ok()
    }
}

#[methods]
impl NSFileManager {
    #[sel("contentsOfDirectoryAtPath:error:")]
    fn names_in(&self, place: Option<&Object>, error: Out<NSError>) -> Option<Owned<NSArray>> {
        Some(NSArray::from_vec(
            error.report(Access::Read.apply(place, names))?.into_iter().map(as_string).collect(),
        ))
    }

    #[sel("contentsOfDirectoryAtURL:includingPropertiesForKeys:options:error:")]
    fn urls_in(
        &self,
        place: Option<&Object>,
        _: Option<&Object>,
        options: usize,
        error: Out<NSError>,
    ) -> Option<Owned<NSArray>> {
        let list = |folder: &Path| {
            Ok(visible_names(folder, options)?.map(|name| as_url(folder.join(name))).collect())
        };
        error.report(Access::Read.apply(place, list)).map(NSArray::from_vec)
    }

    #[sel("subpathsAtPath:")]
    fn subpaths(&self, place: Option<&Object>) -> Option<Owned<NSArray>> {
        self.subpaths_or_error(place, Out::IGNORED)
    }

    #[sel("subpathsOfDirectoryAtPath:error:")]
    fn subpaths_or_error(
        &self,
        place: Option<&Object>,
        error: Out<NSError>,
    ) -> Option<Owned<NSArray>> {
        let mut walk = Walk::new(error.report(Access::Read.path_of(place))?, 0);
        let paths = std::iter::from_fn(|| walk.advance().transpose());
        let paths = paths.map(|path| {
            path.map(as_string).map_err(|(folder, cause)| Access::Read.failure(&folder)(cause))
        });
        error.report(paths.collect()).map(NSArray::from_vec)
    }

    #[sel("enumeratorAtPath:")]
    fn enumerator(&self, place: Option<&Object>) -> Option<Owned<NSDirectoryEnumerator>> {
        Some(NSDirectoryEnumerator::create(Shared::new(Walk::new(
            Access::Read.path_of(place).ok()?,
            0,
        ))))
    }

    #[sel("enumeratorAtURL:includingPropertiesForKeys:options:errorHandler:")]
    fn url_enumerator(
        &self,
        place: Option<&Object>,
        _: Option<&Object>,
        options: usize,
        handler: Option<&ErrorHandler>,
    ) -> Option<Owned<NSDirectoryEnumerator>> {
        let walk = Walk::new(Access::Read.path_of(place).ok()?, options);
        Some(NSDirectoryEnumerator::create(Shared::new(Walk {
            gives_urls: true,
            handler: handler.map(Block::retain),
            ..walk
        })))
    }
}
