// Logging. Messages of every type go to standard error, as NSLog's do, and nothing is hidden as private.

#pragma once

#include <os/object.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>

#if OS_OBJECT_USE_OBJC
OS_OBJECT_DECL(os_log);
#define OS_LOG_STATIC_(name) ((OS_OBJECT_BRIDGE os_log_t)(void *)&name)
#else
typedef struct os_log_s *os_log_t;
#define OS_LOG_STATIC_(name) (&name)
#endif

#define OS_LOG_DEFAULT OS_LOG_STATIC_(_os_log_default)
#define OS_LOG_DISABLED OS_LOG_STATIC_(_os_log_disabled)

typedef uint8_t os_log_type_t;
enum {
    OS_LOG_TYPE_DEFAULT = 0x00,
    OS_LOG_TYPE_INFO = 0x01,
    OS_LOG_TYPE_DEBUG = 0x02,
    OS_LOG_TYPE_ERROR = 0x10,
    OS_LOG_TYPE_FAULT = 0x11,
};

__BEGIN_DECLS

extern struct os_log_s _os_log_default, _os_log_disabled;

OS_OBJECT_RETURNS_RETAINED os_log_t os_log_create(const char *subsystem, const char *category);
bool os_log_type_enabled(os_log_t log, os_log_type_t type);
void _os_log_write(os_log_t log, os_log_type_t type, const char *format, ...)
    __attribute__((format(os_log, 3, 4)));

__END_DECLS

#define os_log_with_type(log, type, ...) _os_log_write(log, type, __VA_ARGS__)
#define os_log(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEFAULT, __VA_ARGS__)
#define os_log_info(log, ...) os_log_with_type(log, OS_LOG_TYPE_INFO, __VA_ARGS__)
#define os_log_debug(log, ...) os_log_with_type(log, OS_LOG_TYPE_DEBUG, __VA_ARGS__)
#define os_log_error(log, ...) os_log_with_type(log, OS_LOG_TYPE_ERROR, __VA_ARGS__)
#define os_log_fault(log, ...) os_log_with_type(log, OS_LOG_TYPE_FAULT, __VA_ARGS__)
#define os_log_info_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_INFO)
#define os_log_debug_enabled(log) os_log_type_enabled(log, OS_LOG_TYPE_DEBUG)
