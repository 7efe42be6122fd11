// Strings, scanners, regular expressions and URLs.

#include "bench.h"

static NSString *repeated(const char *text, long length) {
    return [@"" stringByPaddingToLength:length withString:[NSString stringWithUTF8String:text]
                        startingAtIndex:0];
}

static NSString *english(long length) {
    return [repeated("The quick fox,jumps 42,", length) retain];
}

static NSString *chinese(long length) {
    return [repeated("天地玄黄宇宙洪荒，日月盈昃辰宿列张,", length) retain];
}

/// Times an expression of `text`, in both scripts.
#define TEXT_BENCH(name, small, large, goal_ratio, ...)                                                      \
    TEXT_BENCH_AT(__LINE__, name, small, large, goal_ratio, __VA_ARGS__)
#define TEXT_BENCH_AT(line, name, small, large, goal_ratio, ...)                                             \
    TEXT_BENCH_BOTH(line, name, small, large, goal_ratio, __VA_ARGS__)
#define TEXT_BENCH_BOTH(line, name, small, large, goal_ratio, ...)                                           \
    TEXT_BENCH_ONE(line##1000, name " %ld ASCII", english, small, large, goal_ratio, __VA_ARGS__)            \
    TEXT_BENCH_ONE(line##2000, name " %ld Chinese", chinese, small, large, goal_ratio, __VA_ARGS__)
#define TEXT_BENCH_ONE(number, name, make, small, large, goal_ratio, ...)                                    \
    BENCH_NUMBERED(number, name, .sizes = {small, large}, .goal = goal_ratio) {                              \
        NSString *text = make(size);                                                                         \
        __attribute__((unused)) NSString *twin = make(size);                                                 \
        TIMED {                                                                                              \
            KEEP(__VA_ARGS__);                                                                               \
        }                                                                                                    \
    }

TEXT_BENCH("rangeOfString: in", 21, 1000, 5, [text rangeOfString:@"needle"].location)
TEXT_BENCH("search in any case in", 21, 1000, 5,
           [text rangeOfString:@"needle" options:NSCaseInsensitiveSearch].location)
TEXT_BENCH("split", 21, 1000, 5, [text componentsSeparatedByString:@","])
TEXT_BENCH("replace in", 21, 1000, 0, [text stringByReplacingOccurrencesOfString:@"," withString:@"; "])
TEXT_BENCH("UTF8String of", 21, 1000, 0, [text UTF8String])
TEXT_BENCH("stringWithUTF8String: of", 21, 1000, 0, [NSString stringWithUTF8String:[text UTF8String]])
TEXT_BENCH("isEqualToString: of", 21, 1000, 0, [text isEqualToString:twin])
TEXT_BENCH("compare: of", 21, 1000, 0, [text compare:twin])
TEXT_BENCH("substring and hash of", 8, 1000, 0, [[text substringWithRange:NSMakeRange(1, size - 1)] hash])
TEXT_BENCH("characterAtIndex: in", 21, 0, 0, [text characterAtIndex:step & 15])
TEXT_BENCH("uppercaseString of", 21, 1000, 0, [text uppercaseString])
TEXT_BENCH("trim", 21, 0, 0, [text stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceCharacterSet]])

BENCH("stringWithFormat:") {
    TIMED {
        KEEP([NSString stringWithFormat:@"item %ld of %@", step, @"the list"]);
    }
}

BENCH("stringWithFormat: with a double") {
    TIMED {
        KEEP([NSString stringWithFormat:@"%@ costs %.2f", @"the item", step * 0.37]);
    }
}

BENCH("appendString: %ld times", .sizes = {10, 10000}) {
    TIMED_PER(size) {
        NSMutableString *text = [NSMutableString string];
        for (long index = 0; index < size; index++) {
            [text appendString:@"word "];
        }
        EXPECT([text length] == 5 * size);
    }
}

BENCH("scan %ld numbers", .sizes = {10, 1000}) {
    NSString *text = [repeated("1234 ", 5 * size) retain];
    TIMED_PER(size) {
        NSScanner *scanner = [NSScanner scannerWithString:text];
        long count = 0;
        while ([scanner scanInt:NULL]) {
            count++;
        }
        EXPECT(count == size);
    }
}

BENCH("match a pattern %ld times", .sizes = {10, 1000}) {
    NSString *text = [repeated("中文 ab12 ", 8 * size) retain];
    NSRegularExpression *pattern = [[NSRegularExpression alloc] initWithPattern:@"([a-z]+)\\d+" options:0
                                                                          error:NULL];
    TIMED_PER(size) {
        EXPECT([[pattern matchesInString:text options:0 range:NSMakeRange(0, 8 * size)] count] == size);
    }
}

BENCH("parse a URL") {
    TIMED {
        KEEP([[NSURL URLWithString:@"https://example.com/a/b?q=1"] host]);
    }
}
