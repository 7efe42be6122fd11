// Expected values are from the C library's snprintf, and Apple's guide to format specifiers.

#import <Foundation/Foundation.h>

#include "check.h"

#define CHECK_LIKE_C(format, value)                                                                          \
    do {                                                                                                     \
        char expected[512];                                                                                  \
        snprintf(expected, sizeof expected, format, value);                                                  \
        CHECK_STRING(([NSString stringWithFormat:@(format), value].UTF8String), expected);                   \
    } while (0)

static void check_numbers_against_c(void) {
    const char *integers[] = {"%ld",   "%+8ld", "%-8ld|", "%08ld",   "% .5ld",
                              "%.0ld", "%lu",   "%#lx",   "%#012lX", "%#lo"};
    const char *reals[] = {"%f",    "%.0f",  "%.2f",  "%+010.3f", "%-12.1f|",
                           "%.19f", "%.25f", "%#.0f", "%g",       "%e"};
    srandom(1);
    for (int round = 0; round < 20000; round++) {
        long integer = ((random() << 31 | random()) - (1L << 61)) >> random() % 64;
        CHECK_LIKE_C(integers[round % 10], integer);
        double real = ldexp(integer, -(int)(random() % 90));
        CHECK_LIKE_C(reals[round % 10], real);
    }
    CHECK_LIKE_C("%f", -0.0);
    CHECK_LIKE_C("%5f", INFINITY);
    CHECK_LIKE_C("%Lf", 1.5L);
}

static void check_objects_and_positions(void) {
    CHECK_OBJECTS(([NSString stringWithFormat:@"%@ %@ %@ 100%%", @"中", @1, nil]), @"中 1 (null) 100%");
    CHECK_OBJECTS(([NSString stringWithFormat:@"%2$@ %1$.1f %2$@", 1.5, @"a"]), @"a 1.5 a");
    CHECK_OBJECTS(([NSString stringWithFormat:@"$%*d%c%C%.2s%p", 3, 7, 'x', (unichar)0x4e2d, "abc", NULL]),
                  @"$  7x中ab0x0");
    NSLocale *german = [NSLocale localeWithLocaleIdentifier:@"de_DE"];
    CHECK_OBJECTS(([[NSString alloc] initWithFormat:@"%.1f" locale:german, -1234.5]), @"-1.234,5");
    CHECK_OBJECTS(([NSString localizedStringWithFormat:@"%d", 1234]),
                  ([[NSString alloc] initWithFormat:@"%d" locale:NSLocale.currentLocale, 1234]));
    NSDictionary *locale = @{@"NSDecimalSeparator" : @","};
    CHECK_OBJECTS(([[NSString alloc] initWithFormat:@"%.1f" locale:locale, 2.5]), @"2,5");
}

int main(void) {
    @autoreleasepool {
        check_numbers_against_c();
        check_objects_and_positions();
    }
}
