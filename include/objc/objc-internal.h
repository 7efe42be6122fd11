// The entry points that ARC and the compiler call, and the pieces from which a root class is made.
// Ordinary programs have no need of them, but they are good places for breakpoints.

#ifndef _OBJC_INTERNAL_H
#define _OBJC_INTERNAL_H

#include <objc/NSObject.h>
#include <objc/objc.h>
#include <objc/runtime.h>

struct _NSZone;

#pragma mark - Messages with a shortcut

// Each of these skips the message unless the class overrides the method.
OBJC_EXPORT id _Nullable objc_alloc(Class _Nullable cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _Nullable objc_allocWithZone(Class _Nullable cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _Nullable objc_alloc_init(Class _Nullable cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _Nullable objc_opt_new(Class _Nullable cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _Nullable objc_opt_self(id _Nullable object);
OBJC_EXPORT Class _Nullable objc_opt_class(id _Nullable object);
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id _Nullable object, Class _Nullable cls);
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id _Nullable object, SEL _Nullable selector);

#pragma mark - Strong references

OBJC_EXPORT id _Nullable objc_retain(id _Nullable object);
OBJC_EXPORT void objc_release(id _Nullable object);
OBJC_EXPORT id _Nullable objc_autorelease(id _Nullable object);
OBJC_EXPORT id _Nullable objc_retainAutorelease(id _Nullable object);
OBJC_EXPORT void objc_storeStrong(id _Nullable *_Nonnull location, id _Nullable object);

/// Returns a token for `objc_autoreleasePoolPop`, which also pops any pools pushed since.
OBJC_EXPORT void *_Nonnull objc_autoreleasePoolPush(void);
OBJC_EXPORT void objc_autoreleasePoolPop(void *_Nonnull token);

// A result that is returned with one of the first two, and at once claimed with one of the others,
// never enters the autorelease pool.
OBJC_EXPORT id _Nullable objc_autoreleaseReturnValue(id _Nullable object);
OBJC_EXPORT id _Nullable objc_retainAutoreleaseReturnValue(id _Nullable object);
OBJC_EXPORT id _Nullable objc_retainAutoreleasedReturnValue(id _Nullable object);
OBJC_EXPORT id _Nullable objc_claimAutoreleasedReturnValue(id _Nullable object);
OBJC_EXPORT id _Nullable objc_unsafeClaimAutoreleasedReturnValue(id _Nullable object);

#pragma mark - Weak references

OBJC_EXPORT id _Nullable objc_initWeak(id _Nullable *_Nonnull location, id _Nullable object);
OBJC_EXPORT id _Nullable objc_loadWeakRetained(id _Nullable *_Nonnull location) OBJC_RETURNS_RETAINED;
OBJC_EXPORT void objc_copyWeak(id _Nullable *_Nonnull to, id _Nullable *_Nonnull from);
OBJC_EXPORT void objc_moveWeak(id _Nullable *_Nonnull to, id _Nullable *_Nonnull from);
OBJC_EXPORT void objc_destroyWeak(id _Nullable *_Nonnull location);

// Given a deallocating object, these store nil where the plain forms end the program.
OBJC_EXPORT id _Nullable objc_initWeakOrNil(id _Nullable *_Nonnull location, id _Nullable object);
OBJC_EXPORT id _Nullable objc_storeWeakOrNil(id _Nullable *_Nonnull location, id _Nullable object);

#pragma mark - NSObject's implementations, for other root classes

OBJC_EXPORT id _Nullable _objc_rootAlloc(Class _Nonnull cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _Nullable _objc_rootAllocWithZone(Class _Nonnull cls,
                                                 void *_Nullable zone) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _Nullable _objc_rootInit(id _Nonnull object);
OBJC_EXPORT void _objc_rootDealloc(id _Nonnull object);
OBJC_EXPORT id _Nonnull _objc_rootRetain(id _Nonnull object);
OBJC_EXPORT void _objc_rootRelease(id _Nonnull object);
OBJC_EXPORT id _Nonnull _objc_rootAutorelease(id _Nonnull object);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id _Nonnull object);
/// Retains the object unless it has begun to deallocate.
OBJC_EXPORT bool _objc_rootTryRetain(id _Nonnull object);
OBJC_EXPORT bool _objc_rootIsDeallocating(id _Nonnull object);

#pragma mark - Others

/// A method's encoding with the class names and block signatures that the usual one leaves out.
OBJC_EXPORT const char *_Nullable _protocol_getMethodTypeEncoding(Protocol *_Nonnull protocol,
                                                                  SEL _Nonnull name, BOOL isRequired,
                                                                  BOOL isInstance);
/// Like `objc_sync_enter`, but returns NO where that would wait.
OBJC_EXPORT BOOL objc_sync_try_enter(id _Nonnull object);

#endif
