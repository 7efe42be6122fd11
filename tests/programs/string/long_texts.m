// The shortcuts for long, short and alphabetic text give what the plain way does.
// Expected values: a C array that is edited alike, Unicode's canonical equivalence, and Apple's
// documentation.

#import <Foundation/Foundation.h>

#include "check.h"

static unsigned seed = 1;

static NSUInteger below(NSUInteger limit) {
    return rand_r(&seed) % limit;
}

static NSString *repeated(NSString *text, NSUInteger length) {
    return [@"" stringByPaddingToLength:length withString:text startingAtIndex:0];
}

static void editsNearEitherEnd(NSString *alphabet) {
    static unichar model[1 << 16];
    NSUInteger length = 0;
    NSMutableString *text = [NSMutableString string];
    for (int turn = 0; turn < 4000; turn++) {
        BOOL grows = turn / 500 % 2 == 0;
        NSUInteger start = below((turn % 3 ? MIN(length, 20) : length) + 1);
        NSUInteger removed = below(MIN(length - start, grows ? 4 : 12) + 1);
        NSString *added = [alphabet substringWithRange:NSMakeRange(below(8), below(grows ? 12 : 4))];
        [text replaceCharactersInRange:NSMakeRange(start, removed) withString:added];
        memmove(model + start + added.length, model + start + removed, 2 * (length - start - removed));
        [added getCharacters:model + start range:NSMakeRange(0, added.length)];
        length += added.length - removed;
        CHECK([text isEqualToString:[NSString stringWithCharacters:model length:length]]);
    }
}

static void partsOutliveTheirStrings(void) {
    NSString *tail;
    @autoreleasepool {
        tail = [[repeated(@"0123456789", 1000) substringFromIndex:100] substringFromIndex:103];
    }
    CHECK_OBJECTS(tail, repeated(@"3456789012", 797));
    CHECK_EQUAL(strlen(tail.UTF8String), 797);
    CHECK_EQUAL(tail.hash, repeated(@"3456789012", 797).hash);

    CHECK_STRING([tail substringToIndex:700].UTF8String, repeated(@"3456789012", 700).UTF8String);

    NSMutableString *changing = [repeated(@"天地", 1000) mutableCopy];
    tail = [changing substringFromIndex:2];
    [changing setString:repeated(@"x", 1000)];
    CHECK_OBJECTS(tail, repeated(@"天地", 998));
    tail = [[@"天" stringByAppendingString:changing] substringFromIndex:1];
    CHECK_EQUAL(tail.fastestEncoding, NSASCIIStringEncoding);
}

static void shortStringsKeepTheirCharacters(void) {
    for (NSString *all in @[ @"eilotrm.apdns", @"~!qZ{}x0123456" ]) {
        for (NSUInteger length = 1; length <= 12; length++) {
            NSString *text = [all substringToIndex:length];
            for (NSUInteger index = 0; index < length; index++) {
                CHECK_EQUAL([text characterAtIndex:index], [all characterAtIndex:index]);
            }
            CHECK_THROWS(NSRangeException, [text characterAtIndex:length]);
            NSMutableString *twin = [text mutableCopy];
            CHECK([text isEqual:twin] && [twin isEqual:text] && [all hasPrefix:text]);
            [twin replaceCharactersInRange:NSMakeRange(length / 2, 1) withString:@"s"];
            CHECK(![text isEqual:twin] && ![twin isEqual:text]);
        }
    }
}

/// A surrogate pair sends text the plain way.
static void alphabetsMapAndCompareAlike(void) {
    NSString *letters = @"aAéÉèёЁßẞıİſσςΣǅがか각ﬁÅ \u0301'天，";
    NSString * (^word)(void) = ^{
        NSMutableString *text = [NSMutableString string];
        for (NSUInteger count = below(4); count-- > 0;) {
            [text appendFormat:@"%C", [letters characterAtIndex:below(letters.length)]];
        }
        return text;
    };
    for (int turn = 0; turn < 3000; turn++) {
        NSString *text = word(), *other = word();
        for (NSString *key in @[ @"uppercaseString", @"lowercaseString", @"capitalizedString" ]) {
            NSString *plain = [[@"😀" stringByAppendingString:text] valueForKey:key];
            CHECK_OBJECTS([text valueForKey:key], [plain substringFromIndex:2]);
        }
        NSString *decomposed = text.decomposedStringWithCanonicalMapping;
        for (NSNumber *number in @[ @0, @(NSCaseInsensitiveSearch), @(NSDiacriticInsensitiveSearch) ]) {
            NSUInteger options = number.unsignedIntegerValue;
            CHECK_EQUAL([text compare:decomposed options:options], NSOrderedSame);
            CHECK_EQUAL([text compare:other options:options], [decomposed compare:other options:options]);
        }
        CHECK_EQUAL([text localizedCompare:other], [decomposed localizedCompare:other]);
    }
}

static void setsChangeAfterManyQuestions(void) {
    NSString *text = [repeated(@"天地 a😀", 6000) stringByAppendingString:@"玄😁"];
    NSMutableCharacterSet *set = [NSMutableCharacterSet characterSetWithCharactersInString:@"玄"];
    for (int turn = 0; turn < 2; turn++) {
        CHECK_RANGE([text rangeOfCharacterFromSet:set], 6000, 1);
    }
    [set removeCharactersInString:@"玄"];
    [set addCharactersInString:@"😁"];
    for (int turn = 0; turn < 2; turn++) {
        CHECK_RANGE([text rangeOfCharacterFromSet:set], 6001, 2);
    }
    [set addCharactersInString:@"地"];
    CHECK_RANGE([text rangeOfCharacterFromSet:set], 1, 1);
    CHECK_RANGE([text rangeOfCharacterFromSet:set.invertedSet options:0 range:NSMakeRange(1, 5)], 2, 1);

    NSCharacterSet *fixed = [NSCharacterSet characterSetWithCharactersInString:@"玄😁,"];
    for (int turn = 0; turn < 2; turn++) {
        CHECK_RANGE([text rangeOfCharacterFromSet:fixed], 6000, 1);
        CHECK_RANGE([text rangeOfCharacterFromSet:fixed options:0 range:NSMakeRange(6001, 2)], 6001, 2);
        CHECK_RANGE([text rangeOfCharacterFromSet:fixed options:0 range:NSMakeRange(3, 5997)], NSNotFound, 0);
    }
    CHECK_RANGE([@"a,long enough, text" rangeOfCharacterFromSet:fixed options:0 range:NSMakeRange(2, 12)], 13,
                1);
    CHECK_THROWS(NSRangeException, [@"a," rangeOfCharacterFromSet:fixed options:0 range:NSMakeRange(1, 2)]);
}

static void wordsSpanNoStretch(void) {
    NSString *text = repeated(@"can't 3.14, 天 ", 1400);
    __block NSUInteger count = 0, covered = 0;
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length) options:NSStringEnumerationByWords
                          usingBlock:^(NSString *word, NSRange range, NSRange enclosing, BOOL *stop) {
                              NSArray *expected = @[ @"can't", @"3.14", @"天" ];
                              CHECK_OBJECTS(word, expected[count % 3]);
                              CHECK_EQUAL(enclosing.location, covered);
                              covered = NSMaxRange(enclosing);
                              count++;
                          }];
    CHECK_EQUAL(count, 300);
    CHECK_EQUAL(covered, text.length);
}

static void patternsSeeOnlyTheirRange(void) {
    NSMutableString *text = [repeated(@"天😀ab ", 600) mutableCopy];
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"^.|.$" options:0
                                                                               error:NULL];
    for (NSUInteger start = 0; start < 12; start++) {
        NSRange range = NSMakeRange(start, 100 + start);
        NSArray *found = [[pattern matchesInString:text options:0 range:range] valueForKey:@"range"];
        CHECK_EQUAL(found.count, 2);
        CHECK_OBJECTS(found, [[pattern matchesInString:[text copy] options:0
                                                 range:range] valueForKey:@"range"]);
    }
}

static void patternsFollowEdits(void) {
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"^.|(?<=a)b|天+|.$"
                                                                             options:0
                                                                               error:NULL];
    NSString *pieces = @"天😀ab é";
    NSMutableString *text = [repeated(pieces, 700) mutableCopy];
    for (int step = 0; step < 1000; step++) {
        NSUInteger place = below(3) ? below(4) : below(text.length - 4);
        [text replaceCharactersInRange:NSMakeRange(place, below(3))
                            withString:[pieces substringWithRange:NSMakeRange(below(5), below(3))]];
        NSUInteger start = below(8), options = below(2) ? 0 : NSMatchingWithTransparentBounds;
        NSRange range = NSMakeRange(start, text.length - start - below(2) * below(8));
        NSArray *found = [[pattern matchesInString:text options:options range:range] valueForKey:@"range"];
        CHECK_OBJECTS(found, [[pattern matchesInString:[text copy] options:options
                                                 range:range] valueForKey:@"range"]);
    }
}

/// Each search starts so that a rare piece lies near the end of the first stretch that is tried.
static void firstMatchesFollowEdits(void) {
    NSArray *sources = @[
        @"a\\n^|a", @"a😀$|a", @"a(?!😀)", @"a\\b", @"a[^b]*b", @"\\r(?!\\n)", @"(a)😀*\\1?", @"a\\Z|b",
        @"é\\n(?!^)"
    ];
    NSString *pieces = @"a😀\r\nab é\n";
    NSMutableString *text = [repeated(@"天", 1500) mutableCopy];
    for (int step = 0; step < 4000; step++) {
        NSRegularExpression *pattern =
            [NSRegularExpression regularExpressionWithPattern:sources[below(sources.count)]
                                                      options:below(2) * NSRegularExpressionAnchorsMatchLines
                                                        error:NULL];
        [text replaceCharactersInRange:NSMakeRange(130, 12) withString:repeated(@"天", 12)];
        for (int count = 0; count < 3; count++) {
            NSRange piece = NSMakeRange(below(pieces.length - 3), 1 + below(4));
            [text replaceCharactersInRange:NSMakeRange(130 + below(8), piece.length)
                                withString:[pieces substringWithRange:piece]];
        }
        NSUInteger start = below(16), options = below(2) * NSMatchingWithoutAnchoringBounds;
        NSRange range = NSMakeRange(start, text.length - start - below(2));
        NSRange expected = [pattern rangeOfFirstMatchInString:[text copy] options:options range:range];
        CHECK_RANGE([pattern rangeOfFirstMatchInString:text options:options range:range], expected.location,
                    expected.length);
    }
}

/// Unicode's canonical equivalence: the decomposed forms give the order.
static void syllablesCompareByTheirLetters(void) {
    NSString *letters = @"가각간개나ㄱ\u11a8\u0301 aΩ1";
    for (int step = 0; step < 3000; step++) {
        NSMutableString *left = [NSMutableString string], *right = [NSMutableString string];
        for (int count = 0; count < 5; count++) {
            [below(2) ? left : right
                appendString:[letters
                                 substringWithRange:NSMakeRange(below(below(2) ? 3 : letters.length), 1)]];
        }
        NSString *one = left.decomposedStringWithCanonicalMapping,
                 *other = right.decomposedStringWithCanonicalMapping;
        CHECK_EQUAL([left compare:right], [one compare:other options:NSLiteralSearch]);
        CHECK_EQUAL([left caseInsensitiveCompare:right], [one caseInsensitiveCompare:other]);
        CHECK_EQUAL([left localizedCompare:right], [one localizedCompare:other]);
    }
}

/// The last two letters share their bytes, crosswise, and one with the first.
static void exactSearchesNearAndFar(void) {
    for (int step = 0; step < 4000; step++) {
        unichar units[400];
        NSUInteger length = below(step % 2 ? 400 : 40), letters = 2 + 2 * below(2), rarity = 1 + below(100);
        for (NSUInteger index = 0; index < length; index++) {
            units[index] = u"ab\u4e61\u614e"[below(rarity) ? letters - 1 : below(letters)];
        }
        NSUInteger start = below(length + 1), count = MIN(length - start, below(step % 3 ? 4 : 40));
        unichar sought[40];
        memcpy(sought, units + start, 2 * count);
        if (count && below(4) == 0) {
            sought[below(count)] = u"ab\u4e61\u614e"[below(4)];
        }
        NSUInteger first = NSNotFound, last = NSNotFound;
        for (NSUInteger place = 0; count && place + count <= length; place++) {
            if (memcmp(units + place, sought, 2 * count) == 0) {
                first = MIN(first, place);
                last = place;
            }
        }
        NSString *text = [NSString stringWithCharacters:units length:length];
        NSMutableString *needle = [NSMutableString stringWithString:below(2) ? @"宽" : @""];
        [needle setString:[NSString stringWithCharacters:sought length:count]];
        CHECK_EQUAL([text rangeOfString:needle].location, first);
        CHECK_EQUAL([text rangeOfString:needle options:NSLiteralSearch].location, first);
        CHECK_EQUAL([text rangeOfString:needle options:NSLiteralSearch | NSBackwardsSearch].location, last);
        if (letters == 2 && [needle canBeConvertedToEncoding:NSASCIIStringEncoding]) {
            NSData *data = [text dataUsingEncoding:NSASCIIStringEncoding];
            NSData *part = [needle dataUsingEncoding:NSASCIIStringEncoding];
            NSRange all = NSMakeRange(0, length);
            CHECK_EQUAL([data rangeOfData:part options:0 range:all].location, first);
            CHECK_EQUAL([data rangeOfData:part options:NSDataSearchBackwards range:all].location, last);
        }
    }
}

static void unionsAddTheirRanges(void) {
    NSMutableCharacterSet *set = NSMutableCharacterSet.decimalDigitCharacterSet;
    BOOL model[0x600] = {0};
    for (int step = 0; step < 200; step++) {
        NSRange range = NSMakeRange(below(sizeof model - 4), below(4));
        memset(model + range.location, YES, range.length);
        [set formUnionWithCharacterSet:[NSCharacterSet characterSetWithRange:range]];
    }
    for (unichar unit = 0; unit < sizeof model; unit++) {
        CHECK_EQUAL([set characterIsMember:unit], model[unit] || (unit >= '0' && unit <= '9'));
    }
    CHECK([set characterIsMember:0x660] && ![set longCharacterIsMember:0x10ffff]);
    [set formUnionWithCharacterSet:[NSCharacterSet characterSetWithRange:NSMakeRange(0, 0x700)].invertedSet];
    CHECK([set longCharacterIsMember:0x10ffff] && ![set characterIsMember:0x6ff]);
}

int main(void) {
    @autoreleasepool {
        editsNearEitherEnd(@"abcdefghijklmnopqrstuvwxyz");
        editsNearEitherEnd(@"abcdefghijklmnopq天地玄黄");
        partsOutliveTheirStrings();
        shortStringsKeepTheirCharacters();
        alphabetsMapAndCompareAlike();
        setsChangeAfterManyQuestions();
        wordsSpanNoStretch();
        patternsSeeOnlyTheirRange();
        patternsFollowEdits();
        firstMatchesFollowEdits();
        syllablesCompareByTheirLetters();
        exactSearchesNearAndFar();
        unionsAddTheirRanges();
    }
}
