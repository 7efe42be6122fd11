// The texts and objects that the Foundation cases work on. None of them is ever freed.

#include "bench.h"

static inline NSString *utf8(const char *text) {
    return [[NSString alloc] initWithUTF8String:text];
}

static inline NSString *repeated(const char *text, long length) {
    return [[@"" stringByPaddingToLength:length withString:utf8(text) startingAtIndex:0] copy];
}

static inline NSString *english(long length) {
    return repeated("The quick fox,jumps 42,", length);
}

static inline NSString *chinese(long length) {
    return repeated("天地玄黄宇宙洪荒，日月盈昃辰宿列张,", length);
}

/// Defines a case in each script. Its body sees `text`, and the equal `twin`, of `size` characters.
#define TEXT_BENCH(...) TEXT_BENCH_AT_LINE(__LINE__, __VA_ARGS__)
#define TEXT_BENCH_AT_LINE(line, ...) TEXT_BENCH_NUMBERED(line, __VA_ARGS__)
#define TEXT_BENCH_NUMBERED(line, name, ...)                                                                 \
    static void text_bench_##line(long size, NSString *text, NSString *twin);                                \
    BENCH_NUMBERED(english_##line, name " ASCII", __VA_ARGS__) {                                             \
        text_bench_##line(size, english(size), english(size));                                               \
    }                                                                                                        \
    BENCH_NUMBERED(chinese_##line, name " Chinese", __VA_ARGS__) {                                           \
        text_bench_##line(size, chinese(size), chinese(size));                                               \
    }                                                                                                        \
    static void text_bench_##line(long size, NSString *text, NSString *twin)

static inline NSNumber *boxed(long number) {
    return [NSNumber numberWithLong:number];
}

/// Different numbers in no order, or strings in `format` that hold them. Each call gives the same.
static inline NSArray *scattered(long count, NSString *format) {
    NSMutableArray *array = [NSMutableArray array];
    for (long index = 0; index < count; index++) {
        long number = (index + 1) * 48271 * 48271 % 2147483647;
        [array addObject:format ? (id)[NSString stringWithFormat:format, number] : (id)boxed(number)];
    }
    return [array copy];
}

static inline NSArray *numbers(long count) {
    return scattered(count, nil);
}

static inline NSArray *words(long count) {
    return scattered(count, @"the key %ld");
}

static inline NSArray *objects(long count) {
    NSMutableArray *array = [NSMutableArray array];
    while (count--) {
        [array addObject:[NSObject new]];
    }
    return [array copy];
}

static inline NSDictionary *table(long count) {
    return [[NSDictionary alloc] initWithObjects:numbers(count) forKeys:words(count)];
}

/// Dictionaries with an `id`, a `display_name` and a `score`.
static inline NSArray *records(long count) {
    NSMutableArray *array = [NSMutableArray new];
    while (count--) {
        NSString *name = [NSString stringWithFormat:@"user number %u", bench_random()];
        NSNumber *score = [NSNumber numberWithDouble:bench_random() / 1000.0];
        [array addObject:[NSDictionary dictionaryWithObjectsAndKeys:boxed(count), @"id", name,
                                                                    @"display_name", score, @"score", nil]];
    }
    return array;
}

static inline NSData *noise(long length) {
    NSMutableData *data = [NSMutableData dataWithLength:length];
    unsigned char *bytes = [data mutableBytes];
    while (length--) {
        bytes[length] = bench_random();
    }
    return [data copy];
}
