// Expected values are from Apple's Predicate Programming Guide, and Mac output as people have published it.

#import <Foundation/Foundation.h>

#include "check.h"

#define PARSE(...) [NSPredicate predicateWithFormat:__VA_ARGS__]

static NSDictionary *person(void) {
    return @{
        @"name" : @"Zoë Li",
        @"age" : @30,
        @"tags" : @[ @"a", @"b" ],
        @"pets" : @[ @{@"legs" : @4},
                     @{@"legs" : @2} ]
    };
}

static void evaluates(void) {
    NSArray *truths = @[
        @"age == 30 && age <> 3",
        @"age BETWEEN {30, 40}",
        @"name BEGINSWITH[cd] 'zoe'",
        @"name ENDSWITH 'Li'",
        @"name LIKE[c] 'z?ë*i'",
        @"NOT name LIKE 'Z'",
        @"name MATCHES '\\\\w+ Li'",
        @"NOT name MATCHES 'Li'",
        @"'a' IN tags",
        @"tags CONTAINS[c] 'B'",
        @"ANY pets.legs > 3",
        @"ALL pets.legs > 1",
        @"NONE tags == 'z'",
        @"missing == nil",
        @"(age + 2) * 2 == 2 ** 6",
        @"7 / 2 == 3",
        @"-age < -1.5",
        @"sum(pets.legs) == 6",
        @"median({1, 9, 2}) == 2",
        @"modulus:by:(age, 7) == 2",
        @"tags[FIRST] == 'a' AND tags[SIZE] == 2",
        @"SUBQUERY(pets, $p, $p.legs > 2).@count == 1",
        @"TERNARY(age > 1, 'x', 'y') == 'x'",
        @"FUNCTION(name, 'stringByAppendingString:', '!') ENDSWITH '!'",
        @"FUNCTION(name, 'length') == 6",
        @"count(tags UNION {'a', 'c'}) == 3",
        @"FALSEPREDICATE OR (TRUEPREDICATE)"
    ];
    for (NSString *format in truths) {
        NSPredicate *predicate = PARSE(format);
        if (![predicate evaluateWithObject:person()] ||
            ![PARSE(predicate.predicateFormat) isEqual:predicate]) {
            CHECK_FAIL("%s, printed as %s", format.UTF8String, predicate.predicateFormat.UTF8String);
        }
    }
}

static void prints(void) {
    CHECK_OBJECTS(PARSE(@"%K =[c] %@ and n => %d or f < %f", @"a.b", @"x\"", -2, 1.5).predicateFormat,
                  @"(a.b ==[c] \"x\\\"\" AND n >= -2) OR f < 1.5");
    CHECK_OBJECTS(PARSE(@"none a in %@", @[ @1, @"b" ]).predicateFormat, @"NOT ANY a IN {1, \"b\"}");
    CHECK_OBJECTS([PARSE(@"a == $x") predicateWithSubstitutionVariables:@{
                      @"x" : @1
                  }]
                      .predicateFormat,
                  @"a == 1");
}

static void refuses(void) {
    NSString *deep = [@"" stringByPaddingToLength:100000 withString:@"(" startingAtIndex:0];
    for (NSString *format in @[ @"", @"a", @"a ==", @"a == 'x", @"a == 1 b", @"nope(1) == 1", deep ]) {
        CHECK_THROWS(NSInvalidArgumentException, PARSE(format));
    }
    CHECK_THROWS(NSInvalidArgumentException, [PARSE(@"age == $x") evaluateWithObject:person()]);
    CHECK_THROWS(NSInternalInconsistencyException, [PARSE(@"name MATCHES '('") evaluateWithObject:person()]);
}

static void filters(void) {
    NSMutableArray *numbers = [@[ @1, @2, @3 ] mutableCopy];
    CHECK_OBJECTS([numbers filteredArrayUsingPredicate:PARSE(@"SELF > 2")], @[ @3 ]);
    NSMutableSet *set = [NSMutableSet setWithArray:numbers];
    [set filterUsingPredicate:PARSE(@"SELF < 2")];
    CHECK_OBJECTS(set, [NSSet setWithObject:@1]);
    [numbers
        filterUsingPredicate:[NSPredicate predicateWithBlock:^BOOL(NSNumber *number, NSDictionary *bindings) {
            return number.intValue % 2;
        }]];
    CHECK_OBJECTS(numbers, @[ @1, @3 ]);
}

int main(void) {
    @autoreleasepool {
        evaluates();
        prints();
        refuses();
        filters();
    }
}
