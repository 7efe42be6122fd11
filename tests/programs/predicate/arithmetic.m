// An expression's functions give just what C's do.

#import <Foundation/Foundation.h>
#import <math.h>
#import "check.h"

static double evaluate(NSString *function, NSArray<NSNumber *> *numbers) {
    NSMutableArray *arguments = [NSMutableArray array];
    for (NSNumber *number in numbers) {
        [arguments addObject:[NSExpression expressionForConstantValue:number]];
    }
    NSExpression *expression = [NSExpression expressionForFunction:function arguments:arguments];
    return [[expression expressionValueWithObject:nil context:nil] doubleValue];
}

int main(void) {
    for (volatile double number = 1; number <= 100; number = number + 1) {
        CHECK_EQUAL(evaluate(@"exp:", @[ @(number) ]), exp(number));
        CHECK_EQUAL(evaluate(@"ln:", @[ @(number) ]), log(number));
        CHECK_EQUAL(evaluate(@"log:", @[ @(number) ]), log10(number));
        CHECK_EQUAL(evaluate(@"raise:toPower:", @[ @1.5, @(number) ]), pow(1.5, number));
    }
}
