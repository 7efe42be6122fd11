//! How a collection keeps, hashes and compares its words.

use std::ffi::CStr;
use std::hash::BuildHasher;

use bridge::Weak;
use runtime::class::shortcuts::Shortcut;
use runtime::memory::count;

use crate::collection::element;
use crate::prelude::*;

/// An object, a pointer or an integer. Only its collection's rules say which.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub struct Word(pub usize);

bridge::plain_values!(Word => "@");

impl Word {
    pub fn of(object: &Object) -> Self {
        Self(object.id().address())
    }

    pub fn as_id(self) -> Option<Id> {
        // SAFETY: the word is messaged only where the collection's user has said that it is an object.
        unsafe { Id::from_address(self.0) }
    }

    pub fn as_object<'a>(self) -> Option<&'a Object> {
        // SAFETY: as above.
        self.as_id().map(|object| unsafe { Object::from_id(object) })
    }

    fn as_text<'a>(self) -> &'a CStr {
        // SAFETY: the collection's user has said that it is a C string.
        if self.0 == 0 { c"" } else { unsafe { CStr::from_ptr(self.0 as *const _) } }
    }
}

type Release = extern "C-unwind" fn(usize, Word);

/// Laid out as `CFDictionaryKeyCallBacks`. The other structs of callbacks lack only `hash`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Callbacks {
    pub version: isize,
    pub retain: Option<extern "C-unwind" fn(usize, Word) -> Word>,
    pub release: Option<Release>,
    pub describe: Option<extern "C-unwind" fn(Word) -> Option<Id>>,
    pub equal: Option<extern "C-unwind" fn(Word, Word) -> u8>,
    pub hash: Option<extern "C-unwind" fn(Word) -> usize>,
}

impl Callbacks {
    pub const RETAINING: Self = Self {
        version: 0,
        retain: Some(retain_object),
        release: Some(release_object),
        describe: Some(describe_object),
        equal: Some(equal_objects),
        hash: Some(hash_object),
    };
    pub const COPYING: Self = Self { retain: Some(copy_object), ..Self::RETAINING };
}

extern "C-unwind" fn retain_object(_: usize, word: Word) -> Word {
    word.as_id().map(Id::retain);
    word
}

extern "C-unwind" fn copy_object(_: usize, word: Word) -> Word {
    Word(word.as_object().map_or(0, |object| element::copy(object).into_id().address()))
}

extern "C-unwind" fn release_object(_: usize, word: Word) {
    // SAFETY: the collection gives up its reference.
    word.as_id().inspect(|object| unsafe { object.release() });
}

extern "C-unwind" fn describe_object(word: Word) -> Option<Id> {
    word.as_object()?.description().map(Owned::into_id)
}

extern "C-unwind" fn equal_objects(left: Word, right: Word) -> u8 {
    left.as_object()
        .zip(right.as_object())
        .is_some_and(|(left, right)| element::equal(left, right))
        .into()
}

extern "C-unwind" fn hash_object(word: Word) -> usize {
    word.as_object().map_or(0, element::hash)
}

extern "C-unwind" fn copy_text(_: usize, word: Word) -> Word {
    // SAFETY: it is a C string.
    if word.0 == 0 { word } else { Word(unsafe { libc::strdup(word.as_text().as_ptr()) } as usize) }
}

extern "C-unwind" fn free_memory(_: usize, word: Word) {
    // SAFETY: the collection's user has said that it comes from `malloc`.
    unsafe { libc::free(word.0 as *mut _) }
}

extern "C-unwind" fn equal_texts(left: Word, right: Word) -> u8 {
    (left.as_text() == right.as_text()).into()
}

extern "C-unwind" fn hash_text(word: Word) -> usize {
    foldhash::fast::FixedState::default().hash_one(word.as_text()) as usize
}

/// The parts of NSPointerFunctionsOptions.
pub mod option {
    pub const STRONG: usize = 0;
    /// Weak only under garbage collection; without it, the same as opaque.
    pub const ZEROING_WEAK: usize = 1;
    pub const OPAQUE_MEMORY: usize = 2;
    pub const MALLOC: usize = 3;
    pub const WEAK: usize = 5;
    pub const OBJECT: usize = 0;
    pub const OPAQUE: usize = 1 << 8;
    pub const OBJECT_POINTER: usize = 2 << 8;
    pub const C_STRING: usize = 3 << 8;
    pub const INTEGER: usize = 5 << 8;
    pub const COPY_IN: usize = 1 << 16;
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub callbacks: Callbacks,
    pub is_weak: bool,
    /// Whether the collection has a reference to each word, or can get one.
    pub owns_objects: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self::from_callbacks(Callbacks::RETAINING)
    }
}

impl Rules {
    pub fn from_callbacks(callbacks: Callbacks) -> Self {
        let owns_objects = callbacks
            .release
            .is_some_and(|release| std::ptr::fn_addr_eq(release, release_object as Release));
        Self { callbacks, is_weak: false, owns_objects }
    }

    pub fn from_options(options: usize) -> Self {
        use option::*;
        let (memory, personality, copies) =
            (options & 0xff, options & 0xff00, options & COPY_IN != 0);
        let base = if copies { Callbacks::COPYING } else { Callbacks::RETAINING };
        let mut callbacks = match personality {
            OBJECT => base,
            OBJECT_POINTER => Callbacks { equal: None, hash: None, ..base },
            C_STRING => Callbacks {
                equal: Some(equal_texts),
                hash: Some(hash_text),
                ..Callbacks::default()
            },
            _ => Callbacks::default(),
        };
        match (memory, personality) {
            (STRONG | MALLOC, C_STRING) if copies => {
                callbacks.retain = Some(copy_text);
                callbacks.release = Some(free_memory);
            }
            (STRONG, OBJECT | OBJECT_POINTER | OPAQUE | C_STRING | INTEGER) => {}
            (OPAQUE_MEMORY, OBJECT | OBJECT_POINTER | OPAQUE | C_STRING | INTEGER)
            | (WEAK | ZEROING_WEAK, OBJECT | OBJECT_POINTER | OPAQUE) => {
                (callbacks.retain, callbacks.release) = (None, None);
            }
            (MALLOC, OPAQUE | C_STRING) => callbacks.release = Some(free_memory),
            _ => raise!(
                NSInvalidArgumentException,
                "*** NSPointerFunctionsOptions {options:#x} are not supported"
            ),
        }
        Self { is_weak: memory == WEAK, ..Self::from_callbacks(callbacks) }
    }

    #[inline(always)]
    pub fn hash(&self, word: Word) -> usize {
        self.callbacks.hash.map_or(word.0, |hash| hash(word))
    }

    #[inline(always)]
    pub fn equal(&self, left: Word, right: Word) -> bool {
        left == right || self.callbacks.equal.is_some_and(|equal| equal(left, right) != 0)
    }

    #[inline(always)]
    pub fn hold(&self, word: Word) -> Item {
        if self.is_weak {
            return Item::Weak(Weak::new(word.as_object()));
        }
        Item::Held(
            self.callbacks.retain.map_or(word, |retain| retain(0, word)),
            self.callbacks.release,
        )
    }

    /// `None` for a weak object that is gone.
    #[inline(always)]
    pub fn load(&self, item: &Item) -> Option<Loaded> {
        Some(match item {
            Item::Weak(weak) => weak.get()?.into(),
            Item::Held(word, _) => {
                Loaded(*word, word.as_object().filter(|_| self.owns_objects).map(Object::retain))
            }
        })
    }

    pub fn describe(&self, word: Word) -> Owned<NSString> {
        // SAFETY: the callback gives a reference to a string.
        let text = self
            .callbacks
            .describe
            .and_then(|describe| describe(word))
            .map(|text| unsafe { Owned::from_id(text) });
        text.unwrap_or_else(|| ns_format!("{:#x}", word.0))
    }
}

/// A word in a collection.
pub enum Item {
    Held(Word, Option<Release>),
    Weak(Weak<Object>),
}

impl Item {
    /// The word, for as long as a caller would have it: zero for a weak object that is gone.
    #[inline(always)]
    pub fn lend(&self) -> Word {
        #[inline(never)]
        fn through_pool(weak: &Weak<Object>) -> Word {
            weak.get().map(|object| Word::of(object.autorelease())).unwrap_or_default()
        }

        match self {
            Self::Held(word, _) => *word,
            Self::Weak(weak) => through_pool(weak),
        }
    }

    #[inline(always)]
    pub fn held(&self) -> Option<Word> {
        if let Self::Held(word, _) = self { Some(*word) } else { None }
    }

    #[inline(always)]
    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Weak(weak) if weak.get().is_none())
    }

    /// Whether it is this very word, which its sender keeps alive unless it is being deallocated.
    #[inline(always)]
    pub fn is(&self, word: Word) -> bool {
        match self {
            Self::Held(held, _) => *held == word,
            Self::Weak(weak) => word.as_object().is_some_and(|object| {
                weak.is(object)
                    && !object.id().is_tagged()
                    && object.isa().allows(Shortcut::Counting)
                    && !count::is_deallocating(object.id())
            }),
        }
    }
}

impl Drop for Item {
    #[inline]
    fn drop(&mut self) {
        if let Self::Held(word, Some(release)) = *self {
            release(0, word);
        }
    }
}

/// A word, and a reference that keeps it alive if it is an object.
pub struct Loaded(
    pub Word,
    #[expect(dead_code, reason = "it is only held")] pub Option<Owned<Object>>,
);

impl From<Owned<Object>> for Loaded {
    fn from(object: Owned<Object>) -> Self {
        Self(Word::of(&object), Some(object))
    }
}
