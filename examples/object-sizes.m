// How big is an object? The class knows how many bytes its ivars need, rounded up to 8, and the heap
// hands out multiples of 16.
//
// skip: asan (the sanitizer's allocator has other sizes)

#import <Foundation/Foundation.h>
#import <malloc/malloc.h>
#import <objc/runtime.h>

@interface OneInt : NSObject {
    int _a;
}
@end

@implementation OneInt
@end

@interface ThreeInts : NSObject {
    int _a, _b, _c;
}
@end

@implementation ThreeInts
@end

@interface Mixed : NSObject {
    NSString *_name;
    int _age;
    char _grade;
}
@end

@implementation Mixed
@end

static void measure(Class cls) {
    id object = [[cls alloc] init];
    printf("%-9s  class_getInstanceSize %2zu  malloc_size %2zu\n", class_getName(cls),
           class_getInstanceSize(cls), malloc_size((__bridge void *)object));
}

int main(void) {
    measure([NSObject class]);
    measure([OneInt class]);
    measure([ThreeInts class]);
    measure([Mixed class]);
}
