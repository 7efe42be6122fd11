// A Mac declares `asprintf`, `dladdr`, `strcasestr` and the like unless asked not to; glibc declares them
// only when asked to. This asks, for a program that has not chosen a standard of its own.

#pragma clang system_header

#if !defined(_GNU_SOURCE) && !defined(_POSIX_C_SOURCE) && !defined(_XOPEN_SOURCE) && !defined(_FEATURES_H)
#define _GNU_SOURCE
#define ISAKIT_IMPLIED_GNU_SOURCE
#endif

#include_next <features.h>
