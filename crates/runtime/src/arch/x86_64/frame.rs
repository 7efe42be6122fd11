//! A call's registers as data: catching a call into a `Frame`, and making a call from one.

use std::arch::naked_asm;
use std::mem::offset_of;

use abi::Sel;
use abi::metadata::Imp;

use super::Returns;
use crate::Id;

/// The first two fields are laid out as a `va_list`'s register save area.
#[repr(C)]
pub struct Frame {
    /// rdi, rsi, rdx, rcx, r8 and r9.
    pub(super) integers: [usize; 6],
    pub(super) vectors: [u128; 8],
    /// rax, which a variadic function reads.
    pub(super) vector_count: usize,
    /// The arguments that are passed in memory.
    pub(super) stack: *mut u8,
    /// rax and rdx.
    pub(super) integer_results: [usize; 2],
    pub(super) vector_results: [u128; 2],
    pub(super) x87_results: [u128; 2],
    pub(super) x87_count: usize,
}

impl Frame {
    pub(super) fn zeroed() -> Self {
        // SAFETY: every field is an integer or a raw pointer.
        unsafe { std::mem::zeroed() }
    }

    /// For a frame that holds a message.
    pub(crate) fn receiver_and_selector(&self, returns: Returns) -> (Option<Id>, Sel) {
        let first = self.integers[returns.hidden_arguments()..].as_ptr();
        // SAFETY: those are a message's first two arguments.
        unsafe { (first.cast::<Option<Id>>().read(), first.add(1).cast::<Sel>().read()) }
    }

    pub(crate) fn set_receiver(&mut self, receiver: Id, returns: Returns) {
        self.integers[returns.hidden_arguments()] = receiver.address();
    }

    /// Sets a result that is a pointer or an integer.
    pub fn set_result(&mut self, word: usize) {
        self.integer_results[0] = word;
    }

    /// The caller's, in a frame that `intercept` made.
    pub(crate) fn stack_pointer(&self) -> usize {
        self.stack.addr()
    }

    /// For a frame that `intercept` made.
    pub fn return_address(&self) -> usize {
        // SAFETY: it lies just under the arguments on the stack.
        unsafe { self.stack.cast::<usize>().sub(1).read() }
    }
}

/// A naked function's body, which may name the fields of `Frame`.
macro_rules! frame_asm {
    ($($line:expr),* $(,)? $(; $($operand:tt)*)?) => {
        naked_asm!(
            ".cfi_startproc",
            "push rbp",
            ".cfi_def_cfa_offset 16",
            ".cfi_offset rbp, -16",
            "mov rbp, rsp",
            ".cfi_def_cfa_register rbp",
            $($line,)*
            "leave",
            ".cfi_def_cfa rsp, 8",
            "ret",
            ".cfi_endproc",
            vectors = const offset_of!(Frame, vectors),
            vector_count = const offset_of!(Frame, vector_count),
            stack = const offset_of!(Frame, stack),
            integer_results = const offset_of!(Frame, integer_results),
            vector_results = const offset_of!(Frame, vector_results),
            x87_results = const offset_of!(Frame, x87_results),
            x87_count = const offset_of!(Frame, x87_count),
            $($($operand)*)?
        )
    };
}

/// Loads the argument registers from the frame at r10.
macro_rules! load_arguments {
    () => {
        "mov rdi, [r10]
         mov rsi, [r10 + 8]
         mov rdx, [r10 + 16]
         mov rcx, [r10 + 24]
         mov r8, [r10 + 32]
         mov r9, [r10 + 40]
         .irp n, 0, 1, 2, 3, 4, 5, 6, 7
         movaps xmm\\n, [r10 + {vectors} + 16 * \\n]
         .endr
         mov rax, [r10 + {vector_count}]"
    };
}

/// Saves the arguments of the call in progress, and calls the handler in r11 with that frame and
/// with r10. If the handler gives an implementation, the call goes on to it with the frame's
/// arguments; otherwise it returns the frame's results.
///
/// Cache misses, forwarding and variadic functions all come through here.
///
/// # Safety
/// Reached by a jump, with the stack as the caller left it.
#[unsafe(naked)]
pub unsafe extern "C-unwind" fn intercept() {
    frame_asm!(
        "sub rsp, {size}",
        "and rsp, -16",
        "mov [rsp], rdi",
        "mov [rsp + 8], rsi",
        "mov [rsp + 16], rdx",
        "mov [rsp + 24], rcx",
        "mov [rsp + 32], r8",
        "mov [rsp + 40], r9",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movaps [rsp + {vectors} + 16 * \\n], xmm\\n",
        ".endr",
        "mov [rsp + {vector_count}], rax",
        "lea rax, [rbp + 16]",
        "mov [rsp + {stack}], rax",
        "xorps xmm0, xmm0",
        ".irp n, 0, 1, 2, 3, 4, 5",
        "movaps [rsp + {integer_results} + 16 * \\n], xmm0",
        ".endr",
        "mov rdi, rsp",
        "mov rsi, r10",
        "call r11",
        "test rax, rax",
        "jz 2f",
        "mov r11, rax",
        "mov r10, rsp",
        load_arguments!(),
        ".cfi_remember_state",
        "leave",
        ".cfi_def_cfa rsp, 8",
        "jmp r11",
        ".cfi_restore_state",
        "2: cmp qword ptr [rsp + {x87_count}], 1",
        "jb 4f",
        "je 3f",
        "fld tbyte ptr [rsp + {x87_results} + 16]",
        "3: fld tbyte ptr [rsp + {x87_results}]",
        "4: mov rax, [rsp + {integer_results}]",
        "mov rdx, [rsp + {integer_results} + 8]",
        "movaps xmm0, [rsp + {vector_results}]",
        "movaps xmm1, [rsp + {vector_results} + 16]";
        size = const size_of::<Frame>(),
    )
}

/// Calls `imp` with the frame's arguments, and saves its results there.
///
/// # Safety
/// The frame holds what `imp` takes, and its `x87_count` is what `imp` returns. `stack_size` is a
/// multiple of 16, and `frame.stack` points to that many bytes.
#[unsafe(naked)]
pub(super) unsafe extern "C-unwind" fn call(frame: &mut Frame, imp: Imp, stack_size: usize) {
    frame_asm!(
        "push rdi",
        "push rdi",
        "mov r10, rdi",
        "mov r11, rsi",
        "mov rax, [r10 + {stack}]",
        "jmp 3f",
        "2: push qword ptr [rax + rdx]",
        "3: sub rdx, 8",
        "jae 2b",
        load_arguments!(),
        "call r11",
        "mov r10, [rbp - 8]",
        "mov [r10 + {integer_results}], rax",
        "mov [r10 + {integer_results} + 8], rdx",
        "movaps [r10 + {vector_results}], xmm0",
        "movaps [r10 + {vector_results} + 16], xmm1",
        "cmp qword ptr [r10 + {x87_count}], 1",
        "jb 4f",
        "fstp tbyte ptr [r10 + {x87_results}]",
        "je 4f",
        "fstp tbyte ptr [r10 + {x87_results} + 16]",
        "4:",
    )
}

const _: () = assert!(offset_of!(Frame, vectors) == 48);
const _: () = assert!(size_of::<Frame>() - offset_of!(Frame, integer_results) == 6 * 16);
