// `[Person alloc]` compiles to `objc_alloc`, and `[[Person alloc] init]` to `objc_alloc_init`. They send
// real messages only to a class that is not yet initialized or that overrides allocation. Otherwise they
// go straight to the work: size, zeroed memory, isa.
//
// To watch, set breakpoints on `objc_alloc`, `+[NSObject alloc]` and `_objc_rootAlloc`.

#import <Foundation/Foundation.h>

@interface Person : NSObject
@property int age;
@end

@implementation Person

+ (void)initialize {
    printf("  +[%s initialize]\n", [NSStringFromClass(self) UTF8String]);
}

- (instancetype)init {
    printf("  -init finds age %d\n", _age);
    return [super init];
}

@end

@interface Counted : Person
@end

@implementation Counted

+ (instancetype)allocWithZone:(struct _NSZone *)zone {
    puts("  +allocWithZone:");
    return [super allocWithZone:zone];
}

@end

int main(void) {
    @autoreleasepool {
        puts("the first [Person alloc]");
        Person *person = [Person alloc];
        puts("the second");
        person = [Person alloc];
        puts("[Person new]");
        person = [Person new];
        puts("[[Counted alloc] init]");
        person = [[Counted alloc] init];
    }
}
