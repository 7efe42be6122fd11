# Linked into every executable and shared library that holds Objective-C, since clang emits no
# constructor. It describes the image's lists, in the order of `abi::image::Descriptor`, and hands
# them to the runtime before any C constructor runs.
#
# Everything is in one COMDAT group, so linking this object twice is harmless.

        .intel_syntax noprefix

# An empty, retained copy of each section makes its bounds exist in every image.
        .macro list name
        .pushsection \name, "awR", @progbits
        .p2align 3
        .popsection
        .hidden __start_\name, __stop_\name
        .quad __start_\name, __stop_\name
        .endm

        .section .data.rel.ro.isakit_image, "awG", @progbits, isakit_image, comdat
        .p2align 3
        .weak isakit_image
        .hidden isakit_image
isakit_image:
        list objc_selrefs
        list objc_classlist
        list objc_nlclslist
        list objc_catlist
        list objc_nlcatlist
        list objc_protolist
        list objc_protorefs
        list objc_classrefs
        list objc_superrefs

        .section .text.isakit_image, "axG", @progbits, isakit_image, comdat
.Lconstructor:
        .cfi_startproc
        lea rdi, [rip + isakit_image]
        jmp isakit_register_image@PLT
        .cfi_endproc

        .section .init_array.00001, "awGR", @init_array, isakit_image, comdat
        .p2align 3
        .quad .Lconstructor

# This note lets the first constructor to run find the images whose own have not run yet.
        .section .note.isakit, "aGR", @note, isakit_image, comdat
        .p2align 2
        .long 7, 4, 1
        .asciz "isakit"
        .p2align 2
        .long isakit_image - .

        .section .note.GNU-stack, "", @progbits
