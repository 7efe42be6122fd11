// Descriptions, class names and exception reasons, as known from a Mac's output.

#import <Foundation/Foundation.h>

#include "check.h"

static NSString *reasonFor(void (^body)(void)) {
    @try {
        body();
    } @catch (NSException *exception) {
        CHECK(exception.callStackSymbols.count > 1);
        CHECK_EQUAL(exception.callStackSymbols.count, exception.callStackReturnAddresses.count);
        return exception.reason;
    }
    return nil;
}

static void checkDescriptions(void) {
    CHECK_OBJECTS(@[].description, @"(\n)");
    CHECK_OBJECTS(@{}.description, @"{\n}");
    CHECK_OBJECTS((@[ @"a1", @"a b", @"", @"中\n", @-1, @1.5 ].description),
                  @"(\n    a1,\n    \"a b\",\n    \"\",\n    \"\\U4e2d\\n\",\n    \"-1\",\n    \"1.5\"\n)");
    CHECK_OBJECTS((@{@"b" : @[ @1 ],
                     @"a_" : NSNull.null}
                       .description),
                  @"{\n    \"a_\" = \"<null>\";\n    b =     (\n        1\n    );\n}");
    CHECK_OBJECTS(@[ @{@"a" : @1} ].description, @"(\n        {\n        a = 1;\n    }\n)");
    CHECK_OBJECTS([[NSSet setWithObject:@1] description], @"{(\n    1\n)}");
}

static void checkClassNames(void) {
    NSDictionary *instances = @{
        @"__NSArray0" : @[],
        @"__NSSingleObjectArrayI" : @[ @1 ],
        @"__NSArrayI" : @[ @1, @2 ],
        @"__NSArrayM" : [NSMutableArray array],
        @"__NSPlaceholderArray" : [NSArray alloc],
        @"__NSDictionary0" : @{},
        @"__NSSingleEntryDictionaryI" : @{@1 : @1},
        @"__NSDictionaryI" : @{@1 : @1, @2 : @2},
        @"__NSDictionaryM" : [NSMutableDictionary new],
        @"__NSSetI" : [NSSet set],
        @"__NSSetM" : [NSMutableSet set],
    };
    for (NSString *name in instances) {
        CHECK_OBJECTS(NSStringFromClass([instances[name] class]), name);
    }
}

static void checkReasons(void) {
    id nothing = nil;
    CHECK_OBJECTS(reasonFor(^{
                      (void)(@[ @1, @2 ][2]);
                  }), @"*** -[__NSArrayI objectAtIndexedSubscript:]: index 2 beyond bounds [0 .. 1]");
    CHECK_OBJECTS(
        reasonFor(^{
            (void)(@[ @1, nothing ]);
        }),
        @"*** -[__NSPlaceholderArray initWithObjects:count:]: attempt to insert nil object from objects[1]");
    CHECK_OBJECTS(reasonFor(^{
                      [[NSMutableArray new] addObject:nothing];
                  }), @"*** -[__NSArrayM insertObject:atIndex:]: object cannot be nil");
    CHECK_OBJECTS(reasonFor(^{
                      [[NSMutableDictionary new] setObject:nothing forKey:@"k"];
                  }), @"*** -[__NSDictionaryM setObject:forKey:]: object cannot be nil (key: k)");
}

int main(void) {
    @autoreleasepool {
        checkDescriptions();
        checkClassNames();
        checkReasons();
    }
}
