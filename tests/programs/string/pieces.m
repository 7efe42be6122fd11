// Expected values are from Apple's documentation and Unicode's annex on segmentation.

#import <Foundation/Foundation.h>

#include "check.h"

static NSString *pieces(NSString *text, NSStringEnumerationOptions options) {
    NSMutableString *joined = [NSMutableString string];
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length) options:options
                          usingBlock:^(NSString *piece, NSRange range, NSRange enclosing, BOOL *stop) {
                              [joined appendFormat:@"%@|", piece];
                          }];
    return joined;
}

static void check_cutting(void) {
    CHECK_OBJECTS([@"中文abc" substringFromIndex:2], @"abc");
    CHECK_THROWS(NSRangeException, [@"abc" substringToIndex:4]);
    CHECK_OBJECTS([@",a,,b" componentsSeparatedByString:@","], @[ @"", @"a", @"", @"b" ]);
    CHECK_OBJECTS([@"中，文" componentsSeparatedByString:@"，"], @[ @"中", @"文" ]);
    CHECK_OBJECTS(
        [@"a b\n" componentsSeparatedByCharactersInSet:NSCharacterSet.whitespaceAndNewlineCharacterSet],
        @[ @"a", @"b", @"" ]);
    CHECK_OBJECTS([@"\u3000a b " stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet],
                  @"a b");
    CHECK_OBJECTS([@"abc" stringByPaddingToLength:9 withString:@". " startingAtIndex:1], @"abc . . .");
}

static void check_boundaries(void) {
    CHECK_OBJECTS(pieces(@"a\r\nb\n\nc", NSStringEnumerationByLines), @"a|b||c|");
    CHECK_OBJECTS(pieces(@"It's 3.5, ok?", NSStringEnumerationByWords), @"It's|3.5|ok|");
    CHECK_OBJECTS(pieces(@"One. Two!", NSStringEnumerationBySentences), @"One. |Two!|");
    CHECK_OBJECTS(pieces(@"e\u0301👩‍💻🇨🇳🇫🇷",
                         NSStringEnumerationByComposedCharacterSequences | NSStringEnumerationReverse),
                  @"🇫🇷|🇨🇳|👩‍💻|e\u0301|");
    CHECK_RANGE([@"a👍🏽b" rangeOfComposedCharacterSequenceAtIndex:4], 1, 4);
    CHECK_RANGE([@"ab\r\ncd" lineRangeForRange:NSMakeRange(3, 0)], 0, 4);
    CHECK_RANGE([@"ab\n" lineRangeForRange:NSMakeRange(3, 0)], 3, 0);
}

static void check_a_block_that_edits(void) {
    NSMutableString *text = [@"a bb c" mutableCopy];
    [text enumerateSubstringsInRange:NSMakeRange(0, 6) options:NSStringEnumerationByWords
                          usingBlock:^(NSString *word, NSRange range, NSRange enclosing, BOOL *stop) {
                              [text replaceCharactersInRange:range
                                                  withString:[word stringByAppendingString:@"中"]];
                          }];
    CHECK_OBJECTS(text, @"a中 bb中 c中");
}

static void check_mapping(void) {
    CHECK_OBJECTS(@"straße".uppercaseString, @"STRASSE");
    CHECK_OBJECTS([@"iı" uppercaseStringWithLocale:[NSLocale localeWithLocaleIdentifier:@"tr"]], @"İI");
    CHECK_OBJECTS(@"中ABC".lowercaseString, @"中abc");
    CHECK_OBJECTS(@"it's wELL-known".capitalizedString, @"It's Well-Known");
    CHECK_OBJECTS([@"Ｒésumé"
                      stringByFoldingWithOptions:NSCaseInsensitiveSearch | NSDiacriticInsensitiveSearch |
                                                 NSWidthInsensitiveSearch
                                          locale:nil],
                  @"resume");
    CHECK_OBJECTS(@"é".decomposedStringWithCanonicalMapping, @"e\u0301");
    CHECK_OBJECTS(@"ﬁe\u0301".precomposedStringWithCompatibilityMapping, @"fié");
}

static void check_numbers(void) {
    CHECK_EQUAL(@" -12x".intValue, -12);
    CHECK_EQUAL(@"99999999999".intValue, INT_MAX);
    CHECK_EQUAL(@"-99999999999999999999999".longLongValue, LLONG_MIN);
    CHECK_EQUAL(@".5e2e".doubleValue, 50);
    CHECK_EQUAL(@"nan".doubleValue, 0);
    CHECK(@"yes".boolValue && @" 007".boolValue && !@"0.9".boolValue && !@"no".boolValue);
}

static void check_pieces_of(NSArray<NSString *> *expected, NSStringEnumerationOptions options) {
    NSString *text = [expected componentsJoinedByString:@""];
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length) options:options
                          usingBlock:^(NSString *piece, NSRange range, NSRange enclosing, BOOL *stop) {
                              [found addObject:piece];
                          }];
    CHECK_OBJECTS(found, expected);
}

static void check_sentences_and_emoji(void) {
    check_pieces_of(
        @[
            @"The U.S.A. has 3.5 of them, etc. (and more). ", @"\"Why?!\" ", @"1. ", @"2.\r\n", @"\n",
            @"天地，玄黄。", @"Да! ", @"😀 été? ", @"Été"
        ],
        NSStringEnumerationBySentences);
    NSArray *characters = @[ @"😀", @" ", @"😁", @"👍🏽", @"😀\u200d😀", @"a", @"🇫🇷", @"😀\ufe0f", @"😀" ];
    check_pieces_of(characters, NSStringEnumerationByComposedCharacterSequences);
    NSString *text = [characters componentsJoinedByString:@""];
    NSUInteger start = 0;
    for (NSString *character in characters) {
        for (NSUInteger index = 0; index < character.length; index++) {
            CHECK_RANGE([text rangeOfComposedCharacterSequenceAtIndex:start + index], start,
                        character.length);
        }
        start += character.length;
    }
}

int main(void) {
    @autoreleasepool {
        check_cutting();
        check_boundaries();
        check_a_block_that_edits();
        check_mapping();
        check_numbers();
        check_sentences_and_emoji();
    }
}
