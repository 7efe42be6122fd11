// What the other dispatch headers build on.

#pragma once

#include <os/object.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/qos.h>

#define DISPATCH_API_VERSION 20181008

#ifdef __cplusplus
#define DISPATCH_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define DISPATCH_EXPORT extern __attribute__((visibility("default")))
#endif

#define DISPATCH_INLINE static __inline__
#define DISPATCH_ALWAYS_INLINE __attribute__((always_inline))
#define DISPATCH_NOESCAPE __attribute__((noescape))
#define DISPATCH_NORETURN __attribute__((noreturn))
#define DISPATCH_RETURNS_RETAINED OS_OBJECT_RETURNS_RETAINED
#define DISPATCH_EXPECT(value, expected) __builtin_expect((value), (expected))
#define DISPATCH_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define DISPATCH_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")

#if OS_OBJECT_USE_OBJC
OS_OBJECT_DECL(dispatch_object);
#define DISPATCH_DECL(name) OS_OBJECT_DECL_SUBCLASS(name, dispatch_object)
#define DISPATCH_DECL_SUBCLASS(name, parent) OS_OBJECT_DECL_SUBCLASS(name, parent)
#else
typedef void *dispatch_object_t;
#define DISPATCH_DECL(name) typedef struct name##_s *name##_t
#define DISPATCH_DECL_SUBCLASS(name, parent) typedef parent##_t name##_t
#endif

#define DISPATCH_GLOBAL_OBJECT(type, object) ((OS_OBJECT_BRIDGE type)(void *)&(object))

typedef void (*dispatch_function_t)(void *_Nullable context);

#ifdef __BLOCKS__
typedef void (^dispatch_block_t)(void);
#endif
