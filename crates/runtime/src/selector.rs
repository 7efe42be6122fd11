//! The table that makes selectors unique. Selectors are never removed.

use abi::metadata::Method;
use abi::{Sel, SelectorRef, Text};
use rustc_hash::{FxBuildHasher, FxHashSet};
use sys::Mutex;

const CHUNK: usize = 1024;

pub(crate) struct Names {
    /// Each is followed in memory by a zero byte.
    known: FxHashSet<&'static [u8]>,
    /// Zero bytes for the next copies. Method caches are keyed by address, and spread packed names
    /// better than aligned ones.
    room: Option<&'static mut [u8]>,
}

pub(crate) static NAMES: Mutex<Names> =
    Mutex::new(Names { known: FxHashSet::with_hasher(FxBuildHasher), room: None });

impl Names {
    fn add_copy(&mut self, name: &[u8]) -> &'static [u8] {
        let room = self.room.take().filter(|room| room.len() > name.len());
        let room = room.unwrap_or_else(|| vec![0; CHUNK.max(name.len() + 1)].leak());
        let (copy, rest) = room.split_at_mut(name.len() + 1);
        self.room = Some(rest);
        let copy = &mut copy[..name.len()];
        copy.copy_from_slice(name);
        self.known.insert(copy);
        copy
    }
}

/// The selector with this name, a C string literal. The loader registers it at start-up.
#[macro_export]
macro_rules! sel {
    ($name:literal) => {{
        #[unsafe(link_section = "isakit_selrefs")]
        static REFERENCE: $crate::abi::SelectorRef =
            $crate::abi::SelectorRef::new($crate::Text::new($name));
        REFERENCE.get()
    }};
}

fn selector(name: &'static [u8]) -> Sel {
    // SAFETY: the table's invariant.
    Sel::from_unique(unsafe { Text::from_ptr(name.as_ptr().cast()).unwrap_unchecked() })
}

pub fn find(name: &[u8]) -> Option<Sel> {
    NAMES.lock().known.get(name).map(|name| selector(name))
}

/// The selector for `name`, which ends at its first zero byte if it has one.
pub fn register(name: &[u8]) -> Sel {
    find(name).unwrap_or_else(|| {
        let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
        let mut names = NAMES.lock();
        selector(names.known.get(name).copied().unwrap_or_else(|| names.add_copy(name)))
    })
}

/// Points each reference at its selector. A new name stays where it is, since images stay loaded.
///
/// # Safety
/// No other thread can reach the references yet.
pub(crate) unsafe fn make_unique<'a>(references: impl ExactSizeIterator<Item = &'a SelectorRef>) {
    let names = &mut NAMES.lock().known;
    names.reserve(references.len());
    for reference in references {
        let name = reference.get().name().bytes();
        match names.get(name) {
            // SAFETY: the caller's duty.
            Some(unique) => unsafe { reference.set(selector(unique)) },
            None => _ = names.insert(name),
        }
    }
}

/// # Safety
/// As for `make_unique`.
pub(crate) unsafe fn make_methods_unique(methods: &[Method]) {
    // SAFETY: the caller's duty.
    unsafe { make_unique(methods.iter().map(|method| &method.name)) }
}
