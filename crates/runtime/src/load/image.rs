//! Finds the executable and the shared libraries that hold Objective-C, by the note in each.

use std::ffi::{CString, c_int, c_void};
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;
use std::slice;
use std::sync::OnceLock;

use abi::Text;
use abi::image::{Descriptor, NOTE_NAME};

use crate::Class;

/// What the library is called when it is linked into the executable.
const STATIC_LIBRARY: Text = Text::new(c"libisakit.a");

pub struct Image {
    pub(crate) descriptor: &'static Descriptor,
    addresses: Range<usize>,
    /// As the dynamic loader has it, which is empty for the executable.
    path: Text,
}

impl Image {
    pub(super) fn of_library(descriptor: &'static Descriptor) -> &'static Self {
        let mut image = Self { descriptor, addresses: 0..0, path: STATIC_LIBRARY };
        for_each_object(&mut |object| {
            let is_home = object.addresses().contains(&(std::ptr::from_ref(descriptor) as usize));
            if is_home && object.path != Text::EMPTY {
                (image.addresses, image.path) = (object.addresses(), object.path);
            }
        });
        Box::leak(Box::new(image))
    }

    pub fn name(&self) -> Text {
        static EXECUTABLE: OnceLock<CString> = OnceLock::new();
        if self.path != Text::EMPTY {
            return self.path;
        }
        let path = || {
            std::env::current_exe()
                .ok()
                .and_then(|path| CString::new(path.into_os_string().into_vec()).ok())
        };
        Text::new(EXECUTABLE.get_or_init(|| path().unwrap_or_default()))
    }

    /// `dladdr` calls the executable by the name that it was started with.
    pub(crate) fn is_named(&self, name: Text) -> bool {
        unsafe extern "C" {
            safe static program_invocation_name: Option<Text>;
        }
        name == self.name() || self.path == Text::EMPTY && Some(name) == program_invocation_name
    }

    pub fn contains(&self, address: usize) -> bool {
        self.addresses.contains(&address)
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> + use<> {
        super::classes_in(self.descriptor.classes.get())
    }

    /// Keeps `dlclose` from unloading the image, which the runtime's tables point into.
    pub(super) fn pin(&self) {
        if self.path != Text::EMPTY {
            // SAFETY: the path is a C string, and nothing new is loaded.
            unsafe {
                libc::dlopen(
                    self.path.as_ptr(),
                    libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE,
                )
            };
        }
    }
}

pub(super) fn all_loaded() -> Vec<Image> {
    let mut images = Vec::new();
    for_each_object(&mut |object| {
        if let Some(descriptor) = object.descriptor() {
            images.push(Image { descriptor, addresses: object.addresses(), path: object.path });
        }
    });
    images
}

/// An ELF object, as the dynamic loader describes it.
struct Object<'a> {
    base: usize,
    path: Text,
    headers: &'a [libc::Elf64_Phdr],
}

fn for_each_object(mut visit: &mut dyn FnMut(Object)) {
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

impl Object<'_> {
    /// The addresses and the alignment of each segment of a kind.
    fn segments(&self, kind: u32) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.headers.iter().filter(move |header| header.p_type == kind).map(|header| {
            let start = self.base.wrapping_add(header.p_vaddr as usize);
            (start..start + header.p_memsz as usize, header.p_align as usize)
        })
    }

    fn addresses(&self) -> Range<usize> {
        let loaded = self.segments(libc::PT_LOAD).map(|segment| segment.0);
        loaded.reduce(|first, last| first.start..last.end).unwrap_or_default()
    }

    fn descriptor(&self) -> Option<&'static Descriptor> {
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
