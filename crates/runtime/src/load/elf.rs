//! The executable and the shared libraries of the process, as the dynamic loader describes them.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::slice;

use abi::Text;
use abi::image::{Descriptor, NOTE_NAME};

/// Valid while the object is loaded.
#[derive(Clone, Copy)]
pub(crate) struct Object {
    base: usize,
    /// Empty for the executable.
    pub path: Text,
    headers: &'static [libc::Elf64_Phdr],
}

pub(super) fn for_each_object(mut visit: &mut dyn FnMut(Object)) {
    unsafe extern "C" fn callback(
        info: *mut libc::dl_phdr_info,
        _: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader's description is valid during the call, and its path while the object is loaded.
        unsafe {
            let headers = slice::from_raw_parts((*info).dlpi_phdr, (*info).dlpi_phnum.into());
            let path = Text::from_ptr((*info).dlpi_name).unwrap_or(Text::EMPTY);
            (*visit.cast::<&mut dyn FnMut(Object)>())(Object {
                base: (*info).dlpi_addr as usize,
                path,
                headers,
            });
        }
        0
    }
    // SAFETY: the context is what `callback` expects.
    unsafe { libc::dl_iterate_phdr(Some(callback), (&raw mut visit).cast()) };
}

impl Object {
    pub fn containing(address: usize) -> Option<Self> {
        let mut found = None;
        for_each_object(&mut |object| {
            if object.segment_at(address).is_some() {
                found = Some(object);
            }
        });
        found
    }

    /// The loaded segment that holds an address.
    pub fn segment_at(&self, address: usize) -> Option<Range<usize>> {
        self.segments(libc::PT_LOAD).map(|segment| segment.0).find(|range| range.contains(&address))
    }

    /// The addresses and the alignment of each segment of a kind.
    pub fn segments(&self, kind: u32) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.headers.iter().filter(move |header| header.p_type == kind).map(|header| {
            let start = self.base.wrapping_add(header.p_vaddr as usize);
            (start..start + header.p_memsz as usize, header.p_align as usize)
        })
    }

    pub fn addresses(&self) -> Range<usize> {
        let loaded = self.segments(libc::PT_LOAD).map(|segment| segment.0);
        loaded.reduce(|first, last| first.start..last.end).unwrap_or_default()
    }

    /// Its lists, if it holds Objective-C.
    pub fn descriptor(&self) -> Option<&'static Descriptor> {
        const HEADER: usize = 12;
        for (mut rest, alignment) in self.segments(libc::PT_NOTE) {
            while rest.len() >= HEADER {
                // SAFETY: a note is the sizes of its name and its value, a type, and then those two.
                // Ours has the distance from its value to the descriptor.
                unsafe {
                    let [name_size, value_size, _] =
                        (rest.start as *const [u32; 3]).read().map(|size| size as usize);
                    let name = slice::from_raw_parts((rest.start + HEADER) as *const u8, name_size);
                    let value =
                        (rest.start + HEADER + name_size).next_multiple_of(alignment.max(4));
                    if name == NOTE_NAME {
                        let distance = (value as *const i32).read() as isize;
                        return Some(&*(value.wrapping_add_signed(distance) as *const Descriptor));
                    }
                    rest.start = (value + value_size).next_multiple_of(alignment.max(4));
                }
            }
        }
        None
    }
}
