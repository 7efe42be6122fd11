// Adds to glibc's <sys/cdefs.h> the annotations that source written for a Mac expects from it.

#pragma clang system_header

#if __has_include_next(<sys/cdefs.h>)
#include_next <sys/cdefs.h>
#endif

#ifndef ISAKIT_SYS_CDEFS_H
#define ISAKIT_SYS_CDEFS_H

// A few system headers have fields with these two names. Our headers of the same names, such as
// <spawn.h>, hide the macros from them.
#define __unused __attribute__((__unused__))
#define __used __attribute__((__used__))

#define __cold __attribute__((__cold__))
#define __dead2 __attribute__((__noreturn__))
#define __pure2 __attribute__((__const__))
#define __abortlike __dead2 __cold __not_tail_called
#define __not_tail_called __attribute__((__not_tail_called__))
#define __disable_tail_calls __attribute__((__disable_tail_calls__))
#define __result_use_check __attribute__((__warn_unused_result__))
#define __deprecated __attribute__((__deprecated__))
#define __deprecated_msg(message) __attribute__((__deprecated__(message)))
#define __deprecated_enum_msg(message) __deprecated_msg(message)
#define __unavailable __attribute__((__unavailable__))
#define __swift_unavailable(message)
#define __printflike(format, first) __attribute__((__format__(__printf__, format, first)))
#define __scanflike(format, first) __attribute__((__format__(__scanf__, format, first)))
#define __header_inline static __inline__
#define __header_always_inline __header_inline __attribute__((__always_inline__))

#define __nullable _Nullable
#define __null_unspecified _Null_unspecified

// `__nonnull` is a qualifier on a Mac, while glibc writes `__nonnull ((1, 2))` for an attribute. Both
// work: two opening parentheses mean glibc's, and one is the declarator in `id __nonnull (^make)(void)`.
#undef __nonnull
#define __nonnull _Nonnull
#define _Nonnull(...) ISAKIT_SECOND(ISAKIT_IF_PARENTHESIZED __VA_ARGS__, ISAKIT_QUALIFIER, )(__VA_ARGS__)
#define ISAKIT_IF_PARENTHESIZED(...) , ISAKIT_ATTRIBUTE
#define ISAKIT_SECOND(...) ISAKIT_SECOND_EXPANDED(__VA_ARGS__)
#define ISAKIT_SECOND_EXPANDED(first, second, ...) second
#define ISAKIT_ATTRIBUTE(positions) __attribute__((__nonnull__ positions))
#define ISAKIT_QUALIFIER(...) _Nonnull(__VA_ARGS__)

#endif
