//! A `@catch (id)` for Rust, whose own `catch_unwind` aborts on a foreign exception.

use std::arch::naked_asm;
use std::ffi::c_void;

use crate::exception;

/// Calls `body(context)`. Gives null, or the exception to pass to `objc_begin_catch`.
///
/// # Safety
/// `body` may be called with `context`.
#[unsafe(naked)]
pub(crate) unsafe extern "C-unwind" fn call_catching(
    context: *mut c_void,
    body: unsafe extern "C-unwind" fn(*mut c_void),
) -> *mut c_void {
    naked_asm!(
        ".Lcatch_start:",
        ".cfi_startproc",
        ".cfi_personality 0x9b, .Lcatch_personality",
        ".cfi_lsda 0x1b, .Lcatch_table",
        "push rax",
        ".cfi_def_cfa_offset 16",
        ".Lcatch_call: call rsi",
        ".Lcatch_returned: xor eax, eax",
        ".Lcatch_landing: pop rcx",
        ".cfi_def_cfa_offset 8",
        "ret",
        ".cfi_endproc",
        ".pushsection .data.rel.ro.isakit_catch, \"aw\"",
        ".p2align 3",
        ".Lcatch_personality: .quad __gxx_personality_v0",
        ".Lcatch_type: .quad {any_object}",
        ".popsection",
        // The table of the C++ ABI: a header, one call site, one action and one type.
        ".pushsection .gcc_except_table.isakit_catch, \"a\"",
        ".p2align 2",
        ".Lcatch_table: .byte 0xff, 0x9b",
        ".uleb128 .Lcatch_types - .Lcatch_header",
        ".Lcatch_header: .byte 0x01",
        ".uleb128 .Lcatch_actions - .Lcatch_sites",
        ".Lcatch_sites: .uleb128 .Lcatch_call - .Lcatch_start",
        ".uleb128 .Lcatch_returned - .Lcatch_call",
        ".uleb128 .Lcatch_landing - .Lcatch_start",
        ".uleb128 1",
        ".Lcatch_actions: .byte 1, 0",
        ".p2align 2",
        ".long .Lcatch_type - .",
        ".Lcatch_types:",
        ".popsection",
        any_object = sym exception::ANY_OBJECT,
    )
}

/// The C++ personality understands our type records, and C++ `catch` clauses come here too.
#[unsafe(no_mangle)]
#[unsafe(naked)]
pub(crate) unsafe extern "C" fn __objc_personality_v0() {
    naked_asm!(".cfi_startproc", "jmp __gxx_personality_v0@PLT", ".cfi_endproc")
}
