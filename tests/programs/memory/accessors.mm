// What synthesized accessors leave to the runtime.
//
// flags: -fno-objc-arc

#import <objc/objc-abi.h>
#import <string>
#import "tracked.h"

struct Span {
    long start, middle, end;
};

@interface Holder : NSObject
@property (retain) id atomicRetained;
@property (nonatomic, retain) id retained;
@property (copy) id atomicCopied;
@property (nonatomic, copy) id copied;
@property Span span;
@property std::string text;
@end
@implementation Holder
@end

@interface Tracked (Mutable)
@end
@implementation Tracked (Mutable)
- (id)mutableCopyWithZone:(__unused struct _NSZone *)zone {
    return newTracked("mutable");
}
@end

static void checkRetain(void) {
    Holder *holder = [[Holder new] autorelease];
    id value = newTracked("value");
    holder.retained = holder.atomicRetained = value;
    [value release];
    holder.retained = holder.retained;
    CHECK_EQUAL([value retainCount], 2);
    holder.retained = nil;
    @autoreleasepool {
        CHECK_EQUAL(holder.atomicRetained, value);
        holder.atomicRetained = nil;
        CHECK_EVENTS("");
    }
    CHECK_EVENTS("~value");
}

static void checkCopy(void) {
    Holder *holder = [[Holder new] autorelease];
    id value = newTracked("value");
    holder.copied = holder.atomicCopied = value;
    [value release];
    CHECK_EVENTS("~value");
    holder.copied = holder.copied;
    CHECK_EVENTS("~copy");
    holder.copied = holder.atomicCopied = nil;
    CHECK_EVENTS("~copy ~copy");
}

static void checkGeneralSetter(void) {
    Holder *holder = [[Holder new] autorelease];
    ptrdiff_t offset = ivar_getOffset(class_getInstanceVariable([Holder class], "_copied"));
    id value = newTracked("value");
    for (signed char copy = 0; copy <= 2; copy++) {
        objc_setProperty(holder, @selector(setCopied:), offset, value, YES, copy);
        note("%s", [(Tracked *)objc_getProperty(holder, @selector(copied), offset, NO) name]);
    }
    holder.copied = nil;
    [value release];
    CHECK_EVENTS("value copy ~copy mutable ~mutable ~value");
}

static void checkStructsAndCppObjects(void) {
    Holder *holder = [[Holder new] autorelease];
    holder.span = Span{1, 2, 3};
    CHECK_EQUAL(holder.span.end, 3);
    holder.text = std::string(100, 'x');
    CHECK_EQUAL(holder.text.size(), 100);
}

int main(void) {
    checkRetain();
    checkCopy();
    checkGeneralSetter();
    checkStructsAndCppObjects();
}
