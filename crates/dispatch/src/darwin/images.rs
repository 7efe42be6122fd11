//! dyld's list of images, and the path of the program.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStringExt;
use std::sync::LazyLock;

static PROGRAM: LazyLock<CString> = LazyLock::new(|| {
    let path = std::env::current_exe().unwrap_or_default();
    CString::new(path.into_os_string().into_vec()).unwrap_or_default()
});

/// The name of each, which lasts while it is loaded, and its slide.
type Images = Vec<(*const c_char, isize)>;

fn images() -> Images {
    unsafe extern "C" fn add(info: *mut libc::dl_phdr_info, _: usize, all: *mut c_void) -> c_int {
        // SAFETY: the loader passes an image's record, and the list that it was given.
        unsafe {
            let libc::dl_phdr_info { dlpi_name: name, dlpi_addr: slide, .. } = *info;
            let name = if CStr::from_ptr(name).is_empty() { PROGRAM.as_ptr() } else { name };
            (*all.cast::<Images>()).push((name, slide as isize));
        }
        0
    }
    let mut all = Images::new();
    // SAFETY: `add` takes that list.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut all).cast()) };
    all
}

#[unsafe(no_mangle)]
extern "C" fn _dyld_image_count() -> u32 {
    images().len() as u32
}

#[unsafe(no_mangle)]
extern "C" fn _dyld_get_image_name(index: u32) -> *const c_char {
    images().get(index as usize).map_or(std::ptr::null(), |image| image.0)
}

#[unsafe(no_mangle)]
extern "C" fn _dyld_get_image_vmaddr_slide(index: u32) -> isize {
    images().get(index as usize).map_or(0, |image| image.1)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn _NSGetExecutablePath(path: *mut u8, size: &mut u32) -> c_int {
    let bytes = PROGRAM.as_bytes_with_nul();
    if bytes.len() > *size as usize {
        *size = bytes.len() as u32;
        return -1;
    }
    // SAFETY: the caller has room for `size` bytes.
    unsafe { path.copy_from(bytes.as_ptr(), bytes.len()) };
    0
}
