/* Gathers what every program runs and reads before `main`. The system maps 64 KiB around each page
   that is touched, so scattered code costs time and memory. A missing pattern costs only that. */
SECTIONS {
    .text.startup.isakit : {
        *(.text.*isakit_heap* .text*.mi_* .text*._mi_* .text.unix_mmap* .text.chacha_* .text.__popcount*)
        *(.text.*isakit_runtime*load* .text.*isakit_runtime*Registry* .text.*isakit_runtime*registry*)
        *(.text.*isakit_runtime*selector* .text.*isakit_runtime*initialize* .text.*isakit_runtime*realize*)
        *(.text.*isakit_runtime*lookup* .text.*isakit_runtime*pool* .text.*isakit_runtime*family*)
        *(.text.*isakit_runtime*4fork* .text.*isakit_sys*)
        *(.text.*isakit_runtime*x86_64* .text.objc_a* .text.objc_msg* .text._objc_root* .text.object_get*)
        *(.text.*NSObject?alloc? .text.*NSObject?init* .text.*NSObject?dealloc?)
        *(.text.isakit_register_image .text.*6isakit5start* .text.*isakit_*7install*)
        *(.text.*hashbrown*6insert* .text.*hashbrown*key_value* .text.*hashbrown*reserve_rehash*)
        *(.text.*hashbrown*with_capacity* .text.*raw_vec* .text.*lock_api*)
        *(.text.*3std*4once* .text.*3std*once_lock* .text.*3std*3env* .text.*3std*4args* .text.*set_hook*)
    }
    .rodata.startup.isakit : {
        *(.rodata.*isakit_heap* .rodata.*isakit_runtime* .rodata.*3std*4once* .rodata.mi_* .rodata._mi_*)
    }
    /* The names of selectors and classes. */
    .rodata.str1.1 : { *(.rodata.str1.1) }

    /* The rest is merged too, since GNU ld takes twice as long over a section for each function.
       Constants are not: ld would write them at one stroke, and the system then maps them in large pieces. */
    .text.seldom : { *(.text.unlikely .text.unlikely.*) }
    .text : { *(.text .text.*) }
    .gcc_except_table : { *(.gcc_except_table.*) }
    .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
    .data : { *(.data .data.*) }
    .bss : { *(.bss .bss.*) }
}
