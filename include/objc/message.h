// The functions that message expressions compile to.
//
// Each finds an implementation and jumps to it with the arguments untouched, so cast it to the method's
// type first: `((int (*)(id, SEL, int))objc_msgSend)(object, @selector(twice:), 21)`.

#ifndef _OBJC_MESSAGE_H
#define _OBJC_MESSAGE_H

#include <objc/objc.h>
#include <objc/runtime.h>

/// A receiver, and the class at which `objc_msgSendSuper` starts to search.
struct objc_super {
    __unsafe_unretained _Nonnull id receiver;
    __unsafe_unretained _Nonnull Class super_class;
};

#if OBJC_OLD_DISPATCH_PROTOTYPES
#define ISAKIT_MESSENGER(result, name, ...) OBJC_EXPORT result name(__VA_ARGS__, ...)
#else
#define ISAKIT_MESSENGER(result, name, ...) OBJC_EXPORT void name(void)
#endif

// clang has its own, variadic, idea of these prototypes.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wincompatible-library-redeclaration"

ISAKIT_MESSENGER(id _Nullable, objc_msgSend, id _Nullable self, SEL _Nonnull selector);
ISAKIT_MESSENGER(id _Nullable, objc_msgSendSuper, struct objc_super *_Nonnull super, SEL _Nonnull selector);
/// Calls one particular method, with no search.
ISAKIT_MESSENGER(id _Nullable, method_invoke, id _Nullable self, Method _Nonnull method);
/// As a method's implementation, this forwards the message as if there were no method.
ISAKIT_MESSENGER(id _Nullable, _objc_msgForward, id _Nonnull self, SEL _Nonnull selector);

// The same, for methods that return a struct in memory.
ISAKIT_MESSENGER(void, objc_msgSend_stret, id _Nullable self, SEL _Nonnull selector);
ISAKIT_MESSENGER(void, objc_msgSendSuper_stret, struct objc_super *_Nonnull super, SEL _Nonnull selector);
ISAKIT_MESSENGER(void, method_invoke_stret, id _Nullable self, Method _Nonnull method);
ISAKIT_MESSENGER(void, _objc_msgForward_stret, id _Nonnull self, SEL _Nonnull selector);

// For results on the x87 stack, where a message to nil must leave its zeros.
ISAKIT_MESSENGER(long double, objc_msgSend_fpret, id _Nullable self, SEL _Nonnull selector);
ISAKIT_MESSENGER(_Complex long double, objc_msgSend_fp2ret, id _Nullable self, SEL _Nonnull selector);

#pragma clang diagnostic pop

#endif
