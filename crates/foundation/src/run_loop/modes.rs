//! Sets of modes.

use smallvec::SmallVec;

use crate::collection::objects_of;
use crate::prelude::*;

constants! {
    NSDefaultRunLoopMode = "kCFRunLoopDefaultMode",
    NSRunLoopCommonModes = "kCFRunLoopCommonModes",
}

#[unsafe(no_mangle)]
static kCFRunLoopDefaultMode: &NSString = NSDefaultRunLoopMode;
#[unsafe(no_mangle)]
static kCFRunLoopCommonModes: &NSString = NSRunLoopCommonModes;

/// A mode's name, as one of our own strings, so that comparing two runs no user code.
#[derive(Clone)]
pub(crate) struct Mode(Owned<NSString>);

impl Mode {
    pub fn new(name: &NSString) -> Self {
        let constant =
            [NSDefaultRunLoopMode, NSRunLoopCommonModes].into_iter().find(|known| known.is(name));
        Self(
            constant
                .map_or_else(|| NSString::from_chars(name.contents().chars()), NSString::retain),
        )
    }

    pub fn name(&self) -> &NSString {
        &self.0
    }

    pub fn is(&self, name: &NSString) -> bool {
        self.0.is(name) || self.0.contents().chars() == name.contents().chars()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Modes(SmallVec<Mode, 1>);

impl Modes {
    pub fn one(name: &NSString) -> Self {
        Self([Mode::new(name)].into())
    }

    /// From a string, or a collection of them.
    pub fn of(names: &Object) -> Self {
        match names.downcast() {
            Some(name) => Self::one(name),
            None => Self(objects_of(names).iter().map(|name| Mode::new(name.cast())).collect()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mode> {
        self.0.iter()
    }

    fn has(&self, name: &NSString) -> bool {
        self.iter().any(|mode| mode.is(name))
    }

    /// Says whether it was new.
    pub fn insert(&mut self, mode: &Mode) -> bool {
        let is_new = !self.has(&mode.0);
        self.0.extend(is_new.then(|| mode.clone()));
        is_new
    }

    /// Says whether it was there.
    pub fn remove(&mut self, mode: &Mode) -> bool {
        let index = self.iter().position(|other| other.is(&mode.0));
        index.map(|index| self.0.remove(index)).is_some()
    }
}

/// A mode, and whether it is one of a certain loop's common ones.
#[derive(Clone)]
pub(super) struct Filter {
    pub mode: Mode,
    pub is_common: bool,
}

impl Filter {
    pub fn new(mode: Mode, common: &Modes) -> Self {
        Self { is_common: mode.is(NSDefaultRunLoopMode) || common.has(&mode.0), mode }
    }

    pub fn admits(&self, modes: &Modes) -> bool {
        modes.has(&self.mode.0) || (self.is_common && modes.has(NSRunLoopCommonModes))
    }
}
