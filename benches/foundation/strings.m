// Strings, scanners, regular expressions and URLs.

#include "samples.h"

/// Times an expression of `text`, in both scripts.
#define TEXT_EXPRESSION(name, small, large, goal_ratio, ...)                                                 \
    TEXT_BENCH(name " %ld", .sizes = {small, large}, .goal = goal_ratio) {                                   \
        TIMED {                                                                                              \
            KEEP(__VA_ARGS__);                                                                               \
        }                                                                                                    \
    }

TEXT_EXPRESSION("rangeOfString: in", 21, 1000, 5, [text rangeOfString:@"needle"].location)
TEXT_EXPRESSION("search in any case in", 21, 1000, 5,
                [text rangeOfString:@"needle" options:NSCaseInsensitiveSearch].location)
TEXT_EXPRESSION("split", 21, 1000, 5, [text componentsSeparatedByString:@","])
TEXT_EXPRESSION("replace in", 21, 1000, 0, [text stringByReplacingOccurrencesOfString:@"," withString:@"; "])
TEXT_EXPRESSION("UTF8String of", 21, 1000, 0, [text UTF8String])
TEXT_EXPRESSION("stringWithUTF8String: of", 21, 1000, 0, [NSString stringWithUTF8String:[text UTF8String]])
TEXT_EXPRESSION("isEqualToString: of", 21, 1000, 0, [text isEqualToString:twin])
TEXT_EXPRESSION("compare: of", 21, 1000, 0, [text compare:twin])
TEXT_EXPRESSION("substring and hash of", 8, 1000, 0,
                [[text substringWithRange:NSMakeRange(1, size - 1)] hash])
TEXT_EXPRESSION("characterAtIndex: in", 21, 0, 0, [text characterAtIndex:step & 15])
TEXT_EXPRESSION("uppercaseString of", 21, 1000, 0, [text uppercaseString])
TEXT_EXPRESSION("trim", 21, 0, 0,
                [text stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceCharacterSet]])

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
    NSString *text = repeated("1234 ", 5 * size);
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
    NSString *text = repeated("中文 ab12 ", 8 * size);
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
