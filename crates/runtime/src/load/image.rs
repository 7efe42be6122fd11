//! Finds the executable and the shared libraries that hold Objective-C, by the note in each.

use std::ffi::CString;
use std::ops::Range;
use std::os::unix::ffi::OsStringExt;
use std::sync::OnceLock;

use abi::Text;
use abi::image::Descriptor;

use super::elf::{Object, for_each_object};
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
        let home = Object::containing(std::ptr::from_ref(descriptor).addr());
        if let Some(library) = home.filter(|home| home.path != Text::EMPTY) {
            (image.addresses, image.path) = (library.addresses(), library.path);
        }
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
