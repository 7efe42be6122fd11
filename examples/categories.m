// A category replaces nothing. Its methods go in front of the class's own, which are still there.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Person : NSObject
@end

@implementation Person

+ (void)load {
    puts("the class loads");
}

- (void)greet {
    puts("hello from the class");
}

@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation Person (Polite)

+ (void)load {
    puts("the category loads");
}

- (void)greet {
    puts("hello from the category");
}

@end

int main(void) {
    Person *person = [[Person alloc] init];
    [person greet];

    unsigned count;
    Method *methods = class_copyMethodList([Person class], &count);
    for (unsigned i = 0; i < count; i++) {
        SEL name = method_getName(methods[i]);
        printf("method %u is %s: ", i, sel_getName(name));
        ((void (*)(id, SEL))method_getImplementation(methods[i]))(person, name);
    }
    free(methods);
}
