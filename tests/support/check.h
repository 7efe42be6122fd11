// Checks for test programs. One that fails prints where, what and the values, and exits with status 1.

#ifndef CHECK_H
#define CHECK_H

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

__attribute__((noreturn, format(printf, 3, 4))) static inline void check_fail(const char *file, int line,
                                                                              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: check failed: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    fflush(NULL);
    _exit(1);
}

#define CHECK_FAIL(...) check_fail(__FILE__, __LINE__, __VA_ARGS__)

/// The condition holds.
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : CHECK_FAIL("%s", #__VA_ARGS__))

typedef struct {
    char text[64];
} CheckText;

/// Shows a scalar of any type from its bytes. `kind` is what `__builtin_classify_type` says of it.
static inline CheckText check_show(const void *value, size_t size, int kind) {
    enum {
        PointerKind = 5,
        RealKind = 8
    };
    CheckText shown;
    if (kind == RealKind) {
        long double real = size == sizeof(float)    ? *(const float *)value
                           : size == sizeof(double) ? *(const double *)value
                                                    : *(const long double *)value;
        snprintf(shown.text, sizeof shown.text, "%.17Lg", real);
        return shown;
    }
    unsigned long long bits = 0;
    memcpy(&bits, value, size < sizeof bits ? size : sizeof bits);
    if (kind == PointerKind) {
        snprintf(shown.text, sizeof shown.text, "%#llx", bits);
    } else {
        long long number = size == sizeof(int) ? (int)bits : (long long)bits;
        snprintf(shown.text, sizeof shown.text, "%lld (%#llx)", number, bits);
    }
    return shown;
}

#define CHECK_SHOW(value)                                                                                    \
    check_show((const void *)&(value), sizeof(value), __builtin_classify_type(value)).text

/// Two numbers or pointers are equal. Both are first converted to their common type, as by `==`.
#define CHECK_EQUAL(actual, ...)                                                                             \
    do {                                                                                                     \
        _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wsign-compare\"")              \
            _Pragma("clang diagnostic ignored \"-Wunevaluated-expression\"") __typeof__(1 ? (actual)         \
                                                                                          : (__VA_ARGS__))   \
                check_actual = (actual),                                                                     \
                check_expected = (__VA_ARGS__);                                                              \
        _Pragma("clang diagnostic pop") if (check_actual != check_expected) {                                \
            CHECK_FAIL("%s is %s, not %s", #actual, CHECK_SHOW(check_actual), CHECK_SHOW(check_expected));   \
        }                                                                                                    \
    } while (0)

static inline void check_string(const char *file, int line, const char *expression, const char *actual,
                                const char *expected) {
    if (actual && expected ? strcmp(actual, expected) != 0 : actual != expected) {
        check_fail(file, line, "%s is \"%s\", not \"%s\"", expression, actual ? actual : "(null)",
                   expected ? expected : "(null)");
    }
}

/// Two C strings are equal, or both NULL.
#define CHECK_STRING(actual, ...) check_string(__FILE__, __LINE__, #actual, (actual), (__VA_ARGS__))

// The rest need Foundation. As in any macro, a first argument with a bare comma needs parentheses.

#define CHECK_DESCRIBE(object) ((object) ? [[(object) description] UTF8String] : "nil")

/// Two objects are equal by `isEqual:`, or both nil.
#define CHECK_OBJECTS(actual, ...)                                                                           \
    do {                                                                                                     \
        id check_actual = (actual);                                                                          \
        id check_expected = (__VA_ARGS__);                                                                   \
        if (check_actual != check_expected && ![check_actual isEqual:check_expected]) {                      \
            CHECK_FAIL("%s is %s, not %s", #actual, CHECK_DESCRIBE(check_actual),                            \
                       CHECK_DESCRIBE(check_expected));                                                      \
        }                                                                                                    \
    } while (0)

/// An NSRange has this location and length.
#define CHECK_RANGE(actual, location, length)                                                                \
    CHECK_OBJECTS(NSStringFromRange(actual), NSStringFromRange(NSMakeRange(location, length)))

/// The statement raises an NSException of that name: `CHECK_THROWS(NSRangeException, array[9])`.
#define CHECK_THROWS(exceptionName, ...)                                                                     \
    do {                                                                                                     \
        NSString *check_name = nil;                                                                          \
        @try {                                                                                               \
            _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wunused-value\"")          \
                _Pragma("clang diagnostic ignored \"-Wunused-getter-return-value\"")                         \
                    _Pragma("clang diagnostic ignored \"-Wnonnull\"") __VA_ARGS__;                           \
            _Pragma("clang diagnostic pop")                                                                  \
        } @catch (NSException * check_exception) {                                                           \
            check_name = check_exception.name;                                                               \
        }                                                                                                    \
        if (![check_name isEqual:(exceptionName)]) {                                                         \
            CHECK_FAIL("%s raised %s, not %s", #__VA_ARGS__, CHECK_DESCRIBE(check_name), #exceptionName);    \
        }                                                                                                    \
    } while (0)

#endif
