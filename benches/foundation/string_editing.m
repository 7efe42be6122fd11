// Building, editing and formatting strings.

#include "samples.h"

TEXT_BENCH("append %ld characters singly", .sizes = {10, 10000}) {
    TIMED_PER(size) {
        NSMutableString *edited = [NSMutableString string];
        for (long index = 0; index < size; index++) {
            [edited appendFormat:@"%C", [text characterAtIndex:index]];
        }
    }
}

TEXT_BENCH("insert and delete at the front of %ld", .sizes = {10, 10000}) {
    NSMutableString *edited = [text mutableCopy];
    TIMED {
        [edited insertString:@"ab" atIndex:0];
        [edited deleteCharactersInRange:NSMakeRange(0, 2)];
    }
}

TEXT_BENCH("add and remove Chinese in %ld", .sizes = {10, 10000}) {
    NSMutableString *edited = [text mutableCopy];
    NSString *word = utf8("中文");
    TIMED {
        [edited appendString:word];
        [edited deleteCharactersInRange:NSMakeRange(size, 2)];
    }
}

TEXT_BENCH("consume from the front %ld", .sizes = {10, 10000}) {
    TIMED_PER(size) {
        NSMutableString *edited = [text mutableCopy];
        while ([edited length]) {
            [edited deleteCharactersInRange:NSMakeRange(0, 1)];
        }
        [edited release];
    }
}

TEXT_BENCH("setString: of %ld", .sizes = {10, 10000}) {
    NSMutableString *edited = [NSMutableString new];
    TIMED {
        [edited setString:text];
    }
}

TEXT_BENCH("replaceOccurrencesOfString: in %ld", .sizes = {1000}) {
    NSMutableString *edited = [text mutableCopy];
    TIMED {
        [edited replaceOccurrencesOfString:@"," withString:@"<>" options:0
                                     range:NSMakeRange(0, [edited length])];
        [edited replaceOccurrencesOfString:@"<>" withString:@"," options:0
                                     range:NSMakeRange(0, [edited length])];
    }
}

BENCH("appendFormat: %ld times", .sizes = {10, 10000}) {
    TIMED_PER(size) {
        NSMutableString *edited = [NSMutableString string];
        for (long index = 0; index < size; index++) {
            [edited appendFormat:@"%ld: %@\n", index, @"item"];
        }
    }
}

BENCH("appendFormat: %ld hex bytes", .sizes = {10, 10000}) {
    TIMED_PER(size) {
        NSMutableString *edited = [NSMutableString stringWithCapacity:2 * size];
        for (long index = 0; index < size; index++) {
            [edited appendFormat:@"%02x", (int)index & 255];
        }
    }
}

TEXT_BENCH("stringByAppendingString: to %ld", .sizes = {1000}) {
    TIMED {
        KEEP([text stringByAppendingString:@"tail"]);
    }
}

BENCH("format an integer") {
    TIMED {
        KEEP([NSString stringWithFormat:@"%d", (int)step]);
    }
}

BENCH("format doubles") {
    TIMED {
        KEEP([NSString stringWithFormat:@"%f %g %e", step * 0.37, step * 1.1, step * 7.7]);
    }
}

BENCH("an empty string") {
    TIMED {
        KEEP([NSString string]);
    }
}

BENCH("copy a literal") {
    TIMED {
        [[@"a literal string" copy] release];
    }
}

BENCH("send retain and release to a literal") {
    TIMED {
        [[@"a literal string" retain] release];
    }
}

TEXT_BENCH("append a long string of %ld", .sizes = {10000}) {
    TIMED {
        NSMutableString *edited = [NSMutableString new];
        [edited appendString:text];
        [edited appendString:text];
        [edited release];
    }
}
