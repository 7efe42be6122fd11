// Reading and changing classes.

#include "bench.h"
#include "repeat.h"

#define IVAR(name) id name;
#define PROPERTY(name) @property (nonatomic, assign) id name;
#define SYNTHESIZE(name) @synthesize name;

@protocol Stored
@end

@interface Record : NSObject <Stored> {
    EIGHT(IVAR, field)
}
EIGHT(PROPERTY, field)
@end

@implementation Record
EIGHT(SYNTHESIZE, field)
@end

@interface Watched : Record
@end

@implementation Watched
@end

static id nothing(id self, SEL selector) {
    return nil;
}

static id itself(id self, SEL selector) {
    return self;
}

BENCH("class_copyMethodList of 16") {
    Class cls = [Record class];
    TIMED {
        unsigned count;
        free(class_copyMethodList(cls, &count));
        EXPECT(count >= 16);
    }
}

BENCH("class_copyIvarList of 8") {
    Class cls = [Record class];
    TIMED {
        unsigned count;
        free(class_copyIvarList(cls, &count));
        EXPECT(count == 8);
    }
}

BENCH("class_getInstanceMethod") {
    Class cls = [Watched class];
    TIMED {
        EXPECT(class_getInstanceMethod(cls, @selector(field4)));
    }
}

BENCH("class_getMethodImplementation") {
    Class cls = [Watched class];
    TIMED {
        EXPECT(class_getMethodImplementation(cls, @selector(field4)));
    }
}

BENCH("class_replaceMethod, then send") {
    Record *record = [Record new];
    Class cls = [Record class];
    TIMED {
        class_replaceMethod(cls, @selector(field0), step % 2 ? (IMP)itself : (IMP)nothing, "@16@0:8");
        EXPECT([record field0] == (step % 2 ? record : nil));
    }
}

BENCH("object_setClass, then send") {
    Record *record = [Record new];
    Class classes[] = {[Record class], [Watched class]};
    TIMED {
        object_setClass(record, classes[step % 2]);
        KEEP([record field1]);
    }
}

#ifndef PEER_GCC
BENCH("class_copyPropertyList of 8") {
    Class cls = [Record class];
    TIMED {
        unsigned count;
        free(class_copyPropertyList(cls, &count));
        EXPECT(count == 8);
    }
}
#endif

#ifndef PEER_OBJFW
BENCH("find an ivar by name and read it") {
    Record *record = [Record new];
    Class cls = [Record class];
    record.field4 = record;
    TIMED {
        EXPECT(object_getIvar(record, class_getInstanceVariable(cls, "field4")) == record);
    }
}

BENCH("objc_getProtocol") {
    KEEP(@protocol(Stored));
    TIMED {
        EXPECT(objc_getProtocol("Stored"));
    }
}
#endif

#if !defined(PEER_GCC) && !defined(PEER_OBJFW)
BENCH("make and dispose of a class with a method") {
    Class superclass = [NSObject class];
    TIMED {
        Class cls = objc_allocateClassPair(superclass, "Passing", 0);
        EXPECT(class_addMethod(cls, @selector(field0), (IMP)itself, "@16@0:8"));
        objc_registerClassPair(cls);
        objc_disposeClassPair(cls);
    }
}
#endif
