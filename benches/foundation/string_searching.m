// Reading, searching and comparing strings.

#include "samples.h"

TEXT_BENCH("length of %ld", .sizes = {10}) {
    TIMED {
        KEEP([text length]);
    }
}

BENCH("characterAtIndex: of a short string") {
    NSString *text = utf8("abcdefgh");
    TIMED {
        KEEP([text characterAtIndex:step & 7]);
    }
}

BENCH("length of a literal") {
    TIMED {
        KEEP([@"a literal string of some length" length]);
    }
}

BENCH("isEqualToString: of a short string and a literal") {
    NSString *text = utf8("name");
    TIMED {
        KEEP([text isEqualToString:@"name"]);
    }
}

TEXT_BENCH("hasPrefix: of %ld", .sizes = {1000}) {
    NSString *part = [[text substringToIndex:4] retain];
    TIMED {
        EXPECT([text hasPrefix:part]);
    }
}

TEXT_BENCH("search literally in %ld", .sizes = {10}, .goal = 5) {
    TIMED {
        KEEP([text rangeOfString:@"needle" options:NSLiteralSearch].location);
    }
}

TEXT_BENCH("search with a moving range in %ld", .sizes = {1000}, .goal = 5) {
    TIMED {
        for (NSUInteger start = 0; start < size; start++) {
            start = [text rangeOfString:@"," options:0 range:NSMakeRange(start, size - start)].location;
            if (start == NSNotFound) {
                break;
            }
        }
    }
}

BENCH("search in any case with a moving range in %ld accented", .sizes = {10, 10000}, .goal = 5) {
    NSString *text = repeated("Café déjà vu, naïve ", size);
    NSString *part = utf8("DÉJÀ");
    TIMED {
        for (NSUInteger start = 0; start < size; start++) {
            start = [text rangeOfString:part options:NSCaseInsensitiveSearch
                                  range:NSMakeRange(start, size - start)]
                        .location;
            if (start == NSNotFound) {
                break;
            }
        }
    }
}

BENCH("search in any case in %ld Russian", .sizes = {10, 10000}, .goal = 5) {
    NSString *text = repeated("Съешь же ещё этих мягких ", size);
    NSString *part = utf8("Булок");
    TIMED {
        KEEP([text rangeOfString:part options:NSCaseInsensitiveSearch].location);
    }
}

BENCH("compare %ld accented", .sizes = {10, 10000}) {
    NSString *text = repeated("Café déjà vu, naïve ", size);
    NSString *other = repeated("Cafè déjà vu, naïve ", size);
    TIMED {
        KEEP([text compare:other]);
    }
}

BENCH("caseInsensitiveCompare: %ld Russian", .sizes = {10, 10000}) {
    NSString *text = repeated("Съешь же ещё этих мягких ", size);
    NSString *other = [[text uppercaseString] retain];
    TIMED {
        KEEP([text caseInsensitiveCompare:other]);
    }
}

BENCH("uppercaseString of %ld Russian", .sizes = {10, 10000}) {
    NSString *text = repeated("Съешь же ещё этих мягких ", size);
    TIMED {
        KEEP([text uppercaseString]);
    }
}

BENCH("lowercaseString of %ld accented", .sizes = {10, 10000}) {
    NSString *text = repeated("Café DÉJÀ vu, naïve ", size);
    TIMED {
        KEEP([text lowercaseString]);
    }
}

TEXT_BENCH("rangeOfCharacterFromSet: in %ld", .sizes = {10, 10000}, .goal = 5) {
    NSCharacterSet *set = [NSCharacterSet characterSetWithCharactersInString:@"<>&"];
    TIMED {
        KEEP([text rangeOfCharacterFromSet:set].location);
    }
}

TEXT_BENCH("find a newline in %ld", .sizes = {10, 10000}, .goal = 5) {
    TIMED {
        KEEP([text rangeOfCharacterFromSet:[NSCharacterSet newlineCharacterSet]].location);
    }
}

TEXT_BENCH("find a symbol in %ld", .sizes = {10, 10000}, .goal = 5) {
    TIMED {
        KEEP([text rangeOfCharacterFromSet:[NSCharacterSet symbolCharacterSet]].location);
    }
}

TEXT_BENCH("localizedCaseInsensitiveCompare: of %ld", .sizes = {10, 10000}) {
    TIMED {
        KEEP([text localizedCaseInsensitiveCompare:twin]);
    }
}

TEXT_BENCH("commonPrefixWithString: of %ld", .sizes = {10, 10000}) {
    TIMED {
        KEEP([text commonPrefixWithString:twin options:0]);
    }
}

BENCH("sort %ld strings by locale", .sizes = {1000}) {
    NSArray *names = words(size);
    TIMED {
        KEEP([names sortedArrayUsingSelector:@selector(localizedCompare:)]);
    }
}

BENCH("sort %ld Korean names", .sizes = {10, 10000}) {
    NSMutableArray *names = [NSMutableArray array];
    for (long index = 0; index < size; index++) {
        unichar name[3];
        for (int place = 0; place < 3; place++) {
            name[place] = 0xac00 + bench_random() % 11172;
        }
        [names addObject:[NSString stringWithCharacters:name length:3]];
    }
    TIMED {
        KEEP([names sortedArrayUsingSelector:@selector(caseInsensitiveCompare:)]);
    }
}

#ifndef PEER_GCC

BENCH("sort %ld file names numerically", .sizes = {1000}) {
    NSArray *names = scattered(size, @"File %ld.txt");
    TIMED {
        KEEP([names sortedArrayUsingComparator:^(id left, id right) {
            return [left compare:right options:NSNumericSearch];
        }]);
    }
}

#endif
