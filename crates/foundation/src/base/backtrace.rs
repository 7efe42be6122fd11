//! The call stack, as addresses and as the lines that a Mac prints.

use std::ffi::c_void;

use crate::prelude::Text;

/// One line for each address: its number, its image, itself, and its function with an offset.
pub fn symbols(addresses: &[usize]) -> Vec<String> {
    let line = |(index, &address): (usize, &usize)| {
        let (image, function) = (image_name(address), function_name(address));
        format!("{index:<4}{image:<36}{address:#018x} {function} + {}", offset_in_function(address))
    };
    addresses.iter().enumerate().map(line).collect()
}

fn image_name(address: usize) -> String {
    // SAFETY: `dladdr` fills the struct or leaves it zero, and the path lives as long as its image.
    let path = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(address as *const c_void, &mut info);
        Text::from_ptr(info.dli_fname)
    };
    path.map_or("???".into(), Text::to_str).rsplit('/').next().unwrap_or_default().to_owned()
}

/// Methods are local symbols, which only the image's symbol table on disk has.
fn function_name(address: usize) -> String {
    let mut name = None;
    // The last answer is the function that the others were inlined into.
    backtrace::resolve(address as *mut c_void, |symbol| {
        name = symbol.name().map(|name| format!("{name:#}"))
    });
    name.unwrap_or_else(|| "???".into())
}

/// Where the function that a return address is in starts, if that is known.
pub fn function_start(address: usize) -> Option<usize> {
    unsafe extern "C" {
        safe fn _Unwind_FindEnclosingFunction(return_address: usize) -> usize;
    }
    Some(_Unwind_FindEnclosingFunction(address)).filter(|&start| start != 0)
}

fn offset_in_function(address: usize) -> usize {
    function_start(address).map_or(0, |start| address - start)
}
