// Instance methods, ivars, properties and protocols belong to the class. Class methods belong to the
// metaclass. An instance has none of them: only an isa and the ivars' values.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@protocol Greeter
@end

@interface Person : NSObject <Greeter>
@property (readonly) int age;
@end

@implementation Person

+ (int)population {
    return 1;
}

@end

static void describe(Class cls) {
    printf("%s %s\n", class_isMetaClass(cls) ? "metaclass" : "class", class_getName(cls));
    unsigned count;

    Method *methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        printf("  method %s\n", sel_getName(method_getName(methods[i])));
    }
    free(methods);

    Ivar *ivars = class_copyIvarList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        printf("  ivar %s\n", ivar_getName(ivars[i]));
    }
    free(ivars);

    objc_property_t *properties = class_copyPropertyList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
        printf("  property %s (%s)\n", property_getName(properties[i]),
               property_getAttributes(properties[i]));
    }
    free(properties);
}

int main(void) {
    describe([Person class]);
    if (class_conformsToProtocol([Person class], @protocol(Greeter))) {
        puts("  protocol Greeter");
    }
    describe(object_getClass([Person class]));
}
