// The functions behind `@throw` and `@catch`, and the hooks into them.

#ifndef _OBJC_OBJC_EXCEPTION_H
#define _OBJC_OBJC_EXCEPTION_H

#include <objc/objc.h>
#include <stdint.h>

OBJC_EXPORT OBJC_COLD OBJC_NORETURN void objc_exception_throw(id _Nonnull exception);
OBJC_EXPORT OBJC_COLD OBJC_NORETURN void objc_exception_rethrow(void);
OBJC_EXPORT id _Nonnull objc_begin_catch(void *_Nonnull unwindException);
OBJC_EXPORT void objc_end_catch(void);
OBJC_EXPORT OBJC_COLD OBJC_NORETURN void objc_terminate(void);

/// Sees each object before it is thrown, and returns the one to throw.
typedef id _Nonnull (*objc_exception_preprocessor)(id _Nonnull exception);
/// Decides whether a `@catch` clause for a class takes an exception.
typedef int (*objc_exception_matcher)(Class _Nonnull caught, id _Nonnull exception);
/// Runs when nothing catches an exception, before the program aborts.
typedef void (*objc_uncaught_exception_handler)(id _Null_unspecified exception);

// Each of these returns the hook that it replaces.
OBJC_EXPORT objc_exception_preprocessor _Nonnull objc_setExceptionPreprocessor(
    objc_exception_preprocessor _Nonnull hook);
OBJC_EXPORT objc_exception_matcher _Nonnull objc_setExceptionMatcher(objc_exception_matcher _Nonnull hook);
OBJC_EXPORT objc_uncaught_exception_handler _Nonnull objc_setUncaughtExceptionHandler(
    objc_uncaught_exception_handler _Nonnull hook);

#endif
