// The system's <asm/stat.h> has a field named `__unused`, which our <sys/cdefs.h> makes a macro.

#pragma clang system_header

#include <sys/cdefs.h>

#pragma push_macro("__unused")
#undef __unused
#include_next <asm/stat.h>
#pragma pop_macro("__unused")
