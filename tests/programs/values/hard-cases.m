// Property lists that refer to themselves or share too much, JSON5, and a write that is cut short.

#import "check.h"
#import <Foundation/Foundation.h>
#import <sys/resource.h>

/// A binary property list of arrays. Array N holds object `child(N)` twice, and the last object is YES.
static id readArrays(uint8_t count, uint8_t (^child)(uint8_t)) {
    NSMutableData *data = [NSMutableData dataWithBytes:"bplist00" length:8];
    NSMutableData *offsets = [NSMutableData data];
    for (uint8_t index = 0; index <= count; index++) {
        [offsets appendBytes:(uint8_t[]){data.length} length:1];
        if (index < count) {
            [data appendBytes:(uint8_t[]){0xa2, child(index), child(index)} length:3];
        } else {
            [data appendBytes:"\x09" length:1];
        }
    }
    uint8_t trailer[32] = {[6] = 1, [7] = 1, [15] = count + 1, [31] = data.length};
    [data appendData:offsets];
    [data appendBytes:trailer length:sizeof trailer];
    NSError *error;
    id list = [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:&error];
    CHECK(list || error.code == NSPropertyListReadCorruptError);
    return list;
}

static void checkBinaryPropertyLists(void) {
    __auto_type next = ^uint8_t(uint8_t index) {
        return index + 1;
    };
    CHECK_OBJECTS(readArrays(2, next), (@[ @[ @YES, @YES ], @[ @YES, @YES ] ]));
    CHECK(readArrays(60, next) == nil);
    CHECK(readArrays(3, ^uint8_t(uint8_t index) {
              return (index + 1) % 3;
          }) == nil);
}

static void checkJSON5(void) {
    NSData *data = [@"{a: 'b', /* c */ d: [0x10, .5, +1,],}" dataUsingEncoding:NSUTF8StringEncoding];
    CHECK(![NSJSONSerialization JSONObjectWithData:data options:0 error:NULL]);
    CHECK_OBJECTS([NSJSONSerialization JSONObjectWithData:data options:NSJSONReadingJSON5Allowed error:NULL],
                  (@{@"a" : @"b",
                     @"d" : @[ @16, @0.5, @1 ]}));
}

static void checkAtomicWriteThatFails(void) {
    NSFileManager *files = NSFileManager.defaultManager;
    NSString *folder = [NSTemporaryDirectory() stringByAppendingPathComponent:[NSUUID UUID].UUIDString];
    CHECK([files createDirectoryAtPath:folder withIntermediateDirectories:NO attributes:nil error:NULL]);
    NSString *path = [folder stringByAppendingPathComponent:@"notes"];
    NSData *old = [NSMutableData dataWithLength:10];
    CHECK([old writeToFile:path atomically:YES]);

    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096});
    NSError *error;
    CHECK(![[NSMutableData dataWithLength:8192] writeToFile:path options:NSDataWritingAtomic error:&error]);
    CHECK_OBJECTS(error.domain, NSCocoaErrorDomain);
    CHECK_OBJECTS([NSData dataWithContentsOfFile:path], old);
    CHECK_OBJECTS([files contentsOfDirectoryAtPath:folder error:NULL], @[ @"notes" ]);
    CHECK([files removeItemAtPath:folder error:NULL]);
}

int main(void) {
    @autoreleasepool {
        checkBinaryPropertyLists();
        checkJSON5();
        checkAtomicWriteThatFails();
    }
}
