// Every Mac has libunwind. Where it is not installed, this is enough to list the callers' addresses.

#pragma once

#if __has_include_next(<libunwind.h>)
#include_next <libunwind.h>
#else

#include <execinfo.h>
#include <stdint.h>

enum {
    UNW_ESUCCESS = 0,
    UNW_EBADREG = -6542
};
enum {
    UNW_REG_IP = -1
};

typedef uintptr_t unw_word_t;
typedef int unw_regnum_t;

/// The innermost 256 frames.
typedef struct {
    void *addresses[256];
    int count, current;
} unw_context_t, unw_cursor_t;

// Always inlined, so that the first frame is the caller's.
static __inline__ __attribute__((always_inline)) int unw_getcontext(unw_context_t *context) {
    context->count = backtrace(context->addresses, sizeof context->addresses / sizeof(void *));
    context->current = 0;
    return UNW_ESUCCESS;
}

static __inline__ int unw_init_local(unw_cursor_t *cursor, unw_context_t *context) {
    *cursor = *context;
    return UNW_ESUCCESS;
}

static __inline__ int unw_step(unw_cursor_t *cursor) {
    int has_caller = cursor->current + 1 < cursor->count;
    cursor->current += has_caller;
    return has_caller;
}

static __inline__ int unw_get_reg(unw_cursor_t *cursor, unw_regnum_t number, unw_word_t *value) {
    if (number != UNW_REG_IP) {
        return UNW_EBADREG;
    }
    *value = (unw_word_t)cursor->addresses[cursor->current];
    return UNW_ESUCCESS;
}

#endif
