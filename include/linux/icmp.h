// The system's <linux/icmp.h> has a field named `__unused`, which our <sys/cdefs.h> makes a macro.

#pragma clang system_header

#include <sys/cdefs.h>

#pragma push_macro("__unused")
#undef __unused
#include_next <linux/icmp.h>
#pragma pop_macro("__unused")
