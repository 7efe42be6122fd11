//! Metadata that is made at run time: growing lists, and the memory that a class owns.

use std::alloc::{Layout, handle_alloc_error};
use std::any::Any;
use std::ffi::CString;
use std::ptr;

use abi::Text;
use abi::metadata::{Header, List};

/// Adds an entry, which may move the others.
///
/// # Safety
/// The list is empty or was built by this function, and nobody is reading it.
pub(crate) unsafe fn append<T: 'static, H: Header>(list: &List<T, H>, entry: T) {
    let count = list.get().len();
    let size = size_of::<H>() + (count + 1).next_power_of_two() * size_of::<T>();
    // SAFETY: the block comes from `realloc`, and has room for the header and one more entry.
    unsafe {
        let header = libc::realloc(list.as_ptr().cast(), size).cast::<H>();
        if header.is_null() {
            handle_alloc_error(Layout::new::<T>());
        }
        header.write(H::of::<T>(count + 1));
        header.add(1).cast::<T>().add(count).write(entry);
        list.set(header);
    }
}

/// Values that stay in place until their class is disposed of, which for most is never.
#[derive(Default)]
pub(crate) struct Keep(Vec<Box<dyn Any + Send>>);

impl Keep {
    pub(crate) fn value<T: Any + Send>(&mut self, value: T) -> &'static T {
        let boxed = Box::new(value);
        let address = ptr::from_ref(&*boxed);
        self.0.push(boxed);
        // SAFETY: the box is dropped only with its class, after which its metadata may not be used.
        unsafe { &*address }
    }

    /// A copy of `bytes`, which have no zero among them.
    pub(crate) fn text(&mut self, bytes: &[u8]) -> Text {
        Text::new(self.value(CString::new(bytes).unwrap_or_default()).as_c_str())
    }
}
