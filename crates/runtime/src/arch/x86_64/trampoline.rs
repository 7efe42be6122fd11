//! The code that turns a message into a call of a block.

pub(crate) const PAGE_SIZE: usize = 4096;
pub(crate) const SIZE: usize = 32;
/// Where the entry for struct returns lies in a trampoline.
pub(crate) const STRET_ENTRY: usize = 16;

// Each entry puts the receiver in place of the selector and the block in place of the receiver. The
// block lies one page after the trampoline's start.
std::arch::global_asm!(
    ".pushsection .rodata.isakit_trampoline, \"a\"",
    ".globl isakit_trampoline",
    ".hidden isakit_trampoline",
    ".balign {size}",
    "isakit_trampoline:",
    ".Ltrampoline: mov rsi, rdi",
    "mov rdi, [rip + .Ltrampoline + {page_size}]",
    "jmp [rdi + 16]",
    ".balign {stret_entry}, 0xcc",
    "mov rdx, rsi",
    "mov rsi, [rip + .Ltrampoline + {page_size}]",
    "jmp [rsi + 16]",
    ".balign {size}, 0xcc",
    ".popsection",
    size = const SIZE,
    stret_entry = const STRET_ENTRY,
    page_size = const PAGE_SIZE,
);

unsafe extern "C" {
    #[link_name = "isakit_trampoline"]
    pub(crate) safe static CODE: [u8; SIZE];
}
