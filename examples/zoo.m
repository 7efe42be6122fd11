// Three classes and a category to look at with `isakit layout`, `rewrite`, `graph`, `trace` and `debug`.

#import <Foundation/Foundation.h>

@interface Animal : NSObject {
    NSString *_name;
    int _age;
}
@end

@implementation Animal

+ (instancetype)named:(NSString *)name {
    Animal *animal = [[self alloc] init];
    animal->_name = name;
    animal->_age = 3;
    return animal;
}

- (void)speak {
    printf("%s says nothing\n", [_name UTF8String]);
}

- (void)eat {
    printf("%s eats\n", [_name UTF8String]);
}

@end

// Its ivar fits in the four bytes that Animal leaves over.
@interface Dog : Animal {
    short _tricks;
}
@end

@implementation Dog

- (void)speak {
    printf("%s barks\n", [_name UTF8String]);
}

@end

// Its ivars are in a wasteful order.
@interface Cat : Animal {
    double _weight;
    BOOL _asleep;
    char _lives;
}
@end

@implementation Cat

- (void)purr {
    printf("%s purrs\n", [_name UTF8String]);
}

@end

@interface Animal (Manners)
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation Animal (Manners)

- (void)eat {
    printf("%s eats politely\n", [_name UTF8String]);
}

@end

int main(void) {
    @autoreleasepool {
        Dog *dog = [Dog named:@"Rex"];
        [dog speak];
        [dog speak];
        [dog eat];
    }
}
