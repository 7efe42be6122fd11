// What compiled code calls for synthesized properties, `super` and exceptions.

#ifndef _OBJC_ABI_H
#define _OBJC_ABI_H

#include <objc/message.h>
#include <objc/objc.h>
#include <objc/runtime.h>

// Accessors for the object at `offset` bytes into `self`. `copy` is 1 for `-copyWithZone:` and 2 for
// `-mutableCopyWithZone:`.
OBJC_EXPORT id _Nullable objc_getProperty(id _Nullable self, SEL _Nonnull _cmd, ptrdiff_t offset,
                                          BOOL atomic);
OBJC_EXPORT void objc_setProperty(id _Nullable self, SEL _Nonnull _cmd, ptrdiff_t offset, id _Nullable value,
                                  BOOL atomic, signed char copy);
OBJC_EXPORT void objc_setProperty_atomic(id _Nullable self, SEL _Nonnull _cmd, id _Nullable value,
                                         ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id _Nullable self, SEL _Nonnull _cmd, id _Nullable value,
                                            ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id _Nullable self, SEL _Nonnull _cmd, id _Nullable value,
                                              ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id _Nullable self, SEL _Nonnull _cmd, id _Nullable value,
                                                 ptrdiff_t offset);

// Accessors for atomic properties that are structs or C++ objects.
OBJC_EXPORT void objc_copyStruct(void *_Nonnull to, const void *_Nonnull from, ptrdiff_t size, BOOL atomic,
                                 BOOL hasStrong);
OBJC_EXPORT void objc_copyCppObjectAtomic(void *_Nonnull to, const void *_Nonnull from,
                                          void (*_Nonnull assign)(void *_Nonnull to,
                                                                  const void *_Nonnull from));

// Like `objc_msgSendSuper`, but given the current class: the search starts at its superclass.
ISAKIT_MESSENGER(id _Nullable, objc_msgSendSuper2, struct objc_super *_Nonnull super, SEL _Nonnull selector);
ISAKIT_MESSENGER(void, objc_msgSendSuper2_stret, struct objc_super *_Nonnull super, SEL _Nonnull selector);

/// Copies a block to the heap, or retains it if it is there.
OBJC_EXPORT id _Nullable objc_retainBlock(id _Nullable block);

struct _Unwind_Exception;
struct _Unwind_Context;

/// Chooses among a frame's `@catch` and `catch` clauses for the unwinder.
OBJC_EXPORT int __objc_personality_v0(int version, int actions, uint64_t exceptionClass,
                                      struct _Unwind_Exception *_Nonnull exception,
                                      struct _Unwind_Context *_Nonnull context);

#endif
