//! Everything that a program links, as one library, so that a process has one copy of each static.

use heap as _;

/// Called by the constructor in `link/image.s`.
#[unsafe(no_mangle)]
extern "C" fn isakit_register_image() {}
