// Counts the words of a text, and ranks them.
// arc: both
// peers: gcc libobjc2

#include "bench.h"

enum {
    VOCABULARY = 5000,
    WORDS_PER_LINE = 12
};

@interface Tally : NSObject {
  @public
    NSString *word;
    long count;
}
@end

@implementation Tally
- (NSComparisonResult)compareRank:(Tally *)other {
    if (count == other->count) {
        return [word compare:other->word];
    }
    return count > other->count ? NSOrderedAscending : NSOrderedDescending;
}

#ifndef BENCH_ARC
- (void)dealloc {
    [word release];
    [super dealloc];
}
#endif
@end

/// Lines of made-up words of 2 to 13 letters, a few of them far commoner than the rest.
static NSString *prose(long wordCount) {
    static char words[VOCABULARY][14];
    for (long index = 0; index < VOCABULARY; index++) {
        for (long letter = 2 + bench_random() % 12; letter--;) {
            words[index][letter] = "eeettaaooiinnsshrdlcumwfgypbvk"[bench_random() % 30];
        }
    }
    NSMutableString *text = [NSMutableString string];
    for (long index = 0; index < wordCount; index++) {
        long limit = 1 + (VOCABULARY - 1) / (1 + bench_random() % 50);
        NSString *word = [NSString stringWithUTF8String:words[bench_random() % limit]];
        long place = index % WORDS_PER_LINE;
        [text appendString:place == 0 ? [word capitalizedString] : word];
        [text appendString:place == WORDS_PER_LINE - 1 ? @".\n" : place == 4 ? @", " : @" "];
    }
    return AUTORELEASE([text copy]);
}

static NSArray *rankedWords(NSString *text) {
    NSCharacterSet *punctuation = [NSCharacterSet punctuationCharacterSet];
    NSMutableDictionary *tallies = [NSMutableDictionary dictionary];
    for (NSString *line in [text componentsSeparatedByString:@"\n"]) {
        POOL_BEGIN
        for (NSString *piece in [line componentsSeparatedByString:@" "]) {
            NSString *word = [[piece stringByTrimmingCharactersInSet:punctuation] lowercaseString];
            if ([word length] == 0) {
                continue;
            }
            Tally *tally = [tallies objectForKey:word];
            if (!tally) {
                tally = AUTORELEASE([Tally new]);
                tally->word = [word copy];
                [tallies setObject:tally forKey:word];
            }
            tally->count++;
        }
        POOL_END
    }
    return [[tallies allValues] sortedArrayUsingSelector:@selector(compareRank:)];
}

BENCH("word frequency of %ld words", .sizes = {50000}) {
    NSString *text = prose(size);
    TIMED {
        POOL_BEGIN
        long total = 0;
        for (Tally *tally in rankedWords(text)) {
            total += tally->count;
        }
        EXPECT(total == size);
        POOL_END
    }
}
