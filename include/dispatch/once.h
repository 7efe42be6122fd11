// Running something once. After the first time, a call is one inline load.

#pragma once

#include <dispatch/base.h>

DISPATCH_ASSUME_NONNULL_BEGIN

typedef intptr_t dispatch_once_t;

DISPATCH_EXPORT void dispatch_once_f(dispatch_once_t *predicate, void *_Nullable context,
                                     dispatch_function_t function);

DISPATCH_INLINE DISPATCH_ALWAYS_INLINE void
_dispatch_once_f(dispatch_once_t *predicate, void *_Nullable context, dispatch_function_t function) {
    if (DISPATCH_EXPECT(__atomic_load_n(predicate, __ATOMIC_ACQUIRE), ~0l) != ~0l) {
        dispatch_once_f(predicate, context, function);
    }
}
#define dispatch_once_f _dispatch_once_f

#ifdef __BLOCKS__
DISPATCH_EXPORT void dispatch_once(dispatch_once_t *predicate, DISPATCH_NOESCAPE dispatch_block_t block);

DISPATCH_INLINE DISPATCH_ALWAYS_INLINE void _dispatch_once(dispatch_once_t *predicate,
                                                           DISPATCH_NOESCAPE dispatch_block_t block) {
    if (DISPATCH_EXPECT(__atomic_load_n(predicate, __ATOMIC_ACQUIRE), ~0l) != ~0l) {
        dispatch_once(predicate, block);
    }
}
#define dispatch_once _dispatch_once
#endif

DISPATCH_ASSUME_NONNULL_END
