// What all dispatch objects can do.

#pragma once

#include <dispatch/base.h>

DISPATCH_ASSUME_NONNULL_BEGIN

#if OS_OBJECT_USE_OBJC_RETAIN_RELEASE
#define DISPATCH_ARC_UNAVAILABLE_ __attribute__((unavailable("ARC manages dispatch objects")))
#else
#define DISPATCH_ARC_UNAVAILABLE_
#endif

DISPATCH_EXPORT void dispatch_retain(dispatch_object_t object) DISPATCH_ARC_UNAVAILABLE_;
DISPATCH_EXPORT void dispatch_release(dispatch_object_t object) DISPATCH_ARC_UNAVAILABLE_;

DISPATCH_EXPORT void *_Nullable dispatch_get_context(dispatch_object_t object);
DISPATCH_EXPORT void dispatch_set_context(dispatch_object_t object, void *_Nullable context);
/// The finalizer is called on a worker with the context, unless that is NULL.
DISPATCH_EXPORT void dispatch_set_finalizer_f(dispatch_object_t object,
                                              dispatch_function_t _Nullable finalizer);

DISPATCH_EXPORT void dispatch_activate(dispatch_object_t object);
DISPATCH_EXPORT void dispatch_suspend(dispatch_object_t object);
DISPATCH_EXPORT void dispatch_resume(dispatch_object_t object);

DISPATCH_ASSUME_NONNULL_END
