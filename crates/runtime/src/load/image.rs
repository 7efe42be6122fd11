//! Finds the executable and the shared libraries that hold Objective-C, by the note in each.

use std::ffi::{CString, OsStr};
use std::ops::Range;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::{env, io};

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
    /// The path as it was meant at loading, if it is relative.
    absolute: Option<CString>,
}

fn to_c_string(path: io::Result<PathBuf>) -> Option<CString> {
    CString::new(path.ok()?.into_os_string().into_vec()).ok()
}

impl Image {
    fn of(object: Object, descriptor: &'static Descriptor) -> Self {
        let path = Path::new(OsStr::from_bytes(object.path.bytes()));
        let is_relative = object.path != Text::EMPTY && path.is_relative();
        let absolute = is_relative.then(|| to_c_string(path::absolute(path))).flatten();
        Self { descriptor, addresses: object.addresses(), path: object.path, absolute }
    }

    pub(super) fn of_library(descriptor: &'static Descriptor) -> &'static Self {
        let home = Object::containing(std::ptr::from_ref(descriptor).addr());
        Box::leak(Box::new(match home.filter(|home| home.path != Text::EMPTY) {
            Some(library) => Self::of(library, descriptor),
            None => Self { descriptor, addresses: 0..0, path: STATIC_LIBRARY, absolute: None },
        }))
    }

    pub fn name(&'static self) -> Text {
        static EXECUTABLE: OnceLock<CString> = OnceLock::new();
        if self.path != Text::EMPTY {
            return self.absolute.as_deref().map_or(self.path, Text::new);
        }
        Text::new(EXECUTABLE.get_or_init(|| to_c_string(env::current_exe()).unwrap_or_default()))
    }

    /// `dladdr` calls an image by the name that it was started or opened with.
    pub(crate) fn is_named(&'static self, name: Text) -> bool {
        unsafe extern "C" {
            safe static program_invocation_name: Option<Text>;
        }
        let given =
            if self.path == Text::EMPTY { program_invocation_name } else { Some(self.path) };
        name == self.name() || Some(name) == given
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
            images.push(Image::of(object, descriptor));
        }
    });
    images
}
