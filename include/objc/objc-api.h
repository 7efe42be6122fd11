// Macros that the other runtime headers, and code written against them, build on.

#ifndef _OBJC_OBJC_API_H_
#define _OBJC_OBJC_API_H_

#include <sys/cdefs.h>

#define OBJC_API_VERSION 2
#define OBJC_NO_GC 1

// Define this as 1 to get variadic prototypes for `IMP` and `objc_msgSend`, which need no cast.
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 0
#endif

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif

#define OBJC_VISIBLE __attribute__((visibility("default")))
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#define OBJC_IMPORT extern
#define OBJC_INLINE __inline
#define OBJC_COLD __attribute__((cold))
#define OBJC_NORETURN __attribute__((noreturn))
#define OBJC_NOESCAPE __attribute__((noescape))
#define OBJC_NOT_TAIL_CALLED __attribute__((not_tail_called))
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#define OBJC_DEPRECATED(message) __attribute__((deprecated(message)))
#define OBJC_UNAVAILABLE(message) __attribute__((unavailable(message)))
#define OBJC_SWIFT_UNAVAILABLE(message)

// An isa holds more than the class: `object_getClass` is the way to read it.
#ifndef OBJC_ISA_AVAILABILITY
#define OBJC_ISA_AVAILABILITY __attribute__((deprecated))
#endif

#ifndef OBJC_ARC_UNAVAILABLE
#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE OBJC_UNAVAILABLE("not available in automatic reference counting mode")
#else
#define OBJC_ARC_UNAVAILABLE
#endif
#endif

#ifdef __OBJC__
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

// Use as `typedef OBJC_ENUM(int, Name) { ... };`.
// clang-format off
#if defined(__cplusplus)
#define OBJC_ENUM(type, name) type name##_storage; enum name : type
#define OBJC_OPTIONS(type, name) type name; enum : type
#elif defined(__OBJC__)
#define OBJC_ENUM(type, name) enum name : type name; enum name : type
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#else
#define OBJC_ENUM(type, name) type name; enum
#define OBJC_OPTIONS(type, name) OBJC_ENUM(type, name)
#endif
// clang-format on

#ifndef UNAVAILABLE_ATTRIBUTE
#define UNAVAILABLE_ATTRIBUTE __attribute__((unavailable))
#endif
#ifndef DEPRECATED_ATTRIBUTE
#define DEPRECATED_ATTRIBUTE __attribute__((deprecated))
#endif
#ifndef DEPRECATED_MSG_ATTRIBUTE
#define DEPRECATED_MSG_ATTRIBUTE(message) __attribute__((deprecated(message)))
#endif

// Nothing refers to an object file's lists of classes and categories, so lld's --gc-sections would drop
// them. An empty relocation from a section that is always kept keeps each list too.
#if defined(__OBJC__) && defined(__ELF__)
// clang-format off
#define ISAKIT_KEEP_SECTION(name)                           \
    __asm__(".pushsection " #name ", \"aw\", @progbits\n"   \
            "1:\n"                                          \
            ".popsection\n"                                 \
            ".pushsection .isakit.keep, \"aR\", @progbits\n" \
            ".reloc ., BFD_RELOC_NONE, 1b\n"                \
            ".popsection")
// clang-format on
ISAKIT_KEEP_SECTION(objc_classlist);
ISAKIT_KEEP_SECTION(objc_nlclslist);
ISAKIT_KEEP_SECTION(objc_catlist);
ISAKIT_KEEP_SECTION(objc_nlcatlist);
#undef ISAKIT_KEEP_SECTION
#endif

#endif
