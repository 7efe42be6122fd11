//! `objc_msgSend` and its kin. `send::cache` gives the protocol that the probe follows.
//!
//! A messenger may change only r10, r11 and the flags: rax holds a variadic call's count of vector
//! arguments. In the `_stret` forms rdi is the result's address, and the other arguments move up one.
#![allow(clippy::missing_safety_doc, reason = "each is called with the signature of the method")]

use std::arch::naked_asm;
use std::mem::offset_of;

use abi::isa::CLASS_MASK;
use abi::metadata::{self, Imp, Method};

use super::{Frame, Returns, intercept};
use crate::send::{forward, lookup};
use crate::{Class, tagged};

/// Joins lines of assembly, each given in pieces.
macro_rules! lines {
    ($([$($piece:expr),*])*) => { concat!($($($piece,)* "\n"),*) };
}

/// In: the receiver. Out: its class in r10. Goes to label 8 for nil, and to 7 for a tagged pointer.
macro_rules! class_of_receiver {
    ($receiver:literal, $low_byte:literal) => {
        lines! {
            ["test ", $receiver, ", ", $receiver]
            ["jz 8f"]
            ["test ", $low_byte, ", 1"]
            ["jnz 7f"]
            ["movabs r10, {class_mask}"]
            ["and r10, [", $receiver, "]"]
            ["2:"]
        }
    };
}

/// The out-of-line half of `class_of_receiver`. Clobbers r11.
macro_rules! class_of_tagged_receiver {
    ($receiver:literal) => {
        lines! {
            ["7: mov r10, ", $receiver]
            ["and r10d, 0xe"]
            ["mov r11, [rip + {tagged_classes}@GOTPCREL]"]
            ["mov r10, [r11 + r10 * 4]"]
            ["test r10, r10"]
            ["jnz 2b"]
            ["mov r10, ", $receiver]
            ["shr r10d, 4"]
            ["movzx r10d, r10b"]
            ["mov r11, [rip + {extended_classes}@GOTPCREL]"]
            ["mov r10, [r11 + r10 * 8]"]
            ["test r10, r10"]
            ["jnz 2b"]
            ["mov rdi, ", $receiver]
            ["jmp {unknown_tag}"]
        }
    };
}

/// In: the class in r10, and the selector. Runs `$hit` with the method in r11 and jumps to it, or
/// goes to the lookup. Clobbers r11, and keeps rax in the red zone while it steps past collisions.
macro_rules! probe {
    ($selector:literal, $hit:literal) => {
        lines! {
            ["lea r11, [", $selector, " * 8]"]
            ["xor r11, ", $selector]
            ["and r11d, [r10 + {mask}]"]
            ["add r11, [r10 + {table}]"]
            ["mov r11, [r11]"]
            ["cmp ", $selector, ", [r11]"]
            ["jne 4f"]
            [$hit]
            ["jmp [r11 + {imp}]"]
            ["4: mov [rsp - 8], rax"]
            ["lea rax, [", $selector, " * 8]"]
            ["xor rax, ", $selector]
            ["5: cmp qword ptr [r11], 0"]
            ["je 6f"]
            ["add eax, 8"]
            ["and eax, [r10 + {mask}]"]
            ["mov r11, [r10 + {table}]"]
            ["mov r11, [r11 + rax]"]
            ["cmp ", $selector, ", [r11]"]
            ["jne 5b"]
            ["mov rax, [rsp - 8]"]
            [$hit]
            ["jmp [r11 + {imp}]"]
            ["6: mov rax, [rsp - 8]"]
            ["mov r11, [rip + {lookup}@GOTPCREL]"]
            ["jmp {intercept}"]
        }
    };
    (normal) => {
        probe!("rsi", "")
    };
    // A cached miss, which has no types, must go to the forwarder for struct returns.
    (stret) => {
        probe!("rdx", "cmp qword ptr [r11 + 8], 0\nje _objc_msgForward_stret@PLT")
    };
}

macro_rules! messenger {
    ($name:ident, $lookup:ident, [$($line:expr),* $(,)?] $(, $($operand:tt)*)?) => {
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                // The function starts its own section, so this aligns it and adds no padding.
                ".p2align 6",
                ".cfi_startproc",
                $($line,)*
                ".cfi_endproc",
                mask = const offset_of!(metadata::Class, cache_mask),
                table = const offset_of!(metadata::Class, cache),
                imp = const Method::IMP_OFFSET,
                lookup = sym $lookup,
                intercept = sym intercept,
                $($($operand)*)?
            )
        }
    };
}

/// A messenger that starts at the receiver's class, and runs `$nil` for a nil receiver.
macro_rules! receiver_messenger {
    ($name:ident, $lookup:ident, $receiver:literal, $low_byte:literal, $probe:expr, $nil:expr) => {
        messenger!(
            $name,
            $lookup,
            [class_of_receiver!($receiver, $low_byte), $probe, class_of_tagged_receiver!($receiver), "8:", $nil, "ret"],
            class_mask = const CLASS_MASK,
            tagged_classes = sym tagged::CLASSES,
            extended_classes = sym tagged::EXTENDED_CLASSES,
            unknown_tag = sym tagged::unknown_tag,
        );
    };
}

macro_rules! zero_results {
    ($x87:literal) => {
        lines!([$x87]["xor eax, eax"]["xor edx, edx"]["xorps xmm0, xmm0"]["xorps xmm1, xmm1"])
    };
}

receiver_messenger!(objc_msgSend, look_up, "rdi", "dil", probe!(normal), zero_results!(""));
receiver_messenger!(
    objc_msgSend_fpret,
    look_up,
    "rdi",
    "dil",
    probe!(normal),
    zero_results!("fldz")
);
receiver_messenger!(
    objc_msgSend_fp2ret,
    look_up,
    "rdi",
    "dil",
    probe!(normal),
    zero_results!("fldz\nfldz")
);
receiver_messenger!(objc_msgSend_stret, look_up_stret, "rsi", "sil", probe!(stret), "mov rax, rdi");

/// A messenger that takes the address of a receiver and a class, and runs `$step` on that class.
macro_rules! super_messenger {
    ($name:ident, $lookup:ident, $pair:literal, $step:literal, $probe:expr) => {
        messenger!($name, $lookup, [lines!(["mov r10, [", $pair, " + 8]"]["mov ", $pair, ", [", $pair, "]"][$step]), $probe]);
    };
}

super_messenger!(objc_msgSendSuper, look_up, "rdi", "", probe!(normal));
super_messenger!(objc_msgSendSuper2, look_up, "rdi", "mov r10, [r10 + 8]", probe!(normal));
super_messenger!(objc_msgSendSuper_stret, look_up_stret, "rsi", "", probe!(stret));
super_messenger!(
    objc_msgSendSuper2_stret,
    look_up_stret,
    "rsi",
    "mov r10, [r10 + 8]",
    probe!(stret)
);

extern "C-unwind" fn look_up(frame: &mut Frame, class: Class) -> Option<Imp> {
    lookup::for_frame(frame, Returns::InRegisters, class).imp()
}

extern "C-unwind" fn look_up_stret(frame: &mut Frame, class: Class) -> Option<Imp> {
    let method = lookup::for_frame(frame, Returns::InMemory, class);
    if lookup::is_miss(method) { Some(_objc_msgForward_stret) } else { method.imp() }
}

/// Calls the method that is passed in place of a selector.
macro_rules! invoker {
    ($name:ident, $method:literal) => {
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                concat!("mov r11, [", $method, " + {imp}]"),
                concat!("mov ", $method, ", [", $method, "]"),
                "jmp r11",
                ".cfi_endproc",
                imp = const Method::IMP_OFFSET,
            )
        }
    };
}

invoker!(method_invoke, "rsi");
invoker!(method_invoke_stret, "rdx");

/// Goes to the user's handler if there is one, and otherwise to `forward::handle`.
macro_rules! forwarder {
    ($name:ident, $user_handler:path, $handler:ident) => {
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub unsafe extern "C-unwind" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                "mov r11, [rip + {user_handler}@GOTPCREL]",
                "mov r11, [r11]",
                "test r11, r11",
                "jz 2f",
                "jmp r11",
                "2: mov r11, [rip + {handler}@GOTPCREL]",
                "jmp {intercept}",
                ".cfi_endproc",
                user_handler = sym $user_handler,
                handler = sym $handler,
                intercept = sym intercept,
            )
        }
    };
}

forwarder!(_objc_msgForward, forward::USER_HANDLER, forward_normal);
forwarder!(_objc_msgForward_stret, forward::USER_STRET_HANDLER, forward_stret);

extern "C-unwind" fn forward_normal(frame: &mut Frame) -> Option<Imp> {
    forward::handle(frame, Returns::InRegisters)
}

extern "C-unwind" fn forward_stret(frame: &mut Frame) -> Option<Imp> {
    forward::handle(frame, Returns::InMemory)
}
