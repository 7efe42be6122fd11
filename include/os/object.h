// System objects are Objective-C objects, which ARC manages, wherever the language has them.

#pragma once

#ifndef OS_OBJECT_USE_OBJC
#ifdef __OBJC__
#define OS_OBJECT_USE_OBJC 1
#else
#define OS_OBJECT_USE_OBJC 0
#endif
#endif

#define OS_OBJECT_HAVE_OBJC_SUPPORT OS_OBJECT_USE_OBJC

#if OS_OBJECT_USE_OBJC && __has_feature(objc_arc)
#define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 1
#define OS_OBJECT_BRIDGE __bridge
#else
#define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 0
#define OS_OBJECT_BRIDGE
#endif

#if OS_OBJECT_USE_OBJC
#import <objc/NSObject.h>

// clang-format off
#define OS_OBJECT_DECL_WITH_PROTOCOL_(name, parent) \
    @protocol OS_##name <parent>                    \
    @end                                            \
    typedef NSObject<OS_##name> *__attribute__((objc_independent_class)) name##_t
// clang-format on
#define OS_OBJECT_DECL(name) OS_OBJECT_DECL_WITH_PROTOCOL_(name, NSObject)
#define OS_OBJECT_DECL_SUBCLASS(name, parent) OS_OBJECT_DECL_WITH_PROTOCOL_(name, OS_##parent)
#define OS_OBJECT_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OS_OBJECT_RETURNS_RETAINED
#endif
