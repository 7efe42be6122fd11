# A frame that has cleaned up calls `_Unwind_Resume`. Under `--wrap=_Unwind_Resume` it comes here,
# so that the runtime's own unwinder can take the exception on. An image without this is only slower.

        .intel_syntax noprefix

        .section .text.__wrap__Unwind_Resume, "ax", @progbits
        .weak __wrap__Unwind_Resume
        .hidden __wrap__Unwind_Resume
        .type __wrap__Unwind_Resume, @function
__wrap__Unwind_Resume:
        .cfi_startproc
        mov rsi, [rip + __real__Unwind_Resume@GOTPCREL]
        jmp isakit_resume@PLT
        .cfi_endproc

        .section .note.GNU-stack, "", @progbits
