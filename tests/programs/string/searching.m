// Expected values are from Apple's documentation and Unicode's rules of equivalence.

#import <Foundation/Foundation.h>

#include "check.h"

static void check_options(void) {
    CHECK_RANGE([@"a-b-c" rangeOfString:@"-" options:NSBackwardsSearch], 3, 1);
    CHECK_RANGE([@"abc" rangeOfString:@""], NSNotFound, 0);
    CHECK_RANGE([@"abc" rangeOfString:@"b" options:NSAnchoredSearch], NSNotFound, 0);
    CHECK_RANGE([@"aBC" rangeOfString:@"bc"
                              options:NSAnchoredSearch | NSBackwardsSearch | NSCaseInsensitiveSearch],
                1, 2);
    CHECK_RANGE([@"Straße" rangeOfString:@"SS" options:NSCaseInsensitiveSearch], 4, 1);
    CHECK_RANGE([@"cafe\u0301!" rangeOfString:@"é"], 3, 2);
    CHECK_RANGE([@"cafe\u0301" rangeOfString:@"e"], NSNotFound, 0);
    CHECK_RANGE([@"cafe\u0301" rangeOfString:@"é" options:NSLiteralSearch], NSNotFound, 0);
    CHECK_RANGE([@"café" rangeOfString:@"fe" options:NSDiacriticInsensitiveSearch], 2, 2);
    CHECK_RANGE([@"中ＡＢ" rangeOfString:@"AB" options:NSWidthInsensitiveSearch], 1, 2);
    CHECK_RANGE([@"\u4100\u0100A" rangeOfString:@"A" options:NSLiteralSearch], 2, 1);
    CHECK_RANGE([@"a😀b" rangeOfString:@"😀"], 1, 2);
    CHECK_RANGE([@"中12文" rangeOfString:@"\\d+" options:NSRegularExpressionSearch], 1, 2);
    CHECK([@"abc" hasPrefix:@"ab"] && [@"中文" hasSuffix:@"文"] && ![@"abc" hasPrefix:@""]);
    CHECK_OBJECTS([@"Résumé" commonPrefixWithString:@"rés" options:NSCaseInsensitiveSearch], @"Rés");
    CHECK_THROWS(NSInvalidArgumentException, [@"a" rangeOfString:nil]);
    CHECK_THROWS(NSRangeException, [@"a" rangeOfString:@"a" options:0 range:NSMakeRange(1, NSUIntegerMax)]);
}

static void check_replacing(void) {
    CHECK_OBJECTS([@"a,b," stringByReplacingOccurrencesOfString:@"," withString:@"，"], @"a，b，");
    CHECK_OBJECTS([@"aaa" stringByReplacingOccurrencesOfString:@"aa" withString:@"b" options:NSBackwardsSearch
                                                         range:NSMakeRange(0, 3)],
                  @"ab");
    CHECK_OBJECTS([@"a1 b2" stringByReplacingOccurrencesOfString:@"(\\w)(\\d)" withString:@"$2$1"
                                                         options:NSRegularExpressionSearch
                                                           range:NSMakeRange(0, 5)],
                  @"1a 2b");
    NSMutableString *text = [@"aba" mutableCopy];
    CHECK_EQUAL([text replaceOccurrencesOfString:@"a" withString:text options:0 range:NSMakeRange(0, 3)], 2);
    CHECK_OBJECTS(text, @"abababa");
}

static void check_order(void) {
    CHECK_EQUAL([@"é" compare:@"e\u0301"], NSOrderedSame);
    CHECK_EQUAL([@"a\u0323\u0307" compare:@"a\u0307\u0323"], NSOrderedSame);
    CHECK_EQUAL([@"中，e\u0301中" compare:@"中，é中"], NSOrderedSame);
    CHECK_EQUAL([@"中，100" compare:@"中，12" options:NSNumericSearch], NSOrderedDescending);
    CHECK_EQUAL([@"B" compare:@"a"], NSOrderedAscending);
    CHECK_EQUAL([@"B" caseInsensitiveCompare:@"a"], NSOrderedDescending);
    CHECK_EQUAL([@"a9" compare:@"a10" options:NSNumericSearch], NSOrderedAscending);
    CHECK_EQUAL([@"A" compare:@"a" options:NSCaseInsensitiveSearch | NSForcedOrderingSearch],
                NSOrderedAscending);
    CHECK_EQUAL([@"file2" localizedStandardCompare:@"File10"], NSOrderedAscending);
    CHECK_EQUAL([@"É" localizedCaseInsensitiveCompare:@"é"], NSOrderedSame);
    NSArray *sorted = @[ @"_", @"1", @"a", @"A", @"á", @"ab", @"B", @"z", @"中" ];
    for (NSUInteger index = 1; index < sorted.count; index++) {
        CHECK_EQUAL([sorted[index - 1] localizedCompare:sorted[index]], NSOrderedAscending);
    }
}

int main(void) {
    @autoreleasepool {
        check_options();
        check_replacing();
        check_order();
    }
}
