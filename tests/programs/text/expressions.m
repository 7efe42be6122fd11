// Expected values are from Apple's documentation and ICU's guide to regular expressions.

#import <Foundation/Foundation.h>

#include "check.h"

static NSRegularExpression *compile(NSString *pattern) {
    NSRegularExpression *expression = [NSRegularExpression regularExpressionWithPattern:pattern options:0
                                                                                  error:NULL];
    if (!expression) {
        CHECK_FAIL("%s does not compile", pattern.UTF8String);
    }
    return expression;
}

static NSString *marked(NSString *pattern, NSString *text) {
    return [compile(pattern) stringByReplacingMatchesInString:text options:0 range:NSMakeRange(0, text.length)
                                                 withTemplate:@"<$0>"];
}

static void check_syntax(void) {
    CHECK_OBJECTS(marked(@"a*", @"b😀a"), @"<>b<>😀<a><>");
    CHECK_OBJECTS(marked(@"[\\u4e00-\\u9fa5]+|\\ud83d\\ude00", @"a中文😀"), @"a<中文><😀>");
    CHECK_OBJECTS(marked(@"[\\w-.]+", @"é-b.c!"), @"<é-b.c>!");
    CHECK_OBJECTS(marked(@"[a-z&&[^aeiou]]+", @"abce"), @"a<bc>e");
    CHECK_OBJECTS(marked(@"[\\p{Letter}--[a-c]]", @"ad"), @"a<d>");
    CHECK_OBJECTS(marked(@"[[:digit:]_]+|[:upper:]", @"a1_B"), @"a<1_><B>");
    CHECK_OBJECTS(marked(@"[^\\[\\]|~]+", @"[a|b]"), @"[<a>|<b>]");
    CHECK_OBJECTS(marked(@"\\Q.*\\E|(?<=\\$)\\d++", @".* $12"), @"<.*> $<12>");
    CHECK_OBJECTS(marked(@"(.)\\1$", @"aabb\r\n"), @"aa<bb>\r\n");
    CHECK_OBJECTS(marked([NSRegularExpression escapedPatternForString:@"[a].b"], @"[a].b"), @"<[a].b>");
    NSError *error;
    CHECK_OBJECTS([NSRegularExpression regularExpressionWithPattern:@"(" options:0 error:&error], nil);
    CHECK_EQUAL(error.code, 2048);
}

static void check_groups_and_bounds(void) {
    NSTextCheckingResult *match = [compile(@"(x)?(?<n>\\d)(y)?") firstMatchInString:@"😀7" options:0
                                                                              range:NSMakeRange(0, 3)];
    CHECK_EQUAL(match.numberOfRanges, 4);
    CHECK_RANGE([match rangeAtIndex:1], NSNotFound, 0);
    CHECK_RANGE([match rangeAtIndex:3], NSNotFound, 0);
    CHECK_RANGE([match rangeWithName:@"n"], 2, 1);
    NSRange middle = NSMakeRange(1, 1);
    CHECK_EQUAL([compile(@"^b$") numberOfMatchesInString:@"abc" options:0 range:middle], 1);
    CHECK_EQUAL([compile(@"^b") numberOfMatchesInString:@"abc" options:NSMatchingWithoutAnchoringBounds
                                                  range:middle],
                0);
    CHECK_EQUAL([compile(@"(?<=a)b(?=c)") numberOfMatchesInString:@"abc"
                                                          options:NSMatchingWithTransparentBounds
                                                            range:middle],
                1);
}

static void check_long_text(void) {
    NSMutableString *text = [[@"" stringByPaddingToLength:200000 withString:@"中a"
                                          startingAtIndex:0] mutableCopy];
    NSRange all = NSMakeRange(0, text.length);
    CHECK_RANGE([compile(@"(中|a)*") rangeOfFirstMatchInString:text options:0 range:all], 0, 200000);
    __block int count = 0;
    [compile(@"a")
        enumerateMatchesInString:text
                         options:0
                           range:all
                      usingBlock:^(NSTextCheckingResult *match, NSMatchingFlags flags, BOOL *stop) {
                          [text setString:@""];
                          count++;
                      }];
    CHECK_EQUAL(count, 100000);
}

static void check_mutable_text(void) {
    NSMutableString *text = [[@"" stringByPaddingToLength:90000 withString:@"天1地"
                                          startingAtIndex:0] mutableCopy];
    NSRegularExpression *digit = compile(@"\\d");
    for (NSUInteger start = 0; start < text.length; start += 3) {
        NSRange rest = NSMakeRange(start, text.length - start);
        CHECK_RANGE([digit rangeOfFirstMatchInString:text options:0 range:rest], start + 1, 1);
    }
    NSRange all = NSMakeRange(0, text.length);
    CHECK_EQUAL([digit numberOfMatchesInString:text options:0 range:all], 30000);
    [text replaceCharactersInRange:NSMakeRange(1, 1) withString:@"x"];
    CHECK_RANGE([digit rangeOfFirstMatchInString:text options:0 range:all], 4, 1);
}

static void check_first_and_later_uses(void) {
    NSRegularExpression *quick = compile(@"(é+)(x)?"), *slow = compile(@"(a|aa)+c|b");
    for (int use = 0; use < 100; use++) {
        CHECK_RANGE([quick rangeOfFirstMatchInString:@"aééb" options:0 range:NSMakeRange(0, 4)], 1, 2);
    }
    CHECK_RANGE([slow rangeOfFirstMatchInString:@"aaaaaaaaaaaaaaaaaaaab" options:0 range:NSMakeRange(0, 21)],
                20, 1);
}

int main(void) {
    @autoreleasepool {
        check_syntax();
        check_groups_and_bounds();
        check_long_text();
        check_mutable_text();
        check_first_and_later_uses();
    }
}
