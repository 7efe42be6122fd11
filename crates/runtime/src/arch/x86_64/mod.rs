//! x86-64, System V.
//!
//! Naked functions get no unwind tables, so each writes its own: exceptions pass through them, and
//! debuggers step through them.

mod caller;
mod catch;
mod convention;
mod frame;
mod messengers;
mod registers;
mod signal;
pub(crate) mod trampoline;
mod variadic;

pub(crate) use caller::{HAND_OFF_DISTANCES, next_callee, passes_result_on};
pub(crate) use catch::{__objc_personality_v0, call_catching};
pub use convention::{Convention, Returns};
pub use frame::{Frame, intercept};
pub use messengers::*;
pub(crate) use registers::Registers;
pub(crate) use signal::Interrupted;
pub use variadic::VaList;

/// Defines an exported function that passes its return address to `$target`, after its own one,
/// four or five word-sized arguments.
macro_rules! with_return_address {
    (fn $name:ident($first:ty) -> $result:ty = $target:path) => {
        $crate::arch::with_return_address!(@ "rsi", $name($first) -> $result = $target);
    };
    (fn $name:ident($a:ty, $b:ty, $c:ty, $d:ty) -> $result:ty = $target:path) => {
        $crate::arch::with_return_address!(@ "r8", $name($a, $b, $c, $d) -> $result = $target);
    };
    (fn $name:ident($a:ty, $b:ty, $c:ty, $d:ty, $e:ty) = $target:path) => {
        $crate::arch::with_return_address!(@ "r9", $name($a, $b, $c, $d, $e) -> () = $target);
    };
    (@ $register:literal, $name:ident($($type:ty),*) -> $result:ty = $target:path) => {
        /// # Safety
        /// As for the function that it passes to.
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name($(_: $type),*) -> $result {
            std::arch::naked_asm!(
                ".cfi_startproc",
                concat!("mov ", $register, ", [rsp]"),
                "jmp {target}",
                ".cfi_endproc",
                target = sym $target,
            )
        }
    };
}
pub(crate) use with_return_address;

/// The body of a naked function that hands its arguments, whatever they are, to the handler in the
/// static `$handler`. See [`intercept`].
#[macro_export]
macro_rules! intercept_with {
    ($handler:path) => {
        ::std::arch::naked_asm!(
            ".cfi_startproc",
            "mov r11, [rip + {handler}@GOTPCREL]",
            "mov r11, [r11]",
            "jmp {intercept}",
            ".cfi_endproc",
            handler = sym $handler,
            intercept = sym $crate::arch::intercept,
        )
    };
}
