// The system's <spawn.h> has a field named `__used`, which our <sys/cdefs.h> makes a macro.

#pragma clang system_header

#include <sys/cdefs.h>

#pragma push_macro("__used")
#undef __used
#include_next <spawn.h>
#pragma pop_macro("__used")
