// `super` is not another object. It is `self`, with a later place to start looking for the method.

#import <Foundation/Foundation.h>
#import <objc/message.h>

@interface Person : NSObject
@end

@implementation Person

- (const char *)role {
    return "person";
}

@end

@interface Student : Person
@end

@implementation Student

- (const char *)role {
    return "student";
}

- (void)compare {
    // Both find NSObject's -class, which looks at the receiver.
    printf("[self class] is %s\n", class_getName([self class]));
    printf("[super class] is %s\n", class_getName([super class]));
    printf("[self role] is %s\n", [self role]);
    printf("[super role] is %s\n", [super role]);

    // The compiler calls objc_msgSendSuper2, which does this given `self` and Student.
    struct objc_super target = {self, class_getSuperclass([Student class])};
    const char *(*send)(struct objc_super *, SEL) = (void *)objc_msgSendSuper;
    printf("by hand it is %s\n", send(&target, @selector(role)));
}

@end

int main(void) {
    [[Student new] compare];
}
