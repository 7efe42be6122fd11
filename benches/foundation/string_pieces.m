// Splitting, joining and mapping strings; numbers and paths in them.

#include "samples.h"

TEXT_BENCH("join pieces of %ld", .sizes = {1000}) {
    NSArray *pieces = [text componentsSeparatedByString:@","];
    TIMED {
        KEEP([pieces componentsJoinedByString:@", "]);
    }
}

TEXT_BENCH("split by white space %ld", .sizes = {10000}, .goal = 5) {
    TIMED {
        KEEP([text componentsSeparatedByCharactersInSet:[NSCharacterSet whitespaceAndNewlineCharacterSet]]);
    }
}

TEXT_BENCH("substringFromIndex: of %ld", .sizes = {10000}) {
    TIMED {
        KEEP([text substringFromIndex:1]);
    }
}

TEXT_BENCH("composed character ranges of %ld", .sizes = {10, 10000}) {
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            KEEP([text rangeOfComposedCharacterSequenceAtIndex:index].length);
        }
    }
}

TEXT_BENCH("capitalizedString of %ld", .sizes = {10, 10000}) {
    TIMED {
        KEEP([text capitalizedString]);
    }
}

TEXT_BENCH("precompose %ld", .sizes = {10, 10000}) {
    TIMED {
        KEEP([text precomposedStringWithCanonicalMapping]);
    }
}

TEXT_BENCH("decompose %ld", .sizes = {10, 10000}) {
    TIMED {
        KEEP([text decomposedStringWithCanonicalMapping]);
    }
}

BENCH("intValue") {
    NSString *text = utf8("1234567");
    TIMED {
        EXPECT([text intValue] == 1234567);
    }
}

BENCH("longLongValue") {
    NSString *text = utf8("1234567890123456");
    TIMED {
        KEEP([text longLongValue]);
    }
}

BENCH("doubleValue") {
    NSString *text = utf8("12345.678");
    TIMED {
        KEEP((long)[text doubleValue]);
    }
}

BENCH("boolValue") {
    NSString *text = utf8("true");
    TIMED {
        EXPECT([text boolValue]);
    }
}

TEXT_BENCH("intValue at the start of %ld", .sizes = {10, 10000}) {
    NSString *number = [@"12 " stringByAppendingString:text];
    TIMED {
        KEEP([number intValue]);
    }
}

BENCH("lastPathComponent") {
    NSString *path = utf8("/usr/local/share/doc/read me.txt");
    TIMED {
        KEEP([path lastPathComponent]);
    }
}

BENCH("standardize a path") {
    NSString *path = utf8("/usr/local/./share//doc/read me.txt");
    TIMED {
        KEEP([path stringByStandardizingPath]);
    }
}

BENCH("isAbsolutePath") {
    NSString *path = utf8("/usr/local/share/doc");
    TIMED {
        KEEP([path isAbsolutePath]);
    }
}

BENCH("NSStringFromClass") {
    Class class = [NSObject class];
    TIMED {
        KEEP(NSStringFromClass(class));
    }
}

TEXT_BENCH("consume by substringFromIndex: %ld", .sizes = {10, 10000}) {
    TIMED {
        POOL_BEGIN for (NSString *rest = text;[rest length] > 5;) {
            rest = [rest substringFromIndex:5];
        }
        POOL_END
    }
}

TEXT_BENCH("substringToIndex: of %ld", .sizes = {10000}) {
    TIMED {
        KEEP([text substringToIndex:size / 2]);
    }
}

TEXT_BENCH("trim both ends of %ld", .sizes = {10000}) {
    NSString *padded = [NSString stringWithFormat:@"  %@\n", text];
    TIMED {
        KEEP([padded stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceAndNewlineCharacterSet]]);
    }
}

BENCH("composed ranges of %ld emoji", .sizes = {10, 10000}) {
    NSString *text = repeated("😀 😁 ok ", size);
    TIMED {
        for (NSUInteger start = 0; start < size;) {
            start = NSMaxRange([text rangeOfComposedCharacterSequenceAtIndex:start]);
        }
    }
}

#ifndef PEER_GCC

TEXT_BENCH("enumerate lines of %ld", .sizes = {1000}) {
    NSString *lines = [text stringByReplacingOccurrencesOfString:@"," withString:@"\n"];
    TIMED {
        [lines enumerateLinesUsingBlock:^(NSString *line, BOOL *stop) {
            KEEP(line);
        }];
    }
}

TEXT_BENCH("enumerate words of %ld", .sizes = {1000}) {
    TIMED {
        [text enumerateSubstringsInRange:NSMakeRange(0, size) options:NSStringEnumerationByWords
                              usingBlock:^(NSString *piece, NSRange range, NSRange enclosing, BOOL *stop) {
                                  KEEP(piece);
                              }];
    }
}

TEXT_BENCH("enumerate sentences of %ld", .sizes = {10000}) {
    TIMED {
        [text enumerateSubstringsInRange:NSMakeRange(0, size) options:NSStringEnumerationBySentences
                              usingBlock:^(NSString *piece, NSRange range, NSRange enclosing, BOOL *stop) {
                                  KEEP(piece);
                              }];
    }
}

TEXT_BENCH("find the first word of %ld", .sizes = {10000}) {
    TIMED {
        [text enumerateSubstringsInRange:NSMakeRange(0, size) options:NSStringEnumerationByWords
                              usingBlock:^(NSString *piece, NSRange range, NSRange enclosing, BOOL *stop) {
                                  *stop = YES;
                              }];
    }
}

#endif
