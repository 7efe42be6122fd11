// Expected values are from a model: an array of UTF-16 units.

#import <Foundation/Foundation.h>

#include "check.h"

/// A subclass with only the primitives.
@interface Wrapper : NSMutableString
@property NSMutableString *inner;
@end

@implementation Wrapper
- (NSUInteger)length {
    return _inner.length;
}
- (unichar)characterAtIndex:(NSUInteger)index {
    return [_inner characterAtIndex:index];
}
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
    [_inner replaceCharactersInRange:range withString:string];
}
@end

static NSUInteger first_match(const unichar *units, NSUInteger length, const unichar *needle,
                              NSUInteger count) {
    for (NSUInteger start = 0; count && start + count <= length; start++) {
        if (memcmp(units + start, needle, 2 * count) == 0) {
            return start;
        }
    }
    return NSNotFound;
}

static void edit_at_random(NSMutableString *text, int letters) {
    unichar model[4096], piece[4];
    NSUInteger length = 0;
    for (int step = 0; step < 300; step++) {
        NSUInteger start = random() % (length + 1), removed = random() % MIN(length - start + 1, 4u),
                   added = random() % 5;
        for (NSUInteger index = 0; index < added; index++) {
            piece[index] = u"aeZ\0中文"[random() % letters];
        }
        NSString *string = [NSString stringWithCharacters:piece length:added];
        NSUInteger found = first_match(model, length, piece, added);
        CHECK_EQUAL([text rangeOfString:string].location, found);
        CHECK_EQUAL([text rangeOfString:string options:NSLiteralSearch].location, found);
        CHECK_OBJECTS([[text componentsSeparatedByString:string] componentsJoinedByString:string], text);

        [text replaceCharactersInRange:NSMakeRange(start, removed) withString:string];
        memmove(model + start + added, model + start + removed, 2 * (length - start - removed));
        memcpy(model + start, piece, 2 * added);
        length += added - removed;
        NSString *expected = [NSString stringWithCharacters:model length:length];
        CHECK_OBJECTS(text, expected);
        CHECK_OBJECTS([text copy], text);
        CHECK_EQUAL(text.hash, expected.hash);
        CHECK_EQUAL([expected compare:text], NSOrderedSame);
        CHECK_OBJECTS([text substringWithRange:NSMakeRange(start, added)], string);
        CHECK_OBJECTS([[NSString alloc] initWithData:[text dataUsingEncoding:NSUTF8StringEncoding]
                                            encoding:NSUTF8StringEncoding],
                      expected);
    }
}

static void check_against_the_model(void) {
    srandom(2);
    for (int letters = 2; letters <= 6; letters++) {
        edit_at_random([NSMutableString stringWithCapacity:1], letters);
        Wrapper *wrapper = [Wrapper new];
        wrapper.inner = [NSMutableString new];
        edit_at_random(wrapper, letters);
    }
}

static void check_bad_edits(void) {
    NSMutableString *text = [NSMutableString stringWithString:@"ab"];
    CHECK_THROWS(NSRangeException, [text insertString:@"x" atIndex:3]);
    CHECK_THROWS(NSInvalidArgumentException, [text appendString:nil]);
    CHECK_THROWS(NSInvalidArgumentException, [(NSMutableString *)@"literal" appendString:@"x"]);
    [text appendString:text];
    CHECK_OBJECTS(text, @"abab");
}

/// Every class and form of one text hashes alike, before and after the hash is kept.
static void check_keys(void) {
    for (NSString *literal in @[
             @"", @"a", @"seven!?", @"eightSix", @"ten letter", @"NOT PACKED!", @"中文",
             @"longer than any tagged string, and longer than sixty-four bytes as well"
         ]) {
        NSMutableString *widened = [NSMutableString stringWithString:@"宽"];
        CHECK_EQUAL(widened.hash, @"宽".hash);
        [widened setString:literal];
        Wrapper *wrapper = [Wrapper new];
        wrapper.inner = [literal mutableCopy];
        NSArray *forms = @[ literal, @(literal.UTF8String), [literal mutableCopy], widened, wrapper ];
        for (NSString *one in forms) {
            for (NSString *other in forms) {
                CHECK_EQUAL(one.hash, other.hash);
                CHECK([[NSSet setWithObject:one] containsObject:other]);
            }
        }
    }
}

static void check_one_difference(void) {
    for (NSUInteger length = 1; length < 70; length++) {
        for (NSString *filler in @[ @"Q", @"中" ]) {
            NSString *text = [@"" stringByPaddingToLength:length withString:filler startingAtIndex:0];
            for (NSUInteger index = 0; index < length; index++) {
                NSMutableString *other = [text mutableCopy];
                CHECK([text isEqualToString:other]);
                [other replaceCharactersInRange:NSMakeRange(index, 1) withString:@"Z"];
                CHECK(![text isEqualToString:other]);
            }
        }
    }
}

int main(void) {
    @autoreleasepool {
        check_against_the_model();
        check_bad_edits();
        check_keys();
        check_one_difference();
        CHECK_STRING(@"\x7f߿ࠀé中\uffff".UTF8String, "\x7f߿ࠀé中\uffff");
    }
}
