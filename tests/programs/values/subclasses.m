// A subclass that supplies only the primitive methods gets all the rest.

#import "check.h"
#import <Foundation/Foundation.h>

@interface Greeting : NSData
@end

@implementation Greeting
- (NSUInteger)length {
    return 5;
}
- (const void *)bytes {
    return "hello";
}
@end

@interface SmallBuffer : NSMutableData
@end

@implementation SmallBuffer {
    char _bytes[64];
    NSUInteger _length;
}
- (NSUInteger)length {
    return _length;
}
- (void)setLength:(NSUInteger)length {
    _length = length;
}
- (const void *)bytes {
    return _bytes;
}
- (void *)mutableBytes {
    return _bytes;
}
@end

@interface Dozen : NSNumber
@end

@implementation Dozen
- (const char *)objCType {
    return @encode(int);
}
- (void)getValue:(void *)value {
    *(int *)value = 12;
}
@end

@interface Origin : NSValue
@end

@implementation Origin
- (const char *)objCType {
    return @encode(NSPoint);
}
- (void)getValue:(void *)value {
    *(NSPoint *)value = NSMakePoint(1, 2);
}
@end

static NSData *bytes(const char *text) {
    return [NSData dataWithBytes:text length:strlen(text)];
}

static void checkData(void) {
    NSData *greeting = [Greeting new];
    CHECK_OBJECTS(greeting, bytes("hello"));
    CHECK_OBJECTS(bytes("hello"), greeting);
    CHECK_EQUAL(greeting.hash, bytes("hello").hash);
    CHECK_OBJECTS([greeting subdataWithRange:NSMakeRange(1, 3)], bytes("ell"));
    CHECK_OBJECTS([greeting base64EncodedStringWithOptions:0], @"aGVsbG8=");
    CHECK_OBJECTS([[NSString alloc] initWithData:greeting encoding:NSUTF8StringEncoding], @"hello");

    NSMutableData *buffer = [SmallBuffer new];
    [buffer appendData:greeting];
    [buffer replaceBytesInRange:NSMakeRange(1, 1) withBytes:"ooo" length:3];
    [buffer appendData:buffer];
    CHECK_OBJECTS([buffer copy], bytes("hooollohooollo"));
}

static void checkValues(void) {
    NSNumber *dozen = [Dozen new];
    CHECK(dozen.doubleValue == 12);
    CHECK_OBJECTS(dozen, @12);
    CHECK_OBJECTS(@12, dozen);
    CHECK_EQUAL(dozen.hash, @12 .hash);
    CHECK_EQUAL([dozen compare:@12.5], NSOrderedAscending);
    CHECK_OBJECTS(dozen.stringValue, @"12");
    CHECK_OBJECTS([NSJSONSerialization dataWithJSONObject:@[ dozen ] options:0 error:NULL], bytes("[12]"));

    CHECK([Origin new].pointValue.y == 2);
    CHECK_OBJECTS([Origin new], [NSValue valueWithPoint:NSMakePoint(1, 2)]);
}

int main(void) {
    @autoreleasepool {
        checkData();
        checkValues();
    }
}
