//! The table that makes selectors unique. Selectors are never removed.

use std::ffi::CString;

use abi::metadata::Method;
use abi::{Sel, SelectorRef, Text};
use rustc_hash::{FxBuildHasher, FxHashSet};
use sys::Mutex;

/// Each name is followed in memory by a zero byte.
pub(crate) static NAMES: Mutex<FxHashSet<&'static [u8]>> =
    Mutex::new(FxHashSet::with_hasher(FxBuildHasher));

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
    NAMES.lock().get(name).map(|name| selector(name))
}

/// The selector for `name`, which ends at its first zero byte if it has one.
pub fn register(name: &[u8]) -> Sel {
    find(name).unwrap_or_else(|| {
        let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
        let mut names = NAMES.lock();
        selector(names.get(name).copied().unwrap_or_else(|| {
            let copy = Box::leak(CString::new(name).unwrap_or_default().into_boxed_c_str());
            names.insert(copy.to_bytes());
            copy.to_bytes()
        }))
    })
}

/// Points each reference at its selector. A new name stays where it is, since images stay loaded.
///
/// # Safety
/// No other thread can reach the references yet.
pub(crate) unsafe fn make_unique<'a>(references: impl ExactSizeIterator<Item = &'a SelectorRef>) {
    let mut names = NAMES.lock();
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
