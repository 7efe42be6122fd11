// Small questions about objects, classes, methods and properties.
// peers: gcc libobjc2

#include "bench.h"
#include "repeat.h"

#define IVAR(name) id name;
#define PROPERTY(name) @property (nonatomic, retain) id name;
#define SYNTHESIZE(name) @synthesize name;

@protocol Drawn
- (double)areaAtScale:(double)scale;
@end

@protocol Printed <Drawn>
@end

@protocol Unadopted
@end

@interface Figure : NSObject <Printed> {
    SIXTY_FOUR(IVAR, part)
}
SIXTY_FOUR(PROPERTY, part)
@end

@implementation Figure
SIXTY_FOUR(SYNTHESIZE, part)
- (double)areaAtScale:(double)scale {
    return scale;
}
@end

@interface Circle : Figure
@end

@implementation Circle
@end

#define QUESTION(name, ...)                                                                                  \
    BENCH(name) {                                                                                            \
        __attribute__((unused)) Circle *circle = [Circle new];                                               \
        __attribute__((unused)) Class cls = [Figure class];                                                  \
        __attribute__((unused)) Method method = class_getInstanceMethod(cls, @selector(areaAtScale:));       \
        __attribute__((unused)) Ivar ivar = class_getInstanceVariable(cls, "part40");                        \
        TIMED {                                                                                              \
            __VA_ARGS__;                                                                                     \
        }                                                                                                    \
    }

QUESTION("-class", KEEP([circle class]))
QUESTION("-hash and -isEqual:", KEEP([circle hash] + [circle isEqual:cls]))
QUESTION("-isMemberOfClass:", KEEP([circle isMemberOfClass:cls]))
QUESTION("-retainCount", KEEP([circle retainCount]))
QUESTION("-methodForSelector:", KEEP([circle methodForSelector:@selector(part40)]))
QUESTION("-description", KEEP([circle description]))
QUESTION("+isSubclassOfClass:", KEEP([Circle isSubclassOfClass:cls]))
QUESTION("+instancesRespondToSelector:", KEEP([Circle instancesRespondToSelector:@selector(part40)]))
QUESTION("conformsToProtocol: miss", EXPECT(![circle conformsToProtocol:@protocol(Unadopted)]))
QUESTION("class_conformsToProtocol", EXPECT(class_conformsToProtocol(cls, @protocol(Drawn))))
QUESTION("class_getName and class_getSuperclass", KEEP(class_getName(class_getSuperclass(cls))))
QUESTION("class_getInstanceSize", KEEP(class_getInstanceSize(cls)))
QUESTION("class_createInstance and object_dispose", object_dispose(class_createInstance(cls, 0)))
QUESTION("class_copyIvarList of 64", free(class_copyIvarList(cls, NULL)))
QUESTION("class_copyMethodList of 129", free(class_copyMethodList(cls, NULL)))
QUESTION("class_copyProtocolList", free(class_copyProtocolList(cls, NULL)))
QUESTION("an inherited ivar by name", EXPECT(class_getInstanceVariable([Circle class], "part40")))
QUESTION("object_setIvar and object_getIvar", object_setIvar(circle, ivar, nil);
         KEEP(object_getIvar(circle, ivar)))
QUESTION("sel_getName", KEEP(sel_getName(@selector(part40))))
QUESTION("method_getNumberOfArguments", EXPECT(method_getNumberOfArguments(method) == 3))
QUESTION("method_copyArgumentType", free(method_copyArgumentType(method, 2)))
QUESTION("method_setImplementation", KEEP(method_setImplementation(method, method_getImplementation(method))))
QUESTION("NSStringFromClass", KEEP(NSStringFromClass(cls)))
QUESTION("NSClassFromString", EXPECT(NSClassFromString(@"Circle")))
QUESTION("NSStringFromSelector", KEEP(NSStringFromSelector(@selector(areaAtScale:))))
QUESTION("NSSelectorFromString", KEEP(NSSelectorFromString(@"areaAtScale:")))
QUESTION("protocol_getMethodDescription",
         KEEP(protocol_getMethodDescription(@protocol(Drawn), @selector(areaAtScale:), YES, YES).name))

#ifndef PEER_GCC
QUESTION("class_getProperty among 64", EXPECT(class_getProperty(cls, "part40")))
QUESTION("class_copyPropertyList of 64", free(class_copyPropertyList(cls, NULL)))

BENCH("property_copyAttributeList") {
    objc_property_t property = class_getProperty([Figure class], "part40");
    TIMED {
        free(property_copyAttributeList(property, NULL));
    }
}

BENCH("property_copyAttributeValue") {
    objc_property_t property = class_getProperty([Figure class], "part40");
    TIMED {
        free(property_copyAttributeValue(property, "V"));
    }
}
#endif
