// The recursive lock, one for each object, behind `@synchronized`. Locking nil does nothing.

#ifndef _OBJC_OBJC_SYNC_H
#define _OBJC_OBJC_SYNC_H

#include <objc/objc.h>

enum {
    OBJC_SYNC_SUCCESS = 0,
    OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1,
};

OBJC_EXPORT int objc_sync_enter(id _Nonnull object);
OBJC_EXPORT int objc_sync_exit(id _Nonnull object);

#endif
