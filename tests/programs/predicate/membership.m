// IN gives the same answers however often it is asked. Expected values: -containsObject:.

#import <Foundation/Foundation.h>

#include "check.h"

static void checkAgrees(NSPredicate *predicate, NSArray *members, NSArray *objects) {
    for (int turn = 0; turn < 4; turn++) {
        for (id object in objects) {
            CHECK_EQUAL([predicate evaluateWithObject:object], [members containsObject:object]);
        }
    }
}

int main(void) {
    @autoreleasepool {
        NSMutableArray *members = [NSMutableArray array];
        for (int number = 0; number < 40; number++) {
            [members addObject:number % 2 ? @(number) : [NSString stringWithFormat:@"名字 %d", number]];
        }
        NSMutableString *changing = [@"before" mutableCopy];
        NSArray *objects = @[
            @1, @2, @3.0, @3.5, @YES, @"名字 4", [@"名字 6" mutableCopy], @"名字 5", @"after",
            [NSDecimalNumber decimalNumberWithString:@"5"], NSNull.null
        ];
        NSPredicate *predicate = [NSPredicate predicateWithFormat:@"SELF IN %@", members];
        checkAgrees(predicate, members, objects);
        members[1] = @2;
        checkAgrees(predicate, members, objects);
        [members addObject:changing];
        checkAgrees(predicate, members, objects);
        [changing setString:@"after"];
        checkAgrees(predicate, members, objects);
    }
}
