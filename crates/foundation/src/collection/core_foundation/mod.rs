//! CFArray, CFDictionary and CFSet. Their functions also take any Foundation collection.

mod array;
mod dictionary;
mod set;

use std::ffi::c_void;

use super::pointer::rules::{Callbacks, Rules, Word};

#[unsafe(no_mangle)]
static kCFTypeArrayCallBacks: Callbacks = Callbacks::RETAINING;
#[unsafe(no_mangle)]
static kCFTypeDictionaryKeyCallBacks: Callbacks = Callbacks::RETAINING;
#[unsafe(no_mangle)]
static kCFCopyStringDictionaryKeyCallBacks: Callbacks = Callbacks::COPYING;
#[unsafe(no_mangle)]
static kCFTypeDictionaryValueCallBacks: Callbacks = Callbacks::RETAINING;
#[unsafe(no_mangle)]
static kCFTypeSetCallBacks: Callbacks = Callbacks::RETAINING;
#[unsafe(no_mangle)]
static kCFCopyStringSetCallBacks: Callbacks = Callbacks::COPYING;

/// A pointer, perhaps null, to a struct of callbacks that is `WORDS` long.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct CallbacksPointer<const WORDS: usize>(*const c_void);

type KeyCallbacks = CallbacksPointer<6>;
type ValueCallbacks = CallbacksPointer<5>;

/// A C array of words, which may be null.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Words(*mut Word);

/// A C function that is given a value, or a key and a value, and then a context.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Applier(extern "C-unwind" fn(Word, Word));
#[derive(Clone, Copy)]
#[repr(transparent)]
struct PairApplier(extern "C-unwind" fn(Word, Word, Word));

bridge::plain_values!(KeyCallbacks => "r^v", ValueCallbacks => "r^v", Words => "r^^v", Applier => "^?", PairApplier => "^?");

impl<const WORDS: usize> CallbacksPointer<WORDS> {
    fn rules(self) -> Rules {
        let mut callbacks = Callbacks::default();
        if !self.0.is_null() {
            // SAFETY: the caller's struct is laid out as the start of ours.
            unsafe { (&raw mut callbacks).cast::<usize>().copy_from(self.0.cast(), WORDS) };
        }
        Rules::from_callbacks(callbacks)
    }
}

impl Words {
    fn read(self, count: isize) -> impl Iterator<Item = Word> {
        // SAFETY: the function's caller has that many.
        (0..count).map(move |index| unsafe { self.0.offset(index).read() })
    }

    fn write(self, words: impl IntoIterator<Item = Word>) {
        if !self.0.is_null() {
            // SAFETY: the function's caller has room for them.
            words
                .into_iter()
                .enumerate()
                .for_each(|(index, word)| unsafe { self.0.add(index).write(word) });
        }
    }
}
