// A log of what happened, for tests about order.

#ifndef EVENTS_H
#define EVENTS_H

#include "check.h"

static char events[4096];

/// Adds an event to the log. Events are separated by spaces.
__attribute__((format(printf, 1, 2))) static inline void note(const char *format, ...) {
    size_t length = strlen(events);
    if (length > 0) {
        events[length++] = ' ';
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(events + length, sizeof events - length - 1, format, arguments);
    va_end(arguments);
}

/// Exactly these events have been noted since the last such check.
#define CHECK_EVENTS(expected) (CHECK_STRING(events, expected), (void)(events[0] = 0))

#endif
