//! A key, with the selectors that are spelled from it.
//!
//! Keys are never freed, like their selectors. Each access asks the method cache, so nothing goes
//! stale when methods are added.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use runtime::abi::metadata::Link;
use runtime::selector;
use rustc_hash::{FxBuildHasher, FxHashMap};
use sys::Mutex;

use super::accessor::LastIvar;
use crate::base::bytes::are_same;
use crate::prelude::*;
use crate::string::Chars;
use crate::string::concrete::ConstantString;

pub struct Key {
    pub string: Owned<NSString>,
    pub name: String,
    /// As it stands inside a selector.
    pub capitalized: String,
    /// In the order in which they are tried.
    pub getters: [Sel; 4],
    pub setters: [Sel; 3],
    pub ivar_names: [String; 4],
    /// `countOf<Key>`.
    pub counter: Sel,
    pub last_ivar: LastIvar,
    /// Each pattern that [`Self::selector`] has been given, with its answer.
    spelled: Mutex<Vec<(Box<str>, Sel)>>,
    /// The address of the last literal or tagged string that named it.
    alias: AtomicUsize,
}

static ALL: Mutex<FxHashMap<&'static str, &'static Key>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
/// By alias, so that the usual key is found without reading its characters.
static RECENT: [Link<Key>; 256] = [const { Link::null() }; 256];
/// By hash, for the strings that have no lasting address.
static BY_TEXT: [Link<Key>; 256] = [const { Link::null() }; 256];

#[inline(always)]
fn is_lasting(string: &NSString) -> bool {
    string.id().is_tagged() || string.isa() == ConstantString::CLASS
}

impl Key {
    #[inline(always)]
    pub fn of(string: &NSString) -> &'static Self {
        let address = string.id().address();
        let slot = &RECENT[address.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56];
        slot.get()
            .filter(|key| key.alias.load(Relaxed) == address)
            .or_else(|| Self::recall(string))
            .unwrap_or_else(|| Self::remember(string, slot))
    }

    /// For a string that cannot be an alias.
    #[inline(never)]
    fn recall(string: &NSString) -> Option<&'static Self> {
        if is_lasting(string) {
            return None;
        }
        let key = BY_TEXT[NSString::direct_hash_of(string)? % 256].get()?;
        let contents = NSString::direct_contents_of(string)?;
        matches!(contents.chars(), Chars::Ascii(text) if are_same(key.name.as_bytes(), text))
            .then_some(key)
    }

    #[inline(never)]
    fn remember(string: &NSString, slot: &Link<Self>) -> &'static Self {
        let (contents, by_text) = (string.contents(), &BY_TEXT[string.text_hash() % 256]);
        let text = contents.chars().to_str();
        let known = by_text.get().filter(|key| are_same(key.name.as_bytes(), text.as_bytes()));
        let key = known.unwrap_or_else(|| {
            let key = Self::named(&text);
            by_text.set(Some(key));
            key
        });
        if is_lasting(string) {
            key.alias.store(string.id().address(), Relaxed);
            slot.set(Some(key));
        }
        key
    }

    pub fn named(name: &str) -> &'static Self {
        if let Some(key) = ALL.lock().get(name) {
            return key;
        }
        let mut capitalized = name.to_owned();
        capitalized.get_mut(..1).map(str::make_ascii_uppercase);
        let spell = |text: String| selector::register(text.as_bytes());
        let key = Box::leak(Box::new(Self {
            string: NSString::from_str(name),
            getters: [
                format!("get{capitalized}"),
                name.into(),
                format!("is{capitalized}"),
                format!("_{name}"),
            ]
            .map(spell),
            setters: ["set", "_set", "setIs"].map(|verb| spell(format!("{verb}{capitalized}:"))),
            ivar_names: [
                format!("_{name}"),
                format!("_is{capitalized}"),
                name.into(),
                format!("is{capitalized}"),
            ],
            counter: spell(format!("countOf{capitalized}")),
            name: name.into(),
            capitalized,
            last_ivar: LastIvar::default(),
            spelled: Mutex::default(),
            alias: AtomicUsize::new(0),
        }));
        ALL.lock().entry(&key.name).or_insert(key)
    }

    /// `pattern` with this key in place of its `*`, as in `countOf*`.
    pub fn selector(&self, pattern: &str) -> Sel {
        let is_it = |known: &&(Box<str>, Sel)| are_same(known.0.as_bytes(), pattern.as_bytes());
        if let Some(&(_, selector)) = self.spelled.lock().iter().find(is_it) {
            return selector;
        }
        let selector = selector::register(pattern.replace('*', &self.capitalized).as_bytes());
        self.spelled.lock().push((pattern.into(), selector));
        selector
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The first key of a path, and the rest if there is any.
#[inline(always)]
pub fn split(path: &NSString) -> Option<(Owned<NSString>, Owned<NSString>)> {
    let contents = path.contents();
    let chars = contents.chars();
    let dot = match chars {
        Chars::Ascii(bytes) => bytes.iter().position(|&byte| byte == b'.'),
        Chars::Wide(units) => units.iter().position(|&unit| unit == u16::from(b'.')),
    }?;
    Some((
        NSString::from_chars(chars.slice(0..dot)),
        NSString::from_chars(chars.slice(dot + 1..chars.len())),
    ))
}
