//! The environment as a dictionary, which is kept until a variable changes.

use std::ffi::{CStr, CString, c_char};

use super::as_string;
use crate::collection::NSDictionary;
use crate::prelude::*;

struct Reading {
    addresses: Vec<usize>,
    /// The entries that the program has added. It may rewrite one that it gave to `putenv`.
    added: Vec<(usize, CString)>,
    dictionary: Owned<NSDictionary>,
}

/// The address of each `NAME=value`. They last until the environment changes.
#[inline(always)]
fn addresses() -> impl Iterator<Item = usize> {
    unsafe extern "C" {
        static mut environ: *const usize;
    }
    // SAFETY: the list is null, or ends in null.
    unsafe {
        let list = if environ.is_null() { &0 } else { environ };
        (0..).map(move |index| *list.add(index)).take_while(|&address| address != 0)
    }
}

/// # Safety
/// The entry is in the environment.
unsafe fn entry<'a>(address: usize) -> &'a CStr {
    // SAFETY: the caller's duty.
    unsafe { CStr::from_ptr(address as *const c_char) }
}

impl Reading {
    fn new() -> Self {
        // SAFETY: it takes any name. The kernel puts these bytes just under the first entries.
        let first_entries = unsafe { libc::getauxval(libc::AT_RANDOM) } as usize;
        let added = addresses().filter(|&address| address < first_entries);
        let pairs = std::env::vars_os().map(|(name, value)| (as_string(name), as_string(value)));
        Self {
            addresses: addresses().collect(),
            // SAFETY: each is in the list.
            added: added.map(|address| (address, unsafe { entry(address) }.into())).collect(),
            dictionary: NSDictionary::from_pairs(pairs),
        }
    }

    fn is_current(&self) -> bool {
        // SAFETY: each is still in the list.
        let is_same = |(address, text): &(usize, CString)| unsafe { entry(*address) } == &**text;
        self.addresses.iter().copied().eq(addresses()) && self.added.iter().all(is_same)
    }
}

pub fn current() -> Owned<NSDictionary> {
    static LAST: sys::Mutex<Option<Reading>> = sys::Mutex::new(None);
    if let Some(last) = LAST.lock().as_ref().filter(|last| last.is_current()) {
        return last.dictionary.clone();
    }
    let reading = Reading::new();
    let dictionary = reading.dictionary.clone();
    let _old = LAST.lock().replace(reading);
    dictionary
}
