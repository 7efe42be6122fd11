// The runtime's tables, with few entries and with many.
// peers: libobjc2 objfw

#include "bench.h"

#include "arc_calls.h"
#ifndef PEER_OBJFW
#import <objc/message.h>
#endif

static id *new_objects(long count) {
    id *objects = malloc(count * sizeof *objects);
    for (long index = 0; index < count; index++) {
        objects[index] = [NSObject new];
    }
    return objects;
}

/// ObjFW keeps the names that it is given.
static char **new_names(const char *prefix, long count) {
    char **names = malloc(count * sizeof *names);
    for (long index = 0; index < count; index++) {
        names[index] = malloc(48);
        snprintf(names[index], 48, "%s%ld", prefix, index);
    }
    return names;
}

static long seven(id self, SEL selector) {
    return 7;
}

static Class new_class(Class superclass, const char *name, SEL *selectors, long count) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    for (long index = 0; index < count; index++) {
        class_addMethod(cls, selectors[index], (IMP)seven, "q16@0:8");
    }
    objc_registerClassPair(cls);
    return cls;
}

static SEL *new_selectors(long count) {
    char **names = new_names("valueNumber", count);
    SEL *selectors = malloc(count * sizeof *selectors);
    for (long index = 0; index < count; index++) {
        selectors[index] = sel_registerName(names[index]);
    }
    return selectors;
}

BENCH("%ld weak references to one object", .sizes = {4, 1000}) {
    id *slots = malloc(size * sizeof *slots);
    TIMED_PER(size) {
        id object = [NSObject new];
        for (long index = 0; index < size; index++) {
            objc_initWeak(&slots[index], object);
        }
        [object release];
    }
}

BENCH("weak references to %ld objects", .sizes = {100, 100000}) {
    id *objects = new_objects(size);
    id *slots = malloc(size * sizeof *slots);
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            objc_initWeak(&slots[index], objects[index]);
        }
        for (long index = 0; index < size; index++) {
            objc_destroyWeak(&slots[index]);
        }
    }
}

BENCH("life of an object with %ld associations", .sizes = {1, 4, 1000}) {
    static char keys[1000];
    id value = [NSObject new];
    TIMED_PER(size) {
        id object = [NSObject new];
        for (long index = 0; index < size; index++) {
            objc_setAssociatedObject(object, &keys[index], value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        }
        [object release];
    }
}

BENCH("associated object: get from %ld objects", .sizes = {100, 100000}) {
    static char key;
    id *objects = new_objects(size);
    for (long index = 0; index < size; index++) {
        objc_setAssociatedObject(objects[index], &key, objects[0], OBJC_ASSOCIATION_ASSIGN);
    }
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            EXPECT(objc_getAssociatedObject(objects[index], &key));
        }
    }
}

BENCH("a pool of %ld objects", .sizes = {10, 1000000}) {
    TIMED_PER(size) {
        POOL_BEGIN
        for (long index = 0; index < size; index++) {
            KEEP([[NSObject new] autorelease]);
        }
        POOL_END
    }
}

BENCH("retain and release a literal") {
    TIMED {
        objc_release(objc_retain(@"a string too long for a pointer"));
    }
}

BENCH("retain and release a class") {
    id cls = [NSObject class];
    TIMED {
        objc_release(objc_retain(cls));
    }
}

BENCH("objc_getClass among %ld", .sizes = {10, 2000}) {
    char **names = new_names("Numbered", size);
    for (long index = 0; index < size; index++) {
        new_class([NSObject class], names[index], NULL, 0);
    }
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            EXPECT(objc_getClass(names[index]));
        }
    }
}

BENCH("sel_registerName among %ld", .sizes = {10, 10000}) {
    char **names = new_names("valueNumber", size);
    TIMED_PER(size) {
        for (long index = 0; index < size; index++) {
            KEEP(sel_registerName(names[index]));
        }
    }
}

BENCH("send: %ld selectors to each of 50 classes", .sizes = {4, 400}) {
    SEL *selectors = new_selectors(size);
    char **names = new_names("Numbered", 50);
    id objects[50];
    for (int index = 0; index < 50; index++) {
        objects[index] = [new_class([NSObject class], names[index], selectors, size) new];
    }
    TIMED_PER(50 * size) {
        for (long index = 0; index < 50 * size; index++) {
#ifdef PEER_OBJFW
            IMP send = objc_msg_lookup(objects[index % 50], selectors[index / 50]);
#else
            IMP send = (IMP)objc_msgSend;
#endif
            KEEP(((long (*)(id, SEL))send)(objects[index % 50], selectors[index / 50]));
        }
    }
}

BENCH("class_copyMethodList of %ld added", .sizes = {10, 1000}) {
    Class cls = new_class([NSObject class], "Wide", new_selectors(size), size);
    TIMED {
        unsigned count;
        free(class_copyMethodList(cls, &count));
        EXPECT(count == size);
    }
}

BENCH("isKindOfClass: at depth %ld", .sizes = {1, 60}) {
    char **names = new_names("Numbered", size);
    Class root = [NSObject class];
    Class cls = root;
    for (long index = 0; index < size; index++) {
        cls = new_class(cls, names[index], NULL, 0);
    }
    id object = [cls new];
    TIMED {
        EXPECT([object isKindOfClass:root]);
    }
}

BENCH("objc_copyClassList, for each class") {
    unsigned count;
    free(objc_copyClassList(&count));
    TIMED_PER(count) {
        free(objc_copyClassList(NULL));
    }
}

__attribute__((noinline, optnone)) static void descend(long depth, id reason) {
    if (depth == 1) {
        @throw reason;
    }
    descend(depth - 1, reason);
}

BENCH("throw through %ld frames", .sizes = {10, 1000}) {
    id reason = [NSObject new];
    TIMED {
        @try {
            descend(size, reason);
        } @catch (id caught) {
            EXPECT(caught == reason);
        }
    }
}
