// The system's <regex.h> has a field named `__used`, which our <sys/cdefs.h> makes a macro.

#pragma clang system_header

#include <sys/cdefs.h>

#pragma push_macro("__used")
#undef __used
#include_next <regex.h>
#pragma pop_macro("__used")
