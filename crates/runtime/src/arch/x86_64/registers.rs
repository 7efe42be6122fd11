//! The registers that a call preserves, which are all that unwinding has to track.

use std::arch::naked_asm;
use std::ffi::c_void;
use std::mem::offset_of;

/// The state of a function that is waiting for a call to return.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Registers {
    /// In the order of `DWARF_NUMBERS`.
    pub words: [usize; Self::DWARF_NUMBERS.len()],
    /// What a landing pad is given: the exception, and which clause takes it.
    pub results: [usize; 2],
}

impl Registers {
    /// rbx, rbp, r12 to r15, the return address and rsp.
    pub const DWARF_NUMBERS: [u16; 8] = [3, 6, 12, 13, 14, 15, 16, 7];
    pub const RETURN_ADDRESS: usize = 6;
    pub const STACK_POINTER: usize = 7;

    /// Shows `body` the caller's registers, and then goes on with whatever it leaves in them.
    ///
    /// # Safety
    /// `body` leaves them unchanged, or as a landing pad further up the stack expects them.
    #[inline(always)]
    pub unsafe fn switch<F: FnMut(&mut Self)>(mut body: F) {
        unsafe extern "C-unwind" fn run<F: FnMut(&mut Registers)>(
            body: *mut c_void,
            registers: &mut Registers,
        ) {
            // SAFETY: `switch` passes an `F`.
            unsafe { (*body.cast::<F>())(registers) }
        }
        // SAFETY: the context is what `run` expects, and the rest is the caller's duty.
        unsafe { save_call_and_load((&raw mut body).cast(), run::<F>) }
    }
}

#[unsafe(naked)]
unsafe extern "C-unwind" fn save_call_and_load(
    context: *mut c_void,
    body: unsafe extern "C-unwind" fn(*mut c_void, &mut Registers),
) {
    naked_asm!(
        ".cfi_startproc",
        "sub rsp, {frame}",
        ".cfi_adjust_cfa_offset {frame}",
        "mov [rsp], rbx",
        "mov [rsp + 8], rbp",
        "mov [rsp + 16], r12",
        "mov [rsp + 24], r13",
        "mov [rsp + 32], r14",
        "mov [rsp + 40], r15",
        "mov rax, [rsp + {frame}]",
        "mov [rsp + 48], rax",
        "lea rax, [rsp + {frame} + 8]",
        "mov [rsp + 56], rax",
        "mov qword ptr [rsp + {results}], 0",
        "mov qword ptr [rsp + {results} + 8], 0",
        "mov rax, rsi",
        "mov rsi, rsp",
        "call rax",
        "mov rbx, [rsp]",
        "mov rbp, [rsp + 8]",
        "mov r12, [rsp + 16]",
        "mov r13, [rsp + 24]",
        "mov r14, [rsp + 32]",
        "mov r15, [rsp + 40]",
        "mov rcx, [rsp + 48]",
        "mov rax, [rsp + {results}]",
        "mov rdx, [rsp + {results} + 8]",
        // This comes last, since a signal's handler may write below the stack pointer.
        "mov rsp, [rsp + 56]",
        ".cfi_def_cfa_offset 0",
        ".cfi_register rip, rcx",
        "push rcx",
        ".cfi_def_cfa_offset 8",
        "ret",
        ".cfi_endproc",
        // The extra word keeps the stack aligned.
        frame = const size_of::<Registers>() + 8,
        results = const offset_of!(Registers, results),
    )
}
