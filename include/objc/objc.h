// The language's basic types: objects, classes, selectors and BOOL.

#ifndef _OBJC_OBJC_H_
#define _OBJC_OBJC_H_

#include <objc/objc-api.h>
#include <stdbool.h>
#include <stddef.h>
#if __has_include(<stdlib.h>)
#include <stdlib.h>
#endif

typedef struct objc_class *Class;

/// Anything that starts with an isa is an object.
struct objc_object {
    Class _Nonnull isa OBJC_ISA_AVAILABILITY;
};

typedef struct objc_object *id;

/// A method's name. Equal names are equal pointers.
typedef struct objc_selector *SEL;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

/// A method's code. Cast it to the method's real type, which starts with `id` and `SEL`, to call it.
#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id _Nullable (*IMP)(id _Nonnull, SEL _Nonnull, ...);
#else
typedef void (*IMP)(void);
#endif

#if defined(__OBJC_BOOL_IS_BOOL) && __OBJC_BOOL_IS_BOOL
#define OBJC_BOOL_IS_BOOL 1
typedef bool BOOL;
#else
#define OBJC_BOOL_IS_BOOL 0
#define OBJC_BOOL_IS_CHAR 1
typedef signed char BOOL;
#endif
#define OBJC_BOOL_DEFINED

#if __has_feature(objc_bool)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif

#ifndef nil
#if __has_feature(cxx_nullptr)
#define nil nullptr
#else
#define nil NULL
#endif
#endif
#ifndef Nil
#define Nil nil
#endif

// Plain C and C++ can share declarations that have ownership qualifiers.
#ifndef __strong
#define __strong
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif

/// The selector with this name, which is created if need be.
OBJC_EXPORT SEL _Nonnull sel_registerName(const char *_Nonnull name);
/// The same as `sel_registerName`.
OBJC_EXPORT SEL _Nonnull sel_getUid(const char *_Nonnull name);
OBJC_EXPORT const char *_Nonnull sel_getName(SEL _Nonnull selector);
/// Whether this is a registered selector, and not just a string that spells one.
OBJC_EXPORT BOOL sel_isMapped(SEL _Nonnull selector);

/// The name of the object's real class, or "nil".
OBJC_EXPORT const char *_Nonnull object_getClassName(id _Nullable object);
/// The extra bytes that were asked of `class_createInstance`, which follow the ivars.
OBJC_EXPORT void *_Nullable object_getIndexedIvars(id _Nullable object);

// `isakit build` links the runtime into the executable. Told so, clang calls its busiest functions
// directly, instead of through a pointer.
#if defined(__OBJC__) && defined(ISAKIT_RUNTIME_IS_LINKED_IN)
#define OBJC_CALL_DIRECTLY(name)                                                                             \
    extern void _##name##_directly(void) __asm__(#name) __attribute__((visibility("protected")));            \
    __attribute__((used)) static void (*const _##name##_reference)(void) = _##name##_directly;
OBJC_CALL_DIRECTLY(objc_msgSend)
OBJC_CALL_DIRECTLY(objc_retain)
OBJC_CALL_DIRECTLY(objc_release)
#undef OBJC_CALL_DIRECTLY
#endif

#endif
