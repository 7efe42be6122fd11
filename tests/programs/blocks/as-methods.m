// imp_implementationWithBlock turns a block into a method.

#import <objc/runtime.h>
#import "tracked.h"

typedef struct {
    long words[4];
} Large;

@interface NSObject (Added)
- (double)a:(int)a b:(double)b c:(long)c d:(long)d e:(long)e f:(long)f;
- (Large)large:(long)last;
@end

static void checkArguments(void) {
    id object = [NSObject new];
    IMP imp = imp_implementationWithBlock(^(id self, int a, double b, long c, long d, long e, long f) {
        CHECK_EQUAL(self, object);
        return a + b + c + d + e + f;
    });
    class_addMethod([NSObject class], @selector(a:b:c:d:e:f:), imp, "d@:idqqqq");
    CHECK_EQUAL([object a:1 b:0.5 c:10 d:100 e:1000 f:10000], 11111.5);
}

static void checkStructInMemory(void) {
    id object = [NSObject new];
    IMP imp = imp_implementationWithBlock(^(id self, long last) {
        return (Large){{self == object, 0, 0, last}};
    });
    class_addMethod([NSObject class], @selector(large:), imp, "{?=[4q]}@:q");
    Large result = [object large:9];
    CHECK(result.words[0] == 1 && result.words[3] == 9);
}

static void checkOwnsItsBlock(void) {
    IMP imp;
    @autoreleasepool {
        id captured = newTracked("captured");
        id block = ^{
            return captured;
        };
        imp = imp_implementationWithBlock(block);
        CHECK_EQUAL(imp_getBlock(imp), block);
    }
    CHECK_EVENTS("");
    CHECK(imp_removeBlock(imp));
    CHECK_EVENTS("~captured");
    CHECK(!imp_getBlock(imp) && !imp_getBlock(abort) && !imp_removeBlock(abort));
}

static void checkThousandsWithNoWritableCode(void) {
    enum {
        Count = 10000
    };
    static IMP imps[Count];
    for (int i = 0; i < Count; i++) {
        imps[i] = imp_implementationWithBlock(^{
            return i;
        });
    }
    FILE *maps = fopen("/proc/self/maps", "r");
    for (char line[1024]; fgets(line, sizeof line, maps);) {
        CHECK(!strstr(line, " rwx"));
    }
    fclose(maps);
    for (int i = 0; i < Count; i++) {
        CHECK_EQUAL(((int (*)(id, SEL))imps[i])(nil, NULL), i);
        CHECK(imp_removeBlock(imps[i]));
    }
}

int main(void) {
    checkArguments();
    checkStructInMemory();
    checkOwnsItsBlock();
    checkThousandsWithNoWritableCode();
}
