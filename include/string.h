// Where only our <features.h> has asked for GNU's extensions, `strerror_r` stays POSIX's, as on a Mac.

#pragma clang system_header

#if __has_include_next(<features.h>)
#include <features.h>
#endif

#ifdef ISAKIT_IMPLIED_GNU_SOURCE
#define strerror_r isakit_gnu_strerror_r
#include_next <string.h>
#undef strerror_r
int strerror_r(int, char *, size_t) __asm__("__xpg_strerror_r");
#else
#include_next <string.h>
#endif

// glibc has had these since 2.38.
#if !__GLIBC_PREREQ(2, 38)
__BEGIN_DECLS
size_t strlcpy(char *target, const char *source, size_t size);
size_t strlcat(char *target, const char *source, size_t size);
__END_DECLS
#endif
