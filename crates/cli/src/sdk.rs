//! The headers and libraries inside this executable.

use anyhow::Result;
use toolchain::{Archive, Bundle, Toolchain};

/// An archive that the build script made. The assembler copies tens of megabytes in a moment,
/// where `include_bytes!` takes seconds at every change to the library.
macro_rules! embedded {
    ($name:ident) => {{
        mod bytes {
            std::arch::global_asm!(
                ".pushsection .rodata.sdk, \"a\"",
                concat!("/* ", env!(concat!(stringify!($name), "_HASH")), " */"),
                ".globl {start}",
                ".hidden {start}",
                "{start}:",
                concat!(".incbin \"", env!(concat!(stringify!($name), "_PATH")), "\""),
                ".popsection",
                start = sym $name,
            );

            const SIZE: usize = super::number(env!(concat!(stringify!($name), "_SIZE")));

            unsafe extern "C" {
                pub safe static $name: [u8; SIZE];
            }
        }
        Archive { hash: env!(concat!(stringify!($name), "_HASH")), tar: &bytes::$name }
    }};
}

const fn number(digits: &str) -> usize {
    match usize::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("the build script gives sizes in decimal"),
    }
}

pub fn bundle() -> Bundle {
    Bundle { headers: embedded!(HEADERS), libraries: embedded!(LIBRARIES) }
}

/// The user's clang with this executable's SDK.
pub fn toolchain() -> Result<Toolchain> {
    Toolchain::new(&bundle())
}
