// Keeping a block alive past the scope that made it, in code without ARC.

#ifndef _Block_H_
#define _Block_H_

#include <objc/objc-api.h>

/// Moves a stack block to the heap, or retains one that is there already.
OBJC_EXPORT void *_Block_copy(const void *block);
OBJC_EXPORT void _Block_release(const void *block);

#define Block_copy(...) ((__typeof(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))

// The compiler's copy and dispose helpers call these for each captured object, block and `__block` variable.
OBJC_EXPORT void _Block_object_assign(void *destination, const void *object, const int kind);
OBJC_EXPORT void _Block_object_dispose(const void *object, const int kind);

// The classes that the compiler gives to block literals.
OBJC_EXPORT void *_NSConcreteGlobalBlock[32];
OBJC_EXPORT void *_NSConcreteStackBlock[32];

#endif
